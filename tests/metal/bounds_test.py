"""Wild indices and short buffers touch nothing outside a binding, a variable or a texture."""

from stand_in import execution, heddlec
from support import HERE, ShaderTest, run_in_both_builds

WILD_INDICES = [3, 8, 0x10000000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF]

# Each shader, the measure that guards it, and sizes of its buffers in words. The runtime array has
# room for one element, and for one and most of another.
SHADERS = [("indices", "clamp-indices", [20]), ("runtime_array", "clamp-indices", [12, 19]),
           ("texels", "clamp-texels", [4])]


def prepare(name, options, index, size):
    """The first word of the buffer is the index."""
    words = [index] + [0] * (size - 1)
    return heddlec.prepare(HERE / "unsafe" / f"{name}.wgsl", options, words)[0]


class Bounds(ShaderTest):
    def test_nothing_outside_is_touched(self):
        jobs = {f"{name}, {size} words, index {index:#x}": prepare(name, [], index, size)
                for name, _, sizes in SHADERS for size in sizes for index in WILD_INDICES}
        pairs = run_in_both_builds(jobs.values())
        self.assert_no_problems({name: checked.errors + optimised.errors
                                 for name, (checked, optimised) in zip(jobs, pairs)})

    def test_an_overflow_removes_a_clamp_only_in_fast_math(self):
        jobs = [prepare("overflow", options, 8, 8).optimised_twin()
                for options in ([], ["--math-mode", "fast"])]
        execution.run(jobs)
        self.assertEqual(jobs[0].errors, [])
        self.assertRegex("".join(jobs[1].errors), "out of bounds|heap-buffer-overflow")

    def test_the_same_runs_are_reported_without_the_guards(self):
        jobs = [prepare(name, ["--no-safety", measure], 8, sizes[0])
                for name, measure, sizes in SHADERS]
        execution.run(jobs)
        for job in jobs:
            self.assertRegex("".join(job.errors), "out of bounds|heap-buffer-overflow", job.name)

"""Small programs, translated by heddlec, leave the words that WGSL says they must."""

from stand_in import execution, heddlec
from support import HERE, ShaderTest, expected_words, run_in_both_builds, word, wrong_words

PROGRAMS = HERE / "programs"

# For each safety measure that a run can show, a program that goes wrong without it.
NEEDED_BY = {"guard-division": "arithmetic", "wrap-signed": "arithmetic",
             "clamp-float-to-int": "conversions", "zero-variables": "zeroes",
             "zero-workgroup-memory": "zeroes", "preserve-padding": "padding"}


def outcomes(jobs):
    """Runs each (path, heddlec options, function constants), and gives its errors and words."""
    prepared = [heddlec.prepare(path, options, constants=constants)
                for path, options, constants in jobs]
    execution.run(job for job, _ in prepared)
    return [(job.errors, job.buffers.get(slot)) for job, slot in prepared]


class Programs(ShaderTest):
    def assert_words(self, paths, options):
        jobs, slots = zip(*(heddlec.prepare(path, ["--checked", *options]) for path in paths))
        self.assert_no_problems({
            job.name: job.errors or wrong_words(job.buffers[slot], expected_words(path))
            for path, slot, pair in zip(paths, slots, run_in_both_builds(jobs)) for job in pair})

    def test_each_gives_its_words(self):
        self.assert_words(sorted(PROGRAMS.glob("*.wgsl")), [])

    def test_the_workarounds_of_each_gpu_keep_the_words(self):
        for gpu in ("apple", "amd", "intel"):
            with self.subTest(gpu):
                self.assert_words([PROGRAMS / "workarounds.wgsl"], ["--gpu", gpu])

    def test_the_oldest_version_of_metal_gives_the_same_words(self):
        paths = [PROGRAMS / f"{name}.wgsl" for name in ("zeroes", "workarounds")]
        self.assert_words(paths, ["--metal-version", "2.3"])

    def test_each_safety_measure_is_what_makes_a_program_right(self):
        paths = [PROGRAMS / f"{name}.wgsl" for name in NEEDED_BY.values()]
        results = outcomes((path, ["--no-safety", measure], {})
                           for measure, path in zip(NEEDED_BY, paths))
        for measure, path, (errors, words) in zip(NEEDED_BY, paths, results):
            with self.subTest(measure):
                if errors:
                    self.assertIn("runtime error", errors[0])
                else:
                    self.assertNotEqual(words, expected_words(path))

    def test_overrides_take_values_early_or_late(self):
        path = PROGRAMS / "overrides.wgsl"
        early = ["--override", "7=10", "--override", "enabled=0"]
        results = outcomes([(path, early, {}), (path, [], {"count": "10", "enabled": "false"})])
        for errors, words in results:
            self.assertEqual(errors, [])
            self.assertEqual(words[8:13], [10, word("1.5"), 0, 21, 121])

    def test_overrides_follow_a_function_constant_that_they_depend_on(self):
        constants = {"parts": "10", "offset": "9", "scale": "16"}
        [(errors, words)] = outcomes([(PROGRAMS / "derived_overrides.wgsl", [], constants)])
        self.assertEqual(errors, [])
        self.assertEqual(words[:5], [10, 1, 32, 40, 32])

    def test_an_override_changes_the_size_of_a_workgroup(self):
        [(errors, words)] = outcomes([(PROGRAMS / "override_sizes.wgsl",
                                       ["--override", "width=5"], {})])
        self.assertEqual(errors, [])
        self.assertEqual(words[:6], [14, 13, 12, 11, 10, 5])

    def test_a_function_constant_changes_the_size_of_a_workgroup(self):
        job, slot = heddlec.prepare(PROGRAMS / "override_sizes.wgsl", constants={"width": "5"},
                                    sizes={"width": 5, "computed_size": 10})
        execution.run([job])
        self.assertEqual(job.errors, [])
        self.assertEqual(job.buffers[slot][:6], [14, 13, 12, 11, 10, 5])

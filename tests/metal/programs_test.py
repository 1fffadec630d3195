"""Small programs, translated by heddlec, leave the words that WGSL says they must."""

from stand_in import dispatch, heddlec
from support import HERE, ShaderTest, expected_words, word, wrong_words

PROGRAMS = HERE / "programs"

# For each safety measure that a run can show, a program that goes wrong without it.
NEEDED_BY = {"guard-division": "arithmetic", "wrap-signed": "arithmetic",
             "clamp-float-to-int": "conversions", "zero-variables": "zeroes",
             "zero-workgroup-memory": "zeroes", "preserve-padding": "padding"}


def outcomes(jobs):
    """Runs each (path, heddlec options, function constants), and gives its errors and words."""
    prepared = [heddlec.prepare(path, options, constants=constants)
                for path, options, constants in jobs]
    dispatch.run(job for job, _ in prepared)
    return [(job.errors, job.buffers.get(slot)) for job, slot in prepared]


class Programs(ShaderTest):
    def test_each_gives_its_words(self):
        paths = sorted(PROGRAMS.glob("*.wgsl"))
        results = outcomes((path, ["--checked"], {}) for path in paths)
        self.assert_no_problems({path.name: errors or wrong_words(words, expected_words(path))
                                 for path, (errors, words) in zip(paths, results)})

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

    def test_an_override_changes_the_size_of_a_workgroup(self):
        [(errors, words)] = outcomes([(PROGRAMS / "override_sizes.wgsl",
                                       ["--override", "width=5"], {})])
        self.assertEqual(errors, [])
        self.assertEqual(words[:6], [14, 13, 12, 11, 10, 5])

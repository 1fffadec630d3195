"""Heddle's MSL on the stand-in gives what glslang's SPIR-V gives on Mesa."""

from glsl import on_mesa, on_stand_in
from glsl.scene import scenes
from render.scene import differences
from support import ShaderTest

# A scene, a piece of its MSL, and a wrong piece to put in its place.
FAULTS = [
    ("demote", "discard_fragment();", ""),
    ("depth_comparisons", "level(1.0f)", "level(0.0f)"),
    ("early_tests", "[[early_fragment_tests]]", ""),
    ("image_atomics", "atomic_fetch_max", "atomic_fetch_min"),
    ("unsized_arrays", "/ 8u", "/ 16u"),
]


def with_fault(scene, right, wrong):
    return on_stand_in.Job(scene, f"wrong {scene.name}", lambda text: text.replace(right, wrong))


class Scenes(ShaderTest):
    @classmethod
    def setUpClass(cls):
        by_name = {scene.name: scene for scene in scenes()}
        cls.references = on_mesa.render(by_name.values())
        cls.right = [on_stand_in.Job(scene, name) for name, scene in by_name.items()]
        cls.wrong = [with_fault(by_name[name], *pieces) for name, *pieces in FAULTS]
        on_stand_in.run(cls.right + cls.wrong)

    def differences(self, job):
        return differences(job.scene, job.rendering(), self.references[job.scene])

    def test_each_scene_agrees_with_mesa(self):
        self.assert_no_problems({job.scene.name: job.work.errors or self.differences(job)
                                 for job in self.right})

    def test_wrong_msl_runs_and_differs(self):
        for job in self.wrong:
            with self.subTest(job.scene.name):
                self.assertEqual(job.work.errors, [])
                self.assertTrue(self.differences(job))

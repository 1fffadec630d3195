"""Each numeric built-in, run through MSL, is as accurate as the WGSL specification asks."""

import tempfile
from pathlib import Path

from numeric.calls import all_calls
from numeric.shaders import judge_shader, write_shaders
from stand_in import heddlec
from support import ShaderTest, run_in_both_builds


class Numeric(ShaderTest):
    def test_results_are_within_their_bounds(self):
        with tempfile.TemporaryDirectory() as folder:
            files = write_shaders(all_calls(), Path(folder))
            jobs, slots = zip(*map(heddlec.prepare, files))
        runs = [(calls, job, slot) for calls, slot, pair
                in zip(files.values(), slots, run_in_both_builds(jobs)) for job in pair]
        problems = {}
        for calls, job, slot in runs:
            found = ({" or ".join(call.name for call in calls): job.errors} if job.errors else
                     judge_shader(calls, job.buffers[slot]))
            problems |= {name + ", optimised" * job.optimised: each for name, each in found.items()}
        self.assert_no_problems(problems)

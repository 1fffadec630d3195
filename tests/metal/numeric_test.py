"""Each numeric built-in, run through MSL, is as accurate as the WGSL specification asks."""

import tempfile
from pathlib import Path

from numeric.calls import all_calls
from numeric.shaders import judge_shader, write_shaders
from stand_in import dispatch, heddlec
from support import ShaderTest


class Numeric(ShaderTest):
    def test_results_are_within_their_bounds(self):
        with tempfile.TemporaryDirectory() as folder:
            files = write_shaders(all_calls(), Path(folder))
            prepared = [heddlec.prepare(path) for path in files]
        dispatch.run(job for job, _ in prepared)
        problems = {}
        for calls, (job, slot) in zip(files.values(), prepared):
            if job.errors:
                problems[" or ".join(call.name for call in calls)] = job.errors
            else:
                problems |= judge_shader(calls, job.buffers[slot])
        self.assert_no_problems(problems)

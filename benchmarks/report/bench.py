"""Runs the programs that take the measurements."""
import json
import math
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PEERS = ROOT / "benchmarks/peers"


@dataclass
class Usage:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


def usage_of(*command):
    """What one run of a command costs. It must succeed."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    peak_unit = 1 if sys.platform == "darwin" else 1024
    return Usage(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * peak_unit)


def output_of(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")


class Bench:
    def __init__(self, options, scratch):
        self.options = options
        self.scratch = scratch
        self.program = options.build / "heddle_benchmarks"
        self.heddlec = options.build / "heddlec"
        self.rounds = 2 if options.quick else 9
        self.context = {}

    def generated(self, name, size):
        path = self.scratch / f"generated-{name}.wgsl"
        path.write_text(output_of(self.program, "--print-shader", size).stdout)
        return path

    def shaders(self):
        """The user's shaders, or else three generated ones and the examples."""
        if self.options.shaders:
            return self.options.shaders
        sizes = {"small": 2_000, "medium": 20_000, "large": 200_000}
        examples = sorted((ROOT / "examples/shaders").glob("*.wgsl"))
        return [self.generated(name, size) for name, size in sizes.items()] + examples

    def results(self, pattern, files=(), seconds=0.01):
        """Maps each benchmark to its rounds, fastest first. Rounds are shuffled together, so that
        a busy moment falls on all alike. The benchmarks of a file are named by its position."""
        report = self.scratch / "results.json"
        report.write_text("")
        done = output_of(self.program, f"--benchmark_filter=^({pattern})",
                         f"--benchmark_min_time={seconds}", f"--benchmark_repetitions={self.rounds}",
                         "--benchmark_enable_random_interleaving=true", f"--benchmark_out={report}",
                         *files)
        if done.returncode != 0:
            sys.exit(f"{self.program} failed: {done.stderr}")
        found = json.loads(report.read_text() or '{"context": {}, "benchmarks": []}')
        self.context.update(found["context"])
        rounds = [run for run in found["benchmarks"] if run["run_type"] == "iteration"]
        rounds.sort(key=lambda run: (run["family_index"], run["per_family_instance_index"],
                                     run["cpu_time"]))
        results = {}
        for run in rounds:
            results.setdefault(run["name"], []).append(run)
        return results

    def best(self, pattern, files=(), seconds=0.01):
        """Maps each benchmark to its fastest round. One that failed has a time of NaN."""
        results = self.results(pattern, files, seconds)
        return {name: runs[0] | ({"cpu_time": math.nan} if "error_message" in runs[0] else {})
                for name, runs in results.items()}

    def peer_times(self, peer, files, notes):
        """Nanoseconds for Dawn or naga to check each file. If it is skipped, a note says why."""
        if peer == "Dawn":
            command = [shutil.which("node"), PEERS / "dawn.mjs", self.options.dawn]
            installed = command[0] and (self.options.dawn / "node_modules/webgpu").is_dir()
            reason = "it needs node and the npm package webgpu (see --dawn)"
        else:
            command = [sys.executable, PEERS / "naga.py", self.options.naga]
            installed = self.options.naga
            reason = "it needs wgpu-native (see --naga)"
        if installed:
            done = output_of(*command, 0.004 * self.rounds, *files)
            times = re.findall(r"^time (\S+)$", done.stdout, re.MULTILINE)
            if len(times) == len(files):
                return list(map(float, times))
            reason = f"its timer failed: {done.stderr.strip()[-300:]}"
        notes.append(f"{peer} is skipped: {reason}.")
        return [math.nan] * len(files)

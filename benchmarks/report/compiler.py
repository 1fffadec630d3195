"""The tables for the reference compiler."""
import math
import statistics

from .bench import output_of, usage_of
from .core import by_pass
from .shapes import SHAPES
from .table import Table, geometric_mean, is_known

MOST_ROWS = 25


def megabytes_a_second(file, nanoseconds):
    return 1e3 * max(file.stat().st_size, 1) / nanoseconds


def refusals(files, runs):
    notes = [f"{file.name} is left out: {run['error_message']}"
             for file, run in zip(files, runs) if "error_message" in run]
    return notes if len(notes) <= 5 else notes[:5] + [f"{len(notes) - 5} more are left out."]


def shader_table(title, columns, rows, notes):
    """Ends with the means. Of many shaders, only the means and the extremes are printed."""
    figures = [[value for value in column if is_known(value)] for column in list(zip(*rows))[1:]]
    means = [f"geometric mean of {len(rows)}",
             *(geometric_mean(max(value, 1e-9) for value in column) for column in figures)]
    table = Table(title, ["shader", *columns], rows + [means] if rows else [], notes)
    if len(rows) > MOST_ROWS:
        table.summary = [[name, *(pick(column) if column else math.nan for column in figures)]
                         for name, pick in (("least", min), ("median", statistics.median),
                                            ("greatest", max))] + [means]
    return table


def check(bench):
    files = bench.shaders()
    runs = list(bench.best("check/", files, seconds=0.002).values())
    notes = refusals(files, runs)
    accepted = {file: run["cpu_time"] for file, run in zip(files, runs) if "error_message" not in run}
    naga = bench.peer_times("naga", accepted, notes)
    dawn = bench.peer_times("Dawn", accepted, notes)
    rows = [[file.name, file.stat().st_size,
             *(megabytes_a_second(file, time) for time in (own, *peers)),
             *(time / own for time in peers)]
            for (file, own), *peers in zip(accepted.items(), naga, dawn)]
    notes.append("Targets: 5 times naga and 10 times Dawn. A peer has no figure for what it refuses.")
    yield shader_table("Check", ["bytes", "Heddle MB/s", "naga MB/s", "Dawn MB/s", "times naga",
                                 "times Dawn"], rows, notes)


def msl(bench):
    files = bench.shaders()
    runs = list(bench.best("msl(_reused)?/", files, seconds=0.002).values())
    rows = [[file.name, file.stat().st_size,
             *(megabytes_a_second(file, run["cpu_time"]) for run in pair),
             *(int(run["allocations"]) for run in pair)]
            for file, *pair in zip(files, runs[::2], runs[1::2]) if "error_message" not in pair[0]]
    yield shader_table("WGSL to MSL", ["bytes", "MB/s", "reused MB/s", "allocations",
                                       "reused allocations"], rows, refusals(files, runs[::2]) +
                       ["Target: at most 10 allocations with a reused compiler."])


def phases(bench):
    files = bench.shaders()
    results = bench.results("phases/", files, seconds=0.002).values()
    shaders = [(file, by_pass(runs)) for file, runs in zip(files, results)
               if "error_message" not in runs[0]]
    rows = []
    for name in dict.fromkeys(name for _, found in shaders for name in found):
        each = [(file, found[name], found["uniformity"]["nodes"], sum(p["ns"] for p in found.values()))
                for file, found in shaders if name in found]
        rows.append([name,
                     geometric_mean(megabytes_a_second(file, own["ns"]) for file, own, _, _ in each),
                     geometric_mean(own["ns"] / nodes for _, own, nodes, _ in each),
                     statistics.mean(100 * own["ns"] / total for _, own, _, total in each),
                     statistics.mean(own["allocations"] for _, own, _, _ in each)])
    yield Table(f"Phases of WGSL to MSL with a reused compiler, means of {len(shaders)} shaders",
                ["phase", "MB/s", "ns for each node read", "% of time", "allocations"], rows)


def process(bench):
    empty = bench.scratch / "empty.wgsl"
    empty.write_text("")
    files = [file for file in bench.shaders() if output_of(bench.heddlec, file).returncode == 0]

    def milliseconds(*arguments):
        return 1e3 * min(usage_of(bench.heddlec, *arguments).seconds
                         for _ in range(bench.rounds))

    rows = [[file.name, file.stat().st_size, milliseconds("--check", file), milliseconds(file)]
            for file in files]
    yield shader_table("heddlec as a process", ["bytes", "check ms", "MSL ms"], rows,
                       [f"An empty file takes {milliseconds(empty):.2f} ms."])


def threads(bench):
    file = bench.generated("medium", 20_000)
    results = bench.results("threads/", [file], seconds=0.1)
    one, two = (max(run["bytes_per_second"] for run in runs) / 1e6 for runs in results.values())
    yield Table("WGSL to MSL in threads, a compiler each", ["threads", "MB/s", "times one thread"],
                [["1", one, 1.0], ["2", two, two / one]], ["Target: at least 1.8."])


def memory(bench):
    file = bench.generated("huge", 10_000_000)
    peaks = {"check": usage_of(bench.heddlec, "--check", file).peak_bytes,
             "to MSL": usage_of(bench.heddlec, file).peak_bytes}
    yield Table("Peak memory of heddlec on a 10 MB source", ["job", "MB", "bytes for each byte"],
                [[job, peak / 1e6, peak / file.stat().st_size] for job, peak in peaks.items()],
                ["Target: at most 15."])


def scaling(bench):
    files = []
    for shape, count in SHAPES.values():
        for size in (count, 10 * count):
            files.append(bench.scratch / f"{shape.__name__}-{size}.wgsl")
            files[-1].write_text(shape(size))
    runs = list(bench.best("check/", files).values())
    notes = refusals(files, runs)
    own = [run["cpu_time"] / 1e6 for run in runs]
    dawn = [time / 1e6 for time in bench.peer_times("Dawn", files, notes)]
    rows = [[name, 10 * count, large, large / small, their_large, their_large / their_small,
             100 * large / their_large]
            for (name, (_, count)), small, large, their_small, their_large
            in zip(SHAPES.items(), own[::2], own[1::2], dawn[::2], dawn[1::2])]
    notes.append("Growth is from a tenth of n. Targets: at most 12, and under 1% in the first row.")
    yield Table("Check, on shapes that are hard for uniformity analysis",
                ["shape", "n", "ms", "growth", "Dawn ms", "Dawn growth", "% of Dawn"], rows, notes)

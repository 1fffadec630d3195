"""The table of what Heddle costs to compile."""
import math
import re

from .bench import ROOT, usage_of
from .table import Table

WHOLE_COMPILER = """#include <heddle/msl/compiler.hpp>
bool translates(std::string_view source) { return bool(heddle::wgsl_to_msl(source)); }
"""


def outside_headers(source):
    """The standard and Boost headers that a file names, itself or through Heddle's headers."""
    seen = set()
    waiting = [source]
    while waiting:
        names = set(re.findall(r"^#include <(.+)>", waiting.pop().read_text(), re.MULTILINE)) - seen
        seen |= names
        waiting += [ROOT / "include" / name for name in names if name.startswith("heddle/")]
    return sorted(name for name in seen if not name.startswith("heddle/"))


def build(bench):
    cache = (bench.options.build / "CMakeCache.txt").read_text()
    compiler = re.search(r"^CMAKE_CXX_COMPILER:\w+=(.*)", cache, re.MULTILINE)[1]

    def cost(source, rounds, level="-O2"):
        runs = [usage_of(compiler, "-std=c++20", level, "-DNDEBUG", f"-I{ROOT}/include",
                         f"-I{ROOT}/examples", "-c", source, "-o", bench.scratch / "object.o")
                for _ in range(rounds)]
        return min(run.cpu_seconds for run in runs), runs[0].peak_bytes / 1e6

    core = ROOT / "benchmarks/core_only.cpp"
    includes = bench.scratch / "includes.cpp"
    includes.write_text("".join(f"#include <{name}>\n" for name in outside_headers(core)))
    whole = bench.scratch / "whole.cpp"
    whole.write_text(WHOLE_COMPILER)
    rounds = 1 if bench.options.quick else 3
    floor, own = cost(includes, rounds), cost(core, rounds)
    variants = ROOT / "benchmarks/variant_passes.cpp"
    yield Table("Compiling one file at -O2", ["file", "CPU seconds", "peak MB", "times its includes"],
                [["the core's standard and Boost headers", *floor, 1.0],
                 ["a use of the core", *own, own[0] / floor[0]],
                 ["the whole compiler", *cost(whole, 1), math.nan],
                 ["the algorithms on the variant tree, at -O0", *cost(variants, 1, "-O0"),
                  math.nan]],
                ["Targets: 1.5 times for the core; 45 s and 1,500 MB for the whole compiler; 10 s for "
                 "the variant tree."])

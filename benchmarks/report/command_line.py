"""The options of benchmarks/run."""
import argparse
import ctypes.util
import json
import tempfile
from pathlib import Path

from . import build_cost, chart, compiler, core
from .bench import ROOT, Bench

SECTIONS = {section.__name__: section for section in (
    core.traversal, core.many_shaders, core.glslang, core.glsl_to_msl,
    core.passes, compiler.check, compiler.msl,
    compiler.phases, compiler.process, compiler.threads, compiler.memory, compiler.scaling,
    build_cost.build)}
SHADER_SECTIONS = ["many_shaders", "check", "msl", "phases", "process"]

EXAMPLES = """examples:
  ./dev bench --quick
  ./dev bench my/shaders --json figures.json
  ./dev bench --only check,traversal --chart chart.svg
"""


def shaders_in(text):
    path = Path(text)
    found = [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob("*.wgsl")))
    if not found:
        raise argparse.ArgumentTypeError(f"no .wgsl file at '{text}'")
    return [file.resolve() for file in found]


def section_names(text):
    names = text.split(",")
    for name in set(names) - set(SECTIONS):
        raise argparse.ArgumentTypeError(f"no section '{name}'; there are {', '.join(SECTIONS)}")
    return names


def output_file(text):
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"cannot write a file at '{text}'")
    return Path(text)


def parse_options():
    parser = argparse.ArgumentParser(
        prog="./dev bench", description="Runs Heddle's benchmarks and prints their tables.",
        epilog=EXAMPLES, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("shaders", nargs="*", type=shaders_in, metavar="PATH",
        help="WGSL files, or folders of them; by default three generated ones and examples/shaders")
    add("--only", type=section_names, metavar="NAME,...",
        help=f"sections to run: {', '.join(SECTIONS)}; by default all but build, or with a PATH "
             "those that use it")
    add("--quick", action="store_true", help="take two rounds of each figure instead of nine")
    add("--json", type=output_file, metavar="FILE", help="write every figure as JSON")
    add("--chart", type=output_file, metavar="FILE", help="draw check and traversal as SVG")
    add("--build", type=Path, default=ROOT / "build/bench", metavar="DIR",
        help="where heddle_benchmarks and heddlec are (default: build/bench)")
    add("--dawn", type=Path, default=Path(), metavar="DIR",
        help="the folder that has node_modules/webgpu (default: the current one)")
    add("--naga", default=ctypes.util.find_library("wgpu_native"), metavar="FILE",
        help="wgpu-native's shared library (default: the system's)")
    options = parser.parse_args()
    options.shaders = list(dict.fromkeys(file for files in options.shaders for file in files))
    if not options.only:
        options.only = SHADER_SECTIONS if options.shaders else [*SECTIONS][:-1]
    for program in ("heddle_benchmarks", "heddlec"):
        if not (options.build / program).is_file():
            parser.error(f"there is no {options.build / program}; ./dev bench builds it")
    return options


def main():
    options = parse_options()
    sections = {}
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        for name in options.only:
            sections[name] = list(SECTIONS[name](bench))
            print(*(table.text() for table in sections[name]), sep="\n", flush=True)
    if options.json:
        tables = {name: [table.json() for table in found] for name, found in sections.items()}
        options.json.write_text(json.dumps({"context": bench.context, **tables}, indent=1) + "\n")
    if options.chart:
        options.chart.write_text(chart.draw(sections))

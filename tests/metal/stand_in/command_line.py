"""Compiles MSL with Clang and a stand-in for <metal_stdlib>, and runs compute kernels on the CPU.

A path is a .metal file, a WGSL or GLSL file that heddlec translates first, or a folder. Other
options, and all after `--`, go to heddlec. Exits 0 on success, 1 if a shader fails, and 2 for other
errors.
"""

import argparse
import os
import re
import sys
from pathlib import Path

from . import apple, batch, execution, heddlec, plain_kernel
from .toolchain import ToolError

SOURCES = ["wgsl", "comp", "vert", "frag"]
BUILDS = ["checked", "optimised", "both"]


def parser():
    result = argparse.ArgumentParser(prog="msl", description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    result.add_argument("command", choices=["compile", "run", "score"],
                        help="`run` prints the 64 result words of each shader on a line; "
                        "`score` compares them with NAME.expected")
    result.add_argument("paths", nargs="+", type=Path)
    result.add_argument("--suffix", choices=[*SOURCES, "metal"],
                        help="the files to take from a folder (default: WGSL and GLSL)")
    result.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    result.add_argument("--split", action="store_true",
                        help="each `#include <metal_stdlib>` in a file starts a shader")
    result.add_argument("--threads", default="1,1,1", metavar="X,Y,Z",
                        help="the threadgroup size for a .metal file")
    result.add_argument("--build", choices=BUILDS,
                        default=os.environ.get("HEDDLE_METAL_BUILD", "both"),
                        help="how to build a kernel (default: $HEDDLE_METAL_BUILD, or both)")
    result.add_argument("--compiler", choices=["stand-in", "apple"],
                        default="apple" if sys.platform == "darwin" else "stand-in",
                        help="what `compile` uses (default: apple on a Mac)")
    result.add_argument("--std", metavar="VERSION",
                        help="the language for Apple's compiler, such as metal3.2")
    return result


def main(arguments):
    ours = arguments[:arguments.index("--")] if "--" in arguments else arguments
    options, extra = parser().parse_known_args(ours)
    options.heddlec = extra + arguments[len(ours) + 1:]
    try:
        if options.build not in BUILDS:
            raise ToolError(f"HEDDLE_METAL_BUILD must be one of {', '.join(BUILDS)}")
        paths = files(options)
        outcomes = (compile_all if options.command == "compile" else run_all)(paths, options)
    except (ToolError, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    for errors in outcomes:
        for error in errors if len(paths) == 1 else errors[:1]:
            print(error, file=sys.stderr)
    passed = outcomes.count([])
    if options.command == "score" or (options.command == "compile" and len(paths) > 1):
        print(f"{passed} of {len(paths)}")
    return int(passed < len(paths))


def files(options):
    suffixes = [f".{suffix}" for suffix in ([options.suffix] if options.suffix else SOURCES)]
    found = []
    for path in options.paths:
        inside = sorted(each for each in path.rglob("*") if each.suffix in suffixes)
        found += inside if path.is_dir() else [path]
    if not found:
        raise ToolError(f"there are no {' or '.join(suffixes)} files")
    return list(dict.fromkeys(found))[::options.every]


def shaders_of(path, options):
    if path.suffix != ".metal":
        return [heddlec.translate(path, options.heddlec)]
    text = path.read_text(encoding="utf-8")
    if not options.split:
        return [batch.Shader(str(path), text)]
    starts = [found.start() for found in re.finditer("^#include <metal_stdlib>", text, re.M)]
    bounds = zip(starts or [0], [*starts[1:], len(text)])
    return [batch.Shader(f"{path}#{number}", text[start:end], 1 + text.count("\n", 0, start))
            for number, (start, end) in enumerate(bounds, 1)]


def compile_all(paths, options):
    groups = [shaders_of(path, options) for path in paths]
    translated = [shader for group in groups for shader in group if not shader.errors]
    if options.compiler == "apple":
        apple.check(translated, options.std)
    else:
        batch.check(translated)
    return [[error for shader in group for error in shader.errors] for group in groups]


def dispatch_of(path, options):
    if path.suffix != ".metal":
        return heddlec.prepare(path, options.heddlec)
    threads = (*map(int, options.threads.split(",")), 1, 1)[:3]
    return plain_kernel.prepare(str(path), path.read_text(encoding="utf-8"), threads)


def in_builds(job, build):
    twins = {"checked": [job], "optimised": [job.optimised_twin()]}
    return twins.get(build, twins["checked"] + twins["optimised"])


def run_all(paths, options):
    prepared = [dispatch_of(path, options) for path in paths]
    runs = [in_builds(job, options.build) for job, _ in prepared]
    execution.run(job for jobs in runs for job in jobs)
    outcomes = []
    for path, jobs, (_, slot) in zip(paths, runs, prepared):
        errors = next((job.errors for job in jobs if job.errors), [])
        if not errors and options.command == "score":
            expected = [int(word, 16) for word in path.with_suffix(".expected").read_text().split()]
            errors = [f"{job.name}: error: {difference}" for job in jobs
                      for difference in differences(job.buffers[slot], expected)]
        elif not errors:
            print_words(jobs[0], jobs[-1], slot)
        elif options.command == "run" and len(paths) > 1:
            print()
        outcomes.append(errors)
    return outcomes


def print_words(first, last, slot):
    """A difference is only a warning, as the optimiser may round floats in another way."""
    print(" ".join(f"{word:08x}" for word in first.buffers[slot]))
    for difference in differences(last.buffers[slot], first.buffers[slot]):
        print(f"{last.name}: warning: {difference}", file=sys.stderr)


def differences(words, expected):
    if len(expected) != len(words):
        return [f"{len(expected)} words are expected, not {len(words)}"]
    return [f"word {index} is {word:08x}, not {right:08x}"
            for index, (word, right) in enumerate(zip(words, expected)) if word != right]

"""Compiles MSL with Clang and a stand-in for <metal_stdlib>, and runs compute kernels on the CPU.

A path is a .metal file, a .wgsl file that heddlec translates first, or a folder. Other options, and
all after `--`, go to heddlec. Exits 0 on success, 1 if a shader fails, and 2 for other errors.
"""

import argparse
import re
import sys
from pathlib import Path

from . import batch, dispatch, heddlec
from .toolchain import ToolError

SIZES_SLOT = 30


def parser():
    result = argparse.ArgumentParser(prog="msl", description=__doc__, allow_abbrev=False,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    result.add_argument("command", choices=["compile", "run", "score"],
                        help="`run` prints the 64 result words of each shader on a line; "
                        "`score` compares them with NAME.expected")
    result.add_argument("paths", nargs="+", type=Path)
    result.add_argument("--suffix", choices=["wgsl", "metal"], default="wgsl",
                        help="the files to take from a folder (default: wgsl)")
    result.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    result.add_argument("--split", action="store_true",
                        help="each `#include <metal_stdlib>` in a file starts a shader")
    result.add_argument("--threads", default="1,1,1", metavar="X,Y,Z",
                        help="the threadgroup size for a .metal file")
    return result


def main(arguments):
    ours = arguments[:arguments.index("--")] if "--" in arguments else arguments
    options, extra = parser().parse_known_args(ours)
    options.heddlec = extra + arguments[len(ours) + 1:]
    try:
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
    found = []
    for path in options.paths:
        found += sorted(path.rglob(f"*.{options.suffix}")) if path.is_dir() else [path]
    if not found:
        raise ToolError(f"there are no .{options.suffix} files")
    return list(dict.fromkeys(found))[::options.every]


def shaders_of(path, options):
    if path.suffix == ".wgsl":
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
    batch.check(shader for group in groups for shader in group if not shader.errors)
    return [[error for shader in group for error in shader.errors] for group in groups]


def dispatch_of(path, options):
    if path.suffix == ".wgsl":
        return heddlec.prepare(path, options.heddlec)
    threads = (*map(int, options.threads.split(",")), 1, 1)[:3]
    buffers = {0: list(range(heddlec.RESULT_WORDS)), SIZES_SLOT: [4 * heddlec.RESULT_WORDS]}
    text = path.read_text(encoding="utf-8")
    return dispatch.Dispatch(str(path), text, threads=threads, buffers=buffers), 0


def run_all(paths, options):
    prepared = [dispatch_of(path, options) for path in paths]
    dispatch.run(job for job, _ in prepared)
    for path, (job, slot) in zip(paths, prepared):
        words = [] if job.errors else [f"{word:08x}" for word in job.buffers[slot]]
        if options.command == "score":
            job.errors = job.errors or differences(path, words)
        elif words or len(paths) > 1:
            print(" ".join(words))
    return [job.errors for job, _ in prepared]


def differences(path, words):
    expected = path.with_suffix(".expected").read_text().split()
    if len(expected) != len(words):
        return [f"{path}: error: {len(expected)} words are expected, not {len(words)}"]
    return [f"{path}: error: word {index} is {word}, not {right}"
            for index, (word, right) in enumerate(zip(words, expected)) if word != right]

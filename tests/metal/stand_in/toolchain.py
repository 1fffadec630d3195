"""Finds Clang, and keeps the precompiled header and the runner."""

import fcntl
import functools
import hashlib
import os
import re
import shutil
import subprocess
from pathlib import Path

from . import library

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
RUNNER_SOURCE = HERE.parent / "runner.cpp"

SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize=function,vptr",
              "-fno-sanitize-recover=all"]
LANGUAGE = [
    "-cl-std=clc++2021", "-cl-no-stdinc", "-nostdinc", "-undef", "-fdeclspec",
    # Metal has no double, and rounds each operation on halves.
    "-cl-single-precision-constant", "-fexcess-precision=16", "-ffp-contract=off",
    # Metal allows 256, and the shader's namespace takes one.
    "-fbracket-depth=257",
    # Metal is C++14, and leaves unsequenced effects undefined.
    "-Werror=pre-c++17-compat", "-Werror=unsequenced", "-Werror=missing-declarations",
    "-Wno-unknown-attributes", "-Wno-duplicate-decl-specifier", "-Wno-unused-value",
    "-Wno-c++20-designator", "-ferror-limit=0", "-fno-caret-diagnostics", "-fno-spell-checking",
    "-fshow-overloads=best",
    # What is not initialised is not zero, and only an array of one element may be overrun.
    "-O0", "-fPIC", "-ftrivial-auto-var-init=pattern", "-fstrict-flex-arrays=1",
    "-gline-tables-only", *SANITIZERS]


class ToolError(Exception):
    """Something other than the shader is wrong."""


@functools.cache
def clang():
    chosen = os.environ.get("HEDDLE_CLANG")
    for name in [chosen] if chosen else ["clang++-19", "clang++"]:
        if path := shutil.which(name):
            return path
    raise ToolError(f"cannot find {chosen or 'clang++-19 or clang++'}; set HEDDLE_CLANG to a Clang")


def call_clang(*arguments):
    return subprocess.run([clang(), *map(str, arguments)], capture_output=True, text=True,
                          errors="replace", check=False)


def build(*arguments):
    done = call_clang(*arguments)
    if done.returncode:
        raise ToolError(f"Clang cannot build the stand-in:\n{done.stderr}")
    return done.stdout


def cached(kind, inputs, make):
    """A folder that `make` fills once for these inputs, however many processes ask at once."""
    compiler = Path(clang()).resolve()
    digest = hashlib.sha256(f"{compiler} {compiler.stat().st_mtime} {LANGUAGE}".encode())
    for path in [Path(__file__), *inputs]:
        digest.update(path.read_bytes())
    root = Path(os.environ.get("HEDDLE_METAL_CACHE", PROJECT / "build" / "metal")).resolve()
    folder = root / f"{kind}-{digest.hexdigest()[:16]}"
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w", encoding="utf-8") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "complete").exists():
            make(folder)
            (folder / "complete").touch()
    return folder


@functools.cache
def library_folder():
    def make(folder):
        (folder / "metal_stdlib").write_text(library.header())
        prefix = folder / "prefix"
        prefix.write_text('#include "metal_stdlib"\n')
        build("-x", "clcpp", *LANGUAGE, "-c", "-Xclang", "-emit-pch", "-Xclang",
              "-fno-pch-timestamp", "-fpch-instantiate-templates", prefix,
              "-o", folder / "metal_stdlib.pch")
        listing = build("-x", "clcpp", *LANGUAGE, "-fsyntax-only", "-Xclang", "-ast-list", prefix)
        # The listing has template parameters too. They are the names with capitals.
        names = set(re.findall(r"^(?:metal|__language)::[a-z_]\w*$", listing, re.MULTILINE))
        (folder / "names").write_text("\n".join(sorted(names)).replace("__metal_", ""))

    return cached("library", [Path(library.__file__), *sorted(library.FOLDER.iterdir())], make)


@functools.cache
def library_names():
    """The names that the library declares, by namespace."""
    names = {"metal": set(), "__language": set()}
    for line in (library_folder() / "names").read_text().split():
        namespace, name = line.split("::")
        names[namespace].add(name)
    return names


def compile_shaders(path, *options):
    precompiled = library_folder() / "metal_stdlib.pch"
    return call_clang("-x", "clcpp", *LANGUAGE, "-include-pch", precompiled, *options, path)


@functools.cache
def runner():
    def make(folder):
        # Kernels find the sanitizers and the C library's mathematics in this program.
        build("-std=c++20", "-O1", *SANITIZERS, "-pthread", "-rdynamic", RUNNER_SOURCE,
              "-Wl,--no-as-needed", "-lm", "-ldl", "-o", folder / "runner")

    return cached("runner", [RUNNER_SOURCE], make) / "runner"

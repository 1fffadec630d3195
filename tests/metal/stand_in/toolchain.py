"""Finds Clang, and keeps the precompiled headers and the runner."""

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
    "-fPIC", "-fno-semantic-interposition", "-gline-tables-only"]

OPTIMISED = ["-O2", "-fstrict-aliasing", "-fsanitize=address"]
# The options of the checked build, and of the optimised build in each of Metal's maths modes.
BUILDS = {
    # What is not initialised is not zero, and only an array of one element may be overrun.
    "checked": ["-O0", "-ftrivial-auto-var-init=pattern", "-fstrict-flex-arrays=1", *SANITIZERS],
    "safe": OPTIMISED,
    "relaxed": [*OPTIMISED, "-ffast-math", "-fno-finite-math-only"],
    "fast": [*OPTIMISED, "-ffast-math"],
}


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
    digest = hashlib.sha256(f"{compiler} {compiler.stat().st_mtime}".encode())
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


def options_of(build_name):
    return ["-x", "clcpp", *BUILDS[build_name], *LANGUAGE]


@functools.cache
def library_folder():
    def make(folder):
        (folder / "metal_stdlib").write_text(library.header())
        (folder / "prefix").write_text('#include "metal_stdlib"\n')
        listing = build(*options_of("checked"), "-fsyntax-only", "-Xclang", "-ast-list",
                        folder / "prefix")
        # The listing has template parameters too. They are the names with capitals.
        names = set(re.findall(r"^(?:metal|__language)::[a-z_]\w*$", listing, re.MULTILINE))
        (folder / "names").write_text("\n".join(sorted(names)).replace("__metal_", ""))

    return cached("library", [Path(library.__file__), *sorted(library.FOLDER.iterdir())], make)


@functools.cache
def precompiled_header(build_name):
    def make(folder):
        build(*options_of(build_name), "-c", "-Xclang", "-emit-pch", "-Xclang",
              "-fno-pch-timestamp", "-fpch-instantiate-templates", library_folder() / "prefix",
              "-o", folder / "metal_stdlib.pch")

    return cached(f"{library_folder().name}/{build_name}", [], make) / "metal_stdlib.pch"


@functools.cache
def library_names():
    """The names that the library declares, by namespace."""
    names = {"metal": set(), "__language": set()}
    for line in (library_folder() / "names").read_text().split():
        namespace, name = line.split("::")
        names[namespace].add(name)
    return names


def compile_shaders(path, build_name, *options):
    return call_clang(*options_of(build_name), "-include-pch", precompiled_header(build_name),
                      *options, path)


def link(object_file, shared_library):
    """Calls the linker itself, as starting Clang takes longer than the link."""
    done = subprocess.run(["ld", "-shared", object_file, "-o", shared_library],
                          capture_output=True, text=True, check=False)
    if done.returncode:
        raise ToolError(f"the shaders cannot be linked:\n{done.stderr}")


@functools.cache
def runner():
    def make(folder):
        # Kernels find the sanitizers and the C library's mathematics in this program.
        build("-std=c++20", "-O0", *SANITIZERS, "-pthread", "-rdynamic", RUNNER_SOURCE,
              "-Wl,--no-as-needed", "-lm", "-ldl", "-o", folder / "runner")

    headers = [library.FOLDER / "requests.hpp", *sorted(RUNNER_SOURCE.with_suffix("").iterdir())]
    return cached("runner", [RUNNER_SOURCE, *headers], make) / "runner"

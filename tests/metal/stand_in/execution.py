"""Builds programs in batches, and runs each in a process of its own."""

import functools
import os
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from . import batch, language, toolchain, words

SECONDS_FOR_A_RUN = 30
WHILE_LOADING = "in the initialiser of a constant: "
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:redzone=1024:detect_stack_use_after_return=1"}


def run(programs):
    """Updates the buffers and textures of each program, or fills in its errors."""
    by_build = {}
    for program in programs:
        if not program.errors:
            name = language.maths_mode(program.text) if program.optimised else "checked"
            by_build.setdefault(name, []).append(program)
    with tempfile.TemporaryDirectory() as folder:
        for name, alike in by_build.items():
            for group in batch.batches(alike):
                run_batch(group, build(group, name, Path(folder)))


def run_batch(group, library):
    for number, program in enumerate(group):
        if not program.errors and program.thread_count():
            execute(program, library, f"run_{number}")
        # Loading initialises the constants of the whole batch, so another may be at fault.
        if len(group) > 1 and program.errors and WHILE_LOADING in program.errors[0]:
            program.errors.clear()
            run([program])


def build(group, build_name, folder):
    units = {each: batch.unit(each, number, functools.partial(each.starter, f"run_{number}"))
             for number, each in enumerate(group)}
    while not batch.compile_units(units, folder, build_name, "-c", "-o", folder / "shaders.o"):
        sound = {program: text for program, text in units.items() if not program.errors}
        if len(sound) == len(units):
            raise toolchain.ToolError("Clang fails on a batch, but on none of its shaders")
        units = sound
    toolchain.link(folder / "shaders.o", folder / "shaders.so")
    return folder / "shaders.so"


def records(program):
    """The runner's input, as the top of runner.cpp describes it."""
    for slot, content in program.buffers.items():
        if isinstance(content, bytes):
            yield "b", slot, len(content), *words.of_bytes(content)
        else:
            yield "b", slot, 4 * len(content), *content
    for slot, texture in program.textures.items():
        yield ("t", slot, ord(texture.lane), texture.channels, texture.dimensions, texture.faces,
               *texture.size, texture.layers, texture.levels, texture.samples,
               len(texture.words), *texture.words)


def execute(program, library, function):
    command = [toolchain.runner(), library, function, str(program.thread_count())]
    given = "".join(" ".join(map(str, record)) + "\n" for record in records(program))
    try:
        done = subprocess.run(command, input=given, capture_output=True, text=True, check=False,
                              env=os.environ | SANITIZER_OPTIONS, timeout=SECONDS_FOR_A_RUN)
    except subprocess.TimeoutExpired:
        program.errors.append(f"{program.name}: error: the function does not end")
        return
    if done.returncode:
        report = done.stderr.partition("Shadow bytes")[0].strip("=\n")
        when = "" if done.stdout.startswith("loaded") else WHILE_LOADING
        program.errors.append(f"{program.name}: error: {when}{batch.in_metal_terms(report)}")
        return
    for line in done.stdout.splitlines()[1:]:
        slot, *content = map(int, line[1:].split())
        if line[0] == "b":
            program.buffers[slot] = content
        else:
            program.textures[slot] = replace(program.textures[slot], words=content)

"""Runs kernels, each as one threadgroup in a process of its own."""

import functools
import math
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import batch, language, toolchain
from .source import Refusal

SECONDS_FOR_A_KERNEL = 30
WHILE_LOADING = "in the initialiser of a constant: "
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:redzone=1024:detect_stack_use_after_return=1"}

# Each built-in input, from the thread's `index` and the threadgroup's `size` and thread `count`.
BUILT_INS = {
    "thread_position_in_grid": "::__cpu::thread_position({size})",
    "thread_position_in_threadgroup": "::__cpu::thread_position({size})",
    "threadgroup_position_in_grid": "0",
    "threadgroups_per_grid": "1",
    "threads_per_grid": "{size}",
    "threads_per_threadgroup": "{size}",
    "dispatch_threads_per_threadgroup": "{size}",
    "thread_index_in_threadgroup": "{index}",
    "thread_index_in_simdgroup": "{index} % 32",
    "thread_index_in_quadgroup": "{index} % 4",
    "threads_per_simdgroup": "32",
    "thread_execution_width": "32",
    "simdgroup_index_in_threadgroup": "{index} / 32",
    "quadgroup_index_in_threadgroup": "{index} / 4",
    "simdgroups_per_threadgroup": "({count} + 31) / 32",
}


@dataclass(eq=False)
class Dispatch(batch.Shader):
    kernel: str = None  # By default, the only one.
    threads: tuple = (1, 1, 1)
    buffers: dict = field(default_factory=dict)  # Lists of words by slot. A run updates them.
    optimised: bool = False

    def optimised_twin(self):
        return replace(self, name=f"{self.name} (optimised)", errors=list(self.errors),
                       buffers=dict(self.buffers), optimised=True)


def run(dispatches):
    """Updates the buffers of each dispatch, or fills in its errors."""
    by_build = {}
    for dispatch in dispatches:
        if not dispatch.errors:
            name = language.maths_mode(dispatch.text) if dispatch.optimised else "checked"
            by_build.setdefault(name, []).append(dispatch)
    with tempfile.TemporaryDirectory() as folder:
        for name, alike in by_build.items():
            for group in batch.batches(alike):
                run_batch(group, build(group, name, Path(folder)))


def run_batch(group, kernels):
    for number, dispatch in enumerate(group):
        if not dispatch.errors:
            execute(dispatch, kernels, f"run_{number}")
        # Loading initialises the constants of the whole batch, so another may be at fault.
        if len(group) > 1 and dispatch.errors and WHILE_LOADING in dispatch.errors[0]:
            dispatch.errors.clear()
            run([dispatch])


def build(group, build_name, folder):
    units = {dispatch: batch.unit(dispatch, number, functools.partial(starter, dispatch, number))
             for number, dispatch in enumerate(group)}
    while not batch.compile_units(units, folder, build_name, "-c", "-o", folder / "kernels.o"):
        sound = {dispatch: text for dispatch, text in units.items() if not dispatch.errors}
        if len(sound) == len(units):
            raise toolchain.ToolError("Clang fails on a batch, but on none of its shaders")
        units = sound
    toolchain.link(folder / "kernels.o", folder / "kernels.so")
    return folder / "kernels.so"


def starter(dispatch, number, source):
    """The function that the runner calls on each thread."""
    kernels = [function for function in source.of_kind("function")
               if function.stage == "kernel" and dispatch.kernel in (None, function.name)]
    if len(kernels) != 1:
        raise Refusal(f"{source.name}: error: there are {len(kernels)} kernels to run, not one")
    limit = kernels[0].attributes.get("max_total_threads_per_threadgroup", "").rstrip("u")
    if math.prod(dispatch.threads) > (int(limit) if limit.isdigit() else 1024):
        source.refuse(kernels[0].name_at, "the threadgroup is larger than the kernel allows")
    arguments = ", ".join(argument(dispatch, source, each) for each in kernels[0].parameters)
    return (f'namespace __start {{ extern "C" void run_{number}() '
            f"{{ {kernels[0].name}({arguments}); }} }}")


def argument(dispatch, source, parameter):
    attributes = parameter.attributes
    for name in attributes.keys() & BUILT_INS:
        value = BUILT_INS[name].format(index="__cpu_thread_index()",
                                       size=f"::metal::uint3{tuple(dispatch.threads)}",
                                       count=math.prod(dispatch.threads))
        return f"::__cpu::built_in<::metal::{parameter.type}>({value})"
    if not parameter.indirection:
        return "{}"
    pointee = re.sub(r"[*&][^*&]*$", "", " ".join(source.tokens[parameter.first:parameter.name_at]))
    dereference = "*" if parameter.indirection == "&" else ""
    slot = attributes.get("buffer", "").rstrip("u")
    if not slot.isdigit() or int(slot) not in dispatch.buffers:
        source.refuse(parameter.name_at, f"nothing is bound to '{parameter.name}'")
    return f"{dereference}({pointee}*)__cpu_buffer({slot})"


def execute(dispatch, kernels, function):
    command = [toolchain.runner(), kernels, function, str(math.prod(dispatch.threads))]
    given = "".join(f"{slot} {len(words)} {' '.join(map(str, words))}\n"
                    for slot, words in dispatch.buffers.items())
    try:
        done = subprocess.run(command, input=given, capture_output=True, text=True, check=False,
                              env=os.environ | SANITIZER_OPTIONS, timeout=SECONDS_FOR_A_KERNEL)
    except subprocess.TimeoutExpired:
        dispatch.errors.append(f"{dispatch.name}: error: the kernel does not end")
        return
    if done.returncode:
        report = done.stderr.partition("Shadow bytes")[0].strip("=\n")
        when = "" if done.stdout.startswith("loaded") else WHILE_LOADING
        dispatch.errors.append(f"{dispatch.name}: error: {when}{batch.in_metal_terms(report)}")
        return
    for line in done.stdout.splitlines()[1:]:
        slot, *words = map(int, line.split())
        dispatch.buffers[slot] = words

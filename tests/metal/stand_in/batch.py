"""Compiles many shaders in one call of Clang, and says which of them failed."""

import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from . import interface, language, rewrite, toolchain
from .source import Refusal, Source

BATCH_BYTES = 400_000
DIAGNOSTIC = re.compile(r"(.*?):\d+:\d+: (fatal error|error|warning|note): ")
OPENCL_SPELLINGS = {"__private": "thread", "__global": "device", "__local": "threadgroup",
                    "__generic ": "", "__metal_": "", "__cpu::": ""}
SECOND_READING_SPELLINGS = {"const __global": "constant", "__local": "device",
                            rewrite.SECOND_READING: ""}


@dataclass(eq=False)
class Shader:
    name: str  # For messages.
    text: str
    first_line: int = 1
    constants: dict = field(default_factory=dict)  # Function constants: MSL text by index.
    errors: list = field(default_factory=list)


def check(shaders):
    """Fills in the errors of each shader."""
    with tempfile.TemporaryDirectory() as folder:
        for batch in batches(shaders):
            units = {shader: unit(shader, number) for number, shader in enumerate(batch)}
            compile_units(units, Path(folder), "checked", "-fsyntax-only")


def batches(shaders):
    batch = []
    size = 0
    for shader in shaders:
        batch.append(shader)
        size += len(shader.text)
        if size >= BATCH_BYTES:
            yield batch
            batch = []
            size = 0
    if batch:
        yield batch


def unit(shader, number, make_epilogue=lambda source: ""):
    """What Clang reads for a shader: nothing, if it breaks a rule that is checked here."""
    try:
        source = Source(shader.name, shader.text, shader.first_line)
        language.check(source)
        interface.check(source)
        epilogue = interface.assertions(source) + make_epilogue(source)
        return rewrite.readings(source, f"__shader_{number}", toolchain.library_names(),
                                shader.constants, epilogue)
    except Refusal as refusal:
        shader.errors.append(str(refusal))
        return ""


def compile_units(units, folder, build_name, *options):
    """Returns whether Clang took them all. If not, at least one shader gains an error."""
    path = folder / "batch.clcpp"
    path.write_text("".join(units.values()), encoding="utf-8")
    done = toolchain.compile_shaders(path, build_name, *options)
    if done.returncode == 0:
        return True
    shaders = [shader for shader, text in units.items() if text]
    by_name = {shader.name: shader for shader in shaders}
    blamed = [(culprit(lines, by_name), lines[0]) for lines in errors(done.stderr)]
    finished = done.returncode == 1 and "fatal error" not in done.stderr
    if finished and len(by_name) == len(shaders) and blamed and all(each for each, _ in blamed):
        for shader, message in blamed:
            # The second reading repeats the errors of the first.
            if not (shader.errors and rewrite.SECOND_READING in message):
                shader.errors.append(in_metal_terms(message))
    elif len(shaders) > 1:
        # Clang gave up, or its messages do not say whose they are.
        for half in (shaders[::2], shaders[1::2]):
            compile_units({shader: units[shader] for shader in half}, folder, build_name, *options)
    elif shaders:
        shaders[0].errors.append(in_metal_terms(done.stderr.strip()))
    else:
        raise toolchain.ToolError(done.stderr)
    return False


def errors(output):
    """Each error's line, followed by those of its notes."""
    groups = []
    for line in output.splitlines():
        if found := DIAGNOSTIC.match(line):
            if found[2] != "note":
                groups.append((found[2], []))
            groups[-1][1].append(line)
    return [lines for severity, lines in groups if severity != "warning"]


def culprit(lines, shaders):
    files = (DIAGNOSTIC.match(line)[1].removesuffix(rewrite.SECOND_READING) for line in lines)
    return next((shaders[file] for file in files if file in shaders), None)


def in_metal_terms(message):
    second = SECOND_READING_SPELLINGS if rewrite.SECOND_READING in message else {}
    for opencl, metal in [*second.items(), *OPENCL_SPELLINGS.items()]:
        message = message.replace(opencl, metal)
    return re.sub(r"(\(anonymous namespace\)::)?__shader_\d+(_again)?::", "", message)

"""Turns a WGSL or GLSL file into something to compile or to run."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

from .batch import Shader
from .dispatch import Dispatch
from .toolchain import PROJECT, ToolError

RESULT_WORDS = 64
RESOURCE_ID_BYTES = 8


class ArgumentBuffer(list):
    """The textures or the samplers of an array that has no size."""


def call(path, options):
    program = Path(os.environ.get("HEDDLEC", PROJECT / "build" / "release" / "heddlec"))
    if not program.is_file():
        raise ToolError(f"there is no {program}; build it, or set HEDDLEC")
    done = subprocess.run([program, "--emit", "msl", *options, path], capture_output=True,
                          encoding="utf-8", errors="replace", check=False)
    errors = [done.stderr.strip() or f"{path}: error: heddlec crashed"] if done.returncode else []
    return done.stdout, errors


def translate(path, options=()):
    text, errors = call(path, options)
    return Shader(f"{path}.metal", text, errors=errors)


def translate_with_info(path, options):
    """The MSL, the errors, and what --msl-info says if there are none."""
    with tempfile.NamedTemporaryFile("r", suffix=".json", encoding="utf-8") as file:
        text, errors = call(path, ["--msl-info", file.name, *options])
        info = None if errors else json.loads(Path(file.name).read_text(encoding="utf-8"))
    return text, errors, info


def prepare(path, options=(), words=range(RESULT_WORDS), constants=None, sizes=None):
    """A dispatch of the file's compute entry point, with a copy of `words` in each buffer.

    Returns it and the slot of the buffer at group 0, binding 0. `constants` has MSL text by the
    names of overrides. `sizes` has the sizes that depend on them, by their names in --msl-info;
    without it, such a shader is translated again with no function constants.
    """
    text, errors, info = translate_with_info(path, options)
    dispatch = Dispatch(f"{path}.metal", text, errors=errors)
    if errors:
        return dispatch, None
    kernels = [entry for entry in info["entry_points"] if entry["stage"] == "compute"]
    kernels = [entry for entry in kernels if entry["name"] == "main"] or kernels
    if len(kernels) != 1:
        dispatch.errors.append(f"{path}: error: there is no one compute entry point to run")
        return dispatch, None
    entry = kernels[0]
    threads = list(zip(entry["threadgroup_size"], entry["threadgroup_size_names"]))
    lengths = [(each["length"], each["length_name"]) for each in entry["threadgroup_arrays"]]
    if not sizes and not all(size for size, _ in threads + lengths):
        return prepare(path, [*options, "--no-function-constants"], words)
    dispatch.threads = tuple(size or sizes[name] for size, name in threads)
    dispatch.threadgroup_memory = {
        array["slot"]: array["element_size"] * (length or sizes[name])
        for array, (length, name) in zip(entry["threadgroup_arrays"], lengths)}
    indices = {each["name"]: str(each["index"]) for each in info["function_constants"]}
    dispatch.constants = {indices[name]: value for name, value in (constants or {}).items()}
    words = list(words)
    bind(dispatch, entry, lambda resource: words if resource["table"] == "buffer" else None)
    if entry["immediates_slot"] is not None:
        dispatch.buffers[entry["immediates_slot"]] = words
    # A shader that never names the buffer leaves it as it was.
    slot = next((each["slot"] for each in entry["resources"]
                 if (each["group"], each["binding"], each["table"]) == (0, 0, "buffer")), -1)
    dispatch.buffers[slot] = words
    return dispatch, slot


def bind(program, entry, content_of):
    """Binds what `content_of` gives for each resource of the entry point, and the sizes buffer."""
    tables = {"buffer": program.buffers, "texture": program.textures, "sampler": program.samplers}
    program.entry = entry["msl_name"]
    sizes = {}
    for resource in entry["resources"]:
        content = content_of(resource)
        table, item_size = ((program.argument_buffers, RESOURCE_ID_BYTES)
                            if isinstance(content, ArgumentBuffer)
                            else (tables[resource["table"]], 4))
        if content is not None:
            table[resource["slot"]] = content
        if resource["size_index"] is not None:
            sizes[resource["size_index"]] = item_size * len(content)
    for pulled in entry["vertex_buffers"]:
        content = program.vertex_buffers[pulled["index"]].content
        program.buffers[pulled["slot"]] = content
        sizes[pulled["size_index"]] = len(content)
    if entry["sizes_slot"] is not None:
        count = max(sizes, default=-1) + 1
        program.buffers[entry["sizes_slot"]] = [sizes.get(index, 0) for index in range(count)]

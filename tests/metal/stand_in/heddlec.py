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


def prepare(path, options=(), words=range(RESULT_WORDS), constants=None):
    """A dispatch of the file's compute entry point, with `words` at group 0, binding 0.

    Returns it and the slot of that buffer. `constants` has MSL text by the names of overrides.
    """
    with tempfile.NamedTemporaryFile("r", suffix=".json", encoding="utf-8") as file:
        text, errors = call(path, ["--msl-info", file.name, *options])
        info = None if errors else json.loads(Path(file.name).read_text(encoding="utf-8"))
    dispatch = Dispatch(f"{path}.metal", text, errors=errors)
    if errors:
        return dispatch, None
    kernels = [entry for entry in info["entry_points"] if entry["stage"] == "compute"]
    kernels = [entry for entry in kernels if entry["name"] == "main"] or kernels
    if len(kernels) != 1:
        dispatch.errors.append(f"{path}: error: there is no one compute entry point to run")
        return dispatch, None
    entry = kernels[0]
    sized_late = 0 in entry["threadgroup_size"] or entry["threadgroup_arrays"]
    if sized_late and "--no-function-constants" not in options:
        return prepare(path, [*options, "--no-function-constants"], words)
    indices = {each["name"]: str(each["index"]) for each in info["function_constants"]}
    dispatch.constants = {indices[name]: value for name, value in (constants or {}).items()}
    dispatch.kernel = entry["msl_name"]
    dispatch.threads = tuple(entry["threadgroup_size"])
    return dispatch, bind(dispatch, entry, list(words))


def bind(dispatch, entry, words):
    """Gives every buffer its own copy of `words`, and fills in the sizes buffer."""
    result_slot = None
    sizes = {}
    for resource in entry["resources"]:
        if resource["table"] == "buffer":
            dispatch.buffers[resource["slot"]] = words
            if (resource["group"], resource["binding"]) == (0, 0):
                result_slot = resource["slot"]
            if resource["size_index"] is not None:
                sizes[resource["size_index"]] = 4 * len(words)
    if entry["sizes_slot"] is not None:
        count = max(sizes, default=-1) + 1
        dispatch.buffers[entry["sizes_slot"]] = [sizes.get(index, 0) for index in range(count)]
    if entry["immediates_slot"] is not None:
        dispatch.buffers[entry["immediates_slot"]] = words
    # A shader that never names the buffer leaves it as it was.
    if result_slot is None:
        result_slot = -1
        dispatch.buffers[result_slot] = words
    return result_slot

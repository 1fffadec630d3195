"""Compiles scenes with glslang's program, and runs them with tests/glslang/vulkan_scenes.cpp."""

import functools
import os
import subprocess
import tempfile
from pathlib import Path

from render.scene import Buffer, Image, Sampler
from stand_in import words
from stand_in.textures import Texture
from stand_in.toolchain import ToolError

from .scene import CONSTANTS, HEIGHT, RESOURCES, VERTICES, WIDTH, key_of

# The values of Vulkan's enumerations.
FORMATS = {"r32uint": 98, "r32sint": 99, "rgba32uint": 107, "rgba32sint": 108, "rgba32float": 109,
           "depth32float": 126}
USAGES = {"sampled": 0x4, "read-write": 0x8, "colour": 0x10, "depth": 0x20, "input": 0x80}
VIEWS = {"2d": 1, "cube": 3, "2d-array": 5}
FILTERS = {"nearest": 0, "linear": 1}
ADDRESS_MODES = {"repeat": 0, "mirror-repeat": 1, "clamp-to-edge": 2}
COMPARISONS = {None: 0, "less": 1, "greater": 4}
DESCRIPTOR_TYPES = {"filtering": 0, "sampled filtering": 1, "sampled": 2, "read-write": 3,
                    "uniform": 6, "storage": 7, "input": 10}
POINTS = 0
TRIANGLES = 3

# They give what Heddle gives to a shader that declares no bindings and no locations.
LOOSE_OPTIONS = ["-R", "--glsl-version", "310es", "--auto-map-locations", "--auto-map-bindings"]
LOOSE_UNIFORMS = {".vert": "100", ".frag": "0"}


def render(scenes):
    """The rendering of each scene."""
    given = [record for scene in scenes for record in records(scene)]
    lines = iter(call([os.environ["HEDDLE_VULKAN_SCENES"]],
                      "\n".join(" ".join(map(str, record)) for record in given)).splitlines())
    return {scene: dict(read_rendering(scene, lines)) for scene in scenes}


def call(command, given=""):
    done = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if done.returncode:
        raise ToolError(f"{command[0]} fails:\n{done.stderr or done.stdout}")
    return done.stdout


@functools.cache
def spirv(path):
    is_loose = path.read_text().startswith("#version 300 es")
    loose = [*LOOSE_OPTIONS, "--set-default-uniform-block", "uniforms", "0",
             LOOSE_UNIFORMS[path.suffix]] if is_loose else []
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "shader.spv"
        call([os.environ["HEDDLE_GLSLANG_PROGRAM"], "--target-env", "vulkan1.1", "-DON_MESA",
              *loose, "-o", output, path])
        return words.of_bytes(output.read_bytes())


def attachments(scene):
    def cleared(value, channels):
        texture = Texture("f", 2, (WIDTH, HEIGHT, 1), channels=channels)
        return texture.filled(lambda *_: [value] * 4)

    colours = {f"colour {index}": Image(cleared(0, 4), "rgba32float", "2d", "colour")
               for index in range(scene.colour_count)}
    return colours | {"depth": Image(cleared(1, 1), "depth32float", "2d", "depth")}


def counted(items):
    return len(items), *items


def record_of(resource):
    if isinstance(resource, Buffer):
        return "buffer", *counted(words.encode(resource.lane, resource.values))
    if isinstance(resource, Sampler):
        options = resource.descriptor
        return ("sampler", FILTERS[options["magFilter"]], ADDRESS_MODES[options["addressModeU"]],
                COMPARISONS[options.get("compare")])
    texture = resource.texture
    return ("image", FORMATS[resource.format], USAGES[resource.use], VIEWS[resource.view],
            texture.channels, *texture.size[:2], texture.layers * texture.faces, texture.levels,
            *counted(words.encode(texture.lane, texture.values())))


def records(scene):
    for binding, elements in RESOURCES.items():
        for element in elements:
            yield from map(record_of, element)
            uses = (each.use if isinstance(each, Image) else each.type for each in element)
            yield "bind", binding, DESCRIPTOR_TYPES[" ".join(uses)]
    yield "constants", *counted([words.encode(lane, [value])[0] for lane, value in CONSTANTS])
    code = [word for path in scene.paths for word in counted(spirv(path))]
    if scene.is_draw:
        yield from map(record_of, attachments(scene).values())
        yield "draw", POINTS if scene.draws_points else TRIANGLES, VERTICES, *code
    else:
        yield "dispatch", *code


def read_rendering(scene, lines):
    def values(resource):
        lane = resource.lane if isinstance(resource, Buffer) else resource.texture.lane
        return words.decode(lane, [int(word) for word in next(lines).split()])

    for binding, elements in RESOURCES.items():
        for index, (resource, *_) in enumerate(elements):
            if not isinstance(resource, Sampler):
                content = values(resource)
                if resource.is_written:
                    yield key_of(binding, index), content
    for key, image in attachments(scene).items() if scene.is_draw else []:
        yield key, values(image)

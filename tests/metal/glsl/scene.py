"""GLSL shaders, and the fixed resources that every scene may use.

A rendering is as in `render.scene`, but has "binding B[I]" for each element of a writable binding.
"""

import random
import re
from dataclasses import dataclass
from pathlib import Path

from render.scene import TOLERANCE, Buffer, Image, Sampler
from stand_in.textures import Texture

FOLDER = Path(__file__).resolve().parent / "scenes"
WIDTH = 8
HEIGHT = 4
VERTICES = 9
ARRAY_SIZE = 3
CONSTANTS = [("i", -3), ("f", 0.75), ("u", 5), ("u", 1)]  # By id. The last is for a boolean.


@dataclass(eq=False)
class Scene:
    name: str
    paths: list  # A compute shader, or a vertex shader and a fragment shader.

    @property
    def is_draw(self):
        return len(self.paths) == 2

    @property
    def draws_points(self):
        return "gl_PointSize" in self.paths[0].read_text()

    @property
    def colour_count(self):
        return len(re.findall(r"\bout vec4\b", self.paths[-1].read_text()))

    def tolerance(self, _key):
        return TOLERANCE


def scenes():
    found = [Scene(path.stem, [path]) for path in sorted(FOLDER.glob("*.comp"))]
    for fragment in sorted(FOLDER.glob("*.frag")):
        own = fragment.with_suffix(".vert")
        found.append(Scene(fragment.stem,
                           [own if own.exists() else FOLDER / "triangles.vert", fragment]))
    return found


def key_of(binding, element):
    return f"binding {binding}[{element}]"


def numbers(generator, lane, count):
    """Floats are from 0 to 1. About half of the integers have their top bit set."""
    if lane == "f":
        return [generator.randrange(256) / 256 for _ in range(count)]
    signed = [generator.randrange(-1000, 1000) for _ in range(count)]
    return signed if lane == "i" else [each & 0xFFFFFFFF for each in signed]


def resources(generator):
    """By binding, a list of elements. An element has one resource, or an image and its sampler."""
    def buffer(lane, use):
        return Buffer(lane, numbers(generator, lane, 128), use)

    def image(format_name, use="sampled", view="2d"):
        lane = "u" if "uint" in format_name else "i" if "sint" in format_name else "f"
        is_sampled = use == "sampled"
        texture = Texture(lane, 2, (WIDTH, WIDTH if is_sampled else HEIGHT, 1),
                          layers=2 if view == "2d-array" else 1, faces=6 if view == "cube" else 1,
                          levels=3 if is_sampled else 1, channels=4 if "rgba" in format_name else 1)
        return Image(texture.filled(lambda *_: numbers(generator, lane, 4)), format_name, view, use)

    def sampler(filter_name, address, **more):
        return Sampler({"magFilter": filter_name, "minFilter": filter_name,
                        "addressModeU": address, "addressModeV": address} | more)

    samplers = [sampler("nearest", "repeat"), sampler("linear", "clamp-to-edge"),
                sampler("linear", "mirror-repeat")]
    less = sampler("linear", "clamp-to-edge", compare="less")
    greater = sampler("nearest", "repeat", compare="greater")
    elements = range(ARRAY_SIZE)
    return {
        0: [[buffer("f", "uniform")] for _ in elements],
        1: [[image("rgba32float"), each] for each in samplers],
        2: [[image("rgba32float")] for _ in elements],
        3: [[each] for each in samplers],
        4: [[buffer("u", "storage")] for _ in elements],
        5: [[image("rgba32uint"), samplers[0]]],
        6: [[image("rgba32sint", view="2d-array"), samplers[0]]],
        7: [[image("depth32float"), less]],
        8: [[image("depth32float", view="2d-array"), greater]],
        9: [[image("depth32float", view="cube"), greater]],
        10: [[image("r32uint", "read-write")] for _ in elements],
        11: [[image("r32sint", "read-write", "2d-array")]],
        12: [[image("rgba32float", "read-write")] for _ in elements],
        13: [[image("rgba32float", "input")]],
        14: [[image("rgba32uint", "input")]],
        100: [[buffer("f", "uniform")]],
    }


RESOURCES = resources(random.Random(1))

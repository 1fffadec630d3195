"""Scenes that copy the attributes of each vertex to a buffer. Each vertex is drawn as one pixel."""

import random
import struct

from stand_in import vertex_formats
from stand_in.vertex_formats import VertexBuffer

from .scene import Buffer, Scene

SCALARS = {"f": "f32", "i": "i32", "u": "u32"}
VERTICES = 3
INSTANCES = 2
FORMATS_IN_A_SCENE = 11

CODE = """
@group(0) @binding(0) var<storage, read_write> floats: array<array<vec4f, {count}>>;
@group(0) @binding(1) var<storage, read_write> integers: array<array<vec4u, {count}>>;

struct Shaded {{
  @builtin(position) place: vec4f,
{varyings}
}}

@vertex fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32,
{attributes}) -> Shaded {{
  let pixel = vec2f(vec2(vertex - 1, instance - 1)) + 0.5;
  return Shaded(vec4(pixel / vec2(1.5, -1) + vec2(-1, 1), 0, 1), {values});
}}

@fragment fn fs(shaded: Shaded) -> @location(0) vec4f {{
  let n = u32(shaded.place.y) * 3 + u32(shaded.place.x);
  floats[n][0] = vec4f();
  integers[n][0] = vec4u();
{stores}
  return vec4f(1);
}}
"""


def element(name, chance):
    """Random bytes with many extremes, but finite floats."""
    if name.startswith("float"):
        code, _, count = vertex_formats.parts(name)
        return struct.pack(f"<{count}{code}", *(chance.uniform(-9, 9) for _ in range(count)))
    return bytes(chance.choice([0, 0x7F, 0x80, 0xFF, *chance.sample(range(256), 4)])
                 for _ in range(vertex_formats.size_of(name)))


def buffer_of(formats, per_instance, alignment, chance):
    """The attributes lie one after another. With an alignment of 1, all their offsets are odd."""
    attributes = {}
    end = 0
    for location, name in formats.items():
        offset = end | 1 if alignment == 1 else end + -end % alignment
        attributes[location] = name, offset
        end = offset + vertex_formats.size_of(name)
    stride = end | 1 if alignment == 1 else end + -end % alignment
    content = bytearray(stride * (1 + (INSTANCES if per_instance else VERTICES)))
    for start in range(0, len(content), stride):
        for name, offset in attributes.values():
            data = element(name, chance)
            content[start + offset:start + offset + len(data)] = data
    return VertexBuffer(bytes(content), stride, attributes, per_instance)


def scene(names, alignment=4, components=4):
    """The shader takes each attribute as a vector of `components`, whatever its format has."""
    chance = random.Random(names[0])
    formats = dict(enumerate(names))
    scalars = [SCALARS[vertex_formats.lane_of(name)] for name in names]
    types = [f"vec{components}<{each}>" if components > 1 else each for each in scalars]
    padding = ", 0" * (4 - components)
    code = CODE.format(
        count=len(names),
        attributes="\n".join(f"  @location({i}) a{i}: {each}," for i, each in enumerate(types)),
        varyings="\n".join(f"  @location({i}) @interpolate(flat) a{i}: vec4<{each}>,"
                           for i, each in enumerate(scalars)),
        values=", ".join(f"vec4(a{i}{padding})" for i in formats),
        stores="\n".join(f"  floats[n][{i}] = shaded.a{i};" if each == "f32" else
                         f"  integers[n][{i}] = vec4u(shaded.a{i});"
                         for i, each in enumerate(scalars)))
    buffers = [buffer_of({i: name for i, name in formats.items() if i % 2 == parity}, parity == 1,
                         alignment, chance) for parity in (0, 1)]
    zeroes = [0] * 4 * len(names) * VERTICES * INSTANCES
    return Scene(f"vertices from {names[0]}", code, VERTICES, INSTANCES, vertices=VERTICES,
                 instances=INSTANCES, first_vertex=1, first_instance=1, draws_points=True,
                 vertex_buffers=buffers, bindings={0: Buffer("f", zeroes), 1: Buffer("u", zeroes)},
                 tolerances={"binding 0": 1e-5})


def without_least_snorms(scene):
    """Mesa fetches the least signed normalised integer as less than -1, where WebGPU says -1."""
    for buffer in scene.vertex_buffers:
        buffer.content = buffer.content.replace(b"\x80", b"\x81")
    return scene


def scenes(**settings):
    names = vertex_formats.FORMATS
    return [scene(names[first:first + FORMATS_IN_A_SCENE], **settings)
            for first in range(0, len(names), FORMATS_IN_A_SCENE)]

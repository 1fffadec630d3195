"""Vertex buffers, and the fixed-function fetch of their attributes. Formats have WebGPU's names."""

import re
import struct
from dataclasses import dataclass

# How `struct` reads a component, and what stands for 1 if it is normalised.
COMPONENTS = {"uint8": ("B", None), "sint8": ("b", None), "unorm8": ("B", 255),
              "snorm8": ("b", 127), "uint16": ("H", None), "sint16": ("h", None),
              "unorm16": ("H", 65535), "snorm16": ("h", 32767), "float16": ("e", None),
              "uint32": ("I", None), "sint32": ("i", None), "float32": ("f", None)}
PACKED = "unorm10-10-10-2"
SWAPPED = "unorm8x4-bgra"
FORMATS = [*(name + count for name in COMPONENTS for count in ("", "x2", "x3", "x4")
             if count != "x3" or name.endswith("32")), PACKED, SWAPPED]


@dataclass
class VertexBuffer:
    content: bytes
    stride: int
    attributes: dict  # (format, offset) by location.
    per_instance: bool = False

    def fetch(self, location, vertex, instance):
        """The attribute's four components, or nothing if it is not all inside the buffer."""
        name, offset = self.attributes[location]
        start = offset + self.stride * (instance if self.per_instance else vertex)
        content = self.content[start:start + size_of(name)]
        return decode(name, content) if len(content) == size_of(name) else None


def parts(name):
    component, count = re.match(r"([a-z]+\d+)(?:x(\d))?", name).groups()
    return (*COMPONENTS[component], int(count or 1))


def lane_of(name):
    return {"uint": "u", "sint": "i"}.get(name[:4], "f")


def count_of(name):
    return 4 if name == PACKED else parts(name)[2]


def size_of(name):
    return 4 if name == PACKED else struct.calcsize(parts(name)[0]) * count_of(name)


def decode(name, content):
    if name == PACKED:
        bits = int.from_bytes(content, "little")
        return [*((bits >> shift & 1023) / 1023 for shift in (0, 10, 20)), (bits >> 30) / 3]
    code, one, count = parts(name)
    values = [max(value / one, -1) if one else value
              for value in struct.unpack(f"<{count}{code}", content)]
    if name == SWAPPED:
        values[0], values[2] = values[2], values[0]
    return values + [0, 0, 0, 1][count:]

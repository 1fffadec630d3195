"""Numbers as 32-bit words. A lane is "f" for floats, or "i" or "u" for integers."""

import re
import struct

FORMATS = {"f": "f", "i": "i", "u": "I"}


def lane_of(msl_type):
    if re.search("half|float", msl_type):
        return "f"
    return "u" if re.search("uint|ushort|bool", msl_type) else "i"


def of_bytes(content):
    padded = content + bytes(-len(content) % 4)
    return list(struct.unpack(f"<{len(padded) // 4}I", padded))


def encode(lane, values):
    if lane == "f":
        return of_bytes(struct.pack(f"<{len(values)}f", *values))
    return [value & 0xFFFFFFFF for value in values]


def decode(lane, words):
    content = struct.pack(f"<{len(words)}I", *words)
    return list(struct.unpack(f"<{len(words)}{FORMATS[lane]}", content))

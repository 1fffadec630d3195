"""WGSL's integer operations on Python's integers. The caller keeps the low 32 bits."""


def bits(value):
    return f"{value % 2**32:032b}"


def signed(value, width):
    value %= 2**width
    return value - (value >> (width - 1) << width)


def quotient(a, b):
    return a if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def field(offset, count):
    offset = min(offset, 32)
    return offset, min(count, 32 - offset)


def extract_bits(is_signed):
    def extract(value, *place):
        offset, count = field(*place)
        unsigned = (value >> offset) % 2**count
        return signed(unsigned, count) if is_signed and count else unsigned

    return extract


def insert_bits(base, value, *place):
    offset, count = field(*place)
    mask = (2**count - 1) << offset
    return base & ~mask | value << offset & mask


def fields(word, width, is_signed):
    parts = [(word >> shift) % 2**width for shift in range(0, 32, width)]
    return [signed(part, width) for part in parts] if is_signed else parts


def pack_bytes(values):
    return int.from_bytes(bytes(value % 256 for value in values), "little")


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


# Functions of each lane, by the WGSL that calls them.
LANEWISE = {
    "a + b": lambda a, b: a + b,
    "a - b": lambda a, b: a - b,
    "a * b": lambda a, b: a * b,
    "a / b": quotient,
    "a % b": lambda a, b: a - b * quotient(a, b) if b else 0,
    "abs(a)": abs,
    "clamp(a, b, c)": lambda a, b, c: min(max(a, b), c),
    "countLeadingZeros(a)": lambda a: 32 - len(bits(a).lstrip("0")),
    "countOneBits(a)": lambda a: bits(a).count("1"),
    "countTrailingZeros(a)": lambda a: 32 - len(bits(a).rstrip("0")),
    "firstLeadingBit(a)": lambda a: (~a if a < 0 else a).bit_length() - 1,
    "firstTrailingBit(a)": lambda a: bits(a)[::-1].find("1"),
    "max(a, b)": max,
    "min(a, b)": min,
    "reverseBits(a)": lambda a: int(bits(a)[::-1], 2),
    "select(a, b, a < c)": lambda a, b, c: b if a < c else a,
}

"""Every numeric built-in, on scalars and on vectors, for each type that it takes."""

import itertools
import re

from . import floats, integers
from .intervals import F16, F32, require
from .shaders import ORDINARY, Call, Type

EXPONENTS = (0, 1, -1, 2, 5, -5, 10, -14, -24, 15, 16, -126, -149, 127, 128, -1000)
BIT_COUNTS = (0, 1, 4, 8, 15, 16, 31, 32, 33, 0x80000000, 0xFFFFFFFF)
MOSTLY_ORDINARY = (*ORDINARY, 0.0, 0.001, 100)
NEAR_INTEGER_LIMITS = (0.9, -0.9, -1.5, 7.9, 2**31, 2**31 - 128, -2**31, -2**31 - 256, 2**32,
                       2**32 - 256, 3e9, F32.most, -F32.most)
U32 = Type("u32")


def all_calls():
    widths = itertools.cycle((2, 3, 4))
    calls = []
    for scalar in ("f32", "f16", "i32", "u32"):
        is_float = scalar.startswith("f")
        for expression, oracle in (floats if is_float else integers).LANEWISE.items():
            arity = len(set(re.findall(r"\b[abc]\b", expression)))
            for each in (Type(scalar), Type(scalar, next(widths))):
                calls.append(Call(expression, [each] * arity, each, oracle, lanewise=True))
        for lanes in (1, 3):
            calls += (mixed_float_calls if is_float else mixed_integer_calls)(scalar, lanes)
        if is_float:
            calls += geometric_calls(scalar)
    return calls + list(packing_calls())


def spelled(scalar, lanes):
    return scalar if lanes == 1 else f"vec{lanes}<{scalar}>"


def mixed_float_calls(scalar, lanes):
    each = Type(scalar, lanes)
    exponents = Type("i32", lanes, EXPONENTS)
    yield Call("ldexp(a, b)", [each, exponents], each, floats.ldexp, lanewise=True)
    yield Call("frexp(a).exp", [each], exponents, lambda a: floats.frexp(a)[1], lanewise=True)
    source = Type(scalar, lanes, NEAR_INTEGER_LIMITS if scalar == "f32" else ())
    for target, least, most in (("i32", -2**31, 2**31 - 1), ("u32", 0, 2**32 - 1)):
        yield Call(f"{spelled(target, lanes)}(a)", [source], Type(target, lanes),
                   floats.to_integer(least, most), lanewise=True)
    if scalar == "f32":
        yield Call("quantizeToF16(a)", [each], each, floats.quantize, lanewise=True)
        yield Call(f"{spelled('f16', lanes)}(a)", [each], Type("f16", lanes), floats.quantize,
                   lanewise=True)


def geometric_calls(scalar):
    one, two, three, four = (Type(scalar, lanes, MOSTLY_ORDINARY) for lanes in (1, 2, 3, 4))
    yield Call("length(a)", [one], one, lambda a: floats.length([a]))
    yield Call("length(a)", [three], one, floats.length)
    yield Call("distance(a, b)", [one, one], one, lambda a, b: floats.length([a - b]))
    yield Call("distance(a, b)", [two, two], one,
               lambda a, b: floats.length([x - y for x, y in zip(a, b)]))
    yield Call("dot(a, b)", [four, four], one, floats.dot)
    yield Call("normalize(a)", [three], three, lambda a: [x / floats.length(a) for x in a])
    yield Call("cross(a, b)", [three, three], three, floats.cross)
    yield Call("faceForward(a, b, c)", [two, two, two], two, floats.face_forward)
    yield Call("reflect(a, b)", [three, three], three, floats.reflect)
    yield Call("refract(a, b, c)", [two, two, one], two, floats.refract)
    yield Call("mix(a, b, c)", [four, four, one], four, floats.mix, lanewise=True)
    for size in (2, 3, 4):
        matrix = Type(scalar, size * size, (-2, -1, 0, 1, 2, 3), matrix=True)
        yield Call("determinant(a)", [matrix], one, floats.determinant)


def mixed_integer_calls(scalar, lanes):
    each = Type(scalar, lanes)
    count = Type("u32", 1, BIT_COUNTS)
    counts = Type("u32", lanes, BIT_COUNTS)
    table = [("a << b", [each, counts], lambda a, b: a << b % 32),
             ("a >> b", [each, counts], lambda a, b: a >> b % 32),
             ("extractBits(a, b, c)", [each, count, count], integers.extract_bits(scalar == "i32")),
             ("insertBits(a, b, c, d)", [each, each, count, count], integers.insert_bits)]
    if scalar == "i32":
        table += [("-a", [each], lambda a: -a), ("sign(a)", [each], lambda a: (a > 0) - (a < 0))]
    for expression, parameters, oracle in table:
        yield Call(expression, parameters, each, oracle, lanewise=True)
    yield Call(f"{spelled('f32', lanes)}(a)", [each], Type("f32", lanes), F32.between,
               lanewise=True)
    if lanes > 1:
        yield Call("dot(a, b)", [each, each], Type(scalar), integers.dot)


def packing_calls():
    for letter, scalar, least, most in (("I", "i32", -128, 127), ("U", "u32", 0, 255)):
        yield from byte_calls(letter, Type(scalar, 4), least, most)
    for lanes, width in ((4, 8), (2, 16)):
        for is_signed in (False, True):
            yield from normalised_calls(lanes, width, is_signed)
    yield Call("bitcast<vec2h>(pack2x16float(a))", [Type("f32", 2)], Type("f16", 2),
               floats.quantize, lanewise=True)
    yield Call("unpack2x16float(a)", [U32], Type("f32", 2), unpack_halves)


def unpack_halves(word):
    values = [F16.value(part) for part in integers.fields(word, 16, False)]
    require(all(abs(value) <= F16.most for value in values))
    return [F16.between(value) for value in values]


def byte_calls(letter, vector, least, most):
    def unpack(word):
        return integers.fields(word, 8, least < 0)

    yield Call(f"unpack4x{letter}8(a)", [U32], vector, unpack)
    yield Call(f"pack4x{letter}8(a)", [vector], U32, integers.pack_bytes)
    yield Call(f"pack4x{letter}8Clamp(a)", [vector], U32,
               lambda a: integers.pack_bytes(min(max(x, least), most) for x in a))
    yield Call(f"dot4{letter}8Packed(a, b)", [U32, U32], Type(vector.scalar),
               lambda a, b: integers.dot(unpack(a), unpack(b)))


def normalised_calls(lanes, width, is_signed):
    name = f"{lanes}x{width}{'snorm' if is_signed else 'unorm'}"
    scale = 2**(width - is_signed) - 1
    vector = Type("f32", lanes)
    field = Type("i32" if is_signed else "u32", lanes)
    # Shifts take the fields apart again, so that each has a bound of its own.
    shifts = ", ".join(f"{shift}u" for shift in range(32 - width, -1, -width))
    spread = f"vec{lanes}({field.scalar}(pack{name}(a))) << vec{lanes}({shifts})"
    yield Call(f"({spread}) >> vec{lanes}({32 - width}u)", [vector], field,
               floats.packed_field(-is_signed, scale), lanewise=True)
    yield Call(f"unpack{name}(a)", [U32], vector,
               lambda a: [F32.between(max(part / scale, -1)).within(ulps=3)
                          for part in integers.fields(a, width, is_signed)])

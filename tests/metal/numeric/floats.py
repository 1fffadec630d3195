"""The accuracy table of the WGSL specification. Floats are intervals, and vectors are lists."""

import math

from .intervals import F16, hull, require, rounded, total


def exactly(function):
    return lambda *operands: rounded(function, *operands)


def inverse_sqrt(x):
    return rounded(lambda value: 1 / math.sqrt(value), x).within(ulps=2)


def sqrt(x):
    return x if x.magnitude == 0 else x.format.between(1) / inverse_sqrt(x)


def exponential(function):
    return lambda x: rounded(function, x).within(ulps=x.pick(3, 1) + 2 * x.magnitude)


def logarithm(function):
    def bound(x):
        near_one = x.high >= 0.5 and x.low <= 2
        return rounded(function, x).within(x.pick(2**-21, 2**-7) if near_one else 0, ulps=3)

    return bound


def circular(function):
    def bound(x):
        require(x.magnitude <= math.pi)
        return rounded(function, x).within(x.pick(2**-11, 2**-7))

    return bound


exp = exponential(math.exp)
exp2 = exponential(lambda x: 2.0**x)
log = logarithm(math.log)
log2 = logarithm(math.log2)
sin = circular(math.sin)
cos = circular(math.cos)


def atan2(y, x):
    require(0 not in x and 0 not in y and x.magnitude <= 1 / x.format.least_normal)
    return rounded(math.atan2, y, x).within(ulps=x.pick(4096, 5))


def acos(x):
    return atan2(sqrt(1 - x * x), x) | rounded(math.acos, x).within(x.pick(6.77e-5, 3.91e-3))


def asin(x):
    return atan2(x, sqrt(1 - x * x)) | rounded(math.asin, x).within(x.pick(6.81e-5, 3.91e-3))


def clamp(x, low, high):
    return (rounded(lambda *v: min(max(v[0], v[1]), v[2]), x, low, high)
            | rounded(lambda *v: sorted(v)[1], x, low, high))


def mix(x, y, z):
    # The conformance tests allow the second form, which is the one that Metal defines.
    return (x * (1 - z) + y * z) | (x + (y - x) * z)


def smoothstep(low, high, x):
    t = clamp((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def frexp(x):
    require(x.low == x.high)
    return math.frexp(x.low)


def ldexp(x, exponent):
    require(exponent <= 2 - x.format.least_exponent)
    result = rounded(lambda value: math.ldexp(value, exponent), x)
    return result | x.format.between(0) if exponent < x.format.least_exponent else result


def quantize(x):
    half = F16.between(x.low, x.high)
    return x.format.between(half.low, half.high)


def dot(a, b):
    return total([x * y for x, y in zip(a, b)])


def length(v):
    return sqrt(dot(v, v))


def cross(a, b):
    return [a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1))]


def face_forward(normal, incident, reference):
    facing = dot(incident, reference)
    signs = [1] * (facing.low < 0) + [-1] * (facing.high >= 0)
    return [hull(each * sign for sign in signs) for each in normal]


def reflect(incident, normal):
    return [i - 2 * dot(incident, normal) * n for i, n in zip(incident, normal)]


def refract(incident, normal, eta):
    cosine = dot(normal, incident)
    k = 1 - eta * eta * (1 - cosine * cosine)
    if k.high < 0:
        return [eta * 0] * len(normal)
    return [eta * i - (eta * cosine + sqrt(k)) * n for i, n in zip(incident, normal)]


def determinant(elements):
    """The specification sets no bound. This is for small integers, where any method is exact."""
    size = math.isqrt(len(elements))
    if size == 1:
        return elements[0]
    minors = ([each for index, each in enumerate(elements)
               if index % size and index // size != column] for column in range(size))
    return total([elements[column * size] * determinant(minor) * (-1)**column
                  for column, minor in enumerate(minors)])


def to_integer(least, most):
    """Clamps to the integers that both types have."""
    def convert(x):
        limit = x.format.between(min(most, x.format.most)).low
        return int(min(max(x.low, least), limit))

    return convert


def packed_field(lowest, scale):
    return lambda x: rounded(math.floor, 0.5 + scale * clamp(x, lowest, 1))


# Functions of each lane, by the WGSL that calls them.
LANEWISE = {
    "a + b": lambda a, b: a + b,
    "a - b": lambda a, b: a - b,
    "a * b": lambda a, b: a * b,
    "a / b": lambda a, b: a / b,
    "a % b": lambda a, b: a - b * rounded(math.trunc, a / b),
    "abs(a)": exactly(abs),
    "acos(a)": acos,
    "acosh(a)": lambda a: log(a + sqrt(a * a - 1)),
    "asin(a)": asin,
    "asinh(a)": lambda a: log(a + sqrt(a * a + 1)),
    "atan(a)": lambda a: rounded(math.atan, a).within(ulps=a.pick(4096, 5)),
    "atan2(a, b)": atan2,
    "atanh(a)": lambda a: log((1 + a) / (1 - a)) * 0.5,
    "ceil(a)": exactly(math.ceil),
    "clamp(a, b, c)": clamp,
    "cos(a)": cos,
    "cosh(a)": lambda a: (exp(a) + exp(-a)) * 0.5,
    "degrees(a)": lambda a: a * (180 / math.pi),
    "exp(a)": exp,
    "exp2(a)": exp2,
    "floor(a)": exactly(math.floor),
    "fma(a, b, c)": lambda a, b, c: a * b + c,
    "fract(a)": lambda a: a - rounded(math.floor, a),
    "frexp(a).fract": lambda a: a.format.between(frexp(a)[0]),
    "inverseSqrt(a)": inverse_sqrt,
    "log(a)": log,
    "log2(a)": log2,
    "max(a, b)": exactly(max),
    "min(a, b)": exactly(min),
    "mix(a, b, c)": mix,
    "modf(a).fract": exactly(lambda a: math.modf(a)[0]),
    "modf(a).whole": exactly(math.trunc),
    "pow(a, b)": lambda a, b: exp2(b * log2(a)),
    "radians(a)": lambda a: a * (math.pi / 180),
    "round(a)": exactly(round),
    "saturate(a)": lambda a: clamp(a, 0, 1),
    "sign(a)": exactly(lambda a: (a > 0) - (a < 0)),
    "sin(a)": sin,
    "sinh(a)": lambda a: (exp(a) - exp(-a)) * 0.5,
    "smoothstep(a, b, c)": smoothstep,
    "sqrt(a)": sqrt,
    "step(a, b)": exactly(lambda a, b: a <= b),
    "tan(a)": lambda a: sin(a) / cos(a),
    "tanh(a)": lambda a: ((exp(a) - exp(-a)) / (exp(a) + exp(-a))
                          | rounded(math.tanh, a).within(1e-5)),
    "trunc(a)": exactly(math.trunc),
}

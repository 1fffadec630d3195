"""Interval arithmetic for the accuracy that the WGSL specification asks of floats."""

import itertools
import math
import struct
from dataclasses import dataclass


class Unbounded(Exception):
    """The specification allows any result, as after an overflow or outside a domain."""


@dataclass(frozen=True)
class Format:
    code: str  # For the `struct` module.
    precision: int
    least_exponent: int
    most: float

    @property
    def least_normal(self):
        return 2.0**self.least_exponent

    def ulp(self, value):
        exponent = math.frexp(value)[1] - 1 if value else self.least_exponent
        return 2.0**(max(exponent, self.least_exponent) + 1 - self.precision)

    def bits(self, value):
        return int.from_bytes(struct.pack(self.code, value), "little")

    def value(self, bits):
        return struct.unpack(self.code, bits.to_bytes(4, "little")[:struct.calcsize(self.code)])[0]

    def between(self, *values):
        """Rounds outwards, and allows a subnormal to become zero."""
        if not all(abs(value) <= self.most for value in values):
            raise Unbounded
        low, high = min(values), max(values)
        low = math.floor(low / self.ulp(low)) * self.ulp(low)
        high = math.ceil(high / self.ulp(high)) * self.ulp(high)
        return Interval(0.0 if 0 < low < self.least_normal else low,
                        0.0 if 0 < -high < self.least_normal else high, self)


F32 = Format("<f", 24, -126, float.fromhex("0x1.fffffep127"))
F16 = Format("<e", 11, -14, 65504.0)


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    format: Format

    def __contains__(self, value):
        return self.low <= value <= self.high

    def __str__(self):
        return f"[{self.low!r}, {self.high!r}]"

    @property
    def magnitude(self):
        return max(-self.low, self.high)

    def pick(self, for_f32, for_f16):
        return for_f32 if self.format is F32 else for_f16

    def within(self, absolute=0.0, ulps=0.0):
        error = absolute + ulps * self.format.ulp(self.magnitude)
        return self.format.between(self.low - error, self.high + error)

    def __or__(self, other):
        return self.format.between(self.low, self.high, other.low, other.high)

    def __neg__(self):
        return Interval(-self.high, -self.low, self.format)

    def __add__(self, other):
        return rounded(lambda a, b: a + b, self, other)

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __mul__(self, other):
        return rounded(lambda a, b: a * b, self, other)

    def __truediv__(self, other):
        normal = self.format.least_normal
        require(0 not in other and normal <= other.magnitude <= 1 / normal)
        return rounded(lambda a, b: a / b, self, other).within(ulps=2.5)

    __radd__ = __add__
    __rmul__ = __mul__


def require(condition):
    if not condition:
        raise Unbounded


def rounded(function, *operands):
    """The correctly rounded results of a function that is monotonic over each operand."""
    form = operands[0].format
    intervals = [each if isinstance(each, Interval) else form.between(each) for each in operands]
    corners = itertools.product(*((each.low, each.high) for each in intervals))
    try:
        return form.between(*(function(*corner) for corner in corners))
    except (ValueError, OverflowError, ZeroDivisionError) as error:
        raise Unbounded from error


def hull(intervals):
    first, *others = intervals
    for other in others:
        first |= other
    return first


def total(terms):
    """A sum in any order."""
    return hull(sum(order[1:], order[0]) for order in itertools.permutations(terms))

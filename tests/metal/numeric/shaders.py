"""Writes runnable shaders that apply an expression to inputs, and judges their results."""

import random
from dataclasses import dataclass

from .integers import signed
from .intervals import F16, F32, Interval, Unbounded

WORDS_FOR_A_CALL = 32
FORMATS = {"f32": F32, "f16": F16}
DECODE = {"u32": "{}", "i32": "bitcast<i32>({})", "f32": "bitcast<f32>({})",
          "f16": "bitcast<vec2h>({}).x"}
ENCODE = {"u32": "{}", "i32": "bitcast<u32>({})", "f32": "bitcast<u32>({})",
          "f16": "bitcast<u32>(vec2h({}, 0))"}
ORDINARY = [1, -1, 0.5, -0.5, 1.5, -1.5, 2.5, -2.5, 0.1, 0.3, -0.7, 0.9, 2, 3, -3, 7.25]


def edges(form):
    epsilon = form.ulp(1)
    return [0.0, -0.0, form.most, -form.most, form.least_normal, form.least_normal / 4, 1 + epsilon,
            1 - epsilon / 2, 0.5 - epsilon / 4, 1 / epsilon - 0.5, 1 / epsilon + 1, 3.14, 10, -100,
            0.001, -0.001]


INTEGERS = [0, 1, 2, 3, 7, 31, 32, 33, 127, 128, 255, 256, 1000, 65535, 65536, 0x1000001,
            0x12345678, 0x40000000, 0x7FFFFFFE, 0x7FFFFFFF, 0x80000000, 0x80000001, 0x807F01FF,
            0xAAAAAAAA, 0xDEADBEEF, 0xFFFF0000, -1, -2, -7, -128, -129, -1000]
INTEGER_EDGES = [0, -1, 0x80000000, 0x7FFFFFFF]
INPUTS = {"i32": INTEGERS, "u32": INTEGERS, "f32": ORDINARY + edges(F32),
          "f16": ORDINARY + edges(F16)}


@dataclass(frozen=True)
class Type:
    scalar: str
    lanes: int = 1
    inputs: tuple = ()  # Other than the usual ones.
    matrix: bool = False  # Square, with `lanes` elements.

    def construct(self, parts):
        size = round(self.lanes**0.5)
        name = f"mat{size}x{size}" if self.matrix else f"vec{self.lanes}"
        return parts[0] if self.lanes == 1 else f"{name}({', '.join(parts)})"

    def bits(self, value):
        return FORMATS[self.scalar].bits(value) if self.scalar in FORMATS else value % 2**32

    def value(self, bits):
        if self.scalar in FORMATS:
            return FORMATS[self.scalar].value(bits)
        return signed(bits, 32) if self.scalar == "i32" else bits

    def operand(self, words):
        """What an oracle takes."""
        values = [self.value(word) for word in words]
        if self.scalar in FORMATS:
            values = [FORMATS[self.scalar].between(value) for value in values]
        return values if self.lanes > 1 else values[0]


class Call:
    """An expression over a, b, c and d, with the rows of inputs on which it is evaluated."""

    def __init__(self, expression, parameters, result, oracle, lanewise=False):
        self.expression = expression
        self.parameters = parameters
        self.result = result
        self.oracle = oracle
        self.lanewise = lanewise
        types = ", ".join(f"{each.scalar}x{each.lanes}" for each in parameters)
        self.name = f"{expression} of {types}"
        count = WORDS_FOR_A_CALL // result.lanes
        columns = [self._column(index, count) for index in range(len(parameters))]
        self.rows = list(zip(*columns))

    def _column(self, index, count):
        """Every input in turn, in an order of its own, so that the rows have varied pairs."""
        parameter = self.parameters[index]
        inputs = list(parameter.inputs or INPUTS[parameter.scalar])
        needed = count * parameter.lanes
        values = inputs * (needed // len(inputs) + 1)
        values = values[:max(needed, len(inputs))]
        random.Random(f"{self.name} {index}").shuffle(values)
        if inputs == INTEGERS and self.lanewise and len(self.parameters) > 1:
            values[:16] = [INTEGER_EDGES[row // 4**index % 4] for row in range(16)]
        words = [parameter.bits(value) for value in values]
        return [words[row * parameter.lanes:(row + 1) * parameter.lanes] for row in range(count)]

    def function(self, name, first_word):
        """`zero` comes from the buffer, so that no compiler knows the inputs."""
        table = [word for row in self.rows for words in row for word in words]
        stride = len(table) // len(self.rows)
        lines = [f"fn {name}(zero: u32) {{",
                 f"  var inputs = array<u32, {len(table)}>({', '.join(map(hex, table))});",
                 f"  for (var row = 0u; row < {len(self.rows)}; row++) {{"]
        words = (f"inputs[row * {stride} + {index}] ^ zero" for index in range(stride))
        for letter, parameter in zip("abcd", self.parameters):
            parts = [DECODE[parameter.scalar].format(next(words)) for _ in range(parameter.lanes)]
            lines.append(f"    let {letter} = {parameter.construct(parts)};")
        lines.append(f"    let result = {self.expression};")
        for lane in range(self.result.lanes):
            value = f"result[{lane}]" if self.result.lanes > 1 else "result"
            lines.append(f"    w[{first_word + lane} + row * {self.result.lanes}] = "
                         f"{ENCODE[self.result.scalar].format(value)};")
        return "\n".join([*lines, "  }", "}"])

    def expectations(self, row):
        """For each lane of the result an integer, an interval, or None if anything is right."""
        operands = [each.operand(words) for each, words in zip(self.parameters, row)]
        if not self.lanewise:
            result = self._ask(operands)
            return result if isinstance(result, list) else [result] * self.result.lanes
        return [self._ask([each[lane] if isinstance(each, list) else each for each in operands])
                for lane in range(self.result.lanes)]

    def _ask(self, operands):
        try:
            return self.oracle(*operands)
        except Unbounded:
            return None

    def judge(self, words):
        """Returns how many results have a bound, and a message for each that is outside it."""
        bounded = 0
        problems = []
        results = iter(words)
        for row in self.rows:
            for lane, (right, word) in enumerate(zip(self.expectations(row), results)):
                bounded += right is not None
                got = self.result.value(word)
                if right is None or (got in right if isinstance(right, Interval) else
                                     word == right % 2**32):
                    continue
                inputs = [list(map(each.value, bits)) for each, bits in zip(self.parameters, row)]
                problems.append(f"lane {lane} for {inputs} is {got!r}, not {right}")
        return bounded, problems


def write_shaders(calls, folder):
    """Two calls fill the buffer of one shader. Returns the calls of each file."""
    files = {}
    for first in range(0, len(calls), 2):
        pair = calls[first:first + 2]
        text = "\n".join([
            "@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;",
            *(call.function(f"part{n}", n * WORDS_FOR_A_CALL) for n, call in enumerate(pair)),
            "@compute @workgroup_size(1) fn main() {",
            "  let zero = w[0];",
            *(f"  part{n}(zero);" for n in range(len(pair))),
            "}"])
        path = folder / f"calls{first:03}.wgsl"
        path.write_text("enable f16;\n" * ("vec2h" in text) + text)
        files[path] = pair
    return files


def judge_shader(calls, words):
    """The problems of each call, by its name."""
    problems = {}
    for number, call in enumerate(calls):
        bounded, problems[call.name] = call.judge(words[number * WORDS_FOR_A_CALL:])
        if bounded < 6:
            problems[call.name].append(f"only {bounded} results are bounded, so it tests little")
    return problems

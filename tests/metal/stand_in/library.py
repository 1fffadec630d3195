"""Expands the files of ../stdlib into one header.

Metal declares each function once for each type. Three directives spare us writing those out:

  #each T: half float    repeats the lines up to `#end`, with `$T` replaced. With several variables
                         the line is `#each a | b`, and a `#row 1 | 2` follows for each repetition.
  lanewise T f(T x) {    defines a scalar function and its overloads for vectors. A parameter that
                         is marked `scalar` stays one.
  #swizzles N            declares the components and swizzles of a vector of N.
"""

import itertools
import re
from pathlib import Path
from string import Template

FOLDER = Path(__file__).resolve().parent.parent / "stdlib"
LANEWISE = re.compile(r"lanewise (\w+) (\w+)\((.*?)\) \{")
PARAMETER = re.compile(r"(scalar |thread )?(\w+)(&?) (\w+)")


def header():
    return "\n".join(expand(read("metal_stdlib.in"))) + "\n"


def read(name):
    return (FOLDER / name).read_text().replace("\\\n", "").splitlines()


def expand(lines):
    lines = iter(lines)
    for line in lines:
        directive, _, rest = line.partition(" ")
        if directive == "#include":
            yield from expand(read(rest.strip('"')))
        elif directive == "#each":
            yield from repeat(rest, list(until_end(lines)))
        elif directive == "#swizzles":
            yield from swizzles(int(rest))
        elif directive == "lanewise":
            yield from lanewise(line)
        else:
            yield line


def until_end(lines):
    depth = 1
    for line in lines:
        depth += line.startswith("#each") - (line == "#end")
        if depth == 0:
            return
        yield line


def cells(row):
    return re.split(r"\s+\|\s+(?!\|\s)", row.strip())


def repeat(heading, body):
    variable, colon, values = heading.partition(": ")
    if colon:
        bindings = [{variable: value} for value in values.split()]
    else:
        rows = list(itertools.takewhile(lambda line: line.startswith("#row"), body))
        bindings = [dict(zip(cells(heading), cells(row.removeprefix("#row")))) for row in rows]
        body = body[len(rows):]
    for binding in bindings:
        yield from expand(Template("\n".join(body)).safe_substitute(binding).splitlines())


def lanewise(line):
    result, name, parameter_list = LANEWISE.match(line).groups()
    parameters = PARAMETER.findall(parameter_list)
    arguments = ", ".join(parameter if mark == "scalar " else f"{parameter}.__lanes[i]"
                          for mark, _, _, parameter in parameters)
    scalar = line.replace("lanewise", "inline", 1).replace("scalar ", "")
    yield scalar.partition(" {")[0] + ";"
    for count in (2, 3, 4):
        declared = ", ".join(f"{lane} {parameter}" if mark == "scalar " else
                             f"{mark}{lane}{count}{reference} {parameter}"
                             for mark, lane, reference, parameter in parameters)
        yield (f"inline {result}{count} {name}({declared}) {{ {result}{count} result{{}}; "
               f"for (int i = 0; i < {count}; ++i) result.__lanes[i] = {name}({arguments}); "
               "return result; }")
    yield scalar


def swizzles(count):
    for length in (1, 2, 3, 4):
        value = "T" if length == 1 else f"vector<T, {length}>"
        for lanes in itertools.product(range(count), repeat=length):
            names = ["".join(letters[lane] for lane in lanes) for letters in ("xyzw", "rgba")]
            indices = ", ".join(map(str, lanes))
            accessors = f"get = __get_{names[0]}"
            yield f"constexpr {value} __get_{names[0]}() const {{ return __read<{indices}>(); }}"
            if len(set(lanes)) == length:
                accessors += f", put = __put_{names[0]}"
                yield (f"constexpr {value} __put_{names[0]}({value} value) & "
                       f"{{ return __write<{indices}>(value); }}")
            for name in names:
                yield f"__declspec(property({accessors})) {value} {name};"

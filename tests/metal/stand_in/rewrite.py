"""The mechanical changes that let Clang read MSL. None moves a line."""

import json
import re

from .language import threadgroup_variables

HALF_LITERAL = re.compile(r"(0[xX][\da-fA-F.]+[pP][+-]?\d+|[\d.]+(?:[eE][+-]?\d+)?)[hH]")
METAL_INCLUDE = re.compile(r"\s*#\s*include\s*<metal_\w+>")
LINE_DIRECTIVE = re.compile(r"\s*#\s*line\b")
SCALARS = {"bool", "int", "uint", "half", "float"}
SECOND_READING = " (second reading)"


def readings(source, namespace, library, constants, epilogue):
    """The shader for Clang, twice if once cannot tell its address spaces apart.

    OpenCL has one address space too few, so `constant` is `const device`. In the second reading,
    which is only checked and gives no code, `device` is `threadgroup` instead.
    """
    tokens = rewritten(source, constants)
    first = list(tokens)
    drop_twins(source, first, source.declarations, as_first_read)
    text = in_namespace(source, namespace, source.name, library, spliced(source, first), epilogue)
    if not could_mix_constant_and_device(source):
        return text
    drop_twins(source, tokens, source.declarations, as_read_again)
    second = spliced(source, ["threadgroup" if token == "device" else token for token in tokens])
    again = in_namespace(source, f"{namespace}_again", source.name + SECOND_READING, library,
                         second)
    return f"{text}namespace {{\n{again}}}\n"


def could_mix_constant_and_device(source):
    """Scalars at program scope are taken to be read by value."""
    scalars = sum("constant" in variable.qualifiers and not variable.is_array
                  and variable.type in SCALARS for variable in source.of_kind("variable"))
    return "device" in source.tokens and source.tokens.count("constant") > scalars


def in_namespace(source, namespace, file, library, text, epilogue=""):
    """The shader as a namespace that stands for its program scope.

    The library's names are declared again inside it. Otherwise the shader's own names would hide
    them, where in Metal they clash or are ambiguous.
    """
    words = set(re.findall(r"\w+", source.text))
    included = any(METAL_INCLUDE.match(match[0]) for match in source.directives)
    language = imports(words & library["__language"])
    metal = imports(words & library["metal"]) if included else ""
    return "\n".join([
        f"namespace {namespace} {{ {language} namespace metal {{ {language} {metal} }}",
        f"#line {source.first_line} {json.dumps(file, ensure_ascii=False)}",
        text,
        epilogue,
        "}",
        *(f"#undef {macro}" for macro in sorted(source.macros)),
        ""])


def imports(names):
    return " ".join(f"namespace {name} = ::metal::{name};" if name in ("fast", "precise") else
                    f"using ::metal::{name};" for name in sorted(names))


def rewritten(source, constants):
    tokens = [found[1] + "f16" if token[-1] in "hH" and (found := HALF_LITERAL.fullmatch(token))
              else token for token in source.tokens]
    specialise(source, tokens, constants)
    share_threadgroup_variables(source, tokens)
    join_conditional_arms(source, tokens)
    mark_remainders(source, tokens)
    return tokens


def spliced(source, tokens):
    edits = [(span, new) for span, old, new in zip(source.spans, source.tokens, tokens)
             if old != new]
    edits += [(match.span(), "") for match in source.directives
              if METAL_INCLUDE.match(match[0]) or LINE_DIRECTIVE.match(match[0])]
    pieces = []
    copied = 0
    for (start, end), new in sorted(edits):
        pieces += [source.text[copied:start], new]
        copied = end
    return "".join(pieces) + source.text[copied:]


def specialise(source, tokens, constants):
    """Gives each function constant its value from `constants`, by index, or leaves it undefined."""
    defined = {}
    for variable in source.of_kind("variable"):
        index = variable.attributes.get("function_constant")
        if index is not None:
            value = constants.get(index, "")
            defined[variable.name] = "true" if value else "false"
            tokens[variable.last] = f" = ::__cpu::function_constant<{variable.type}>({value});"
    for position, token in enumerate(source.tokens):
        if token == "is_function_constant_defined" and source.token(position + 2) in defined:
            tokens[position] = "::__cpu::function_constant<bool>"
            tokens[position + 2] = defined[source.tokens[position + 2]]


def share_threadgroup_variables(source, tokens):
    """`threadgroup T x;` becomes a reference to memory that all the threads get."""
    for function in source.of_kind("function"):
        for variable in threadgroup_variables(source, function):
            alias = f"__threadgroup_{variable.first}"
            tokens[variable.first] = "typedef"
            tokens[variable.name_at] = alias
            tokens[variable.last] += (f" threadgroup {alias}& {variable.name} = "
                                      f"::__cpu::threadgroup_variable<{alias}>({variable.first});")


def join_conditional_arms(source, tokens):
    """Passes both arms of each `?:` through `value_of`."""
    for position, token in enumerate(source.tokens):
        if token == "?":
            colon = end_of_arm(source, position + 1)
            end = end_of_arm(source, colon + 1)
            if source.token(colon) == ":":
                tokens[position] += " ::__cpu::value_of("
                tokens[colon] = ")" + tokens[colon] + " ::__cpu::value_of("
                tokens[end - 1] += ")"


def end_of_arm(source, position):
    nested = 0
    while position < len(source.tokens):
        token = source.tokens[position]
        nested += (token == "?") - (token == ":")
        if nested < 0 or token in (")", "]", "}", ";", ","):
            break
        if token in ("array", "vec", "matrix"):
            position = source.after_template_arguments(position + 1)
        else:
            position = source.partner.get(position, position) + 1
    return position


def mark_remainders(source, tokens):
    """Passes each `%` through the library, which knows where Metal leaves it undefined."""
    for position, token in enumerate(source.tokens):
        if token == "%" and source.token(position + 1) != "=":
            if source.token(position - 1) != "operator":
                tokens[position] = "% ::__cpu::remainder_mark() %"


def as_first_read(source, function):
    text = " ".join(source.tokens[function.first:function.last + 1])
    return text, re.sub(r"\b(const )?constant\b|\bdevice const\b", "const device", text)


def as_read_again(source, function):
    heading = " ".join(source.tokens[function.first:function.body or function.last])
    return heading, re.sub(r"\bdevice\b", "threadgroup", heading)


def drop_twins(source, tokens, declarations, read):
    """Keeps one of two functions that differ only in address spaces that a reading merges."""
    seen = {}
    for declaration in declarations:
        drop_twins(source, tokens, declaration.members or [], read)
        if declaration.kind != "function":
            continue
        text, merged = read(source, declaration)
        if seen.setdefault(merged, text) != text:
            count = declaration.last + 1 - declaration.first
            tokens[declaration.first:declaration.last + 1] = [""] * count

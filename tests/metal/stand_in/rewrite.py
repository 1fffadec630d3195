"""The mechanical changes that let Clang read MSL. None moves a line."""

import json
import re

from .language import threadgroup_variables

HALF_LITERAL = re.compile(r"(0[xX][\da-fA-F.]+[pP][+-]?\d+|[\d.]+(?:[eE][+-]?\d+)?)[hH]")
METAL_INCLUDE = re.compile(r"\s*#\s*include\s*<metal_\w+>")
LINE_DIRECTIVE = re.compile(r"\s*#\s*line\b")


def in_namespace(source, namespace, library, constants, epilogue=""):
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
        f"#line {source.first_line} {json.dumps(source.name, ensure_ascii=False)}",
        rewritten(source, constants),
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
    drop_constant_twins(source, tokens, source.declarations)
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


def drop_constant_twins(source, tokens, declarations):
    """Keeps one of two functions that differ only in `constant` against `const device`.

    The stand-in has one address space for both, so they would be one function defined twice.
    """
    seen = {}
    for declaration in declarations:
        drop_constant_twins(source, tokens, declaration.members or [])
        if declaration.kind != "function":
            continue
        positions = range(declaration.first, declaration.last + 1)
        text = " ".join(source.tokens[position] for position in positions)
        merged = re.sub(r"\b(const )?constant\b|\bdevice const\b", "const device", text)
        if seen.setdefault(merged, text) != text:
            tokens[positions.start:positions.stop] = [""] * len(positions)

"""Rules of MSL that C++ for OpenCL does not have."""

import re

from .source import ADDRESS_SPACES, QUALIFIERS

UNSUPPORTED = {"double", "goto", "new", "delete", "try", "catch", "throw", "virtual", "typeid",
               "dynamic_cast", "register", "thread_local", "asm"}
BUILT_IN_TYPE = re.compile(r"(packed_|atomic_)?(void|bool|u?char|u?short|u?int|u?long|half|float)"
                           r"(\d(x\d)?|\d+_t)?|array|vec|matrix|atomic")
BEFORE_A_TYPE = {"", ";", "{", "}", "(", ",", "<", ">"}
NOT_CALLS = {"is_function_constant_defined", "as_type", "static_cast", "sizeof", "alignof",
             "unsigned", "size_t", "sampler", "lod_clamp"}
MATHS_MODES = ["safe", "relaxed", "fast"]
METAL_PRAGMA = re.compile(r"\s*#\s*pragma\s+METAL\b\s*(.*?)\s*(?://.*)?$")
KNOWN_PRAGMA = re.compile(rf"fp\s+(?:math_mode\s*\(\s*({'|'.join(MATHS_MODES)})\s*\)"
                          r"|contract\s*\(\s*(?:off|on|fast)\s*\))")


def check(source):
    check_pragmas(source)
    check_words(source)
    check_program_scope(source)
    check_initialisers(source)
    check_pointers(source)
    for function in source.of_kind("function"):
        check_function(source, function)


def maths_mode(text):
    """The strictest mode that a pragma asks for. Metal's default is fast."""
    pragmas = (METAL_PRAGMA.match(line) for line in text.splitlines())
    asked = {known[1] for pragma in pragmas if pragma and (known := KNOWN_PRAGMA.match(pragma[1]))}
    return next((mode for mode in MATHS_MODES if mode in asked), "fast")


def check_pragmas(source):
    for directive in source.directives:
        pragma = METAL_PRAGMA.match(directive[0])
        if pragma and not KNOWN_PRAGMA.fullmatch(pragma[1]):
            source.refuse_at(directive.start(), f"Metal has no pragma '{pragma[1]}'")


def check_words(source):
    for position, token in enumerate(source.tokens):
        if token in UNSUPPORTED and source.token(position - 1) != "=":
            source.refuse(position, f"Metal does not support '{token}'")
        if token == "long" and source.token(position + 1) == "long":
            source.refuse(position, "Metal does not support 'long long'")
        if token in ("struct", "class") and source.token(position + 2) == ":":
            if source.token(position - 1) != "enum":
                source.refuse(position + 2, "Metal does not support derived classes")


def check_program_scope(source):
    for variable in source.of_kind("variable"):
        if "constant" not in variable.qualifiers and variable.type != "sampler":
            source.refuse(variable.name_at,
                          "a program-scope variable must be in the constant address space")


def check_initialisers(source):
    """Metal runs no constructors, so a call at program scope must be a constant expression."""
    harmless = NOT_CALLS | source.macros | {each.name for each in source.declarations
                                            if each.kind in ("struct", "typedef", "using")
                                            and not is_import(source, each)}
    constexpr = {each.name for each in source.of_kind("function") if "constexpr" in each.qualifiers}
    specialised = set()
    for variable in source.of_kind("variable"):
        positions = range(variable.name_at + 1, variable.last)
        if "function_constant" in variable.attributes or any(
                source.tokens[position] in specialised for position in positions):
            specialised.add(variable.name)
        allowed = harmless if variable.name in specialised else harmless | constexpr
        for position in positions:
            if is_free_call(source, position) and source.tokens[position] not in allowed:
                source.refuse(position, f"the call of '{source.tokens[position]}' needs a global "
                              "constructor, which Metal cannot have")


def is_import(source, declaration):
    tokens = source.tokens[declaration.first:declaration.last]
    return declaration.kind == "using" and "=" not in tokens


def is_free_call(source, position):
    """Whether this names a function that is called, and not a member or a built-in type."""
    name = source.tokens[position]
    is_member = "".join(source.tokens[position - 2:position]).endswith((".", ">::"))
    return (name.isidentifier() and not is_member and not BUILT_IN_TYPE.fullmatch(name)
            and source.token(source.after_template_arguments(position + 1)) == "(")


def check_function(source, function):
    if function.name == "main":
        source.refuse(function.name_at, "a function cannot be called 'main'")
    if function.body is None:
        return
    entry_points = {other.name for other in source.declarations
                    if other.stage and other.first < function.first}
    entry_points -= {other.name for other in source.declarations if not other.stage}
    for position in range(function.body, function.last):
        token = source.tokens[position]
        if token in entry_points and source.tokens[position + 1] == "(":
            if source.tokens[position - 1] != ".":
                source.refuse(position, f"the entry point '{token}' cannot be called")
        if token == "static" and source.tokens[position + 1] not in ("constexpr", "constant"):
            source.refuse(position, "a variable in a function cannot be static")
    for variable in threadgroup_variables(source, function):
        if function.stage != "kernel":
            source.refuse(variable.name_at, "only a kernel can declare a threadgroup variable")
        if {"=", "{"} & set(source.tokens[variable.name_at:variable.last]):
            source.refuse(variable.name_at, "a threadgroup variable cannot have an initialiser")


def threadgroup_variables(source, function):
    for position in range(function.body or function.last, function.last):
        if source.tokens[position] == "threadgroup" and source.tokens[position - 1] in "{};":
            variable = source.declaration(position, source.tokens.index(";", position))
            if not variable.indirection:
                yield variable


def check_pointers(source):
    structs = {struct.name for struct in source.of_kind("struct")}
    for position, token in enumerate(source.tokens):
        if token not in structs and not BUILT_IN_TYPE.fullmatch(token):
            continue
        end = source.after_template_arguments(position + 1)
        while source.token(end) in QUALIFIERS:
            end += 1
        if source.token(end) not in ("*", "&"):
            continue
        start = position - 1
        while source.token(start) in QUALIFIERS | {"metal", "::", "unsigned"}:
            start -= 1
        words = set(source.tokens[start + 1:end])
        declares = source.token(start) in BEFORE_A_TYPE
        if declares and not words & ADDRESS_SPACES and not is_variable(source, token):
            source.refuse(end, "a pointer or reference must name its address space")


def is_variable(source, name):
    """Whether a variable somewhere hides the type of this name, so that `a * b` is a product."""
    no_type = QUALIFIERS | {"struct", "return", "unsigned"}
    return any(token == name and before not in no_type and before.isidentifier()
               for before, token in zip(source.tokens, source.tokens[1:]))

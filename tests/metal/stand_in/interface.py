"""Rules for entry points and their attributes, which Clang does not know."""

import re

from .source import ATTRIBUTE

INDEX = "uint|ushort"
GRID = "(uint|ushort)[23]?"
NUMBERS = "(u?short|u?int|half|float)[234]?"
ANY = ".*"

# For each place, the attributes that say what a value is, and the types that each allows.
RESOURCES = {"buffer": ANY, "texture": "(array<)?(metal::)?(texture|depth).*",
             "sampler": "(array<)?(metal::)?sampler.*"}
GRID_INPUTS = dict.fromkeys(
    ["thread_position_in_grid", "thread_position_in_threadgroup", "threadgroup_position_in_grid",
     "threads_per_grid", "threads_per_threadgroup", "threadgroups_per_grid",
     "dispatch_threads_per_threadgroup"], GRID)
LANE_INPUTS = dict.fromkeys(
    ["thread_index_in_simdgroup", "threads_per_simdgroup", "thread_index_in_quadgroup"], INDEX)
GROUP_INPUTS = dict.fromkeys(
    ["thread_index_in_threadgroup", "simdgroup_index_in_threadgroup", "simdgroups_per_threadgroup",
     "quadgroup_index_in_threadgroup", "thread_execution_width"], INDEX)
FRAGMENT_INPUTS = {"position": "float4", "front_facing": "bool", "point_coord": "float2",
                   "sample_id": "uint", "sample_mask": "uint", "primitive_id": "uint",
                   "barycentric_coord": "float[23]?", "amplification_id": INDEX,
                   "color": NUMBERS,
                   "render_target_array_index": INDEX, "viewport_array_index": INDEX}
PARAMETERS = {
    "kernel": RESOURCES | GRID_INPUTS | LANE_INPUTS | GROUP_INPUTS | {"threadgroup": ANY},
    "vertex": RESOURCES | {"stage_in": ANY} | dict.fromkeys(
        ["vertex_id", "instance_id", "base_vertex", "base_instance", "amplification_id"], INDEX),
    "fragment": RESOURCES | FRAGMENT_INPUTS | LANE_INPUTS | {"stage_in": ANY},
}
INPUTS = {"vertex": {"attribute": NUMBERS}, "fragment": FRAGMENT_INPUTS | {"user": NUMBERS}}
OUTPUTS = {
    "vertex": {"position": "float4", "point_size": "float", "clip_distance": "float",
               "user": NUMBERS, "render_target_array_index": INDEX, "viewport_array_index": INDEX},
    "fragment": {"color": NUMBERS, "depth": "float", "sample_mask": "uint", "stencil": "uint"},
}

INTERPOLATIONS = {"flat"} | {f"{where}_{how}" for where in ("center", "centroid", "sample")
                             for how in ("perspective", "no_perspective")}
MODIFIERS = INTERPOLATIONS | {"invariant", "index", "function_constant", "raster_order_group",
                              "maybe_unused"}
SLOTS = {"buffer": 31, "texture": 128, "sampler": 16, "threadgroup": 31, "attribute": 31,
         "color": 8, "index": 2}
FUNCTION_CONSTANTS = 65536
TAKE_INTEGERS = {*SLOTS, "function_constant", "max_total_threads_per_threadgroup", "id",
                 "raster_order_group"}


def check(source):
    structs = {struct.name: struct for struct in source.of_kind("struct") if struct.members}
    for function in source.of_kind("function"):
        if function.stage:
            check_parameters(source, function, structs)
            check_result(source, function, structs)
    indices = set()
    for variable in source.of_kind("variable"):
        index = variable.attributes.get("function_constant")
        if index and index in indices:
            source.refuse(variable.name_at, f"the function constant {index} is declared twice")
        if index and not is_below(index, FUNCTION_CONSTANTS):
            source.refuse(variable.name_at,
                          f"the index of a function constant must be below {FUNCTION_CONSTANTS}")
        indices.add(index)


def literal(argument):
    """The value of an attribute's argument, if it is a plain number."""
    digits = argument.strip().rstrip("uU")
    return int(digits) if digits.isdigit() else None


def is_below(argument, limit):
    return (literal(argument) or 0) < limit


def assertions(source):
    """Makes Clang read the arguments of attributes, which it would skip."""
    lines = []
    for token, (offset, _) in zip(source.tokens, source.spans):
        for name, argument in ATTRIBUTE.findall(token) if token.startswith("[[") else []:
            if name in TAKE_INTEGERS and argument and literal(argument) is None:
                lines += [f"#line {source.line_at(offset)}",
                          f"static_assert(__is_integral(decltype(+({argument}))), "
                          f"\"the argument of '{name}' must be an integer\");"]
    return "".join(f"{line}\n" for line in lines)


def check_parameters(source, function, structs):
    stage = function.stage
    values = []
    for parameter in function.parameters:
        check_value(source, parameter, PARAMETERS[stage], f"a parameter of a {stage} function")
        check_resource(source, parameter)
        values.append(parameter)
        if "stage_in" in parameter.attributes:
            if parameter.type not in structs:
                source.refuse(parameter.name_at, "stage_in needs a struct with members")
            values += check_members(source, structs[parameter.type], INPUTS[stage],
                                    f"an input of a {stage} function")
    check_distinct(source, values)
    lanes = {parameter.type.lstrip("uintshor") for parameter in function.parameters
             if parameter.attributes.keys() & GRID_INPUTS}
    if len(lanes) > 1:
        source.refuse(function.name_at, "positions and sizes must have one number of dimensions")


def check_resource(source, parameter):
    spaces = {"threadgroup"} if "threadgroup" in parameter.attributes else {"device", "constant"}
    is_memory = bool(parameter.attributes.keys() & {"buffer", "threadgroup"})
    if is_memory and not (parameter.indirection and parameter.qualifiers & spaces):
        source.refuse(parameter.name_at, "this must be a pointer or reference to "
                      + " or ".join(sorted(spaces)) + " memory")
    is_resource = parameter.indirection or any(
        re.fullmatch(RESOURCES[kind], parameter.type) for kind in ("texture", "sampler"))
    if not is_resource and not parameter.attributes.keys() - MODIFIERS:
        source.refuse(parameter.name_at, "a parameter of an entry point needs an attribute")


def check_result(source, function, structs):
    stage = function.stage
    if function.type == "void":
        return
    if stage == "kernel":
        source.refuse(function.name_at, "a kernel must return void")
    if function.type not in structs:
        if not re.fullmatch("float4" if stage == "vertex" else NUMBERS, function.type):
            source.refuse(function.name_at, f"a {stage} function cannot return '{function.type}'")
        return
    members = check_members(source, structs[function.type], OUTPUTS[stage],
                            f"an output of a {stage} function")
    check_distinct(source, members)
    if stage == "vertex" and not any("position" in member.attributes for member in members):
        source.refuse(function.name_at, "a vertex function must return a position")
    if "early_fragment_tests" in function.attributes and any(
            "depth" in member.attributes for member in members):
        source.refuse(function.name_at, "a function with early tests cannot return a depth")


def check_members(source, struct, allowed, place):
    members = [member for member in struct.members if member.kind == "variable"]
    for member in members:
        check_value(source, member, allowed, place)
        if member.indirection or (member.is_array and "clip_distance" not in member.attributes):
            source.refuse(member.name_at, f"{place} cannot be an array or a pointer")
        if not member.attributes.keys() - MODIFIERS:
            if "user" not in allowed or not re.fullmatch(NUMBERS, member.type):
                source.refuse(member.name_at, f"'{member.name}' is not valid as {place}")
    return members


def check_value(source, value, allowed, place):
    def require(condition, message):
        if not condition:
            source.refuse(value.name_at, message)

    attributes = value.attributes
    meanings = attributes.keys() - MODIFIERS
    require(len(meanings) <= 1, f"'{value.name}' has attributes that exclude each other")
    for name in meanings:
        require(name in allowed, f"'{name}' is not an attribute for {place}")
        require(re.fullmatch(allowed[name], value.type), f"'{name}' cannot be a '{value.type}'")
    for name in attributes.keys() & SLOTS:
        require(attributes[name], f"'{name}' needs an index")
        require(is_below(attributes[name], SLOTS[name]),
                f"the index of '{name}' must be below {SLOTS[name]}")
    interpolations = attributes.keys() & INTERPOLATIONS
    require(len(interpolations) <= 1, f"'{value.name}' has two kinds of interpolation")
    require(interpolations <= {"flat"} or re.match("half|float", value.type),
            "an integer must be flat")
    require(attributes.get("depth", "any") in ("any", "greater", "less"),
            "depth must be any, greater or less")
    require("invariant" not in attributes or "position" in attributes,
            "only a position can be invariant")


def check_distinct(source, values):
    seen = set()
    for value in values:
        for name in value.attributes.keys() - MODIFIERS:
            key = (name, value.attributes[name], value.attributes.get("index", "0"))
            if key in seen and "function_constant" not in value.attributes:
                source.refuse(value.name_at, f"'{value.name}' repeats the attribute '{name}'")
            seen.add(key)

"""Vertex and fragment functions as programs, with a thread for each vertex or fragment.

Each thread reads a record from one buffer and writes a record to another. A record has four words
for each value.
"""

import itertools
from dataclasses import dataclass, field

from . import interface, raster, words
from .program import LANE_VALUES, Program, value_type
from .source import Declaration

INPUT_SLOT = -2
OUTPUT_SLOT = -3


@dataclass
class Value:
    """An input or an output."""

    declaration: object
    expression: str  # That names it in the starter.
    element: int = None

    @property
    def meaning(self):
        return next(iter(self.declaration.attributes.keys() - interface.MODIFIERS), "user")

    @property
    def key(self):
        """Such as "position", "user(locn0)", "color(0)", "color(0).1" or "clip_distance.2"."""
        attributes = self.declaration.attributes
        argument = attributes.get(self.meaning, self.declaration.name)
        is_numbered = argument and self.meaning != "depth"
        name = f"{self.meaning}({argument})" if is_numbered else self.meaning
        part = self.element or interface.literal(attributes.get("index", ""))
        return f"{name}.{part}" if part else name

    @property
    def lane(self):
        return words.lane_of(self.declaration.type)

    @property
    def interpolation(self):
        default = "center_perspective" if self.lane == "f" else "flat"
        return next(iter(self.declaration.attributes.keys() & interface.INTERPOLATIONS), default)


def members_of(source, type_name, owner):
    struct = next(each for each in source.of_kind("struct") if each.name == type_name)
    for member in (each for each in struct.members if each.kind == "variable"):
        if member.is_array:
            count = interface.literal(source.tokens[source.tokens.index("[", member.name_at) + 1])
            yield from (Value(member, f"{owner}.{member.name}[{i}]", i) for i in range(count))
        else:
            yield Value(member, f"{owner}.{member.name}")


@dataclass(eq=False)
class Stage(Program):
    """A subclass has `list_invocations(inputs)`, `input(invocation, value)`, `is_live(invocation)`,
    the statements of its `opening()`, and the attribute of a `BARE_RESULT`."""

    invocations: list = field(default_factory=list)
    output_values: list = field(default_factory=list)

    def thread_count(self):
        return len(self.invocations)

    def start(self, source, function):
        variables, arguments, inputs = self.parameters(source, function)
        self.output_values = self.results(source, function)
        try:
            self.invocations = self.list_invocations(inputs)
            self.buffers[INPUT_SLOT] = [word for each in self.invocations
                                        for word in self.record(each, inputs)]
        except raster.RasterError as error:
            source.refuse(function.name_at, str(error))
        self.buffers[OUTPUT_SLOT] = [0] * 4 * (1 + len(self.output_values)) * self.thread_count()
        result = "" if function.type == "void" else "auto __result = "
        return " ".join([
            record_pointer("__in", INPUT_SLOT, inputs),
            record_pointer("__out", OUTPUT_SLOT, self.output_values), self.opening(), *variables,
            *(f"{value.expression} = ::__cpu::from_words<{value_type(source, value.declaration)}>"
              f"(__in[{index}]);" for index, value in enumerate(inputs, 1)),
            f"{result}{function.name}({', '.join(arguments)});",
            "__out[0].x = !__cpu_is_helper();",
            *(f"__out[{index}] = ::__cpu::to_words({value.expression});"
              for index, value in enumerate(self.output_values, 1))])

    def parameters(self, source, function):
        variables, arguments, inputs = [], [], []
        for number, parameter in enumerate(function.parameters):
            if parameter.attributes.keys() & interface.RESOURCES:
                arguments.append(self.resource(source, parameter))
            elif built_in := parameter.attributes.keys() & LANE_VALUES:
                arguments.append(LANE_VALUES[built_in.pop()])
            else:
                name = f"__argument_{number}"
                variables.append(f"{value_type(source, parameter)} {name};")
                arguments.append(name)
                inputs += (members_of(source, parameter.type, name)
                           if "stage_in" in parameter.attributes else [Value(parameter, name)])
        return variables, arguments, inputs

    def results(self, source, function):
        if any(struct.name == function.type for struct in source.of_kind("struct")):
            return list(members_of(source, function.type, "__result"))
        bare = Declaration(0, 0, type=function.type, attributes=self.BARE_RESULT)
        return [] if function.type == "void" else [Value(bare, "__result")]

    def record(self, invocation, inputs):
        """The first value says whether the invocation is more than a helper."""
        yield from (int(self.is_live(invocation)), 0, 0, 0)
        for value in inputs:
            yield from words.encode(value.lane, [*self.input(invocation, value), 0, 0, 0][:4])

    def outputs(self):
        """For each invocation, its outputs by key, or nothing if it ended as a helper."""
        content = self.buffers[OUTPUT_SLOT]
        values = (content[start:start + 4] for start in range(0, len(content), 4))
        for _ in self.invocations:
            is_live = next(values)[0]
            found = {each.key: words.decode(each.lane, next(values)) for each in self.output_values}
            yield found if is_live else None


def record_pointer(name, slot, values):
    return (f"device ::metal::uint4* {name} = (device ::metal::uint4*)__cpu_buffer({slot}) + "
            f"__cpu_thread_index() * {1 + len(values)};")


@dataclass(eq=False)
class VertexStage(Stage):
    vertices: range = range(3)
    instances: range = range(1)
    vertex_buffers: list = field(default_factory=list)
    stage = "vertex"
    BARE_RESULT = {"position": ""}

    def opening(self):
        return ""

    def is_live(self, _):
        return True

    def list_invocations(self, _):
        return list(itertools.product(self.instances, self.vertices))

    def input(self, invocation, value):
        instance, vertex = invocation
        if value.meaning != "attribute":
            return [{"vertex_id": vertex, "instance_id": instance, "base_vertex": 0,
                     "base_instance": self.instances.start}[value.meaning]]
        location = interface.literal(value.declaration.attributes["attribute"])
        for buffer in self.vertex_buffers:
            found = location in buffer.attributes and buffer.fetch(location, vertex, instance)
            if found:
                return found
        raise raster.RasterError(f"no vertex buffer has attribute {location} of vertex {vertex}")


@dataclass(eq=False)
class FragmentStage(Stage):
    primitives: list = field(default_factory=list)
    varyings: dict = field(default_factory=dict)  # The types of the vertex function's outputs.
    depth_buffer: raster.DepthBuffer = None
    tests_early: bool = False
    stage = "fragment"
    BARE_RESULT = {"color": "0"}

    def start(self, source, function):
        self.tests_early = "early_fragment_tests" in function.attributes
        return super().start(source, function)

    def opening(self):
        return "__cpu_begin_fragment(!__in[0].x);"

    def is_live(self, fragment):
        return fragment.shaded != 0

    def list_invocations(self, inputs):
        for value in inputs:
            if value.meaning == "user" and self.varyings.get(value.key) != value.declaration.type:
                raise raster.RasterError(f"the vertex function gives no {value.declaration.type} "
                                         f"as {value.key}")
        per_sample = any(value.meaning == "sample_id" or value.interpolation.startswith("sample")
                         for value in inputs)
        fragments = [fragment for primitive in self.primitives
                     for fragment in raster.fragments(primitive, per_sample)]
        if self.tests_early:
            self.depth_buffer.test_early(fragments)
        return fragments

    def input(self, fragment, value):
        primitive = fragment.primitive
        if value.meaning == "user" and value.interpolation == "flat":
            return primitive.vertices[0][value.key]
        if value.meaning == "user":
            where, _, how = value.interpolation.partition("_")
            return primitive.interpolate(value.key, *fragment.place(where), how == "perspective")
        if value.meaning == "position":
            place = fragment.place("center" if fragment.sample is None else "sample")
            return [*place, primitive.depth(*place), primitive.inverse_w(*place)]
        if value.meaning == "point_coord":
            return primitive.point_coord(*fragment.place("center"))
        built_ins = {"front_facing": int(primitive.is_front), "sample_id": fragment.sample,
                     "sample_mask": fragment.coverage, "primitive_id": primitive.number}
        if value.meaning not in built_ins:
            raise raster.RasterError(f"the stand-in does not model [[{value.meaning}]]")
        return [built_ins[value.meaning]]

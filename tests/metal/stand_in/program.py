"""An entry point to run, and the resources that are bound to it."""

import re
from dataclasses import dataclass, field, replace

from . import interface, textures
from .batch import Shader
from .source import Refusal

LANE_VALUES = {"thread_index_in_simdgroup": "__cpu_thread_index() % 32",
               "thread_index_in_quadgroup": "__cpu_thread_index() % 4",
               "threads_per_simdgroup": "32"}


@dataclass(eq=False)
class Program(Shader):
    """A subclass names its `stage`, and has `thread_count` and `start`.

    `start(source, function)` gives the statements with which each thread calls the entry point.
    """

    entry: str = None  # By default, the only one of the stage.
    optimised: bool = False
    # By slot. A run replaces the buffers and the textures with what it leaves in them.
    buffers: dict = field(default_factory=dict)  # Lists of words, or bytes.
    textures: dict = field(default_factory=dict)
    samplers: dict = field(default_factory=dict)  # Lists of options, such as "filter::linear".
    # By buffer slot, a list of textures or of samplers. The shader sees a struct round each.
    argument_buffers: dict = field(default_factory=dict)
    # Where a buffer holds the address of another: (slot, byte offset) of each.
    addresses: dict = field(default_factory=dict)

    def optimised_twin(self):
        return replace(self, name=f"{self.name} (optimised)", optimised=True,
                       errors=list(self.errors), buffers=dict(self.buffers),
                       textures=dict(self.textures))

    def starter(self, name, source):
        """The function that the runner calls on each thread."""
        found = [function for function in source.of_kind("function")
                 if function.stage == self.stage and self.entry in (None, function.name)]
        if len(found) != 1:
            raise Refusal(f"{source.name}: error: there are {len(found)} {self.stage} functions "
                          "to run, not one")
        body = self.address_stores() + self.start(source, found[0])
        return f'namespace __start {{ extern "C" void {name}() {{ {body} }} }}'

    def address_stores(self):
        """Only the runner knows where a buffer is."""
        address = "((::metal::ulong)__cpu_buffer({}) + {})".format
        return "".join(f"*(device ::metal::ulong*){address(*place)} = {address(*target)}; "
                       for place, target in self.addresses.items())

    def resource(self, source, parameter):
        """The argument for a buffer, a texture or a sampler. Only a buffer must be given."""
        slots = {name: interface.literal(argument)
                 for name, argument in parameter.attributes.items()}
        if slots.get("buffer") in self.buffers:
            return pointer_to(source, parameter, f"__cpu_buffer({slots['buffer']})")
        if slots.get("buffer") in self.argument_buffers:
            return self.argument_buffer(source, parameter, slots["buffer"])
        if (slot := slots.get("sampler")) is not None:
            return sampler_with(self.samplers.get(slot, []))
        if (slot := slots.get("texture")) is not None and not parameter.type.startswith("array"):
            if slot not in self.textures:
                self.textures[slot] = textures.default_for(parameter.type)
            return texture_in(slot, value_type(source, parameter))
        if not parameter.indirection:
            return "{}"
        return source.refuse(parameter.name_at, f"nothing is bound to '{parameter.name}'")

    def argument_buffer(self, source, parameter, slot):
        structs = [each for each in source.of_kind("struct") if each.name == parameter.type]
        if not structs or len(structs[0].members) != 1:
            source.refuse(parameter.name_at, "an argument buffer needs structs of one resource")
        elements = []
        for index, each in enumerate(self.argument_buffers[slot]):
            if isinstance(each, textures.Texture):
                self.textures[element_slot(slot, index)] = each
                elements.append(texture_in(element_slot(slot, index),
                                           value_type(source, structs[0].members[0])))
            else:
                elements.append(sampler_with(each))
        listed = ", ".join(f"{{{each}}}" for each in elements)
        return f"::__cpu::argument_buffer<{parameter.type}>({{{listed}}})"


def element_slot(buffer_slot, index):
    """Where a program keeps a texture of an argument buffer: past the slots that Metal has."""
    return interface.SLOTS["texture"] + index * interface.SLOTS["buffer"] + buffer_slot


def sampler_with(options):
    return f"::metal::sampler({', '.join(f'::metal::{each}' for each in options)})"


def texture_in(slot, type_name):
    return f"{type_name}(::__cpu::texture_handle({slot + 1}))"


def value_type(source, declaration):
    """The type as the shader spells it, without qualifiers."""
    tokens = source.tokens[declaration.first:declaration.name_at]
    return " ".join(token for token in tokens
                    if token not in declaration.qualifiers and not token.startswith("[["))


def pointer_to(source, parameter, address):
    pointee = re.sub(r"[*&][^*&]*$", "", " ".join(source.tokens[parameter.first:parameter.name_at]))
    dereference = "*" if parameter.indirection == "&" else ""
    return f"{dereference}({pointee}*){address}"

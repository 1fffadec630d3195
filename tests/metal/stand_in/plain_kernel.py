"""The buffers of a kernel that comes as MSL, with no --msl-info to say what it needs."""

from . import interface
from .dispatch import Dispatch
from .heddlec import RESULT_WORDS
from .source import Refusal, Source

PUSH_CONSTANTS_SLOT = 29
SIZES_SLOT = 30
PUSH_CONSTANT_WORDS = 32
RESULT_BYTES = 4 * RESULT_WORDS
PARTS = 4
DESCRIPTOR_BYTES = 16


def prepare(name, text, threads):
    """A dispatch of the kernel, and the slot of its result."""
    kernel = Dispatch(name, text, threads=threads)
    try:
        source = Source(name, text)
    except Refusal as refusal:
        kernel.errors.append(str(refusal))
        return kernel, None
    parameters = {interface.literal(each.attributes.get("buffer", "")): each
                  for function in source.of_kind("function") if function.stage == "kernel"
                  for each in function.parameters}
    arrays = [slot for slot, each in parameters.items() if each.type == "BufferDescriptor"]
    # The array is in the first slot if the shader never names the whole buffer.
    result = -1 if 0 in arrays else 0
    kernel.buffers = {result: list(range(RESULT_WORDS)), SIZES_SLOT: [RESULT_BYTES] * 2,
                      PUSH_CONSTANTS_SLOT: list(range(PUSH_CONSTANT_WORDS))}
    kernel.addresses[PUSH_CONSTANTS_SLOT, 0] = result, 0
    for slot in arrays:
        bind_parts(kernel, slot, result)
        for index in size_indices(source, parameters[slot], parameters.get(SIZES_SLOT)):
            kernel.buffers[SIZES_SLOT][index] = PARTS * DESCRIPTOR_BYTES
    return kernel, result


def bind_parts(kernel, slot, whole):
    size = RESULT_BYTES // PARTS
    kernel.buffers[slot] = [0, 0, size, 0] * PARTS
    for part in range(PARTS):
        kernel.addresses[slot, part * DESCRIPTOR_BYTES] = whole, part * size


def size_indices(source, array, sizes):
    """The entries of the sizes buffer that clamp a subscript of the array.

    Heddle numbers the entries in the order of their first use, so only the text tells which it is.
    """
    if sizes is None:
        return
    for opener in subscripts(source, array.name, 0, len(source.tokens)):
        for entry in subscripts(source, sizes.name, opener, source.partner[opener])[-1:]:
            yield interface.literal(source.tokens[entry + 1])


def subscripts(source, name, start, end):
    return [position + 1 for position in range(start, end)
            if source.tokens[position] == name and source.token(position + 1) == "["]

"""Draws triangles or points: the vertex function, the rasteriser, the fragment function and the
depth test."""

from dataclasses import dataclass, field, replace

from . import execution, raster
from .stages import FragmentStage, VertexStage


@dataclass(eq=False)
class Draw:
    vertex: VertexStage
    fragment: FragmentStage
    target: raster.Target
    draws_points: bool = False
    tests_depth: bool = False  # Keeps the nearer sample. Depth starts as 1, and colours as 0.
    # What a run gives, with an item for each sample of each pixel, row by row.
    colours: dict = field(default_factory=dict)  # By attachment.
    depths: list = field(default_factory=list)

    @property
    def errors(self):
        return self.vertex.errors or self.fragment.errors

    def optimised_twin(self):
        return replace(self, vertex=self.vertex.optimised_twin(),
                       fragment=self.fragment.optimised_twin())


def run(draws):
    """Fills in the colours and depths of each draw, or the errors of a stage."""
    draws = list(draws)
    execution.run(each.vertex for each in draws if not each.errors)
    for each in draws:
        if not each.errors:
            assemble(each)
    execution.run(each.fragment for each in draws if not each.errors)
    for each in draws:
        if not each.errors:
            merge(each)


def assemble(draw):
    kind, corners = (raster.Point, 1) if draw.draws_points else (raster.Triangle, 3)
    vertices = list(draw.vertex.outputs())
    count = len(draw.vertex.vertices)
    draw.fragment.varyings = {each.key: each.declaration.type for each in draw.vertex.output_values}
    draw.fragment.depth_buffer = raster.DepthBuffer(draw.target, draw.tests_depth)
    try:
        draw.fragment.primitives = [
            kind(vertices[first + corners * number:][:corners], number, draw.target)
            for first in range(0, len(vertices), count) for number in range(count // corners)]
    except raster.RasterError as error:
        draw.vertex.errors.append(f"{draw.vertex.name}: error: {error}")


def merge(draw):
    keys = {value.key for value in draw.fragment.output_values}
    draw.depths = draw.fragment.depth_buffer.depths
    draw.colours = {index: [[0, 0, 0, 0]] * len(draw.depths)
                    for index in range(8) if f"color({index})" in keys}
    for fragment, outputs in zip(draw.fragment.invocations, draw.fragment.outputs()):
        mask = 0 if outputs is None else outputs.get("sample_mask", [-1])[0]
        for sample in fragment.samples_in(mask):
            write_sample(draw, fragment, sample, outputs)


def write_sample(draw, fragment, sample, outputs):
    """A second source multiplies the first."""
    depth = outputs.get("depth", [None])[0]
    if draw.fragment.tests_early or draw.fragment.depth_buffer.admit(fragment, sample, depth):
        for attachment, colours in draw.colours.items():
            factors = outputs.get(f"color({attachment}).1", [1] * 4)
            colours[fragment.index_of(sample)] = [
                a * b for a, b in zip(outputs[f"color({attachment})"], factors)]

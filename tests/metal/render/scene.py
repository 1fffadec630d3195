"""A draw in WebGPU's terms, and the comparison of two renderings of it.

A rendering is a dictionary of lists of numbers: "colour N" and "depth" have each sample of each
pixel, and "binding N" has what a writable buffer or texture holds afterwards.
"""

from dataclasses import dataclass, field

from stand_in.textures import Texture

TOLERANCE = 0.002


@dataclass
class Buffer:
    lane: str
    values: list
    type: str = "storage"

    @property
    def is_written(self):
        return self.type == "storage"


@dataclass
class Sampler:
    descriptor: dict  # A GPUSamplerDescriptor.
    type: str = "filtering"
    is_written = False


@dataclass
class Image:
    texture: Texture
    format: str
    view: str  # Such as "2d-array".
    use: str = "sampled"  # Or "external", or a storage texture's access, such as "read-write".

    @property
    def is_written(self):
        return "write" in self.use


@dataclass
class Scene:
    """The entry points of `code` are `vs` and `fs`, and its resources are in group 0."""

    name: str
    code: str
    width: int = 6
    height: int = 4
    samples: int = 1
    vertices: int = 3
    instances: int = 1
    first_vertex: int = 0
    first_instance: int = 0
    draws_points: bool = False
    targets: str = "f"  # The lane of each colour attachment.
    dual_source: bool = False
    has_depth: bool = False
    tests_depth: bool = False
    depth_range: tuple = (0, 1)
    clamps_depth: bool = False
    sample_mask: int = None
    vertex_buffers: list = field(default_factory=list)
    pulls_vertices: bool = False
    bindings: dict = field(default_factory=dict)
    tolerances: dict = field(default_factory=dict)  # By key of the rendering.

    def tolerance(self, key):
        return self.tolerances.get(key, TOLERANCE)


def differences(scene, rendering, reference):
    """Integers must be equal. The tolerance for floats is absolute up to 1, and relative above."""
    if rendering.keys() != reference.keys():
        return [f"it gives {sorted(rendering)}, not {sorted(reference)}"]
    return [f"number {index} of {key} is {got}, not {right}" for key in reference
            for index, (got, right) in enumerate(zip(rendering[key], reference[key], strict=True))
            if not error(got, right) <= (scene.tolerance(key) if isinstance(got, float) else 0)]


def error(got, right):
    return abs(got - right) / max(1, abs(right))

"""Turns triangles and points into quads of fragments, and interpolates their inputs.

A vertex is a dictionary of the vertex function's outputs, each a list of four numbers.
"""

import itertools
from dataclasses import dataclass

SAMPLE_POSITIONS = {1: [(0.5, 0.5)],
                    4: [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)]}
SUBPIXELS = 256


class RasterError(Exception):
    """The draw is outside what Metal defines, or what the stand-in models."""


@dataclass
class Target:
    width: int
    height: int
    samples: int = 1
    depth_range: tuple = (0.0, 1.0)  # Of the viewport, which covers the target.

    def to_window(self, position):
        x, y, _, w = position
        if not w > 0:
            raise RasterError("the stand-in does not clip a vertex whose w is not positive")
        window = (1 + x / w) * self.width / 2, (1 - y / w) * self.height / 2
        return tuple(round(each * SUBPIXELS) / SUBPIXELS for each in window)


class Primitive:
    """A subclass has `contains(x, y)`, `weights(x, y)` of its vertices, and `is_front`."""

    def __init__(self, vertices, number, target):
        self.vertices = vertices
        self.number = number
        self.target = target
        self.corners = [target.to_window(vertex["position"]) for vertex in vertices]

    def linear(self, x, y, value_of):
        return sum(weight * value_of(vertex)
                   for weight, vertex in zip(self.weights(x, y), self.vertices))

    def inverse_w(self, x, y):
        return self.linear(x, y, lambda vertex: 1 / vertex["position"][3])

    def interpolate(self, key, x, y, perspective=True):
        weights = self.weights(x, y)
        if perspective:
            weights = [weight / vertex["position"][3] / self.inverse_w(x, y)
                       for weight, vertex in zip(weights, self.vertices)]
        return [sum(weight * vertex[key][lane] for weight, vertex in zip(weights, self.vertices))
                for lane in range(4)]

    def clip_z(self, x, y):
        return self.linear(x, y, lambda vertex: vertex["position"][2] / vertex["position"][3])

    def depth(self, x, y):
        near, far = self.target.depth_range
        return near + (far - near) * self.clip_z(x, y)

    def covers(self, x, y):
        """Where w is positive, clipping each sample is the same as clipping the primitive."""
        planes = (key for key in self.vertices[0] if key.startswith("clip_distance"))
        return (x < self.target.width and y < self.target.height and self.contains(x, y)
                and -1e-9 <= self.clip_z(x, y) <= 1 + 1e-9
                and all(self.interpolate(key, x, y)[0] >= 0 for key in planes))

    def point_coord(self, _x, _y):
        raise RasterError("[[point_coord]] is undefined outside a point")

    def coverage(self, x, y):
        return sum(self.covers(x + right, y + down) << sample
                   for sample, (right, down) in enumerate(SAMPLE_POSITIONS[self.target.samples]))


class Triangle(Primitive):
    def __init__(self, vertices, number, target):
        super().__init__(vertices, number, target)
        a, b, c = self.corners
        self.edges = [(b, c), (c, a), (a, b)]
        self.area = side(a, b, *c)
        # Counter-clockwise as it is seen, with y downwards.
        self.is_front = self.area < 0

    def weights(self, x, y):
        return [side(start, end, x, y) / self.area for start, end in self.edges]

    def contains(self, x, y):
        """A sample on an edge belongs to the triangle if that is a left or a top edge."""
        sign = (self.area > 0) - (self.area < 0)
        return all((sign * side(start, end, x, y), sign * (start[1] - end[1]),
                    sign * (end[0] - start[0])) > (0, 0, 0) for start, end in self.edges)


class Point(Primitive):
    is_front = True

    def weights(self, _x, _y):
        return [1]

    def size(self):
        if "point_size" not in self.vertices[0]:
            raise RasterError("the size of a point is undefined without [[point_size]]")
        return self.vertices[0]["point_size"][0]

    def contains(self, x, y):
        half = self.size() / 2
        return all(-half <= here - centre < half for here, centre in zip((x, y), self.corners[0]))

    def point_coord(self, x, y):
        """From 0 at the upper left corner to 1 at the lower right."""
        return [0.5 + (here - centre) / self.size()
                for here, centre in zip((x, y), self.corners[0])]


def side(start, end, x, y):
    return (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0])


@dataclass
class Fragment:
    primitive: Primitive
    x: int
    y: int
    coverage: int  # Of the whole pixel.
    sample: int = None  # If the function runs for each sample.
    hidden: int = 0  # The samples that failed an early depth test.

    @property
    def shaded(self):
        """The mask of the samples that get its outputs. A helper has none."""
        visible = self.coverage & ~self.hidden
        return visible if self.sample is None else visible & 1 << self.sample

    def samples_in(self, mask):
        return [sample for sample in range(self.primitive.target.samples)
                if (self.shaded & mask) >> sample & 1]

    def index_of(self, sample):
        """In an attachment, which has each sample of each pixel, row by row."""
        target = self.primitive.target
        return (self.y * target.width + self.x) * target.samples + sample

    def at_sample(self, sample):
        right, down = SAMPLE_POSITIONS[self.primitive.target.samples][sample]
        return self.x + right, self.y + down

    def place(self, where):
        """Where an input is interpolated. The centroid of a part is its first sample."""
        is_partial = 0 < self.coverage < 2 ** self.primitive.target.samples - 1
        if where == "sample":
            return self.at_sample(self.sample)
        if where == "centroid" and is_partial:
            return self.at_sample((self.coverage & -self.coverage).bit_length() - 1)
        return self.x + 0.5, self.y + 0.5


class DepthBuffer:
    """It starts as 1. If it tests, it keeps the nearer sample."""

    def __init__(self, target, tests):
        self.depths = [1.0] * target.width * target.height * target.samples
        self.tests = tests

    def clear(self):
        self.depths = [1.0] * len(self.depths)

    def admit(self, fragment, sample, depth=None):
        """Whether the sample passes, and so is written. Metal does not clamp a given depth."""
        if depth is None:
            depth = fragment.primitive.depth(*fragment.at_sample(sample))
        index = fragment.index_of(sample)
        if self.tests and not depth < self.depths[index]:
            return False
        self.depths[index] = depth
        return True

    def test_early(self, fragments_in_order):
        self.clear()
        for fragment in fragments_in_order:
            fragment.hidden = sum(1 << sample for sample in fragment.samples_in(-1)
                                  if not self.admit(fragment, sample))


def fragments(primitive, per_sample):
    """Whole quads, row by row within each."""
    target = primitive.target
    for top, left in itertools.product(range(0, target.height, 2), range(0, target.width, 2)):
        pixels = [(x, y, primitive.coverage(x, y))
                  for y in (top, top + 1) for x in (left, left + 1)]
        for sample in range(target.samples) if per_sample else [None]:
            quad = [Fragment(primitive, *pixel, sample) for pixel in pixels]
            if any(fragment.shaded for fragment in quad):
                yield from quad

"""The textures that a program reads and writes."""

import itertools
from dataclasses import dataclass, replace

from . import words


@dataclass(frozen=True)
class Texture:
    lane: str
    dimensions: int
    size: tuple  # Width, height and depth.
    layers: int = 1
    faces: int = 1
    levels: int = 1
    samples: int = 1
    channels: int = 4
    words: list = None  # Four for each texel, in the order of `places`.

    def size_at(self, level):
        return tuple(max(extent >> level, 1) for extent in self.size)

    def places(self):
        """(level, layer, face, z, y, x, sample) of each texel."""
        for level in range(self.levels):
            counts = self.layers, self.faces, *reversed(self.size_at(level)), self.samples
            yield from itertools.product([level], *map(range, counts))

    def values(self):
        """The channels that the texture has, of each texel."""
        return [value for index, value in enumerate(words.decode(self.lane, self.words))
                if index % 4 < self.channels]

    def filled(self, texel_at):
        values = [value for place in self.places() for value in texel_at(*place)]
        return replace(self, words=words.encode(self.lane, values))


def default_for(msl_type):
    """A texture whose texels hold their own place: x, y, z or layer, and level or sample."""
    kind = msl_type.partition("<")[0]
    dimensions = 1 if "1d" in kind else 3 if "3d" in kind else 2
    size = (8, 8, 1) if "cube" in kind else (*(8, 4, 2)[:dimensions], 1, 1)[:3]
    texture = Texture(words.lane_of(msl_type), dimensions, size,
                      layers=3 if "array" in kind else 1, faces=6 if "cube" in kind else 1,
                      levels=1 if dimensions == 1 or "_ms" in kind else 2,
                      samples=4 if "_ms" in kind else 1)
    return texture.filled(
        lambda level, layer, _, z, y, x, sample: (x, y, z + layer, level + sample))

"""The scenes that the tests render, and the larger set that is compared with Dawn itself."""

import json
import re
from pathlib import Path

from . import random_scenes, texture_scenes, vertex_scenes
from .scene import Buffer, Scene

FOLDER = Path(__file__).resolve().parents[1] / "scenes"


def written(name):
    """A comment `// scene: {...}` gives the fields, and `words` sizes a buffer at binding 0."""
    code = (FOLDER / f"{name}.wgsl").read_text(encoding="utf-8")
    fields = json.loads(re.search(r"// scene: (.*)", code)[1])
    bindings = {0: Buffer("u", [0] * fields.pop("words"))} if "words" in fields else {}
    return Scene(name, code, bindings=bindings, **fields)


def scenes(texture_seeds=1, random_count=10):
    return [*(written(path.stem) for path in sorted(FOLDER.glob("*.wgsl"))),
            *map(vertex_scenes.without_least_snorms, vertex_scenes.scenes()),
            *texture_scenes.scenes(texture_seeds), *random_scenes.scenes(random_count)]

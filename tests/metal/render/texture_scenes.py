"""For each type of texture, a scene that calls every function of it, with and without an offset."""

import random
from dataclasses import dataclass

from stand_in.textures import Texture

from .scene import Buffer, Image, Sampler, Scene

SIDE = 4
SCALARS = {"f": "f32", "i": "i32", "u": "u32"}
FORMATS = {"f": "float", "i": "sint", "u": "uint"}
SIZES = {"1d": (16, 1, 1), "2d": (8, 4, 1), "3d": (8, 4, 4), "cu": (8, 8, 1)}
ADDRESS_MODES = ["clamp-to-edge", "repeat", "mirror-repeat"]
COMPARISONS = ["less", "less-equal", "greater", "greater-equal"]
# Mesa takes the logarithm for a level of detail by straight lines, which is wrong by up to 0.043.
BETWEEN_LEVELS_TOLERANCE = 0.05
DERIVES_A_LEVEL = ("textureSample(", "textureSampleBias(", "textureSampleGrad(",
                   "textureSampleCompare(")

# The triangle covers 10 of the 16 pixels, so some quads have helpers. `p` is affine in the pixel,
# which makes coarse and fine derivatives equal.
CODE = """
{buffers}
@group(0) @binding(1) var t: {type};
@group(0) @binding(2) var s: sampler;
@group(0) @binding(3) var comparing: sampler_comparison;

@vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {{
  return vec4f(array(vec2f(-1, 1), vec2f(-1, -1.25), vec2f(1.25, 1))[i], 0, 1);
}}

@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4u {{
  let n = u32(at.y) * 4 + u32(at.x);
  let k = {index}(n);
  let p = {origin} + at.x * {across} + at.y * {down};
  let amount = f32(n) * 0.29 - 0.83;
  let reference = f32(n) * 0.06 + 0.07;
  let layer = k % 5{below};
{statements}
  return vec4(n + 1);
}}
"""


@dataclass
class Kind:
    view: str
    lane: str = "f"
    use: str = "sampled"
    is_depth: bool = False
    samples: int = 1

    @property
    def is_cube(self):
        return "cube" in self.view

    @property
    def is_arrayed(self):
        return "array" in self.view

    @property
    def dimensions(self):
        return 2 if self.is_cube else int(self.view[0])

    @property
    def levels(self):
        return 3 if self.use == "sampled" and self.samples == 1 and self.view != "1d" else 1

    @property
    def format(self):
        if self.is_depth:
            return "depth16unorm"
        bits = 16 if self.samples > 1 or self.use == "external" else 32
        return f"{'r' if self.use == 'read-write' else 'rgba'}{bits}{FORMATS[self.lane]}"

    @property
    def type(self):
        shape = "multisampled_" * (self.samples > 1) + self.view.replace("-", "_")
        if self.use == "external":
            return "texture_external"
        if self.use != "sampled":
            access = self.use.removesuffix("-only").replace("-", "_")
            return f"texture_storage_{shape}<{self.format}, {access}>"
        if self.is_depth:
            return f"texture_depth_{shape}"
        return f"texture_{shape}<{SCALARS[self.lane]}>"


def kinds():
    views = ["1d", "2d", "2d-array", "3d", "cube", "cube-array"]
    yield from (Kind(view) for view in views)
    yield from (Kind(view, "iu"[number % 2]) for number, view in enumerate(views))
    yield from (Kind(view, is_depth=True) for view in views if view not in ("1d", "3d"))
    yield from [Kind("2d", samples=4), Kind("2d", "i", samples=4)]
    yield from [Kind("2d", is_depth=True, samples=4), Kind("2d", use="external")]
    for shift, use in enumerate(["read-only", "write-only", "read-write"]):
        yield from (Kind(view, "fiu"[(number + shift) % 3], use)
                    for number, view in enumerate(views[:4]))


def vector(scalar, components):
    return f"vec{len(components)}<{scalar}>({', '.join(map(str, components))})"


def call(name, *arguments):
    return f"{name}({', '.join(str(each) for each in arguments if each is not None)})"


def queries(kind):
    padding = ", 0" * (4 - kind.dimensions)
    yield f"vec4(textureDimensions(t){padding})"
    if kind.use == "sampled" and kind.samples == 1:
        yield f"vec4(textureDimensions(t, k % {kind.levels}){padding})"
        yield "textureNumLevels(t)"
    if kind.is_arrayed:
        yield "textureNumLayers(t)"
    if kind.samples > 1:
        yield "textureNumSamples(t)"


def texel_of_pixel(kind, index):
    """Arguments that name a texel of its own for each pixel."""
    place = {"1d": "k", "2d": vector(index, ["k % 8", "k / 8"]),
             "3d": vector(index, ["k % 4", "k / 4 % 2", "k / 8"])}[kind.view[:2]]
    return place, "k % 3" if kind.is_arrayed else None


def loads_and_stores(kind, index):
    place, layer = texel_of_pixel(kind, index)
    if kind.use == "sampled":
        level = f"k % {max(kind.levels, kind.samples)}"
        place = f"{place} / {4 if kind.levels > 1 else 1}"
        yield call("textureLoad", "t", place, layer, level)
        return
    load = call("textureLoad", "t", place, layer)
    value = vector(SCALARS[kind.lane], [f"{SCALARS[kind.lane]}(n + {lane})" for lane in range(4)])
    store = call("textureStore", "t", place, layer, value) + ";"
    yield from {"write-only": [store], "read-write": [load, store, load]}.get(kind.use, [load])


def samplings(kind, offset, component):
    lanes = "xyz"[:kind.dimensions + kind.is_cube]
    where = f"p.{lanes}", "layer" if kind.is_arrayed else None
    if kind.dimensions == 2:
        yield call("textureGather", None if kind.is_depth else component, "t, s", *where, offset)
    if kind.lane != "f":
        return
    yield call("textureSample", "t, s", *where, offset)
    yield call("textureSampleLevel", "t, s", *where, "k % 4" if kind.is_depth else "amount", offset)
    if kind.is_depth:
        for name in ["textureSampleCompare", "textureSampleCompareLevel", "textureGatherCompare"]:
            yield call(name, "t, comparing", *where, "reference", offset)
    elif kind.view != "1d":
        yield call("textureSampleBias", "t, s", *where, "amount / 2", offset)
        gradients = (f"({axis}(p) * amount).{lanes}" for axis in ("dpdy", "dpdx"))
        yield call("textureSampleGrad", "t, s", *where, *gradients, offset)


def calls(kind, index, chance):
    yield from queries(kind)
    if not kind.is_cube:
        yield from loads_and_stores(kind, index)
    if kind.type in ("texture_external", "texture_2d<f32>"):
        yield "textureSampleBaseClampToEdge(t, s, p.xy)"
    if kind.use == "sampled" and kind.samples == 1:
        yield from samplings(kind, None, chance.randrange(4))
        if kind.view[:2] in ("2d", "3d"):
            offset = vector("i32", [chance.randint(-8, 7) for _ in range(kind.dimensions)])
            yield from samplings(kind, offset, chance.randrange(4))


def image(kind, chance):
    def number():
        if kind.is_depth:
            return chance.randrange(65536) / 65535
        return {"f": chance.randrange(256) / 256, "i": chance.randint(-99, 99),
                "u": chance.randrange(200)}[kind.lane]

    texture = Texture(kind.lane, kind.dimensions, SIZES[kind.view[:2]],
                      layers=3 if kind.is_arrayed else 1, faces=6 if kind.is_cube else 1,
                      levels=kind.levels, samples=kind.samples,
                      channels=4 if kind.format.startswith("rgba") else 1)
    filled = texture.filled(lambda *_: [number() for _ in range(4)])
    return Image(filled, kind.format, kind.view, kind.use)


def sampler(chance, filters):
    descriptor = {name: chance.choice(filters)
                  for name in ("magFilter", "minFilter", "mipmapFilter")}
    descriptor |= {f"addressMode{axis}": chance.choice(ADDRESS_MODES) for axis in "UVW"}
    return descriptor | chance.choice([{}, {}, {"lodMinClamp": 0.25, "lodMaxClamp": 1.75}])


def store_results(expressions, binding):
    """The buffer's declaration, the statements that fill it, and its first content."""
    name = f"results_{binding}"
    declaration = (f"@group(0) @binding({binding}) var<storage, read_write> {name}: "
                   f"array<array<vec4f, {len(expressions)}>>;")
    statements = [f"  {each}" if each.endswith(";") else
                  f"  {name}[n][{number}] = vec4f(vec4({each}));"
                  for number, each in enumerate(expressions)]
    return declaration, "\n".join(statements), Buffer("f", [0] * 4 * len(expressions) * SIDE * SIDE)


def samplers(kind, chance):
    can_filter = kind.lane == "f" and not kind.is_depth
    filters = ["nearest", "linear", "linear"]
    plain = sampler(chance, filters if can_filter else ["nearest"])
    comparing = sampler(chance, filters) | {"compare": chance.choice(COMPARISONS)}
    return {2: Sampler(plain, "filtering" if can_filter else "non-filtering"),
            3: Sampler(comparing, "comparison")}


def scene(kind, seed):
    name = f"{kind.type} {seed}"
    chance = random.Random(name)
    index = chance.choice(["i32", "u32"])
    by_binding = {}
    for expression in calls(kind, index, chance):
        binding = 4 if expression.startswith(DERIVES_A_LEVEL) else 0
        by_binding.setdefault(binding, []).append(expression)
    declarations, statements, buffers = zip(*(store_results(expressions, binding)
                                              for binding, expressions in by_binding.items()))
    origin, across, down = (
        vector("f32", [round(chance.uniform(-reach, reach), 4) for _ in range(3)])
        for reach in (1, 0.4, 0.4))
    code = CODE.format(buffers="\n".join(declarations), statements="\n".join(statements),
                       type=kind.type, index=index, below=" - 1" * (index == "i32"), origin=origin,
                       across=across, down=down)
    bindings = {1: image(kind, chance), **samplers(kind, chance), **dict(zip(by_binding, buffers))}
    return Scene(name, code, SIDE, SIDE, targets="u", bindings=bindings,
                 tolerances={"binding 4": BETWEEN_LEVELS_TOLERANCE})


def scenes(seeds):
    """Only sampling depends much on the seed, so the other kinds come once."""
    return [scene(kind, seed) for seed in range(seeds) for kind in kinds()
            if seed == 0 or (kind.use == "sampled" and kind.samples == 1)]

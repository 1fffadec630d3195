"""Random pairs of a vertex and a fragment shader.

Conditions depend only on integers, so that rounding cannot send two renderers different ways. The
generator also avoids the known differences of Dawn on Mesa, which docs/internals/testing-metal.md lists.
"""

import itertools
import random

from stand_in import raster

from .scene import Buffer, Scene

TYPES = {"f": "vec4f", "i": "vec4i", "u": "vec4u"}
FLOATS = {"f32": "{}.x", "vec2f": "{}.yz", "vec3f": "{}.zwx", "vec4f": "{}"}
WIDENED = {"f32": "vec4({})", "vec2f": "{}.xyyx", "vec3f": "{}.xyzx", "vec4f": "{}"}
OPERATIONS = ["({a} + {b}) / 2", "{a} * {b}.wzyx", "{a} - {b}.yxwz / 2", "sin({a} * 2)",
              "mix({a}, {b}, 0.3)", "max({a}, {b})", "abs({a}) - 0.5",
              "clamp({a}, vec4(-0.5), vec4(0.5))", "vec4(dot({a}, {b}) / 4)", "(turn * {a}) / 2",
              "tanh({a} * 3)", "cos({a}) * {b}",
              "select({a}, {b}, (vec4(n) & vec4u(1, 2, 4, 8)) != vec4u())", "{a} / (2 + {b} * {b})"]
DERIVATIVES = ["dpdxFine({a})", "dpdyFine({a})", "fwidthFine({a})", "slope({a})", "dpdx(affine)",
               "dpdy(affine)", "dpdxCoarse(affine)", "dpdyCoarse(affine)", "fwidth(affine)",
               "fwidthCoarse(affine)"]
STATEMENTS = ["if n % {m} == 1 {{ discard; }}", "drop_if(n % {m} == 0);",
              "if n % {m} == 2 {{ total += {a}; }} else {{ total -= {b}; }}",
              "for (var j = 0u; j < n % {m}; j++) {{ total = (total + {a}) / 2; }}",
              "switch n % {m} {{ case 0 {{ total = {a}; }} case 1, 2 {{}} "
              "default {{ total *= {b}; }} }}"]
STORES = ["atomicAdd(&counts[n % 4], n + 1);", "atomicMax(&counts[4], n);"]

CODE = """enable clip_distances, primitive_index;
@group(0) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;
@group(0) @binding(1) var<uniform> turn: mat4x4f;
const corners = array({corners});
var<private> total: vec4f;

struct Shaded {{ @builtin(position) place: vec4f, {clip}{varyings} }}
struct Painted {{ {outputs} }}
{input_struct}

@vertex
fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Shaded {{
  let n = vertex + 7 * instance;
  let corner = corners[vertex % 3 + 3 * (instance % 2)];
  var shaded: Shaded;
  shaded.place = vec4(corner.xyz, 1) * corner.w;
  {vertex_body}
  return shaded;
}}

fn slope(value: vec4f) -> vec4f {{ return dpdxFine(value) - dpdyFine(value); }}
fn drop_if(condition: bool) {{ if condition {{ discard; }} }}

@fragment fn fs({parameters}) -> Painted {{
  let n = u32({owner}place.x) + 7 * u32({owner}place.y){integers};
  let affine = turn * floor({owner}place.xyxy) / 4;
  {fragment_body}
  return Painted({results});
}}
"""


class Generator:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.scene = Scene(f"random {seed}", "", samples=self.pick([1, 1, 4]), instances=2,
                           first_vertex=self.pick([0, 3]), first_instance=self.pick([0, 5]),
                           targets="f" + self.pick(["", "", "f", "i", "u"]))
        if self.scene.samples > 1:
            self.scene.width = 4
            self.scene.sample_mask = self.chance.randrange(1, 15) if self.maybe() else None
        self.is_masked = self.scene.sample_mask is not None
        self.per_sample = self.scene.samples > 1 and self.maybe()
        self.clips = self.scene.samples == 1 and self.maybe(0.3)
        # Names of vec4f values. Those in `smooth` are also defined in helper invocations.
        self.smooth = []
        self.values = []

    def pick(self, choices):
        return self.chance.choice(choices)

    def maybe(self, odds=0.4):
        return self.chance.random() < odds

    def number(self, low, high):
        return self.chance.randint(round(16 * low), round(16 * high)) / 16

    def triangle(self, near):
        """A large one that faces either way. Its corners are on whole subpixels."""
        flip_x, flip_y = self.pick([1, -1]), self.pick([1, -1])
        corners = [(flip_x * x * self.number(0.5, 1), flip_y * y * self.number(0.5, 1),
                    (near + self.chance.randrange(500)) / 1000, self.number(1, 1.5))
                   for x, y in [(-1, -1), (1, -1), (self.pick([-1, 1]), 1)]]
        if self.clips and self.grazes_a_centre(corners):
            return self.triangle(near)
        return ", ".join(f"vec4f{corner}" for corner in corners)

    def grazes_a_centre(self, corners):
        target = raster.Target(self.scene.width, self.scene.height)
        edges = itertools.combinations([target.to_window((x, y, 0, 1)) for x, y, *_ in corners], 2)
        return any(abs(raster.side(start, end, x + 0.5, y + 0.5)) < 0.03 for start, end in edges
                   for x in range(target.width) for y in range(target.height))

    def fill(self, pattern, names):
        return pattern.format(a=self.pick(names), b=self.pick(names), m=self.chance.randint(3, 7))

    def define(self, patterns, names):
        name = f"v{len(self.values)}"
        statement = f"let {name} = {self.fill(self.pick(patterns), names)};"
        self.values.append(name)
        if names is self.smooth:
            self.smooth.append(name)
        return statement

    def varyings(self):
        """(declaration, name, type) of each. A Vulkan driver may move any input to the sample."""
        places = ["center", "center"] + ["centroid"] * (not self.is_masked)
        manners = ["perspective"] + ["linear"] * (not self.clips)
        for number, location in enumerate(self.chance.sample(range(12), self.chance.randint(2, 5))):
            kind = self.pick([*FLOATS, "i32", "u32"] if number else list(FLOATS))
            how = f"{self.pick(manners)}, {'sample' if self.per_sample else self.pick(places)}"
            if kind not in FLOATS or (number and self.maybe(0.15)):
                how = "flat"
            yield f"@location({location}) @interpolate({how}) w{number}: {kind}", f"w{number}", kind

    def vertex_body(self, varyings):
        self.values = ["sin(vec4f(1, 2, 3, 5) * f32(n))", "(corner / 2)"]
        body = [self.define(OPERATIONS, self.values) for _ in range(3)]
        for _, name, kind in varyings:
            value = FLOATS.get(kind, f"{kind}(n * 3)").format(self.pick(self.values))
            body.append(f"shaded.{name} = {value};")
        if self.clips:
            body.append("shaded.distances = array(corner.x + 0.613, 0.709 - corner.y);")
        return body

    def fragment_body(self, varyings, owner):
        floats = [(declaration, WIDENED[kind].format(owner + name))
                  for declaration, name, kind in varyings if kind in FLOATS]
        self.smooth = ["affine", *(value for text, value in floats if "centroid" not in text)]
        self.values = ["affine", *(value for _, value in floats)]
        if self.scene.samples == 1:
            self.values.append(f"{owner}place.zwzw")
        statements = STATEMENTS if self.is_masked else STATEMENTS + STORES
        if not self.is_masked:
            yield "atomicAdd(&counts[5], 1);"
        for _ in range(self.chance.randint(5, 9)):
            if self.maybe():
                yield self.fill(self.pick(statements), self.values)
            elif self.maybe():
                yield self.define(DERIVATIVES, self.smooth)
            else:
                yield self.define(OPERATIONS, self.pick([self.smooth, self.values]))

    def built_in_inputs(self):
        """(declaration, name) of each that is an integer or a boolean."""
        offered = {"front_facing": "bool", "primitive_index": "u32"}
        if self.per_sample:
            offered["sample_index"] = "u32"
        elif not self.is_masked:
            offered["sample_mask"] = "u32"
        for name, kind in offered.items():
            if self.maybe():
                yield f"@builtin({name}) {name}: {kind}", name

    def outputs(self):
        """(declaration, value) of each."""
        total = f"(total + {' + '.join(self.values[-4:])}) / 4"
        for index, lane in enumerate(self.scene.targets):
            value = {"f": self.pick(self.values) if index else total, "i": "vec4(i32(n) - 9)",
                     "u": "vec4(n, 1, 2, 3)"}[lane]
            yield f"@location({index}) c{index}: {TYPES[lane]}", value
        if self.maybe(0.6):
            self.scene.has_depth = True
            self.scene.tests_depth = self.maybe(0.7)
            self.scene.depth_range = self.pick([(0, 1), (0.25, 0.75)])
            if self.maybe():
                self.scene.clamps_depth = True
                yield "@builtin(frag_depth) depth: f32", "f32(n % 16) / 8 - 0.5"
        if self.maybe(0.3):
            yield "@builtin(sample_mask) mask: u32", "n * 5"

    def generate(self):
        varyings = list(self.varyings())
        vertex_body = self.vertex_body(varyings)
        built_ins = list(self.built_in_inputs())
        inputs = ["@builtin(position) place: vec4f", *(each[0] for each in [*varyings, *built_ins])]
        self.chance.shuffle(inputs)
        owner = self.pick(["", "given."])
        integers = [*(name for _, name, kind in varyings if kind not in FLOATS),
                    *(name for _, name in built_ins)]
        fragment_body = list(self.fragment_body(varyings, owner))
        outputs = list(self.outputs())
        self.scene.code = CODE.format(
            corners=f"{self.triangle(125)}, {self.triangle(250)}",
            clip="@builtin(clip_distances) distances: array<f32, 2>, " * self.clips,
            varyings=", ".join(each[0] for each in varyings),
            outputs=", ".join(declaration for declaration, _ in outputs),
            input_struct=f"struct Given {{ {', '.join(inputs)} }}" if owner else "",
            parameters="given: Given" if owner else ", ".join(inputs), owner=owner,
            integers="".join(f" + u32({owner}{name})" for name in integers),
            vertex_body="\n  ".join(vertex_body), fragment_body="\n  ".join(fragment_body),
            results=", ".join(value for _, value in outputs))
        turn = [self.number(-0.5, 0.5) for _ in range(16)]
        self.scene.bindings = {1: Buffer("f", turn, "uniform")}
        if not self.is_masked:
            self.scene.bindings[0] = Buffer("u", [0] * 6)
        return self.scene


def scenes(count):
    return [Generator(seed).generate() for seed in range(count)]

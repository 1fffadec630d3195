"""Output compiles: a module of several stages, and names that Metal has taken."""

import re
import tempfile
from pathlib import Path

from stand_in import batch, heddlec, library, toolchain
from support import HERE, ShaderTest

TAKEN_IN_WGSL = {"filter", "precise", "NULL"}

# A way to declare a name, and to use it in a function.
USES = {"struct": ("struct {0} {{ x: u32 }}", "{{ var copy = {0}(sum); sum += copy.x; }}"),
        "private": ("var<private> {0}: u32;", "sum += {0};"),
        "local": ("", "let {0} = sum / sum; sum += {0};")}


def metal_names():
    macros = re.findall(r"#define ([A-Za-z]\w*)", library.header())
    names = set(macros).union(*toolchain.library_names().values()) - TAKEN_IN_WGSL
    return sorted(name for name in names if not name.startswith("__"))


def shader_with(names, declaration, use):
    return "\n".join(["var<workgroup> sum: u32;", *map(declaration.format, names),
                      "fn work() {", *map(use.format, names), "}",
                      "@compute @workgroup_size(1) fn main() { work(); }"])


class Output(ShaderTest):
    def assert_compile(self, shaders):
        batch.check(shader for shader in shaders if not shader.errors)
        self.assert_no_problems({shader.name: shader.errors for shader in shaders})

    def test_vertex_and_fragment_functions(self):
        self.assert_compile([heddlec.translate(HERE / "cases" / "stages.wgsl", ["--checked"])])

    def test_each_name_of_metals_library_is_free_in_wgsl(self):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder) / f"{kind}.wgsl" for kind in USES]
            for path in paths:
                path.write_text(shader_with(metal_names(), *USES[path.stem]))
            self.assert_compile([heddlec.translate(path) for path in paths])

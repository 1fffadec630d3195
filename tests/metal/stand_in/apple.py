"""Compiles MSL with Apple's compiler. This has been run only against a mock of `xcrun`."""

import json
import subprocess
import tempfile
from pathlib import Path

from .toolchain import ToolError

METAL = ["xcrun", "-sdk", "macosx", "metal"]


def call(*arguments):
    return subprocess.run([*METAL, *map(str, arguments)], capture_output=True, text=True,
                          errors="replace", check=False)


def check(shaders, standard=None):
    """Fills in the errors of each shader. It is linked too, as some errors come only then."""
    if (probe := call("--version")).returncode:
        raise ToolError(f"`xcrun metal` needs Xcode and its Metal toolchain:\n{probe.stderr}")
    options = [f"-std={standard}"] if standard else []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "shader.metal"
        for shader in shaders:
            name = json.dumps(shader.name, ensure_ascii=False)
            path.write_text(f"#line {shader.first_line} {name}\n{shader.text}", encoding="utf-8")
            done = call(*options, "-w", "-I", Path(shader.name).parent, path,
                        "-o", path.with_suffix(".metallib"))
            if done.returncode:
                shader.errors.append(f"{shader.name}: error: Apple's compiler refuses it\n"
                                     f"{done.stderr.strip()}")

"""The stand-in takes what Metal takes, refuses what it refuses, and reports undefined behaviour."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from stand_in import batch, dispatch
from support import HERE, ShaderTest, word, wrong_words

OPENING = "#include <metal_stdlib>\nusing namespace metal;\n"
KERNEL = "kernel void f(device uint* w [[buffer(0)]], uint i [[thread_index_in_threadgroup]])"


def cases(file):
    """(name, expectation, text) for each case in the file."""
    pieces = re.split(r"^== (.*?): ?(.*)\n", (HERE / "cases" / file).read_text(), flags=re.M)
    return list(zip(pieces[1::3], pieces[2::3], pieces[3::3]))


def compiled(file):
    shaders = {batch.Shader(name, OPENING + text): expected for name, expected, text in cases(file)}
    batch.check(shaders)
    return shaders.items()


def kernel(name, body, before="", **fields):
    return dispatch.Dispatch(name, f"{OPENING}{before}{KERNEL} {{\n{body}}}", threads=(4, 1, 1),
                             buffers={0: list(range(64))}, **fields)


def executed(file):
    kernels = {kernel(name, body): expected for name, expected, body in cases(file)}
    dispatch.run(kernels)
    return kernels.items()


def missing(shader, message):
    first = shader.errors[0].removeprefix(shader.name) if shader.errors else "no error"
    found = shader.errors and message in first
    return [] if found else [f"expected '{message}', got {first}"]


class Compiling(ShaderTest):
    def test_takes_valid_shaders(self):
        self.assert_no_problems({each.name: each.errors for each, _ in compiled("accepted.txt")})

    def test_refuses_invalid_shaders_each_for_its_reason(self):
        self.assert_no_problems({each.name: missing(each, message)
                                 for each, message in compiled("refused.txt")})

    def test_shaders_in_a_batch_do_not_affect_each_other(self):
        shaders = [batch.Shader("a", "#define N 1\nint f() { return N; }"),
                   batch.Shader("b", "#include <missing>\n"),
                   batch.Shader("c", "int f() { return 2; }"),
                   batch.Shader("d", "int g() { return N; }")]
        batch.check(shaders)
        self.assertEqual([shader.name for shader in shaders if shader.errors], ["b", "d"])


class Running(ShaderTest):
    def test_gives_the_right_words(self):
        problems = {}
        for each, values in executed("run.txt"):
            expected = [word(value) for value in values.split()]
            expected += range(len(expected), 64)
            problems[each.name] = each.errors or wrong_words(each.buffers[0], expected)
        self.assert_no_problems(problems)

    def test_reports_undefined_behaviour(self):
        self.assert_no_problems({each.name: missing(each, message)
                                 for each, message in executed("reported.txt")})

    def test_a_fault_in_a_constant_is_blamed_on_its_own_shader(self):
        sound = kernel("sound", "w[0] = 7;")
        before = "constant int n [[function_constant(0)]]; constant int m = 1 / n;"
        faulty = kernel("faulty", "w[0] = m;", before, constants={"0": "0"})
        dispatch.run([sound, faulty])
        self.assertEqual((sound.errors, sound.buffers[0][0]), ([], 7))
        self.assertIn("division by zero", faulty.errors[0])


class CommandLine(ShaderTest):
    def call(self, command, text):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "shader.metal"
            path.write_text(OPENING + text)
            return subprocess.run([sys.executable, "-B", HERE / "msl", command, path],
                                  capture_output=True, text=True, check=False)

    def test_an_error_has_its_line_and_exit_code(self):
        done = self.call("compile", "\nint f() { return x; }")
        self.assertEqual(done.returncode, 1)
        self.assertIn("shader.metal:4:18: error:", done.stderr)

    def test_run_prints_only_the_words(self):
        done = self.call("run", KERNEL + " { w[0] = 255; }")
        self.assertEqual(done.stdout.split(), [f"{each:08x}" for each in [255, *range(1, 64)]])

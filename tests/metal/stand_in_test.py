"""The stand-in takes what Metal takes, refuses what it refuses, and reports undefined behaviour."""

import os
import re
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from stand_in import batch, execution, plain_kernel
from support import HERE, ShaderTest, run_in_both_builds, word, wrong_words

OPENING = "#include <metal_stdlib>\nusing namespace metal;\n"
KERNEL = ("struct BufferDescriptor { ulong address; uint size; }; "
          "kernel void f(device uint* w [[buffer(0)]], uint i [[thread_index_in_threadgroup]], "
          "texture2d<uint, access::read_write> t [[texture(0)]], "
          "texture2d<float> u [[texture(1)]], constant ulong& pushed [[buffer(29)]], "
          "const device BufferDescriptor* parts [[buffer(1)]], "
          "constant uint* sizes [[buffer(30)]])")


def cases(file):
    """(name, expectation, text) for each case in the file."""
    pieces = re.split(r"^== (.*?): ?(.*)\n", (HERE / "cases" / file).read_text(), flags=re.M)
    return list(zip(pieces[1::3], pieces[2::3], pieces[3::3]))


def compiled(file):
    shaders = {batch.Shader(name, OPENING + text): expected for name, expected, text in cases(file)}
    batch.check(shaders)
    return shaders.items()


def kernel(name, body, before="", **fields):
    plain, _ = plain_kernel.prepare(name, f"{OPENING}{before}{KERNEL} {{\n{body}}}", (4, 1, 1))
    return replace(plain, **fields)


def executed(file):
    kernels = {kernel(name, body): expected for name, expected, body in cases(file)}
    execution.run(kernels)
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
        execution.run([sound, faulty])
        self.assertEqual((sound.errors, sound.buffers[0][0]), ([], 7))
        self.assertIn("division by zero", faulty.errors[0])


class Optimising(ShaderTest):
    def assert_first_words(self, expected_by_kernel):
        """Each kernel's first word in the checked build and in the optimised one."""
        pairs = run_in_both_builds(expected_by_kernel)
        for pair, expected in zip(pairs, expected_by_kernel.values()):
            with self.subTest(pair[0].name):
                self.assertEqual([job.errors or job.buffers[0][0] for job in pair], expected)

    def test_the_pragma_chooses_the_maths_mode(self):
        def in_mode(mode, body):
            pragma = f"#pragma METAL fp math_mode({mode})\n" if mode else ""
            return kernel(f"{mode}: {body}", body, pragma)

        nan = "float x = as_type<float>(~w[1]); if (i == 0) w[0] = x != x;"
        absorbed = "float x = w[1], big = w[2] << 28; if (i == 0) w[0] = (x + big) - big;"
        self.assert_first_words({in_mode(None, nan): [1, 0], in_mode("relaxed", nan): [1, 1],
                                 in_mode("relaxed", absorbed): [0, 1],
                                 in_mode("safe", absorbed): [0, 0]})

    def test_views_of_two_types_alias_only_if_they_say_so(self):
        body = "device T* f = (device T*)w + w[1]; if (i == 0) { w[1] = 7; *f = 0; w[0] = w[1]; }"
        plain = kernel("plain", body, "typedef float T;")
        marked = kernel("marked", body, "typedef float __attribute__((may_alias)) T;")
        self.assert_first_words({plain: [0, 7], marked: [0, 0]})


# It fails on a shader with the word `refuse`, and writes its arguments beside itself.
MOCK_XCRUN = """#!/bin/sh
echo "$@" >> "$0.log"
for argument; do
  case $argument in *.metal) ! grep refuse "$argument" >&2 || exit 1 ;; esac
done
"""


class CommandLine(ShaderTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def shader(self, text, name="shader.metal"):
        (self.folder / name).write_text(OPENING + text)
        return self.folder / name

    def call(self, *arguments):
        path = {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        return subprocess.run([sys.executable, "-B", HERE / "msl", *arguments],
                              env=os.environ | path, capture_output=True, text=True, check=False)

    def test_an_error_has_its_line_and_exit_code(self):
        done = self.call("compile", self.shader("\nint f() { return x; }"))
        self.assertEqual(done.returncode, 1)
        self.assertIn("shader.metal:4:18: error:", done.stderr)

    def test_run_prints_only_the_words(self):
        done = self.call("run", self.shader(KERNEL + " { w[0] = 255; }"))
        self.assertEqual(done.stdout.split(), [f"{each:08x}" for each in [255, *range(1, 64)]])

    def test_each_file_of_a_folder_goes_to_apples_compiler(self):
        (self.folder / "xcrun").write_text(MOCK_XCRUN)
        (self.folder / "xcrun").chmod(0o755)
        self.shader("", "good.metal")
        self.shader("refuse this", "bad.metal")
        done = self.call("compile", self.folder, "--suffix", "metal", "--compiler", "apple",
                         "--std", "metal3.2")
        self.assertEqual((done.returncode, done.stdout), (1, "1 of 2\n"))
        self.assertRegex(done.stderr, "bad.metal: error: .*\nrefuse this")
        log = (self.folder / "xcrun.log").read_text()
        self.assertEqual(log.count("-sdk macosx metal -std=metal3.2"), 2)

"""Checks the shape of the project: how its folders include each other, and its docs."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["core", "host", "numeric", "analysis", "transform", "ast", "wgsl", "msl", "adapters"]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])


def squeezed(text):
    return " ".join(text.split())


class Layers(unittest.TestCase):
    def test_a_folder_includes_only_those_before_it(self):
        library = ROOT / "include" / "heddle"
        for header in library.rglob("*.hpp"):
            own = LAYERS.index(header.relative_to(library).parts[0])
            for folder in re.findall(r"#include <heddle/(\w+)/", header.read_text("utf-8")):
                with self.subTest(header=header, includes=folder):
                    self.assertLessEqual(LAYERS.index(folder), own)

    def test_only_its_adapter_needs_glslang(self):
        for header in (ROOT / "include").rglob("*.hpp"):
            for library in re.findall(r"#include <(\w+)/", header.read_text("utf-8")):
                with self.subTest(header=header, includes=library):
                    own = {"glslang", "SPIRV"} if "adapters/glslang" in header.as_posix() else set()
                    self.assertIn(library, {"heddle", "boost"} | own)


class Docs(unittest.TestCase):
    def test_each_cpp_sample_is_part_of_a_file_that_is_compiled(self):
        for page in PAGES:
            samples = re.findall(r"([^\n]*)\n+```cpp\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
            for line_above, sample in samples:
                with self.subTest(page=page, sample=sample[:60]):
                    source = re.fullmatch(r"<!-- from: (\S+) -->", line_above)
                    self.assertTrue(source, "the line above a sample must name its file")
                    whole = (ROOT / source[1]).read_text("utf-8")
                    self.assertTrue(squeezed(sample) in squeezed(whole), f"not in {source[1]}")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
                with self.subTest(page=page, target=target):
                    self.assertTrue((page.parent / target).exists())


if __name__ == "__main__":
    unittest.main()

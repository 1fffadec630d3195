"""Checks the shape of the project: how its folders include each other, and its docs."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["core", "host", "numeric", "analysis", "transform", "ast", "wgsl", "msl", "adapters"]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/*.md")])


def squeezed(text):
    return " ".join(text.split())


def bare_code(text):
    """C++ without its comments, its spacing and the words that a reference leaves out."""
    return re.sub(r"//[^\n]*|/\*|\*/|\bconstexpr\b|\bHEDDLE_API\b|\s", "", text)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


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

    def test_only_the_config_header_has_compiler_extensions(self):
        for header in (ROOT / "include").rglob("*.hpp"):
            with self.subTest(header=header):
                found = re.search(r"gnu::|clang::|__builtin_", header.read_text("utf-8"))
                self.assertTrue(header.name == "config.hpp" or not found)


class Docs(unittest.TestCase):
    def test_each_cpp_sample_is_part_of_a_file_that_is_compiled(self):
        for page in PAGES:
            samples = re.findall(r"([^\n]*)\n+```cpp\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
            for line_above, sample in samples:
                with self.subTest(page=page, sample=sample[:60]):
                    source = re.fullmatch(r"<!-- (from|declared in): (.+) -->", line_above)
                    self.assertTrue(source, "the line above a sample must name its file")
                    whole = "".join((ROOT / name).read_text("utf-8") for name in source[2].split())
                    if source[1] == "from":
                        self.assertTrue(squeezed(sample) in squeezed(whole), f"not in {source[2]}")
                        continue
                    for signature in bare_code(sample).split(";"):
                        self.assertTrue(signature in bare_code(whole), f"{signature} is not there")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            text = re.sub(r"`[^`\n]*`", "", prose(page))
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
                with self.subTest(page=page, path=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_each_header_that_a_page_names_is_there(self):
        for page in set(PAGES) - {ROOT / "CHANGELOG.md"}:
            for header in re.findall(r"<(heddle/[\w/.]*)>", page.read_text("utf-8")):
                with self.subTest(page=page, header=header):
                    self.assertTrue((ROOT / "include" / header).exists())


if __name__ == "__main__":
    unittest.main()

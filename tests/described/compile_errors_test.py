"""Mistakes in tables and adapters must not compile, and the message must say what is wrong."""

import os
import re
import subprocess
import unittest
from pathlib import Path

HERE = Path(__file__).parent
COMPILER = os.environ["HEDDLE_COMPILER"].split(";")


def errors_in(source):
    """The compiler's messages, without the lines that only quote the source."""
    quiet = ["-ferror-limit=0", "-fno-caret-diagnostics"] if "clang" in COMPILER[0] else [
        "-fno-diagnostics-show-caret", "-fconcepts-diagnostics-depth=2"]
    result = subprocess.run(
        [*COMPILER, *quiet, "-std=c++20", "-fsyntax-only", "-DMISTAKES", "-x", "c++", "-"],
        input=source, capture_output=True, text=True, env={**os.environ, "LC_ALL": "C"})
    return result.stderr


class Mistakes(unittest.TestCase):
    def test_a_wrong_table_gives_one_error_that_names_the_struct_or_the_member(self):
        output = errors_in((HERE / "wrong_tables.cpp").read_text())
        wanted = [r"struct_needs_a_row.*\bstop\b", r"member_needs_a_slot.*&choose::otherwise",
                  r"row_needs_each_slot.*\bchoose\b", r"slot_needs_other_nodes.*&choose::then",
                  r"row_needs_a_fact.*\bdigit\b", r"enumerator_needs_a_meaning.*sign::tilde",
                  r"struct_must_be_reflected.*forgotten", r"member_must_be_understood.*chain"]
        for pattern in wanted:
            self.assertRegex(output, pattern)
        self.assertEqual(output.count("error: "), len(wanted), output)

    def test_each_member_that_is_missing_or_mistyped_is_named(self):
        source = (HERE / "full_adapter.cpp").read_text()
        whole = source[source.index("struct full_adapter"):]
        members = re.findall(r"^  (?!using|static|//)\S.*? (\w+)\(.*\);", whole, re.MULTILINE)
        self.assertGreater(len(members), 100)
        for number, member in enumerate(members):
            for fault, replacement in enumerate([r" misspelt(\1", rf" {member}(void**, \1"]):
                wrong = re.sub(rf" {member}\((?=\w|\))(\)?)", replacement, whole, count=1)
                wrong = wrong.replace("void**, )", "void**)")
                source += f"namespace case_{number}_{fault} {{ {wrong} }}\n"
        output = errors_in(source)
        for member in members:
            # Once for the adapter that misspells it, and once for the one that mistypes it.
            named = re.findall(rf"needs the member '{member}'|'host\.{member}\(", output)
            self.assertGreaterEqual(len(named), 2, member)


if __name__ == "__main__":
    unittest.main()

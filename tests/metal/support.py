"""What the tests share: words written as text, and a check of many shaders at once."""

import re
import struct
import unittest
from pathlib import Path

from stand_in import execution
from stand_in.heddlec import RESULT_WORDS

HERE = Path(__file__).resolve().parent


def word(text):
    """The bits of `7`, `-1`, `0xff` or the 32-bit float `1.5`."""
    if "." in text:
        return struct.unpack("<I", struct.pack("<f", float(text)))[0]
    return int(text, 0) & 0xFFFFFFFF


def expected_words(path):
    """The buffer after a program. A comment `word 8: 1 2` gives words 8 and 9; the rest stay."""
    words = list(range(RESULT_WORDS))
    for first, values in re.findall(r"// word (\d+): (.*)", path.read_text(encoding="utf-8")):
        for index, value in enumerate(values.split(), int(first)):
            words[index] = word(value)
    return words


def wrong_words(words, expected):
    return [f"word {index} is {got:#x}, not {right:#x}"
            for index, (got, right) in enumerate(zip(words, expected, strict=True)) if got != right]


def run_in_both_builds(jobs):
    """Runs each program and its optimised twin, and gives them in pairs."""
    pairs = [(job, job.optimised_twin()) for job in jobs]
    execution.run(job for pair in pairs for job in pair)
    return pairs


class ShaderTest(unittest.TestCase):
    def assert_no_problems(self, problems_by_name):
        self.assertTrue(problems_by_name, "there are no cases")
        lines = [f"{name}: {problem}" for name, problems in problems_by_name.items()
                 for problem in problems[:4]]
        if lines:
            self.fail("\n" + "\n".join(lines))

#!/usr/bin/env python3
"""Writes the two headers that hold Unicode data. Run `./dev format` afterwards.

The data is Python's own. WGSL names Unicode 14.0.0, which is the version in Python 3.11.
"""

import sys
import unicodedata
from pathlib import Path

VERSION = "14.0.0"
LIBRARY = Path(__file__).resolve().parents[1] / "include" / "heddle"

IDENTIFIERS = """\
// The XID_Start and XID_Continue properties of Unicode {version}, which WGSL names, beyond ASCII.
// Written by tools/unicode_tables.py.
#pragma once

#include <cstdint>

namespace heddle::wgsl::detail::parsing {{

// Each entry opens a run of code points that lasts until the next entry. Its last hexadecimal digit
// is the `identifier_role` of the run, and the digits before that are the first code point.
inline constexpr std::uint32_t identifier_runs[] = {{{runs}}};

}}  // namespace heddle::wgsl::detail::parsing
"""

WIDTHS = """\
// The characters of Unicode {version} that do not take one cell of a terminal. Each pair is the first
// code point of a run and the one after its last. Written by tools/unicode_tables.py.
#pragma once

namespace heddle::detail {{

// Combining marks, joiners, and the tails of Hangul syllables.
inline constexpr char32_t zero_width_runs[] = {{{zero}}};

// East Asian Width W and F.
inline constexpr char32_t double_width_runs[] = {{{double}}};

}}  // namespace heddle::detail
"""


def changes(value_of, before):
    """Each code point beyond ASCII at which the value changes, with the new value."""
    for code in range(0x80, sys.maxunicode + 1):
        value = value_of(chr(code))
        if value != before:
            yield code, value
            before = value


def identifier_role(character):
    return character.isidentifier() + ("a" + character).isidentifier()


def has_no_width(character):
    return (unicodedata.category(character) in ("Mn", "Me") or character in "\ufeff\u2060"
            or "\u200b" <= character <= "\u200f" or "\u1160" <= character <= "\u11ff")


def is_wide(character):
    # Python 3.11 calls every unassigned code point wide.
    return (unicodedata.east_asian_width(character) in ("W", "F")
            and unicodedata.category(character) != "Cn")


def bounds(predicate):
    return ", ".join(f"0x{code:X}" for code, _ in changes(predicate, False))


def headers():
    roles = ", ".join(f"0x{code:05X}{role}" for code, role in changes(identifier_role, None))
    return {
        LIBRARY / "wgsl/detail/reader/identifier_runs.hpp":
            IDENTIFIERS.format(version=VERSION, runs=roles),
        LIBRARY / "core/detail/width_runs.hpp":
            WIDTHS.format(version=VERSION, zero=bounds(has_no_width), double=bounds(is_wide)),
    }


if __name__ == "__main__":
    if unicodedata.unidata_version != VERSION:
        sys.exit(f"This Python has Unicode {unicodedata.unidata_version}, not {VERSION}.")
    for path, text in headers().items():
        path.write_text(text, "utf-8")

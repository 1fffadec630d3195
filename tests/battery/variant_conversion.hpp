// Gives the variant tree a text form: the class tree's language, less what that tree cannot hold.
#pragma once

#include <string_view>

#include "variant_tree/compiler/ast.hpp"

namespace battery {

// Rewrites `++x`, `--x`, `!=`, `>=`, and `>` and `<=` with a literal operand. A body becomes a
// block, a case loses its last `break`, and an interface block becomes its one field. A variable
// with no initialiser gets none, so it is unset, where the class tree's is zero.
//
// Throws `class_tree::error` for a mistake in the text, and for anything else that the tree lacks.
sl::Program parse_variant_tree(std::string_view source);

}  // namespace battery

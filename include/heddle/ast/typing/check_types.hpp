// Builds each expression and assignment again with the typer, and reports one whose type, address
// space or access mode is not what its operands give. `validate` runs this on the reference AST.
//
// Needs: a tree in which each node has the children of its kind, in reference or pointer form.
// Guarantees: it changes nothing. It takes on trust a const-expression, which passes leave whole,
// and whatever involves an operation or a type of a target language.
// Costs: a copy of the module, and one walk.
#pragma once

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>

namespace heddle::ast::typing {

HEDDLE_API void check_types(const module& tree, node_id root, diagnostics& messages);

}  // namespace heddle::ast::typing

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/ast/typing/detail/type_checker.hpp>
#endif

// WGSL's type rules for expressions. The parser calls the typer once for each expression, with
// operands that are already typed, and gets back a typed node that has its value if it is constant.
//
// A method that fails reports a located error and returns null or false. Operands are never null,
// and a list of them is never a span into the module. A call that returns nothing is a node with a
// null type, and using it as an operand is an error. Conversions happen in place, and every node
// that is made is part of the result.
//
// Each of these files in typing/ adds some rules to the one before it: conversions, literals,
// accesses, operators, constructors, texture_calls, builtin_calls.
#pragma once

#include <heddle/ast/typing/builtin_calls.hpp>

namespace heddle::ast::typing {

class typer : public builtin_rules {
 public:
  using builtin_rules::builtin_rules;
};

}  // namespace heddle::ast::typing

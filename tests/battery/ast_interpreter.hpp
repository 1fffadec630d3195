// Runs the reference AST, in its usual form or in pointer form, as far as random programs need:
// integers and booleans, composites of them, pointers, and every statement.
#pragma once

#include <heddle/ast/module.hpp>

#include "battery/behaviour.hpp"

namespace battery {

// Runs the first entry point. Throws std::runtime_error for anything else that it meets.
behaviour interpret(const heddle::ast::module& tree,
                    operand_order order = operand_order::left_to_right);

}  // namespace battery

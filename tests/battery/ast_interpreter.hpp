// Runs the reference AST, in its usual form or in pointer form, as far as the tests need: integers,
// booleans and some floats, composites of them, pointers, a few built-ins, and every statement.
#pragma once

#include <cstdint>

#include <heddle/ast/module.hpp>

#include "battery/behaviour.hpp"

namespace battery {

enum class target : std::uint8_t {
  wgsl,
  // Refuses the arithmetic that Metal leaves undefined and the reading of an unset variable, and
  // goes on writing after `discard`.
  unguarded
};

// Runs the first entry point. The other invocations of its workgroup run before the first one does,
// and only as far as a barrier. An array that its buffer sizes has 60 elements.
//
// Throws std::runtime_error for a subscript out of range, an endless loop, and anything unknown.
behaviour interpret(const heddle::ast::module& tree,
                    operand_order order = operand_order::left_to_right,
                    target rules = target::wgsl);

}  // namespace battery

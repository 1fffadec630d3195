// The passes that turn expressions into statements.
#include <array>

#include <heddle/transform/flatten.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

#include "entry.hpp"

std::span<const heddlec::named_pass> heddlec::expression_passes() {
  static constexpr std::array passes{
      entry<heddle::simplify_loop_conditions>(
          "Move the tests and updates of loops into their bodies"),
      entry<heddle::separate_expressions>("Give each operation a statement of its own"),
      entry<heddle::flatten>("Do both of those, which leaves flat code")};
  return passes;
}

// The passes that bring statements into a normal form, and those that optimise.
#include <array>

#include <heddle/transform/fold_constants.hpp>
#include <heddle/transform/inline_functions.hpp>
#include <heddle/transform/merge_returns.hpp>
#include <heddle/transform/remove_dead_code.hpp>
#include <heddle/transform/remove_fallthrough.hpp>
#include <heddle/transform/split_declarators.hpp>

#include "entry.hpp"

std::span<const heddlec::named_pass> heddlec::optimising_passes() {
  static constexpr std::array passes{
      entry<heddle::split_declarators>("Give each declarator a statement of its own"),
      entry<heddle::remove_fallthrough>("Make each clause of a switch stand alone"),
      entry<heddle::merge_returns>("Give each function one exit"),
      entry<heddle::inline_functions>("Replace calls by the bodies of their functions"),
      entry<heddle::fold_constants>("Compute what is known before the shader runs"),
      entry<heddle::remove_dead_code>("Remove code that never runs, or whose results are unused")};
  return passes;
}

// The passes that define what a target leaves undefined.
#include <array>

#include <heddle/transform/bound_loops.hpp>
#include <heddle/transform/clamp_indices.hpp>
#include <heddle/transform/demote_to_helper.hpp>
#include <heddle/transform/guard_arithmetic.hpp>
#include <heddle/transform/zero_variables.hpp>

#include "entry.hpp"

std::span<const heddlec::named_pass> heddlec::guard_passes() {
  static constexpr std::array passes{
      entry<heddle::clamp_indices>("Keep subscripts in range"),
      entry<heddle::bound_loops>("Make every loop finite"),
      entry<heddle::zero_variables>("Make variables, outputs and workgroup memory start as zero"),
      entry<heddle::guard_arithmetic>("Define division, shifts, overflow and float to int"),
      entry<heddle::demote_to_helper>("Go on after a discard, but with no more writes")};
  return passes;
}

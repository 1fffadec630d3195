// The f16 arithmetic that constant evaluation stands on, checked for every value.
#include <cmath>
#include <cstdint>

#include <heddle/numeric/scalars.hpp>

#include "support/catch.hpp"

namespace expression_tests::numbers {

using heddle::numeric::half_from_bits;
using heddle::numeric::half_to_bits;

constexpr std::uint32_t largest_half = 0x7BFF;

double nearest_half(double value) {
  return heddle::numeric::nearest_real(value, heddle::scalar_kind::f16);
}

TEST_CASE("the bits of an f16") {
  CHECK(half_from_bits(0x0001) == 0x1p-24);
  CHECK(half_from_bits(0x0400) == 0x1p-14);
  CHECK(half_from_bits(0xBE00) == -1.5);
  CHECK(half_from_bits(largest_half) == 65504);
  CHECK(std::isnan(half_from_bits(largest_half + 1)));
  int wrong = 0;
  for (std::uint32_t bits = 0; bits <= largest_half; ++bits) {
    wrong += half_to_bits(half_from_bits(bits)) != bits ? 1 : 0;
    wrong += half_to_bits(-half_from_bits(bits)) != (bits | 0x8000U) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

TEST_CASE("rounding to f16 takes the nearest value, and the even one of a tie") {
  int wrong = 0;
  for (std::uint32_t bits = 0; bits < largest_half; ++bits) {
    const double below = half_from_bits(bits);
    const double above = half_from_bits(bits + 1);
    const double middle = (below + above) / 2;
    wrong += nearest_half(std::nextafter(middle, below)) != below ? 1 : 0;
    wrong += nearest_half(std::nextafter(middle, above)) != above ? 1 : 0;
    wrong += nearest_half(middle) != (bits % 2 == 0 ? below : above) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

}  // namespace expression_tests::numbers

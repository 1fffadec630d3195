// Floating-point numbers as text that reads back to the same bits, in any locale.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string_view>

#include <heddle/ast/text/buffer.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::ast::text {

namespace detail {

// The shortest decimal that gives this f16 whether a reader rounds to nearest or towards zero.
// Both kinds of reader exist.
inline double shortest_half(double magnitude) {
  const double half_step = std::ldexp(1.0, std::max(std::ilogb(magnitude), -14) - 11);
  double scale = 1;
  double decimal = 0;
  do {
    scale *= 10;
    decimal = std::ceil(magnitude * scale) / scale;
  } while (decimal - magnitude >= half_step);
  return decimal;
}

// Many readers take an f32 through a double. The shortest text of the largest f32 is then out of
// range, and that of one other f32 is rounded twice, to its neighbour.
constexpr bool survives_a_double(float magnitude) {
  return magnitude != std::numeric_limits<float>::max() && magnitude != 0x1.5c87fap-84F;
}

template <std::floating_point Real>
void write_shortest(buffer& out, Real magnitude) {
  const bool plain = magnitude >= Real(1e-5) && magnitude < Real(1e9);
  std::array<char, 32> digits{};
  const char* const end =
      std::to_chars(digits.data(), digits.data() + digits.size(), magnitude,
                    plain ? std::chars_format::fixed : std::chars_format::scientific)
          .ptr;
  std::string_view text(digits.data(), static_cast<std::size_t>(end - digits.data()));
  if (!plain) {
    // `1e+09` becomes `1e9`.
    const std::size_t sign = text.find('e') + 1;
    out.write(text.substr(0, text[sign] == '-' ? sign + 1 : sign));
    text.remove_prefix(text[sign + 1] == '0' ? sign + 2 : sign + 1);
  }
  out.write(text);
}

}  // namespace detail

// Writes a finite value that is already rounded to `kind`; an abstract float is a double. The text
// has a point or an exponent and no suffix, so it suits both WGSL and C++: `-0.0`, `0.1`, `1e-7`.
inline void write_real(buffer& out, double value, scalar_kind kind) {
  if (std::signbit(value)) {
    out.write('-');
  }
  const double magnitude = std::fabs(value);
  if (magnitude < 1e9 && magnitude == static_cast<std::uint32_t>(magnitude)) {
    out.integer(static_cast<std::uint32_t>(magnitude));
    out.write(".0");
  } else if (kind == scalar_kind::f16) {
    detail::write_shortest(out, detail::shortest_half(magnitude));
  } else if (kind == scalar_kind::f32 && detail::survives_a_double(static_cast<float>(magnitude))) {
    detail::write_shortest(out, static_cast<float>(magnitude));
  } else {
    detail::write_shortest(out, magnitude);
  }
}

}  // namespace heddle::ast::text

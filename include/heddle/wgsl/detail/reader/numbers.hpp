// Finds the end of a numeric literal, and works out its value. The text ends with a NUL.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <string>
#include <string_view>

#include <heddle/core/characters.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr char lower_case(char letter) {
  return static_cast<char>(letter | 0x20);
}

constexpr bool is_hex_digit(char letter) {
  return is_digit(letter) || (lower_case(letter) >= 'a' && lower_case(letter) <= 'f');
}

constexpr unsigned digit_value(char digit) {
  return static_cast<unsigned>(is_digit(digit) ? digit - '0' : lower_case(digit) - 'a' + 10);
}

constexpr bool has_hex_prefix(const char* text) {
  return text[0] == '0' && lower_case(text[1]) == 'x' &&
         is_hex_digit(text[2] == '.' ? text[3] : text[2]);
}

template <bool Hexadecimal>
constexpr bool is_digit_in(char letter) {
  return Hexadecimal ? is_hex_digit(letter) : is_digit(letter);
}

template <bool Hexadecimal>
constexpr const char* skip_digits(const char* at) {
  while (is_digit_in<Hexadecimal>(*at)) {
    ++at;
  }
  return at;
}

struct number_shape {
  const char* end = nullptr;
  bool is_real = false;
  bool has_leading_zero = false;  // As in `012`, which WGSL forbids.
};

// `first` is after any `0x`.
template <bool Hexadecimal>
constexpr number_shape scan_number(const char* first) {
  const char* at = skip_digits<Hexadecimal>(first);
  const bool has_point = *at == '.';
  if (has_point) {
    at = skip_digits<Hexadecimal>(at + 1);
  }
  bool has_exponent = false;
  if (lower_case(*at) == (Hexadecimal ? 'p' : 'e')) {
    const char* const digits = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    has_exponent = is_digit(*digits);
    at = has_exponent ? skip_digits<false>(digits) : at;
  }
  const bool has_real_suffix = (*at == 'f' || *at == 'h') && (!Hexadecimal || has_exponent);
  if (has_point || has_exponent) {
    return {at + (has_real_suffix ? 1 : 0), true};
  }
  const bool has_suffix = has_real_suffix || *at == 'i' || *at == 'u';
  return {at + (has_suffix ? 1 : 0), has_real_suffix,
          !Hexadecimal && *first == '0' && at - first > 1};
}

// Of a whole literal.
constexpr bool is_hex_literal(std::string_view text) {
  return text.size() > 2 && lower_case(text[1]) == 'x';
}

struct integer_literal {
  std::uint64_t value = 0;  // The largest one if it does not fit.
  scalar_kind kind = scalar_kind::abstract_int;
};

constexpr integer_literal read_integer(std::string_view text) {
  constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();
  integer_literal result;
  if (text.back() == 'i' || text.back() == 'u') {
    result.kind = text.back() == 'i' ? scalar_kind::i32 : scalar_kind::u32;
    text.remove_suffix(1);
  }
  const bool is_hexadecimal = is_hex_literal(text);
  const unsigned base = is_hexadecimal ? 16 : 10;
  const std::uint64_t overflows_from = is_hexadecimal ? largest / 16 : largest / 10;
  text.remove_prefix(is_hexadecimal ? 2 : 0);
  for (const char digit : text) {
    result.value =
        result.value >= overflows_from ? largest : result.value * base + digit_value(digit);
  }
  return result;
}

// A floating-point literal as an integer and a power of the base.
struct real_parts {
  std::string_view significand;  // With its point.
  std::int64_t exponent = 0;     // Of 10 or of 2, as if there were no point.
  std::uint64_t leading = 0;     // As many of the digits as fit.
  std::int64_t dropped = 0;      // How many did not.
  bool dropped_only_zeros = true;
  scalar_kind kind = scalar_kind::abstract_float;
};

// Reads a sign and digits. Any exponent that saturates is out of every type's range.
constexpr std::int64_t read_exponent(const char*& at) {
  const bool is_negative = *at == '-';
  at += is_digit(*at) ? 0 : 1;
  std::int64_t value = 0;
  for (; is_digit(*at); ++at) {
    value = std::min<std::int64_t>(value * 10 + (*at - '0'), 1'000'000'000);
  }
  return is_negative ? -value : value;
}

template <bool Hexadecimal>
constexpr real_parts split_real(std::string_view text) {
  const char* const first = text.data();
  const char* const end = first + text.size();
  constexpr unsigned base = Hexadecimal ? 16 : 10;
  constexpr std::uint64_t room = std::numeric_limits<std::uint64_t>::max() / base;
  real_parts parts;
  const char* at = first;
  std::uint64_t leading = 0;
  const auto read_digits = [&] {
    for (; is_digit_in<Hexadecimal>(*at) && leading < room; ++at) {
      leading = leading * base + digit_value(*at);
    }
    for (; is_digit_in<Hexadecimal>(*at); ++at) {
      ++parts.dropped;
      parts.dropped_only_zeros = parts.dropped_only_zeros && *at == '0';
    }
  };
  read_digits();
  if (*at == '.') {
    const char* const fraction = ++at;
    read_digits();
    parts.exponent = (fraction - at) * (Hexadecimal ? 4 : 1);
  }
  parts.significand = {first, at};
  parts.leading = leading;
  if (end - at > 1) {
    parts.exponent += read_exponent(++at);
  }
  if (at != end) {
    parts.kind = *at == 'f' ? scalar_kind::f32 : scalar_kind::f16;
  }
  return parts;
}

// The point is the one thing in strtod's input that depends on the locale, so it is left out.
HEDDLE_NOINLINE inline double round_slowly(const real_parts& parts, bool is_hexadecimal) {
  small_stack<char, 128> text;
  text.append(std::string_view(is_hexadecimal ? "0x" : ""));
  text.append(parts.significand);
  text.remove_if([](char letter) { return letter == '.'; });
  text.append(concat(is_hexadecimal ? 'p' : 'e', parts.exponent, '\0'));
  return std::strtod(text.begin(), nullptr);
}

// `leading` times 10 to the power, with one rounding for every 22 in the power.
inline double scale(std::uint64_t leading, std::int64_t power) {
  static constexpr std::array exact_powers{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                           1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                           1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  auto value = static_cast<double>(leading);
  for (std::int64_t rest = std::abs(power); rest > 0; rest -= 22) {
    const double factor = exact_powers[static_cast<std::size_t>(std::min<std::int64_t>(rest, 22))];
    value = power < 0 ? value / factor : value * factor;
  }
  return value;
}

// Whether all that is within a few rounding errors of `value` rounds to the same f32.
inline bool rounds_once_to_f32(double value) {
  const double margin = value * 0x1p-48;
  return value < 0x1p127 &&
         static_cast<float>(value - margin) == static_cast<float>(value + margin);
}

struct real_literal {
  double value = 0;  // Correctly rounded, or near enough to round to the right f32.
  scalar_kind kind{};
  bool is_hexadecimal = false;
  bool lost_bits = false;  // Of a hexadecimal literal.
};

inline real_literal read_real(std::string_view text) {
  if (is_hex_literal(text)) {
    const real_parts parts = split_real<true>(text.substr(2));
    const double value = round_slowly(parts, true);
    const int bits = 64 - std::countl_zero(parts.leading) - std::countr_zero(parts.leading);
    const bool vanished = value == 0 && parts.leading != 0;
    return {value, parts.kind, true, bits > 53 || !parts.dropped_only_zeros || vanished};
  }
  const real_parts parts = split_real<false>(text);
  const std::int64_t power = parts.exponent + parts.dropped;
  if (std::abs(power) <= 66) {
    const double value = scale(parts.leading, power);
    // Clinger's fast path: both factors are exact, so the one rounding is the right one.
    const bool is_exact = parts.leading <= std::uint64_t{1} << 53U && std::abs(power) <= 22;
    if (is_exact || parts.leading == 0 ||
        (parts.kind == scalar_kind::f32 && rounds_once_to_f32(value))) {
      return {value, parts.kind};
    }
  }
  return {round_slowly(parts, false), parts.kind};
}

}  // namespace heddle::wgsl::detail::parsing

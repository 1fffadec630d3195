// The values of the built-in functions that work on bits: counting, fields, packing and bitcast.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/ast/detail/components.hpp>

namespace heddle::ast::detail {

constexpr std::uint64_t low_bits(std::uint64_t count) {
  return (std::uint64_t{1} << count) - 1;
}

// `offset + count` is at most 32.
constexpr std::int64_t extract_field(std::uint64_t bits, std::uint64_t offset, std::uint64_t count,
                                     bool is_signed) {
  const auto field = static_cast<std::int64_t>((bits >> offset) & low_bits(count));
  const bool is_negative = is_signed && count != 0 && field >> (count - 1) != 0;
  return is_negative ? field - (std::int64_t{1} << count) : field;
}

constexpr std::uint64_t insert_field(std::uint64_t bits, std::uint64_t field, std::uint64_t offset,
                                     std::uint64_t count) {
  const std::uint64_t mask = low_bits(count) << offset;
  return (bits & ~mask) | ((field << offset) & mask);
}

constexpr std::int64_t reverse_bits(std::uint32_t word) {
  std::uint32_t reversed = 0;
  for (unsigned bit = 0; bit < 32; ++bit) {
    reversed = (reversed << 1U) | ((word >> bit) & 1U);
  }
  return reversed;
}

// The functions of one i32 or u32. The caller wraps the result to that type.
constexpr std::int64_t fold_word(builtin_function function, std::int64_t value) {
  const auto word = static_cast<std::uint32_t>(value);
  switch (function) {
    case builtin_function::count_leading_zeros:
      return std::countl_zero(word);
    case builtin_function::count_one_bits:
      return std::popcount(word);
    case builtin_function::count_trailing_zeros:
      return std::countr_zero(word);
    case builtin_function::first_leading_bit:
      return 31 - std::countl_zero(value < 0 ? ~word : word);
    case builtin_function::first_trailing_bit:
      return word == 0 ? -1 : std::countr_zero(word);
    default:
      return reverse_bits(word);
  }
}

constexpr std::int64_t packed_dot(std::uint64_t left, std::uint64_t right, bool is_signed) {
  std::int64_t sum = 0;
  for (std::uint64_t offset = 0; offset < 32; offset += 8) {
    sum += extract_field(left, offset, 8, is_signed) * extract_field(right, offset, 8, is_signed);
  }
  return sum;
}

// The field that a packing function makes of one component. Empty if it does not fit.
inline std::optional<std::int64_t> pack_field(builtin_function function, const components& vector,
                                              std::size_t index) {
  const std::uint64_t width = 32 / vector.size();
  const auto normalized = [&](double lowest, std::uint64_t scale) {
    const double clamped = std::clamp(vector[index].value, lowest, 1.0);
    return static_cast<std::int64_t>(std::floor(0.5 + static_cast<double>(scale) * clamped));
  };
  switch (function) {
    case builtin_function::pack4x8snorm:
    case builtin_function::pack2x16snorm:
      return normalized(-1, low_bits(width - 1));
    case builtin_function::pack4x8unorm:
    case builtin_function::pack2x16unorm:
      return normalized(0, low_bits(width));
    case builtin_function::pack4x_i8_clamp:
      return std::clamp<std::int64_t>(vector.integer(index), -128, 127);
    case builtin_function::pack4x_u8_clamp:
      return std::min<std::int64_t>(vector.integer(index), 255);
    case builtin_function::pack2x16float: {
      const double half = nearest_real(vector[index].value, scalar_kind::f16);
      return std::isnan(half) ? std::nullopt : std::optional<std::int64_t>(half_to_bits(half));
    }
    default:
      return vector.integer(index);
  }
}

inline std::optional<std::uint64_t> pack(builtin_function function, const components& vector) {
  const std::uint64_t width = 32 / vector.size();
  std::uint64_t word = 0;
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const std::optional<std::int64_t> field = pack_field(function, vector, index);
    if (!field) {
      return std::nullopt;
    }
    word = insert_field(word, static_cast<std::uint64_t>(*field), index * width, width);
  }
  return word;
}

inline void push_unpacked(builtin_function function, std::uint64_t word, std::size_t index,
                          components& result) {
  const std::uint64_t width = 32 / result.size();
  const bool is_signed = function == builtin_function::unpack4x8snorm ||
                         function == builtin_function::unpack2x16snorm ||
                         function == builtin_function::unpack4x_i8;
  const std::int64_t field = extract_field(word, index * width, width, is_signed);
  if (!is_float(result.kind())) {
    result.push(field);
  } else if (function == builtin_function::unpack2x16float) {
    result.push_rounded(half_from_bits(static_cast<std::uint32_t>(field)));
  } else {
    const auto scale = static_cast<double>(low_bits(is_signed ? width - 1 : width));
    result.push_rounded(std::max(static_cast<double>(field) / scale, -1.0));
  }
}

// Half number `index` of a value as it lies in memory.
inline std::uint32_t memory_half(const components& value, std::size_t index) {
  if (value.kind() == scalar_kind::f16) {
    return half_to_bits(value[index].value);
  }
  const std::uint64_t word =
      is_float(value.kind())
          ? std::bit_cast<std::uint32_t>(static_cast<float>(value[index / 2].value))
          : value.bits(index / 2);
  return static_cast<std::uint32_t>(extract_field(word, 16 * (index % 2), 16, false));
}

inline void push_bitcast(const components& value, std::size_t index, components& result) {
  if (result.kind() == scalar_kind::f16) {
    result.push_rounded(half_from_bits(memory_half(value, index)));
    return;
  }
  const std::uint32_t low = memory_half(value, 2 * index);
  const std::uint32_t word = low | (memory_half(value, 2 * index + 1) << 16U);
  if (result.kind() == scalar_kind::f32) {
    result.push_rounded(std::bit_cast<float>(word));
  } else {
    result.push(wrap(word, result.kind()));
  }
}

}  // namespace heddle::ast::detail

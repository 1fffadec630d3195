// The values of the built-in functions that work on bits: counting, fields, packing and bitcast.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/numeric/value.hpp>

namespace heddle::numeric::detail {

constexpr std::uint64_t low_bits(std::uint64_t count) {
  return (std::uint64_t{1} << count) - 1;
}

struct bit_field {
  std::uint64_t offset = 0;
  std::uint64_t count = 0;
};

// What does not fit in 32 bits is cut off.
constexpr bit_field field_in_word(std::uint64_t offset, std::uint64_t count) {
  const std::uint64_t start = std::min<std::uint64_t>(offset, 32);
  return {start, std::min(count, 32 - start)};
}

constexpr std::int64_t extract_field(std::uint64_t bits, bit_field place, bool is_signed) {
  const auto field = static_cast<std::int64_t>((bits >> place.offset) & low_bits(place.count));
  const bool is_negative = is_signed && place.count != 0 && field >> (place.count - 1) != 0;
  return is_negative ? field - (std::int64_t{1} << place.count) : field;
}

constexpr std::uint64_t insert_field(std::uint64_t bits, std::uint64_t field, bit_field place) {
  const std::uint64_t mask = low_bits(place.count) << place.offset;
  return (bits & ~mask) | ((field << place.offset) & mask);
}

constexpr std::int64_t reverse_bits(std::uint32_t word) {
  std::uint32_t reversed = 0;
  for (unsigned bit = 0; bit < 32; ++bit) {
    reversed = (reversed << 1U) | ((word >> bit) & 1U);
  }
  return reversed;
}

constexpr std::int64_t packed_dot(std::uint64_t left, std::uint64_t right, bool is_signed) {
  std::int64_t sum = 0;
  for (std::uint64_t offset = 0; offset < 32; offset += 8) {
    sum +=
        extract_field(left, {offset, 8}, is_signed) * extract_field(right, {offset, 8}, is_signed);
  }
  return sum;
}

enum class packing : std::uint8_t { snorm, unorm, integer, clamped_integer, half };

// The field that a packing function makes of one component. Empty if it does not fit.
inline std::optional<std::int64_t> pack_field(packing format, const value& vector,
                                              std::size_t index) {
  const std::uint64_t width = 32 / vector.size();
  const auto normalized = [&](double lowest, std::uint64_t scale) {
    const double clamped = std::clamp(vector[index].value, lowest, 1.0);
    return static_cast<std::int64_t>(std::floor(0.5 + static_cast<double>(scale) * clamped));
  };
  switch (format) {
    case packing::snorm:
      return normalized(-1, low_bits(width - 1));
    case packing::unorm:
      return normalized(0, low_bits(width));
    case packing::clamped_integer:
      return vector.kind() == scalar_kind::i32
                 ? std::clamp<std::int64_t>(vector.integer(index), -128, 127)
                 : std::min<std::int64_t>(vector.integer(index), 255);
    case packing::half: {
      const double half = nearest_real(vector[index].value, scalar_kind::f16);
      return std::isnan(half) ? std::nullopt : std::optional<std::int64_t>(half_to_bits(half));
    }
    default:
      return vector.integer(index);
  }
}

inline std::optional<std::uint64_t> pack(packing format, const value& vector) {
  const std::uint64_t width = 32 / vector.size();
  std::uint64_t word = 0;
  for (std::size_t index = 0; index < vector.size(); ++index) {
    const std::optional<std::int64_t> field = pack_field(format, vector, index);
    if (!field) {
      return std::nullopt;
    }
    word = insert_field(word, static_cast<std::uint64_t>(*field), {index * width, width});
  }
  return word;
}

inline void push_unpacked(packing format, std::uint64_t word, std::size_t index, value& result) {
  const std::uint64_t width = 32 / result.size();
  const bool is_signed = format == packing::snorm || result.kind() == scalar_kind::i32;
  const std::int64_t field = extract_field(word, {index * width, width}, is_signed);
  if (!is_float(result.kind())) {
    result.push(field);
  } else if (format == packing::half) {
    result.push_rounded(half_from_bits(static_cast<std::uint32_t>(field)));
  } else {
    const auto scale = static_cast<double>(low_bits(is_signed ? width - 1 : width));
    result.push_rounded(std::max(static_cast<double>(field) / scale, -1.0));
  }
}

// Byte number `index` of a value as it lies in memory.
inline std::uint64_t memory_byte(const value& operand, std::size_t index) {
  const std::size_t size = width_of(operand.kind()) / 8;
  std::uint64_t bits = operand.bits(index / size);
  if (operand.kind() == scalar_kind::f16) {
    bits = half_to_bits(operand[index / size].value);
  } else if (operand.kind() == scalar_kind::f32) {
    bits = std::bit_cast<std::uint32_t>(static_cast<float>(operand[index / size].value));
  }
  return (bits >> (8 * (index % size))) & 0xFFU;
}

inline void push_bitcast(const value& operand, std::size_t index, value& result) {
  const std::size_t size = width_of(result.kind()) / 8;
  std::uint64_t bits = 0;
  for (std::size_t byte = 0; byte < size; ++byte) {
    bits |= memory_byte(operand, index * size + byte) << (8 * byte);
  }
  if (result.kind() == scalar_kind::f16) {
    result.push_rounded(half_from_bits(static_cast<std::uint32_t>(bits)));
  } else if (result.kind() == scalar_kind::f32) {
    result.push_rounded(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  } else {
    result.push(wrap(bits, result.kind()));
  }
}

}  // namespace heddle::numeric::detail

// The values of constant expressions.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/ast/types.hpp>
#include <heddle/core/pool.hpp>

namespace heddle::ast {

// A scalar keeps its value in `bits`: a boolean or an integer as an int64_t, and a float as the
// double that equals it. A composite lists its parts. One with no parts is all zeros, and one with
// a single part repeats it, so a huge uniform array costs nothing.
struct constant {
  type_id type{};
  std::uint32_t part_count = 0;
  std::uint64_t bits = 0;

  constexpr std::int64_t integer() const { return static_cast<std::int64_t>(bits); }
  constexpr double real() const { return std::bit_cast<double>(bits); }
  constexpr bool boolean() const { return bits != 0; }
};

// Values are not interned: two handles may name equal values.
class constant_table {
 public:
  const constant& operator[](constant_id id) const { return values_[id]; }

  constant_id integer(type_id type, std::int64_t value) {
    return values_.add({type, 0, static_cast<std::uint64_t>(value)});
  }

  // `value` must already be rounded to the type.
  constant_id real(type_id type, double value) {
    return values_.add({type, 0, std::bit_cast<std::uint64_t>(value)});
  }

  constant_id boolean(bool value) { return integer(bool_type, value ? 1 : 0); }
  constant_id zero(type_id type) { return values_.add({type, 0, 0}); }

  constant_id composite(type_id type, std::span<const constant_id> parts) {
    const slice<constant_id> kept = parts_.add(parts);
    return values_.add({type, kept.count, kept.first});
  }

  constant_id splat(type_id type, constant_id part) { return composite(type, {&part, 1}); }

  // The parts as they are stored: none, one, or all.
  std::span<const constant_id> stored_parts(constant_id id) const {
    const constant& whole = values_[id];
    const auto first = whole.part_count == 0 ? 0 : static_cast<std::uint32_t>(whole.bits);
    return parts_[{first, whole.part_count}];
  }

  // A component, column, element or member, however the whole is stored.
  constant_id part(const type_table& types, constant_id id, std::size_t index) {
    const std::span<const constant_id> parts = stored_parts(id);
    if (parts.empty()) {
      return zero(types.part_type(values_[id].type, index));
    }
    return parts[parts.size() == 1 ? 0 : index];
  }

  std::size_t size() const { return values_.size() + parts_.size(); }
  void reserve(std::size_t count) { values_.reserve(count); }

  void clear() {
    values_.clear();
    parts_.clear();
  }

 private:
  arena<constant_id, constant> values_;
  pool<constant_id> parts_;
};

}  // namespace heddle::ast

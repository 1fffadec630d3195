// What the tables of built-in functions share: short lists, and finding the rows of a function.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include <heddle/host/builtin_function.hpp>

namespace heddle::ast::typing {

template <class Value, std::size_t Capacity>
class short_list {
 public:
  constexpr short_list() = default;
  constexpr short_list(std::initializer_list<Value> values)
      : size_(static_cast<std::uint8_t>(values.size())) {
    std::ranges::copy(values, values_.begin());
  }

  constexpr void push_back(Value value) { values_[size_++] = value; }
  constexpr std::size_t size() const { return size_; }
  constexpr const Value& operator[](std::size_t index) const { return values_[index]; }
  constexpr const Value* begin() const { return values_.data(); }
  constexpr const Value* end() const { return values_.data() + size_; }

 private:
  std::array<Value, Capacity> values_{};
  std::uint8_t size_ = 0;
};

// For each function, its rows. The rows of one function stand together.
template <class Row, std::size_t Count>
constexpr auto index_rows(const Row (&rows)[Count]) {
  struct range {
    std::uint16_t first = 0;
    std::uint16_t count = 0;
  };
  std::array<range, enum_names<builtin_function>.size()> index{};
  for (std::size_t row = Count; row-- > 0;) {
    range& entry = index[static_cast<std::size_t>(rows[row].function)];
    entry.first = static_cast<std::uint16_t>(row);
    ++entry.count;
  }
  return index;
}

template <const auto& Rows>
inline constexpr auto row_index = index_rows(Rows);

template <const auto& Rows>
constexpr auto rows_for(builtin_function function) {
  const auto range = row_index<Rows>[static_cast<std::size_t>(function)];
  return std::span(Rows).subspan(range.first, range.count);
}

}  // namespace heddle::ast::typing

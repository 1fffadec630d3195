// A scalar, vector or matrix constant laid out flat, which is the form that folding works on.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <heddle/ast/detail/numbers.hpp>
#include <heddle/ast/module.hpp>

namespace heddle::ast::detail {

// Columns follow one another. A scalar answers for every index, so it mixes with vectors.
class components {
 public:
  components() = default;

  // Has no values until they are pushed.
  components(scalar_kind kind, std::size_t rows, std::size_t columns = 1)
      : kind_(kind),
        rows_(static_cast<std::uint8_t>(rows)),
        columns_(static_cast<std::uint8_t>(columns)) {}

  explicit components(const type& numeric)
      : components(numeric.scalar, numeric.rows, numeric.columns) {}

  components(const module& tree, constant_id id) : components(tree[tree[id].type]) {
    if (columns_ == 1) {
      push_column(tree, id);
      return;
    }
    for (std::size_t column = 0; column < columns_; ++column) {
      push_column(tree, stored_part(tree, id, column));
    }
  }

  scalar_kind kind() const { return kind_; }
  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::size_t size() const { return std::size_t{rows_} * columns_; }

  // False once something that has no value has been pushed.
  bool is_valid() const { return is_valid_; }

  std::uint64_t bits(std::size_t index) const { return bits_[rows_ == 1 ? 0 : index]; }
  std::int64_t integer(std::size_t index) const { return static_cast<std::int64_t>(bits(index)); }
  real operator[](std::size_t index) const { return {std::bit_cast<double>(bits(index)), kind_}; }
  real at(std::size_t column, std::size_t row) const { return (*this)[column * rows_ + row]; }

  void push_bits(std::optional<std::uint64_t> bits) {
    is_valid_ = is_valid_ && bits.has_value();
    bits_[pushed_++] = bits.value_or(0);
  }

  void push(std::optional<std::int64_t> integer) { push_bits(integer); }

  void push(real number) {
    is_valid_ = is_valid_ && !std::isnan(number.value);
    push_bits(std::bit_cast<std::uint64_t>(number.value));
  }

  void push_rounded(double exact) { push(real{0, kind_}.with(exact)); }

  constant_id store(constant_table& table) const {
    if (columns_ == 1) {
      return store_column(table, 0);
    }
    std::array<constant_id, 4> columns;
    for (std::size_t column = 0; column < columns_; ++column) {
      columns[column] = store_column(table, column * rows_);
    }
    return table.composite(numeric_type(kind_, rows_, columns_), {columns.data(), columns_});
  }

  // For messages: `1.5`, or `(1, 2, 3)`.
  std::string text() const {
    std::string joined = text(0);
    for (std::size_t index = 1; index < size(); ++index) {
      joined += concat(", ", text(index));
    }
    return rows_ == 1 ? joined : concat('(', joined, ')');
  }

  std::string text(std::size_t index) const {
    if (!is_float(kind_)) {
      return std::to_string(integer(index));
    }
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const last = first + digits.size();
    const double value = (*this)[index].value;
    return {first, is_abstract(kind_) ? std::to_chars(first, last, value).ptr
                                      : std::to_chars(first, last, static_cast<float>(value)).ptr};
  }

 private:
  // Null for a part that is zero, which is also how the null constant reads.
  static constant_id stored_part(const module& tree, constant_id whole, std::size_t index) {
    const std::span<const constant_id> parts = tree.constants.stored_parts(whole);
    return parts.empty() ? constant_id{} : parts[parts.size() == 1 ? 0 : index];
  }

  void push_column(const module& tree, constant_id column) {
    for (std::size_t row = 0; row < rows_; ++row) {
      push_bits(tree[rows_ == 1 ? column : stored_part(tree, column, row)].bits);
    }
  }

  constant_id store_column(constant_table& table, std::size_t first) const {
    std::array<constant_id, 4> parts;
    for (std::size_t row = 0; row < rows_; ++row) {
      parts[row] = table.integer(numeric_type(kind_), integer(first + row));
    }
    return rows_ == 1 ? parts[0]
                      : table.composite(numeric_type(kind_, rows_), {parts.data(), rows_});
  }

  scalar_kind kind_{};
  std::uint8_t rows_ = 0;
  std::uint8_t columns_ = 0;
  std::uint8_t pushed_ = 0;
  bool is_valid_ = true;
  std::array<std::uint64_t, 16> bits_{};
};

// Whether component `index` of `left` is below that of `right`. Both have one scalar type.
inline bool is_less(const components& left, const components& right, std::size_t index) {
  return is_float(left.kind()) ? left[index].value < right[index].value
                               : left.integer(index) < right.integer(index);
}

inline bool is_equal(const components& left, const components& right, std::size_t index) {
  return !is_less(left, right, index) && !is_less(right, left, index);
}

}  // namespace heddle::ast::detail

// Parses the selector and the case labels of one switch, and checks them together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/expressions.hpp>

namespace heddle::wgsl::detail::parsing {

// Each value is pushed on the `pending` stack too.
class switch_values {
 public:
  switch_values(context& in, std::uint32_t offset)
      : in_(in), first_(in.selectors.size()), offset_(offset) {}

  switch_values(const switch_values&) = delete;
  switch_values& operator=(const switch_values&) = delete;
  ~switch_values() { in_.selectors.truncate(first_); }

  std::uint32_t offset() const { return offset_; }

  HEDDLE_NOINLINE bool parse_selector() {
    const ast::node_id value = parse_expression(in_);
    in_.selectors.push(value);
    in_.pending.push(value);
    return static_cast<bool>(value);
  }

  // Reads up to the clause's block.
  HEDDLE_NOINLINE bool parse_label(ast::case_clause& clause) {
    const bool is_list = in_.accept(token_kind::case_);
    if (!is_list && !in_.at(token_kind::default_)) {
      return in_.expected("'case' or 'default'");
    }
    do {
      if (!(in_.at(token_kind::default_) ? parse_default(clause) : parse_selector())) {
        return false;
      }
    } while (is_list && in_.accept(token_kind::comma) && !at_end_of_label());
    in_.accept(token_kind::colon);
    return true;
  }

  HEDDLE_NOINLINE bool check() {
    const auto values = std::span<const ast::node_id>(in_.selectors).subspan(first_);
    if (values.size() > in_.bounds.case_selectors) {
      return in_.fail(offset_, "a switch cannot have more than ", in_.bounds.case_selectors,
                      " case values");
    }
    const ast::type_id type = in_.typing.unify(values, "the selector and the cases of a switch");
    if (!type) {
      return false;
    }
    if (!is_concrete_integer(type)) {
      return in_.fail(in_.tree[values[0]].source_offset,
                      "the selector of a switch must be an i32 or a u32, not ", type);
    }
    return check_distinct(values.subspan(1)) &&
           (default_offset_ != ast::no_offset || in_.fail(offset_, "a switch needs a 'default'"));
  }

 private:
  bool at_end_of_label() const {
    return in_.at(token_kind::colon) || in_.at(token_kind::open_brace) || in_.at(token_kind::at);
  }

  bool parse_default(ast::case_clause& clause) {
    const std::uint32_t offset = in_.take().offset();
    if (default_offset_ != ast::no_offset) {
      in_.fail(offset, "a switch can have only one 'default'");
      return in_.note(default_offset_, "the first is here");
    }
    default_offset_ = offset;
    clause.is_default = true;
    return true;
  }

  bool check_distinct(std::span<const ast::node_id> cases) {
    in_.numbers.clear();
    for (const ast::node_id each : cases) {
      const auto value = in_.typing.constant_integer(each, "a case value");
      if (!value) {
        return false;
      }
      in_.numbers.push({*value, in_.tree[each].source_offset});
    }
    return check_unique(in_, "the case value ");
  }

  context& in_;
  std::size_t first_;
  std::uint32_t offset_;
  std::uint32_t default_offset_ = ast::no_offset;
};

}  // namespace heddle::wgsl::detail::parsing

// Converts a constant to another type of the same shape.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/ast/numeric_values.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::ast::detail {

// Each array is converted once, so neither many uses nor shared parts multiply the work.
class constant_converter {
 public:
  explicit constant_converter(module& tree) : tree_(&tree) {}

  // Null if a scalar does not fit.
  constant_id convert(constant_id value, type_id wanted) {
    return (*tree_)[wanted].kind == type_kind::scalar ? convert_leaf(value, wanted)
                                                      : convert_composite(value, wanted);
  }

  // Why the last conversion failed.
  std::string problem() const {
    return concat("the value ", numeric_value(*tree_, misfit_).text(), " does not fit in '",
                  type_name(*tree_, misfit_type_), "'");
  }

 private:
  struct open_composite {
    constant_id value{};
    type_id wanted{};
    std::size_t first_part = 0;  // Where its converted parts start.

    std::uint64_t key() const { return (std::uint64_t{value.index()} << 32U) | wanted.index(); }
  };

  constant_id convert_leaf(constant_id value, type_id wanted) {
    const constant& scalar = (*tree_)[value];
    const std::optional<std::uint64_t> bits =
        numeric::convert_scalar(scalar.bits, (*tree_)[scalar.type].scalar, (*tree_)[wanted].scalar);
    if (!bits) {
      misfit_ = value;
      misfit_type_ = wanted;
      return {};
    }
    return tree_->constants.integer(wanted, static_cast<std::int64_t>(*bits));
  }

  bool is_remembered(type_id wanted) const { return (*tree_)[wanted].kind == type_kind::array; }

  constant_id convert_composite(constant_id value, type_id wanted) {
    small_stack<open_composite, 8> open;
    small_stack<constant_id> done;
    const auto start = [&](open_composite next) {
      if (const constant_id known =
              is_remembered(next.wanted) ? arrays_.get(next.key()) : constant_id{}) {
        done.push(known);
      } else {
        open.push(next);
      }
    };
    start({value, wanted, 0});
    while (!open.empty()) {
      const open_composite whole = open.top();
      const std::size_t index = done.size() - whole.first_part;
      if (index == (*tree_)[whole.value].part_count) {
        const constant_id closed = close(open.pop(), done.from(whole.first_part));
        done.truncate(whole.first_part);
        done.push(closed);
        continue;
      }
      const constant_id part = tree_->constants.stored_parts(whole.value)[index];
      const type_id part_type = tree_->types.part_type(whole.wanted, index);
      if ((*tree_)[part_type].kind != type_kind::scalar) {
        start({part, part_type, done.size()});
      } else if (const constant_id converted = convert_leaf(part, part_type)) {
        done.push(converted);
      } else {
        return {};
      }
    }
    return done.top();
  }

  constant_id close(open_composite whole, std::span<const constant_id> parts) {
    const constant_id result = tree_->constants.composite(whole.wanted, parts);
    if (is_remembered(whole.wanted)) {
      arrays_[whole.key()] = result;
    }
    return result;
  }

  module* tree_;
  side_table<std::uint64_t, constant_id> arrays_;
  constant_id misfit_;
  type_id misfit_type_;
};

}  // namespace heddle::ast::detail

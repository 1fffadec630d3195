// Value constructors, which are also WGSL's explicit conversions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/ast/typing/operators.hpp>

namespace heddle::ast::typing {

class constructor_rules : public operator_rules {
 public:
  using operator_rules::operator_rules;

  // `vec3f(...)`, `S(...)`, `array<f32, 2>(...)`.
  node_id construct(type_id type, node_span arguments, std::uint32_t offset) {
    if (!tree_[type].constructible) {
      return fail(offset, quote(type), " has no constructor");
    }
    const bool fits =
        arguments.empty() || (tree_[type].is_numeric() ? fit_numeric(type, arguments, offset)
                                                       : fit_parts(type, arguments, offset));
    return fits ? add_construct(type, type, arguments, offset) : node_id{};
  }

  // `vec3(...)` has 3 rows and 1 column, and `mat2x3(...)` has 3 rows and 2 columns.
  node_id construct_numeric(std::uint8_t rows, std::uint8_t columns, node_span arguments,
                            std::uint32_t offset) {
    scalar_set kinds = columns == 1 ? scalars::any_scalar : scalars::floats;
    if (arguments.empty()) {
      kinds = kinds & scalars::abstract_int;
    }
    for (const node_id argument : arguments) {
      kinds = kinds & targets_of(tree_.type_of(argument).scalar);
    }
    if (kinds.empty()) {
      const std::string name =
          columns == 1 ? concat("vec", rows) : concat("mat", columns, 'x', rows);
      return fail_to_construct(concat("'", name, "'"), arguments, offset);
    }
    const type_id type = ast::numeric_type(kinds.first(), rows, columns);
    const bool fits = arguments.empty() || fit_numeric(type, arguments, offset);
    return fits ? add_construct({}, type, arguments, offset) : node_id{};
  }

  // `array(...)`. The caller checks the nesting depth of the result.
  node_id construct_array(node_span arguments, std::uint32_t offset) {
    if (arguments.empty()) {
      return fail(offset, "an array needs at least one element");
    }
    const type_id element = common_type(arguments, "the elements of an array");
    if (!element || !convert_all(arguments, element, "an element")) {
      return {};
    }
    if (!tree_[element].constructible) {
      return fail(offset, "an array cannot hold ", quote(element));
    }
    const ast::extent count{.value = static_cast<std::uint32_t>(arguments.size())};
    return add_construct({}, tree_.types.array(element, count), arguments, offset);
  }

 private:
  node_id add_construct(type_id written, type_id type, node_span arguments, std::uint32_t offset) {
    return add({.payload = ast::construct{written},
                .type = type,
                .source_offset = offset,
                .phase = latest_phase(arguments)},
               arguments);
  }

  bool fit_numeric(type_id id, node_span arguments, std::uint32_t offset) {
    const ast::type& whole = tree_[id];
    const ast::type& first = tree_.type_of(arguments[0]);
    if (arguments.size() == 1 && first.rows == whole.rows && first.columns == whole.columns) {
      // A conversion. What cannot convert by itself keeps its type, even an abstract one.
      return !targets_of(first.scalar).contains(whole.scalar) || coerce(arguments[0], whole.scalar);
    }
    const auto converts = [&](node_id argument) {
      return targets_of(tree_.type_of(argument).scalar).contains(whole.scalar);
    };
    if (!fills(whole, arguments) || !std::ranges::all_of(arguments, converts)) {
      return fail_to_construct(quote(id), arguments, offset);
    }
    return std::ranges::all_of(arguments,
                               [&](node_id argument) { return coerce(argument, whole.scalar); });
  }

  // A vector takes one scalar, or scalars and vectors. A matrix takes scalars or columns.
  bool fills(const ast::type& whole, node_span arguments) const {
    const std::uint8_t first_rows = tree_.type_of(arguments[0]).rows;
    std::size_t count = 0;
    for (const node_id argument : arguments) {
      const ast::type& part = tree_.type_of(argument);
      const bool suits_matrix =
          part.rows == first_rows && (part.rows == 1 || part.rows == whole.rows);
      if (part.columns != 1 || (whole.columns > 1 && !suits_matrix)) {
        return false;
      }
      count += part.rows;
    }
    return count == std::size_t{whole.rows} * whole.columns || (count == 1 && whole.columns == 1);
  }

  // Of an array or a struct.
  bool fit_parts(type_id id, node_span arguments, std::uint32_t offset) {
    const std::string_view role = tree_[id].structure ? "a member" : "an element";
    const std::uint32_t count = tree_.types.part_count(id);
    if (arguments.size() != count) {
      return fail(offset, "the constructor of ", quote(id), " takes ", count,
                  count == 1 ? " argument" : " arguments", ", not ", arguments.size());
    }
    for (std::size_t index = 0; index < count; ++index) {
      if (!convert(arguments[index], tree_.types.part_type(id, index), role)) {
        return false;
      }
    }
    return true;
  }

  HEDDLE_COLD failure fail_to_construct(std::string_view name, node_span arguments,
                                        std::uint32_t offset) {
    if (load_all(arguments)) {
      fail(offset, "cannot construct ", name, " from ", list_types(arguments));
    }
    return {};
  }
};

}  // namespace heddle::ast::typing

// Value constructors, which are also WGSL's explicit conversions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/ast/typing/detail/conversions.hpp>

namespace heddle::ast::typing::detail {

inline node_id add_construct(context& in, type_id written, type_id type, node_span arguments,
                             std::uint32_t offset) {
  return in.add({.payload = construct{written},
                 .type = type,
                 .source_offset = offset,
                 .phase = in.latest_phase(arguments)},
                arguments);
}

// A vector takes one scalar, or scalars and vectors. A matrix takes scalars or columns.
inline bool fills(const context& in, const type& whole, node_span arguments) {
  const std::uint8_t first_rows = in.tree.type_of(arguments[0]).rows;
  std::size_t count = 0;
  for (const node_id argument : arguments) {
    const type& part = in.tree.type_of(argument);
    const bool suits_matrix =
        part.rows == first_rows && (part.rows == 1 || part.rows == whole.rows);
    if (part.columns != 1 || (whole.columns > 1 && !suits_matrix)) {
      return false;
    }
    count += part.rows;
  }
  return count == std::size_t{whole.rows} * whole.columns || (count == 1 && whole.columns == 1);
}

HEDDLE_COLD inline failure fail_to_construct(context& in, std::string_view name,
                                             node_span arguments, std::uint32_t offset) {
  if (load_all(in, arguments)) {
    in.fail(offset, "cannot construct ", name, " from ", in.list_types(arguments));
  }
  return {};
}

inline bool fit_numeric(context& in, type_id id, node_span arguments, std::uint32_t offset) {
  const type& whole = in.tree[id];
  const type& first = in.tree.type_of(arguments[0]);
  if (arguments.size() == 1 && first.rows == whole.rows && first.columns == whole.columns) {
    // A conversion. What cannot convert by itself keeps its type, even an abstract one.
    return !targets_of(first.scalar).contains(whole.scalar) ||
           coerce(in, arguments[0], whole.scalar);
  }
  const auto converts = [&](node_id argument) {
    return targets_of(in.tree.type_of(argument).scalar).contains(whole.scalar);
  };
  if (!fills(in, whole, arguments) || !std::ranges::all_of(arguments, converts)) {
    return fail_to_construct(in, in.quote(id), arguments, offset);
  }
  return std::ranges::all_of(arguments,
                             [&](node_id argument) { return coerce(in, argument, whole.scalar); });
}

// Of an array or a struct.
inline bool fit_parts(context& in, type_id id, node_span arguments, std::uint32_t offset) {
  const std::string_view role = in.tree[id].structure ? "a member" : "an element";
  const std::uint32_t count = in.tree.types.part_count(id);
  if (arguments.size() != count) {
    return in.fail(offset, "the constructor of ", in.quote(id), " takes ", count,
                   count == 1 ? " argument" : " arguments", ", not ", arguments.size());
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (!convert(in, arguments[index], in.tree.types.part_type(id, index), role)) {
      return false;
    }
  }
  return true;
}

inline node_id make_construct(context& in, type_id type, node_span arguments,
                              std::uint32_t offset) {
  if (!in.is_copyable(in.tree[type])) {
    return in.fail(offset, in.quote(type), " has no constructor");
  }
  const bool fits =
      arguments.empty() || (in.tree[type].is_numeric() ? fit_numeric(in, type, arguments, offset)
                                                       : fit_parts(in, type, arguments, offset));
  return fits ? add_construct(in, type, type, arguments, offset) : node_id{};
}

inline node_id construct_numeric(context& in, std::uint8_t rows, std::uint8_t columns,
                                 node_span arguments, std::uint32_t offset) {
  scalar_set kinds = columns == 1 ? scalars::any_scalar : scalars::floats;
  if (arguments.empty()) {
    kinds = kinds & scalars::abstract_int;
  }
  for (const node_id argument : arguments) {
    kinds = kinds & targets_of(in.tree.type_of(argument).scalar);
  }
  if (kinds.empty()) {
    const std::string name = columns == 1 ? concat("vec", rows) : concat("mat", columns, 'x', rows);
    return fail_to_construct(in, concat("'", name, "'"), arguments, offset);
  }
  const type_id type = numeric_type(kinds.first(), rows, columns);
  const bool fits = arguments.empty() || fit_numeric(in, type, arguments, offset);
  return fits ? add_construct(in, {}, type, arguments, offset) : node_id{};
}

inline node_id construct_array(context& in, node_span arguments, std::uint32_t offset) {
  if (arguments.empty()) {
    return in.fail(offset, "an array needs at least one element");
  }
  const type_id element = common_type(in, arguments, "the elements of an array");
  if (!element || !convert_all(in, arguments, element, "an element")) {
    return {};
  }
  if (!in.tree[element].constructible) {
    return in.fail(offset, "an array cannot hold ", in.quote(element));
  }
  const extent count{.value = static_cast<std::uint32_t>(arguments.size())};
  return add_construct(in, {}, in.tree.types.array(element, count), arguments, offset);
}

}  // namespace heddle::ast::typing::detail

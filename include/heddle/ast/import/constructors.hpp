// Takes values apart, and puts them together by GLSL's rules.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/ast/import/literals.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/host/types.hpp>

namespace heddle::ast::detail::importing {

// A member, element, column or component. A scalar is its own only part.
inline node_id part_of(output& out, node_id whole, std::size_t index) {
  const auto number = static_cast<std::uint32_t>(index);
  switch (out.tree.type_of(whole).kind) {
    case type_kind::scalar:
      return whole;
    case type_kind::structure:
      return out.make(member_access{number}, {whole});
    case type_kind::vector:
      return out.make(swizzle{1, static_cast<std::uint8_t>(index)}, {whole});
    default:
      return out.make(index_access{}, {whole, out.build.integer(i32_type, number)});
  }
}

inline node_id select_components(output& out, node_id vector, const operations::swizzle& lanes) {
  if (out.shape(vector).is_scalar()) {
    return repeat(out, vector, lanes.count);
  }
  swizzle chosen{.count = lanes.count};
  for (std::size_t lane = 0; lane < lanes.count; ++lane) {
    chosen.components |= static_cast<std::uint8_t>(lanes.components[lane] << (2 * lane));
  }
  return out.make(chosen, {vector});
}

// Every scalar of some numeric values, in order.
inline std::vector<node_id> scalars_of(output& out, const std::vector<node_id>& values) {
  std::vector<node_id> scalars;
  for (const node_id value : values) {
    const type shape = out.tree.type_of(value);
    if (shape.kind == type_kind::scalar) {
      scalars.push_back(value);
      continue;
    }
    const node_id whole = out.stabilise(value);
    for (std::size_t index = 0; index < std::size_t{shape.rows} * shape.columns; ++index) {
      const node_id column =
          shape.columns == 1 ? out.copy(whole) : part_of(out, out.copy(whole), index / shape.rows);
      scalars.push_back(part_of(out, column, index % shape.rows));
    }
  }
  return scalars;
}

inline node_id construct_vector(output& out, type_id id, std::vector<node_id> arguments) {
  const type wanted = out.tree[id];
  const auto is_matrix = [&](node_id value) { return out.tree.type_of(value).columns > 1; };
  if (std::ranges::any_of(arguments, is_matrix)) {
    arguments = scalars_of(out, arguments);
  }
  small_stack<node_id, 4> parts;
  std::uint8_t missing = wanted.rows;
  for (std::size_t index = 0; index < arguments.size() && missing != 0; ++index) {
    node_id part = arguments[index];
    if (out.tree.type_of(part).rows > missing) {
      part = select_components(out, part, {missing, {0, 1, 2, 3}});
    }
    missing = static_cast<std::uint8_t>(missing - out.tree.type_of(part).rows);
    parts.push(convert(out, part, wanted.scalar));
  }
  if (parts.size() == 1 && (missing == 0 || missing + 1 == wanted.rows)) {
    return repeat(out, parts[0], wanted.rows);
  }
  return out.construct(id, parts.from(0));
}

// One scalar goes on the diagonal, and one matrix goes in the corner of the identity.
inline std::vector<node_id> padded_matrix(output& out, const type& wanted, node_id argument) {
  const type given = out.tree.type_of(argument);
  const node_id whole = out.stabilise(argument);
  std::vector<node_id> scalars;
  for (std::size_t column = 0; column < wanted.columns; ++column) {
    for (std::size_t row = 0; row < wanted.rows; ++row) {
      if (given.rows == 1 ? row == column : row < given.rows && column < given.columns) {
        scalars.push_back(part_of(out, part_of(out, out.copy(whole), column), row));
      } else {
        scalars.push_back(make_number(out, wanted.scalar, row == column ? 1 : 0));
      }
    }
  }
  return scalars;
}

inline node_id construct_matrix(output& out, type_id id, std::vector<node_id> arguments) {
  const type wanted = out.tree[id];
  const auto is_column = [&](node_id value) {
    return out.tree.type_of(value).rows == wanted.rows && out.tree.type_of(value).columns == 1;
  };
  std::size_t per_column = wanted.rows;
  if (arguments.size() == wanted.columns && std::ranges::all_of(arguments, is_column)) {
    per_column = 1;
  } else if (arguments.size() == 1 && out.tree.type_of(arguments[0]).kind != type_kind::vector) {
    arguments = padded_matrix(out, wanted, arguments[0]);
  } else {
    arguments = scalars_of(out, arguments);
  }
  if (arguments.size() < per_column * wanted.columns) {
    return out.fail("a constructor has too few components");
  }
  std::vector<node_id> columns;
  for (std::size_t column = 0; column < wanted.columns; ++column) {
    const node_id* first = &arguments[column * per_column];
    columns.push_back(construct_vector(out, wanted.element, {first, first + per_column}));
  }
  return out.construct(id, columns);
}

// Makes the conversions that a host may leave unsaid.
inline node_id coerce(output& out, node_id value, type_id wanted) {
  const type_id given = out.tree[value].type;
  if (given == wanted) {
    return value;
  }
  const type from = out.tree[given];
  const type to = out.tree[wanted];
  const bool same_shape = has_same_size(shape_of(from), shape_of(to));
  if (from.is_numeric() && to.is_numeric() && (same_shape || (from.rows == 1 && to.columns == 1))) {
    return repeat(out, convert(out, value, to.scalar), to.rows);
  }
  if (from.space == address_space::private_ && to.space == address_space::function) {
    return out.fail("this points to a module variable, so run thread_context before the import");
  }
  return out.refuse("using a value of type '", type_name(out.tree, given), "' as '",
                    type_name(out.tree, wanted), "'");
}

inline node_id construct_value(output& out, type_id id, std::vector<node_id> arguments) {
  const type wanted = out.tree[id];
  const auto is_numeric = [&](node_id value) { return out.tree.type_of(value).is_numeric(); };
  if (arguments.empty()) {
    return out.build.zero(id);
  }
  if (arguments.size() == 1 && out.tree[arguments[0]].type == id) {
    return arguments[0];
  }
  if (wanted.is_numeric() && std::ranges::all_of(arguments, is_numeric)) {
    return wanted.columns == 1 ? construct_vector(out, id, std::move(arguments))
                               : construct_matrix(out, id, std::move(arguments));
  }
  const bool fits =
      wanted.kind != type_kind::scalar && arguments.size() == out.tree.types.part_count(id);
  for (std::size_t index = 0; fits && index < arguments.size(); ++index) {
    arguments[index] = coerce(out, arguments[index], out.tree.types.part_type(id, index));
  }
  return out.construct(id, arguments);
}

}  // namespace heddle::ast::detail::importing

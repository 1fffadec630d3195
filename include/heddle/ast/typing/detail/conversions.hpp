// The load rule and automatic conversions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/typing/detail/context.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/scalar_set.hpp>

namespace heddle::ast::typing::detail {

HEDDLE_COLD inline bool fail_to_load(const context& in, node_id value) {
  const type& type = in.tree.type_of(value);
  if (type.kind == type_kind::none) {
    return in.fail(in.offset_of(value), "this call returns no value");
  }
  return in.fail(in.offset_of(value), "cannot use the whole of ", in.quote_type_of(value),
                 " as a value", type.kind == type_kind::atomic ? "; use atomicLoad" : "");
}

inline bool load(context& in, node_id value) {
  const type& type = in.tree.type_of(value);
  return in.is_copyable(type) || type.kind == type_kind::pointer || type.is_handle() ||
         fail_to_load(in, value);
}

HEDDLE_COLD inline bool fail_to_convert(context& in, node_id value, type_id wanted,
                                        std::string_view role) {
  return load(in, value) &&
         in.fail(in.offset_of(value), "cannot use a value of type ", in.quote_type_of(value),
                 " as ", role, " of type ", in.quote(wanted));
}

inline bool retype(context& in, node_id value, type_id wanted) {
  node& item = in.tree[value];
  item.type = wanted;
  item.converted = true;
  if (!item.value) {
    return true;
  }
  item.value = in.evaluator.convert(item.value, wanted, item.source_offset);
  return static_cast<bool>(item.value);
}

inline bool converts_numeric(const type& from, const type& to) {
  return from.is_numeric() && from.rows == to.rows && from.columns == to.columns &&
         targets_of(from.scalar).contains(to.scalar);
}

// A pointer to a buffer of a fixed size can stand for one to a smaller or an unsized buffer.
inline bool narrows_buffer(const context& in, const type& from, const type& to) {
  const type& larger = in.tree[from.element];
  const type& smaller = in.tree[to.element];
  return from.kind == type_kind::pointer && to.kind == from.kind && from.space == to.space &&
         from.access == to.access && larger.kind == type_kind::buffer &&
         smaller.kind == larger.kind &&
         (smaller.has_runtime_size ||
          (!smaller.has_override_size && smaller.count.value < larger.count.value));
}

// For two types that differ.
inline bool converts(const context& in, type_id from_id, type_id to_id) {
  const type* from = &in.tree[from_id];
  const type* to = &in.tree[to_id];
  if (!from->is_abstract()) {
    return narrows_buffer(in, *from, *to);
  }
  while (from->kind == type_kind::array && to->kind == from->kind && from->count == to->count) {
    from_id = from->element;
    to_id = to->element;
    from = &in.tree[from_id];
    to = &in.tree[to_id];
  }
  if (from->structure && to->structure && in.tree.types.structure_of(to_id).predeclared) {
    // The results of frexp and modf differ in the name of their second member.
    const std::span<const member> old_members = in.tree.types.members(from_id);
    const std::span<const member> new_members = in.tree.types.members(to_id);
    return old_members[1].name == new_members[1].name &&
           converts_numeric(in.tree[old_members[0].type], in.tree[new_members[0].type]);
  }
  return converts_numeric(*from, *to);
}

inline bool convert(context& in, node_id value, type_id wanted, std::string_view role) {
  if (in.tree[value].type == wanted) {
    return load(in, value);
  }
  return converts(in, in.tree[value].type, wanted) ? retype(in, value, wanted)
                                                   : fail_to_convert(in, value, wanted, role);
}

inline type_id concrete_numeric(const type& type) {
  const scalar_kind kind = (targets_of(type.scalar) & scalars::concrete).first();
  return numeric_type(kind, type.rows, type.columns);
}

inline type_id concrete_result(context& in, type_id id) {
  const std::span<const member> members = in.tree.types.members(id);
  const bool is_modf = members[0].type == members[1].type;
  return in.results.of(is_modf ? builtin_function::modf : builtin_function::frexp,
                       concrete_numeric(in.tree[members[0].type]));
}

// What an abstract type becomes when nothing asks for another.
inline type_id concrete(context& in, type_id id) {
  small_stack<extent, 8> counts;
  for (; in.tree[id].kind == type_kind::array; id = in.tree[id].element) {
    counts.push(in.tree[id].count);
  }
  id = in.tree[id].structure ? concrete_result(in, id) : concrete_numeric(in.tree[id]);
  while (!counts.empty()) {
    id = in.tree.types.array(id, counts.pop());
  }
  return id;
}

inline type_id concretize(context& in, node_id value) {
  const type_id type = in.tree[value].type;
  const bool is_done =
      in.tree[type].is_abstract() ? retype(in, value, concrete(in, type)) : load(in, value);
  return is_done ? in.tree[value].type : type_id{};
}

inline bool convert_all(context& in, node_span values, type_id wanted, std::string_view role) {
  return std::ranges::all_of(values,
                             [&](node_id value) { return convert(in, value, wanted, role); });
}

// The one type that all of `values` convert to at the least cost. There is at least one value.
inline type_id common_type(context& in, node_span values, std::string_view what) {
  type_id common = in.tree[values[0]].type;
  for (const node_id value : values) {
    const type_id type = in.tree[value].type;
    if (!load(in, value)) {
      return {};
    }
    if (type == common || converts(in, type, common)) {
      continue;
    }
    if (!converts(in, common, type)) {
      return in.fail(in.offset_of(value), what, " must have one type, not both ", in.quote(common),
                     " and ", in.quote(type));
    }
    common = type;
  }
  return common;
}

inline type_id unify(context& in, node_span values, std::string_view what) {
  const type_id common = common_type(in, values, what);
  const type_id wanted = in.tree[common].is_abstract() ? concrete(in, common) : common;
  return common && convert_all(in, values, wanted, "a value") ? wanted : type_id{};
}

inline bool require_integer(context& in, node_id value, std::string_view what) {
  const type& type = in.tree.type_of(value);
  if (type.kind == type_kind::scalar && is_integer(type.scalar) && is_in_wgsl(type.scalar)) {
    return true;
  }
  return load(in, value) &&
         in.fail(in.offset_of(value), what, " must be i32 or u32, not ", in.quote_type_of(value));
}

inline bool require_constant(context& in, node_id value, std::string_view what) {
  return in.tree[value].phase == phase::constant ||
         in.fail(in.offset_of(value), what, " must be a const-expression");
}

inline std::optional<std::int64_t> constant_integer(context& in, node_id value,
                                                    std::string_view what) {
  if (!require_integer(in, value, what) || !require_constant(in, value, what)) {
    return std::nullopt;
  }
  return in.tree[in.tree[value].value].integer();
}

// An operand that is not a value at all is a better thing to report than a rule that it breaks.
inline bool load_all(context& in, node_span values) {
  return std::ranges::all_of(values, [&](node_id value) { return load(in, value); });
}

// Gives a scalar, vector or matrix a scalar type that it converts to.
inline bool coerce(context& in, node_id value, scalar_kind kind) {
  const type& type = in.tree.type_of(value);
  return type.scalar == kind || retype(in, value, numeric_type(kind, type.rows, type.columns));
}

// Where any operand is not constant, none may stay abstract.
inline scalar_set allowed_in(phase when) {
  return when == phase::constant ? scalars::any_scalar : scalars::concrete;
}

}  // namespace heddle::ast::typing::detail

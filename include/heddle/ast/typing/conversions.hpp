// The load rule and automatic conversions, and what the other type rules have in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/evaluate.hpp>
#include <heddle/ast/result_types.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/scalar_set.hpp>

namespace heddle::ast::typing {

using node_span = std::span<const node_id>;

class conversion_rules {
 public:
  conversion_rules(ast::module& tree, diagnostics& messages)
      : tree_(tree), evaluator_(tree, messages), results_(tree), messages_(messages) {}

  // Reports an error unless `value` is a value, or a place that can be read.
  bool load(node_id value) {
    const ast::type& type = tree_.type_of(value);
    return type.constructible || type.kind == type_kind::pointer || type.is_handle() ||
           fail_to_load(value);
  }

  // Loads `value` and gives it the type `wanted`. The error reads "cannot use a value of type
  // 'f32' as ROLE of type 'i32'", so a role is "an initializer", "an argument" and so on.
  bool convert(node_id value, type_id wanted, std::string_view role) {
    if (tree_[value].type == wanted) {
      return load(value);
    }
    return converts(tree_[value].type, wanted) ? retype(value, wanted)
                                               : fail_to_convert(value, wanted, role);
  }

  // Loads `value`, and makes an abstract type i32 or f32. Returns the type that it then has.
  type_id concretize(node_id value) {
    const type_id type = tree_[value].type;
    const bool is_done = tree_[type].is_abstract() ? retype(value, concrete(type)) : load(value);
    return is_done ? tree_[value].type : type_id{};
  }

  // Loads `values`, and gives them all one concrete type, which it returns. `what` names them in
  // the error: "the selector and the cases of a switch".
  type_id unify(node_span values, std::string_view what) {
    const type_id common = common_type(values, what);
    const type_id wanted = tree_[common].is_abstract() ? concrete(common) : common;
    return common && convert_all(values, wanted, "a value") ? wanted : type_id{};
  }

  // The value of a const-expression of type i32, u32 or abstract-int. `what` names it in the
  // error: "the value of @binding".
  std::optional<std::int64_t> constant_integer(node_id value, std::string_view what) {
    if (!require_integer(value, what) || !require_constant(value, what)) {
      return std::nullopt;
    }
    return tree_[tree_[value].value].integer();
  }

 protected:
  // What a method that failed returns, whatever its type.
  struct failure {
    operator bool() const { return false; }
    operator node_id() const { return {}; }
    operator type_id() const { return {}; }
  };

  template <class... Parts>
  HEDDLE_COLD failure fail(std::uint32_t offset, const Parts&... parts) const {
    report(offset, concat(parts...));
    return {};
  }

  HEDDLE_COLD diagnostic& report(std::uint32_t offset, std::string message) const {
    return messages_.error(tree_.locate(offset), std::move(message));
  }

  std::uint32_t offset_of(node_id id) const { return tree_[id].source_offset; }
  std::string quote(type_id id) const { return concat("'", ast::type_name(tree_, id), "'"); }
  std::string quote_type_of(node_id id) const { return quote(tree_[id].type); }

  // `(f32, vec2<i32>)`.
  std::string list_types(node_span values) const {
    std::string text;
    for (const node_id value : values) {
      text += text.empty() ? "" : ", ";
      ast::append_type_name(text, tree_, tree_[value].type);
    }
    return concat('(', text, ')');
  }

  // An operand that is not a value at all is a better thing to report than a rule that it breaks.
  bool load_all(node_span values) {
    return std::ranges::all_of(values, [&](node_id value) { return load(value); });
  }

  bool convert_all(node_span values, type_id wanted, std::string_view role) {
    return std::ranges::all_of(values, [&](node_id value) { return convert(value, wanted, role); });
  }

  bool require_integer(node_id value, std::string_view what) {
    const ast::type& type = tree_.type_of(value);
    if (type.kind == type_kind::scalar && is_integer(type.scalar)) {
      return true;
    }
    return load(value) &&
           fail(offset_of(value), what, " must be i32 or u32, not ", quote_type_of(value));
  }

  bool require_constant(node_id value, std::string_view what) {
    return tree_[value].phase == phase::constant ||
           fail(offset_of(value), what, " must be a const-expression");
  }

  // Gives a scalar, vector or matrix a scalar type that it converts to.
  bool coerce(node_id value, scalar_kind kind) {
    const ast::type& type = tree_.type_of(value);
    return type.scalar == kind || retype(value, ast::numeric_type(kind, type.rows, type.columns));
  }

  // The one type that all of `values` convert to at the least cost. There is at least one value.
  type_id common_type(node_span values, std::string_view what) {
    type_id common = tree_[values[0]].type;
    for (const node_id value : values) {
      const type_id type = tree_[value].type;
      if (!load(value)) {
        return {};
      }
      if (type == common || converts(type, common)) {
        continue;
      }
      if (!converts(common, type)) {
        return fail(offset_of(value), what, " must have one type, not both ", quote(common),
                    " and ", quote(type));
      }
      common = type;
    }
    return common;
  }

  // Where any operand is not constant, none may stay abstract.
  static scalar_set allowed_in(phase when) {
    return when == phase::constant ? scalars::any_scalar : scalars::concrete;
  }

  phase latest_phase(node_span operands) const {
    phase latest = phase::constant;
    for (const node_id operand : operands) {
      latest = std::max(latest, tree_[operand].phase);
    }
    return latest;
  }

  // Adds a node, and evaluates it if it is constant.
  // It is inlined so that the node is built in place, and its few operands need no loop.
  HEDDLE_ALWAYS_INLINE node_id add(ast::node fresh, node_span operands) {
    fresh.children = tree_.child_lists.add(operands);
    const node_id id = tree_.nodes.add(fresh);
    return fresh.phase != phase::constant || evaluator_.evaluate(id) ? id : node_id{};
  }

  // For a node that has rules about its constant operands.
  node_id add_checked(const ast::node& fresh, node_span operands) {
    const node_id id = add(fresh, operands);
    return fresh.phase == phase::constant || evaluator_.check(id) ? id : node_id{};
  }

  ast::module& tree_;
  ast::evaluator evaluator_;
  ast::result_types results_;

 private:
  HEDDLE_COLD bool fail_to_load(node_id value) const {
    const ast::type& type = tree_.type_of(value);
    if (type.kind == type_kind::none) {
      return fail(offset_of(value), "this call returns no value");
    }
    return fail(offset_of(value), "cannot use the whole of ", quote_type_of(value), " as a value",
                type.kind == type_kind::atomic ? "; use atomicLoad" : "");
  }

  HEDDLE_COLD bool fail_to_convert(node_id value, type_id wanted, std::string_view role) {
    return load(value) && fail(offset_of(value), "cannot use a value of type ",
                               quote_type_of(value), " as ", role, " of type ", quote(wanted));
  }

  bool retype(node_id value, type_id wanted) {
    ast::node& item = tree_[value];
    item.type = wanted;
    item.converted = true;
    if (!item.value) {
      return true;
    }
    item.value = evaluator_.convert(item.value, wanted, item.source_offset);
    return static_cast<bool>(item.value);
  }

  // For two types that differ.
  bool converts(type_id from_id, type_id to_id) const {
    const ast::type* from = &tree_[from_id];
    const ast::type* to = &tree_[to_id];
    if (!from->is_abstract()) {
      return narrows_buffer(*from, *to);
    }
    while (from->kind == type_kind::array && to->kind == from->kind && from->count == to->count) {
      from_id = from->element;
      to_id = to->element;
      from = &tree_[from_id];
      to = &tree_[to_id];
    }
    if (from->structure && to->structure && tree_.types.structure_of(to_id).predeclared) {
      // The results of frexp and modf differ in the name of their second member.
      const std::span<const ast::member> old_members = tree_.types.members(from_id);
      const std::span<const ast::member> new_members = tree_.types.members(to_id);
      return old_members[1].name == new_members[1].name &&
             converts_numeric(tree_[old_members[0].type], tree_[new_members[0].type]);
    }
    return converts_numeric(*from, *to);
  }

  static bool converts_numeric(const ast::type& from, const ast::type& to) {
    return from.is_numeric() && from.rows == to.rows && from.columns == to.columns &&
           targets_of(from.scalar).contains(to.scalar);
  }

  // A pointer to a buffer of a fixed size can stand for one to a smaller or an unsized buffer.
  bool narrows_buffer(const ast::type& from, const ast::type& to) const {
    const ast::type& larger = tree_[from.element];
    const ast::type& smaller = tree_[to.element];
    return from.kind == type_kind::pointer && to.kind == from.kind && from.space == to.space &&
           from.access == to.access && larger.kind == type_kind::buffer &&
           smaller.kind == larger.kind &&
           (smaller.has_runtime_size ||
            (!smaller.has_override_size && smaller.count.value < larger.count.value));
  }

  // What an abstract type becomes when nothing asks for another.
  type_id concrete(type_id id) {
    small_stack<ast::extent, 8> counts;
    for (; tree_[id].kind == type_kind::array; id = tree_[id].element) {
      counts.push(tree_[id].count);
    }
    id = tree_[id].structure ? concrete_result(id) : concrete_numeric(tree_[id]);
    while (!counts.empty()) {
      id = tree_.types.array(id, counts.pop());
    }
    return id;
  }

  static type_id concrete_numeric(const ast::type& type) {
    const scalar_kind kind = (targets_of(type.scalar) & scalars::concrete).first();
    return ast::numeric_type(kind, type.rows, type.columns);
  }

  type_id concrete_result(type_id id) {
    const std::span<const ast::member> members = tree_.types.members(id);
    const bool is_modf = members[0].type == members[1].type;
    return results_.of(is_modf ? builtin_function::modf : builtin_function::frexp,
                       concrete_numeric(tree_[members[0].type]));
  }

  diagnostics& messages_;
};

}  // namespace heddle::ast::typing

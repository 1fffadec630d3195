// The definition of `set_overrides`.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/ast/apply_overrides.hpp>
#include <heddle/ast/detail/override_sizes.hpp>
#include <heddle/ast/evaluate.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::ast {

namespace detail {

// Null unless `number` is a value of the type, or can be rounded to one.
inline constant_id override_constant(module& tree, type_id type, double number) {
  const scalar_kind kind = tree[type].scalar;
  if (is_float(kind)) {
    const double rounded = numeric::nearest_real(number, kind);
    return std::isnan(rounded) ? constant_id{} : tree.constants.real(type, rounded);
  }
  if (kind == scalar_kind::boolean) {
    return std::isnan(number) ? constant_id{} : tree.constants.boolean(number != 0);
  }
  const std::uint64_t bits = *numeric::scalar_bits(number, kind);
  return numeric::scalar_value(bits, kind) == number
             ? tree.constants.integer(type, static_cast<std::int64_t>(bits))
             : constant_id{};
}

// Puts each value in the symbol that it names, even one whose declaration has been pruned.
inline void record_values(module& tree, std::span<const override_value> values,
                          diagnostics& messages) {
  boost::unordered_flat_map<std::string, symbol*> overrides;
  for (symbol& named : tree.symbols) {
    if (named.kind == symbol_kind::override_ && named.name) {
      overrides.emplace(tree[named.name], &named);
      if (const auto id = tree[named.attributes].id) {
        overrides.emplace(std::to_string(*id), &named);
      }
    }
  }
  for (const override_value& given : values) {
    const auto found = overrides.find(given.name);
    if (found == overrides.end()) {
      messages.error({}, concat("the shader has no override '", given.name, "'"));
      continue;
    }
    symbol& named = *found->second;
    const bool is_repeated = static_cast<bool>(named.value);
    named.value = override_constant(tree, named.type, given.value);
    if (is_repeated || !named.value) {
      const std::string problem = is_repeated
                                      ? "is given two values"
                                      : concat("cannot hold the given value: it is of type '",
                                               type_name(tree, named.type), "'");
      messages.error(tree.locate(named.source_offset),
                     concat("the override '", tree[named.name], "' ", problem));
    }
  }
}

// Declarations stand before their uses, so one walk sees each override evaluated before it is read.
class override_folder {
 public:
  override_folder(module& tree, override_defaults defaults, diagnostics& messages)
      : tree_(&tree), defaults_(defaults), evaluator_(tree, messages), sizes_(tree, messages) {}

  step enter(any_node /*tag*/, const cursor<tree_adapter>& at) {
    const node& item = (*tree_)[at.node()];
    const auto* declared = item.try_as<declaration>();
    if (declared != nullptr && is_override(declared->symbol) && (*tree_)[declared->symbol].value) {
      replace_initialiser(at.node(), declared->symbol);
      return step::skip;
    }
    return item.phase == phase::constant ? step::skip : step::descend;
  }

  void between(any_node /*tag*/, const gap_cursor<tree_adapter>& at) {
    const node& item = (*tree_)[at.node()];
    if (item.is<logical_and>() || item.is<logical_or>()) {
      evaluator_.enter_right_side(item.is<logical_and>(), tree_->child(at.node(), 0));
    }
  }

  step leave(any_node /*tag*/, const cursor<tree_adapter>& at) {
    return evaluate_override(at.node()) ? step::descend : step::stop;
  }

 private:
  bool evaluate_override(node_id id) {
    node& item = (*tree_)[id];
    if (const auto* declared = item.try_as<declaration>()) {
      adopt_initialiser(id, declared->symbol);
      return sizes_.resolve_type((*tree_)[declared->symbol].type);
    }
    if (const auto* defined = item.try_as<function>()) {
      return sizes_.resolve_function(defined->symbol);
    }
    if (item.is<logical_and>() || item.is<logical_or>()) {
      evaluator_.leave_right_side(item.is<logical_and>(), tree_->child(id, 0));
    }
    if (item.phase == phase::override_ && has_operand_values(id)) {
      return evaluator_.evaluate(id);
    }
    return sizes_.resolve_type(item.type) && evaluator_.check(id);
  }

  bool is_override(symbol_id id) const { return (*tree_)[id].kind == symbol_kind::override_; }

  bool has_operand_values(node_id id) const {
    if (const auto* named = (*tree_)[id].try_as<reference>()) {
      return !is_override(named->symbol);
    }
    return std::ranges::all_of(std::as_const(*tree_).children(id),
                               [&](node_id operand) { return bool((*tree_)[operand].value); });
  }

  // The default is not evaluated, so it cannot fail.
  void replace_initialiser(node_id id, symbol_id named) {
    const constant_id value = (*tree_)[named].value;
    const node_id given = tree_->add({.payload = literal{value},
                                      .type = (*tree_)[value].type,
                                      .value = value,
                                      .source_offset = (*tree_)[id].source_offset,
                                      .phase = phase::constant});
    tree_->put(id, 0, given);
    make_constant(named, value);
  }

  // An override with no name stands for a size, and has no value but that of its expression.
  void adopt_initialiser(node_id id, symbol_id named) {
    const constant_id value = (*tree_)[tree_->child(id, 0)].value;
    const bool may_adopt = defaults_ == override_defaults::apply || !(*tree_)[named].name;
    if (is_override(named) && value && may_adopt) {
      make_constant(named, value);
    }
  }

  void make_constant(symbol_id id, constant_id value) {
    symbol& named = (*tree_)[id];
    named.kind = symbol_kind::constant;
    named.value = value;
    named.attributes = {};
  }

  module* tree_;
  override_defaults defaults_;
  evaluator evaluator_;
  size_resolver sizes_;
};

// Sizes are not needed once types and signatures hold them as numbers.
inline void drop_size_declarations(module& tree) {
  const std::span<node_id> items = tree.children(tree.root);
  const auto dropped = std::ranges::remove_if(items, [&](node_id id) {
    const auto* declared = tree[id].try_as<declaration>();
    return declared != nullptr && !tree[declared->symbol].name && tree[declared->symbol].value;
  });
  if (!dropped.empty()) {
    tree.splice(tree.root, items.size() - dropped.size(), dropped.size(), {});
  }
}

}  // namespace detail

HEDDLE_API bool set_overrides(module& tree, std::span<const override_value> values,
                              override_defaults defaults, diagnostics& messages) {
  const auto is_override = [](const symbol& named) { return named.kind == symbol_kind::override_; };
  if (values.empty() && std::none_of(tree.symbols.begin(), tree.symbols.end(), is_override)) {
    return true;
  }
  const std::size_t errors = messages.error_count();
  detail::record_values(tree, values, messages);
  if (messages.error_count() == errors) {
    tree_adapter host{tree};
    walk(host, detail::override_folder(tree, defaults, messages));
    detail::drop_size_declarations(tree);
  }
  return messages.error_count() == errors;
}

}  // namespace heddle::ast

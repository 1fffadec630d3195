// The body of `check_types`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/ast/typing/check_types.hpp>
#include <heddle/ast/typing/typer.hpp>

namespace heddle::ast::typing {

namespace detail {

class type_checker {
 public:
  type_checker(const module& tree, diagnostics& messages)
      : tree_(tree), messages_(messages), copy_(tree), typer_(copy_, messages, dialect::extended) {
    // Values are not checked: a pass may bring a constant to where WGSL's text could not have one.
    typer_.exchange_skipping(1);
    find_native_types();
  }

  void run(node_id root) {
    std::vector<site> open{{root, no_offset}};
    while (!open.empty()) {
      site at = open.back();
      open.pop_back();
      const node& item = tree_[at.id];
      at.offset = item.source_offset == no_offset ? at.offset : item.source_offset;
      if (item.value) {
        continue;
      }
      if (has_rule(at.id)) {
        check(at);
      }
      for (const node_id child : tree_.children(at.id)) {
        if (child) {
          open.push_back({child, at.offset});
        }
      }
    }
  }

 private:
  // A node that a pass made may have no offset, and then has that of its nearest ancestor.
  struct site {
    node_id id;
    std::uint32_t offset;
  };

  // Whether a type is, or is made of, one of a target language. Parts come before their wholes.
  void find_native_types() {
    for (std::size_t index = 0; index < tree_.types.size(); ++index) {
      const type& each = tree_[type_id(index)];
      is_native_.push_back(each.kind == type_kind::native ||
                           (each.element && is_native_[each.element.index()]));
    }
  }

  bool is_native(node_id id) const { return is_native_[tree_[id].type.index()]; }

  bool has_rule(node_id id) const {
    const node& item = tree_[id];
    const auto native_type = [&](node_id each) { return is_native(each); };
    return is_expression(ast::detail::category_of_kind[item.kind()]) && !item.is<literal>() &&
           !item.is<native>() && !is_native(id) &&
           std::ranges::none_of(tree_.children(id), native_type);
  }

  void check(site at) {
    // The typer converts operands in place, so it gets nodes of its own.
    operands_.clear();
    for (const node_id child : tree_.children(at.id)) {
      node operand = tree_[child];
      operand.source_offset =
          operand.source_offset == no_offset ? at.offset : operand.source_offset;
      operand.phase = operand.value ? phase::constant : phase::runtime;
      operands_.push_back(copy_.nodes.add(operand));
    }
    const node& item = tree_[at.id];
    const node_id built = rebuild(item, at.offset);
    if (!built || (item.converted && !typer_.convert(built, item.type, "an operand"))) {
      return;
    }
    const node& expected = copy_[built];
    if (!has_type(item, expected.type) || expected.space != item.space ||
        expected.access != item.access) {
      messages_.error(
          tree_.locate(at.offset),
          concat("this expression is marked as ", describe(item), ", but is ", describe(expected)));
    }
  }

  // The struct that a built-in returns is found by its name, which a pass may have changed.
  bool has_type(const node& item, type_id expected) const {
    if (!item.is<intrinsic>() || !copy_[item.type].structure || !copy_[expected].structure) {
      return item.type == expected;
    }
    return std::ranges::equal(copy_.types.members(item.type), copy_.types.members(expected), {},
                              &member::type, &member::type);
  }

  node_id rebuild(const node& item, std::uint32_t offset) {
    switch (item.kind()) {
      case kind_of<reference>:
        return in_form_of(item, typer_.reference(item.as<reference>().symbol, offset));
      case kind_of<member_access>:
      case kind_of<index_access>: {
        const bool takes_pointer = copy_.type_of(operands_[0]).kind == type_kind::pointer;
        const node_id part = typer_.make(item.payload, operands_, {}, offset);
        return takes_pointer ? in_form_of(item, part) : part;
      }
      case kind_of<ast::load>:
      case kind_of<store>:
      case kind_of<load_element>:
      case kind_of<store_element>:
        return rebuild_memory_operation(item, offset);
      default:
        return typer_.make(item.payload, operands_, type_argument(item), offset);
    }
  }

  type_id type_argument(const node& item) const {
    const auto* builtin = item.try_as<intrinsic>();
    if (builtin == nullptr || builtin->function == builtin_function::bitcast) {
      return item.type;
    }
    return is_view(builtin->function) ? tree_[item.type].element : type_id{};
  }

  // In pointer form, a variable and a part of what a pointer points to yield their addresses.
  node_id in_form_of(const node& item, node_id built) {
    const node place = copy_[built];
    if (!place.is_place() || item.is_place()) {
      return built;
    }
    return copy_.nodes.add({.type = copy_.types.pointer(place.space, place.type, place.access)});
  }

  node_id rebuild_memory_operation(const node& item, std::uint32_t offset) {
    node_id place = typer_.dereference(operands_[0], offset);
    if (place && (item.is<load_element>() || item.is<store_element>())) {
      place = typer_.index(place, operands_[1], offset);
    }
    if (place && (item.is<store>() || item.is<store_element>())) {
      return typer_.assignment(place, operands_.back(), offset);
    }
    return place && typer_.load(place) ? copy_.nodes.add({.type = copy_[place].type}) : node_id{};
  }

  std::string describe(const node& item) const {
    std::string type = item.type ? concat("'", type_name(copy_, item.type), "'") : "no value";
    return item.is_place()
               ? concat(type, " in ", name_of(item.access), ' ', name_of(item.space), " memory")
               : type;
  }

  const module& tree_;
  diagnostics& messages_;
  module copy_;
  typer typer_;
  std::vector<bool> is_native_;
  std::vector<node_id> operands_;
};

}  // namespace detail

HEDDLE_API void check_types(const module& tree, node_id root, diagnostics& messages) {
  detail::type_checker(tree, messages).run(root);
}

}  // namespace heddle::ast::typing

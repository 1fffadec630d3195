// The body of `check_types`.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/ast/typing/check_types.hpp>
#include <heddle/ast/typing/typer.hpp>

namespace heddle::ast::typing {

namespace detail {

class type_checker {
 public:
  type_checker(const module& tree, diagnostics& messages)
      : tree_(tree),
        messages_(messages),
        copy_(without_nodes(tree)),
        typer_(copy_, messages, dialect::extended) {
    // Values are not checked: a pass may bring a constant to where WGSL's text could not have one.
    typer_.exchange_skipping(1);
    find_native_types();
  }

  void run(node_id root) {
    small_stack<site, 64> open;
    open.push({root, no_offset});
    while (!open.empty()) {
      site at = open.pop();
      const node& item = tree_[at.id];
      at.offset = item.source_offset == no_offset ? at.offset : item.source_offset;
      if (has_rule(at.id)) {
        check(at);
      }
      for (const node_id child : tree_.children(at.id)) {
        if (child && !tree_[child].value && !is_right_reference(tree_[child])) {
          open.push({child, at.offset});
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

  // The typer may add types and constants, and the module must not change.
  static module without_nodes(const module& tree) {
    module tables;
    tables.names = tree.names;
    tables.types = tree.types;
    tables.constants = tree.constants;
    tables.symbols = tree.symbols;
    tables.signatures = tree.signatures;
    tables.parameter_lists = tree.parameter_lists;
    tables.extensions = tree.extensions;
    tables.source = tree.source;
    return tables;
  }

  // Whether a type is, or is made of, one of a target language. Parts come before their wholes.
  void find_native_types() {
    for (std::size_t index = ast::detail::numeric_types.size(); index < tree_.types.size();
         ++index) {
      const type& each = tree_[type_id(index)];
      if (each.kind == type_kind::native || is_native_.get(each.element)) {
        is_native_[type_id(index)] = true;
        has_native_types_ = true;
      }
    }
  }

  bool involves_native_type(node_id id) const {
    const auto is_native = [&](node_id each) { return is_native_.get(tree_[each].type); };
    return has_native_types_ &&
           (is_native(id) || std::ranges::any_of(tree_.children(id), is_native));
  }

  // A third of all nodes, which need no copy.
  bool is_right_reference(const node& item) const {
    const auto* named = item.try_as<reference>();
    return named != nullptr && matches(item, tree_.reference_node(named->symbol));
  }

  bool matches(const node& item, const node& expected) const {
    return (item.type == expected.type || is_same_result(item, expected.type)) &&
           item.space == expected.space && item.access == expected.access;
  }

  bool has_rule(node_id id) const {
    const node& item = tree_[id];
    return is_expression(ast::detail::category_of_kind[item.kind()]) && !item.value &&
           !item.is<literal>() && !item.is<native>() && !involves_native_type(id);
  }

  node_id copy_operand(node_id id, std::uint32_t offset) {
    node operand = tree_[id];
    operand.source_offset = operand.source_offset == no_offset ? offset : operand.source_offset;
    operand.phase = operand.value ? phase::constant : phase::runtime;
    operand.children = {};
    return copy_.nodes.add(operand);
  }

  // The rules for a place look at what the first operand is a part of.
  void copy_objects(node_id part, std::uint32_t offset) {
    for (node_id copy = operands_[0];
         is_access(ast::detail::category_of_kind[tree_[part].kind()]);) {
      part = tree_.child(part, 0);
      const node_id object = copy_operand(part, offset);
      copy_[copy].children = copy_.child_lists.add({&object, 1});
      copy = object;
    }
  }

  void check(site at) {
    // The typer converts operands in place, so it gets nodes of its own.
    operands_.clear();
    copy_.nodes.clear();
    copy_.child_lists.clear();
    const node& item = tree_[at.id];
    for (const node_id child : tree_.children(at.id)) {
      operands_.push(copy_operand(child, at.offset));
    }
    if (item.is<address_of>() || (is_update(ast::detail::category_of_kind[item.kind()]) &&
                                  !copy_[operands_[0]].is_place())) {
      copy_objects(tree_.child(at.id, 0), at.offset);
    }
    const node_id built = rebuild(item, at.offset);
    if (!built || (item.converted && !typer_.convert(built, item.type, "an operand"))) {
      return;
    }
    const node& expected = copy_[built];
    if (!matches(item, expected)) {
      messages_.error(
          tree_.locate(at.offset),
          concat("this expression is marked as ", describe(item), ", but is ", describe(expected)));
    }
  }

  // The struct that a built-in returns is found by its name, which a pass may have changed.
  bool is_same_result(const node& item, type_id expected) const {
    if (!item.is<intrinsic>() || !copy_[item.type].structure || !copy_[expected].structure) {
      return false;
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
    if (builtin == nullptr || is_cast(builtin->function)) {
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
      return typer_.assignment(place, operands_.top(), offset);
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
  side_table<type_id, bool> is_native_;
  bool has_native_types_ = false;
  small_stack<node_id> operands_;
};

}  // namespace detail

HEDDLE_API void check_types(const module& tree, node_id root, diagnostics& messages) {
  detail::type_checker(tree, messages).run(root);
}

}  // namespace heddle::ast::typing

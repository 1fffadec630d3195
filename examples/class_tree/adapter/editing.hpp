// How passes change the tree: the Editing and Factories tiers, and renaming.
#pragma once

#include <span>
#include <unordered_map>
#include <utility>

#include <heddle/host/factories.hpp>

#include "class_tree/adapter/meaning.hpp"

namespace class_tree {

// A node belongs to its parent's unique_ptr. While it has no parent, it waits in `detached_`.
class editing_adapter : public meaning_adapter {
 public:
  using nodes = std::span<const node>;
  using context = type;
  using meaning_adapter::meaning_adapter;

  node take(node parent, std::size_t slot) { return hold(std::move(parent->children[slot])); }

  void put(node parent, std::size_t slot, node item) {
    take(parent, slot);
    parent->children[slot] = claim(item);
  }

  void splice(node parent, std::size_t first, std::size_t count, nodes items) {
    std::vector<node_ptr>& list = parent->children;
    for (std::size_t slot = first; slot < first + count; ++slot) {
      take(parent, slot);
    }
    const auto start = list.begin() + static_cast<std::ptrdiff_t>(first);
    std::vector<node_ptr> fresh = claim_all(items);
    list.insert(list.erase(start, start + static_cast<std::ptrdiff_t>(count)),
                std::move_iterator(fresh.begin()), std::move_iterator(fresh.end()));
  }

  void set_name(symbol named, std::string_view text) { source_.rename(*named, text); }
  static bool has_public_name(symbol named) {
    return named->kind >= entity_kind::buffer && named->kind <= entity_kind::uniform;
  }

  symbol make_temporary(node like, heddle::mutability use) {
    return source_.add_temporary("tmp", like->type, use == heddle::mutability::fixed);
  }

  symbol make_flag() { return source_.add_temporary("flag", source_.bool_type(), false); }
  node make_declaration(symbol named, node value) { return hold(declare(named, claim(value))); }
  node make_reference(symbol named) { return hold(refer_to(named)); }
  node make_zero(symbol named) { return hold(zero_of(named->type)); }
  node make_boolean(bool value) { return hold(make_literal(source_.bool_type(), value ? 1 : 0)); }
  node make_not(node operand) { return hold(make_unary(opcode::logical_not, claim(operand))); }
  node make_statement(node value) { return build<expression_statement>(value); }
  node make_block(nodes items) { return adopt(make<block>(nullptr), items); }
  node make_branch(node test, node yes, node no) { return build<if_statement>(test, yes, no); }
  node make_loop(node body, node /*update*/) {
    return build<for_statement>(node{}, node{}, body, node{});
  }
  node make_break() { return build<break_statement>(); }
  node make_copy(node like, nodes items) { return adopt(like->copy_without_children(), items); }

  node make_assignment(node place, node value) {
    return make_statement(hold(make<assignment>(place->type, claim(place), claim(value))));
  }

  context make_context(std::span<const symbol> all) {
    return source_.define_record("Context", all);
  }
  symbol make_holder(context record) { return source_.add_temporary("context", record, false); }

  symbol add_holder_parameter(node function, context record) {
    const symbol holder = source_.add_temporary("context", source_.pointer_to(record), true);
    holder->kind = entity_kind::parameter;
    return symbol_of(function)->parameters.emplace_back(holder);
  }

  void pass_holder(node site, symbol holder) {
    const type pointer = source_.pointer_to(holder->type->definition->type);
    node_ptr named = refer_to(holder);
    site->children.push_back(holder->type == pointer ? std::move(named)
                                                     : make<address_of>(pointer, std::move(named)));
  }

  node make_field(symbol holder, context record, std::size_t field) {
    node_ptr named = refer_to(holder);
    return hold(make_member(
        holder->type == record ? std::move(named) : make_dereference(std::move(named)), field));
  }

 private:
  node hold(node_ptr owned) {
    const node item = owned.get();
    detached_[item] = std::move(owned);
    return item;
  }

  node_ptr claim(node item) {
    return item == nullptr ? nullptr : std::move(detached_.extract(item).mapped());
  }

  std::vector<node_ptr> claim_all(nodes items) {
    std::vector<node_ptr> owned;
    for (const node item : items) {
      owned.push_back(claim(item));
    }
    return owned;
  }

  node adopt(node_ptr parent, nodes items) {
    parent->children = claim_all(items);
    return hold(std::move(parent));
  }

  template <class Statement>
  node build(auto... children) {
    return hold(make<Statement>(nullptr, claim(children)...));
  }

  std::unordered_map<node, node_ptr> detached_;
};

}  // namespace class_tree

// The laws of the Tree, Roles, Symbols and Semantics tiers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/core/side_table.hpp>
#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Host>
node_of<Host> function_around([[maybe_unused]] Host& host, const placed_node<Host>& at) {
  if constexpr (roles_tier<Host>) {
    return host.category(at.node) == category::function ? at.node : at.function;
  } else {
    return {};
  }
}

// Lists the nodes as it goes, and ends even if the adapter shows a cycle.
template <class Host>
void check_tree_laws(law_book<Host>& laws) {
  Host& host = laws.host;
  laws.add({host.root()});
  laws.for_each("Tree", [&](const placed_node<Host>& at) {
    if (!laws.require(static_cast<bool>(at.node), "the root is not null")) {
      return;
    }
    const std::size_t count = host.child_count(at.node);
    const auto children = children_of(host, at.node);
    for (std::size_t slot = 0; slot < count; ++slot) {
      const node_of<Host> child = host.child(at.node, slot);
      laws.require(children.size() == count && children[slot] == child,
                   "children and child give the same handles, every time");
      laws.require(!child || laws.add({child, at.node, slot, function_around(host, at)}),
                   "each node has a handle of its own and one parent");
    }
    if constexpr (has_kinds<Host>) {
      int calls = 0;
      host.visit(at.node, [&](const auto& /*kind*/) { ++calls; });
      laws.require(calls == 1, "visit calls its function once");
    }
  });
}

template <class Host>
void check_roles_laws(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  const child_shape shape = shape_of(kind);
  const std::size_t count = host.child_count(at.node);
  laws.require((kind == category::module) == !at.parent,
               "the root, and only the root, is a module");
  if (!laws.require(shape.has_list ? count >= shape.fixed : count == shape.fixed,
                    "a node has every slot of its category, even one that is null")) {
    return;
  }
  for (std::size_t slot = 0; slot < count; ++slot) {
    const node_of<Host> child = host.child(at.node, slot);
    const bool is_body = kind == category::case_clause && slot + 1 == count;
    laws.require(child || is_body || shape.allows_null(slot), "only an optional slot is null");
    laws.require(!child || !is_expression(kind) || kind == category::opaque ||
                     is_expression(host.category(child)),
                 "an operand is an expression");
  }
  if (kind == category::loop) {
    laws.require(host.language().has_continuing_blocks ||
                     !is_a(host, host.child(at.node, loop_slot::update), category::block),
                 "a loop's body comes before its update");
  } else if (kind == category::case_clause) {
    laws.require(count > 1 || host.is_default_case(at.node),
                 "a clause with no value is the default");
  }
}

// `functions` has the node of each function that was met before.
template <class Host>
void check_symbols_laws(law_book<Host>& laws, const placed_node<Host>& at,
                        side_table<symbol_of<Host>, node_of<Host>>& functions) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  const bool is_function = kind == category::function || kind == category::call;
  if (!is_function && kind != category::declaration && kind != category::reference) {
    return;
  }
  const symbol_of<Host> named = host.symbol_of(at.node);
  if (!laws.require(named && named == host.symbol_of(at.node),
                    "a function, declaration, reference or call has one symbol")) {
    return;
  }
  laws.require(is_function ? host.storage(named) == storage::function
                           : host.storage(named) < storage::function,
               "functions and callees, and only they, have the storage 'function'");
  if (kind == category::declaration && is_a(host, at.parent, category::module)) {
    laws.require(!is_function_scope(host.storage(named)), "a variable of the module is not local");
  }
  if (kind == category::function) {
    functions[named] = at.node;
    for (std::size_t index = 0; host.child(at.node, 0) && index < host.parameter_count(at.node);
         ++index) {
      const symbol_of<Host> parameter = host.parameter(at.node, index);
      laws.require(parameter && host.storage(parameter) == storage::parameter,
                   "a parameter has the storage 'parameter', so a built-in input is not one");
    }
  } else if (const node_of<Host> callee =
                 kind == category::call ? functions.get(named) : node_of<Host>{}) {
    const std::size_t count = host.child_count(at.node);
    bool agree = count == host.parameter_count(callee);
    for (std::size_t index = 0; agree && index < count; ++index) {
      agree = passing_of(host, at.node, index) == passing_of(host, callee, index);
    }
    laws.require(agree, "a call passes its arguments as its function takes them");
  }
}

template <class Host>
void check_semantics_laws(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if (!is_expression(kind)) {
    return;
  }
  laws.require(!always_has_value(kind) || host.has_value(at.node),
               "a literal, a name, an access and an operator have a value");
  laws.require(kind != category::literal || host.is_constant(at.node), "a literal is constant");
  laws.require(kind != category::address_of || host.is_pointer(at.node), "an address is a pointer");
  laws.require(kind != category::dereference || host.is_pointer(host.child(at.node, 0)),
               "what is dereferenced is a pointer");
  laws.require(!host.is_constant(at.node) || (!is_update(kind) && kind != category::call),
               "an assignment or a call is not constant");
  if (kind == category::reference) {
    laws.require(!host.is_constant(at.node) || !host.is_mutable(host.symbol_of(at.node)),
                 "a name that is constant is not mutable");
  }
  const node_of<Host> target = is_update(kind) ? host.child(at.node, 0) : node_of<Host>{};
  if (host.language().declares_variables && is_a(host, target, category::reference)) {
    laws.require(host.is_mutable(host.symbol_of(target)), "what is assigned is mutable");
  }
}

}  // namespace heddle::detail

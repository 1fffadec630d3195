// The Roles tier: what each node is, in the terms of category.hpp.
#pragma once

#include <concepts>

#include <heddle/core/tree.hpp>
#include <heddle/host/category.hpp>
#include <heddle/host/language.hpp>
#include <heddle/host/optional_members.hpp>

namespace heddle {

// `location(node)` is optional; without it, messages have no line.
template <class Host>
concept roles_tier = tree_tier<Host> && requires(Host& host, node_of<Host> node) {
  { host.category(node) } -> std::same_as<category>;
  { host.is_default_case(node) } -> std::convertible_to<bool>;
  { host.language() } -> std::convertible_to<language>;
};

// Whether a node is there and has the category.
template <roles_tier Host>
constexpr bool is_a(Host& host, node_of<Host> node, category kind) {
  return node && host.category(node) == kind;
}

// Optional: `has_annotations(block)`, for a block that carries something, such as a diagnostic
// filter, that must not come to cover statements from outside it.
template <roles_tier Host>
constexpr bool has_annotations([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> block) {
  if constexpr (detail::offers_member<members::has_annotations, Host, node_of<Host>>) {
    return host.has_annotations(block);
  } else {
    return false;
  }
}

// Calls `function(node)` on each function of the module that has a body, in order.
template <roles_tier Host, std::invocable<node_of<Host>> Function>
constexpr void for_each_function(Host& host, Function function) {
  const auto items = children_of(host, host.root());
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (is_a(host, items[slot], category::function) && host.child(items[slot], 0)) {
      function(items[slot]);
    }
  }
}

}  // namespace heddle

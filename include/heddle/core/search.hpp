// Asks whether a tree holds any node of some categories or types, so that a pass with nothing to do
// can return before it analyses anything:
//
//   if (!heddle::holds_any<category::loop, category::do_while>(host)) { return; }
//
// It is a walk that stops at the first such node, and so costs a few instructions for each hundred
// nodes of a host with a sweep index.
#pragma once

#include <concepts>

#include <heddle/core/walk.hpp>

namespace heddle {

namespace detail {

template <class... Selectors>
struct stop_at {
  template <class Selector>
    requires(std::same_as<Selector, Selectors> || ...)
  static constexpr step enter(const Selector& /*node*/) {
    return step::stop;
  }
};

}  // namespace detail

template <auto... Categories, has_categories Host>
  requires(sizeof...(Categories) > 0)
constexpr bool holds_any(Host& host, node_of<Host> root) {
  return !walk(host, root, detail::stop_at<is<Categories>...>{});
}

template <auto... Categories, has_categories Host>
  requires(sizeof...(Categories) > 0)
constexpr bool holds_any(Host& host) {
  return holds_any<Categories...>(host, host.root());
}

template <class... Kinds, has_kinds Host>
  requires(sizeof...(Kinds) > 0)
constexpr bool holds_any(Host& host, node_of<Host> root) {
  return !walk(host, root, detail::stop_at<Kinds...>{});
}

template <class... Kinds, has_kinds Host>
  requires(sizeof...(Kinds) > 0)
constexpr bool holds_any(Host& host) {
  return holds_any<Kinds...>(host, host.root());
}

}  // namespace heddle

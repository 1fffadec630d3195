// Lets a traversal leave out what the types of a tree say cannot hold a match: a policy for
// statements need never enter an expression. Described trees have the capability, which is:
//
//   using pruned_host = my_adapter;  // The class that has these members.
//   template <auto Wanted> bool leads_to(node);
//   template <auto Wanted> auto recurse(node, visitor&, depth);
//   static constexpr bool kind_has_category(std::size_t kind, category);  // If it has categories.
//
// `Wanted` is an array with a bool for each of `kinds`. `leads_to` may be false only if no node of
// a wanted kind can be at or below the node. `recurse` visits what `leads_to` allows, by recursion,
// with a `typed_visitor`, and hands it each node that is more than `depth` levels down.
#pragma once

#include <cstddef>
#include <type_traits>

#include <boost/mp11/algorithm.hpp>

#include <heddle/core/config.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/selection.hpp>

namespace heddle {

template <class Host>
concept can_prune =
    detail::has_tree_of<Host, typename Host::pruned_host> && relates_kinds_to_categories<Host>;

namespace detail {

// In place of the wanted kinds, where nothing is pruned.
struct every_kind {};

template <class Policy, class Cursor, class Last = leave_phase, class LastCursor = Cursor>
constexpr auto wanted_by() {
  if constexpr (!can_prune<typename Cursor::host_type>) {
    return every_kind{};
  } else {
    constexpr auto wanted = selected_by<Policy, Cursor, Last, LastCursor>().either();
    if constexpr (is_every_kind(wanted)) {
      return every_kind{};
    } else {
      return wanted;
    }
  }
}

template <auto Wanted, class Host>
HEDDLE_INLINE constexpr bool is_worth_entering([[maybe_unused]] Host& host, node_of<Host> node) {
  if constexpr (std::is_same_v<std::remove_const_t<decltype(Wanted)>, every_kind>) {
    return static_cast<bool>(node);
  } else {
    return node && host.template leads_to<Wanted>(node);
  }
}

// Few trees are deeper, and so many frames fit on any thread's stack.
inline constexpr std::size_t deepest_recursion = 48;

// Calls the hooks of a policy that takes no cursor, with each node's type known at compile time.
template <class Host, class Policy, class Fallback>
struct typed_visitor {
  // Whether to go on. If no hook can stop, the recursion has no result to test.
  using verdict = std::conditional_t<steers<Policy, Host>, bool, std::true_type>;

  Host& host;
  Policy& policy;
  Fallback walk_plainly;

  template <class Kind>
  HEDDLE_INLINE constexpr step enter(node_of<Host> node, const Kind& kind) const {
    return fire_as<enter_phase, selected.entered[index_of<Kind>]>(node, kind);
  }

  template <class Kind>
  HEDDLE_INLINE constexpr step leave(node_of<Host> node, const Kind& kind) const {
    return fire_as<leave_phase, selected.left[index_of<Kind>]>(node, kind);
  }

  HEDDLE_NOINLINE constexpr bool take_over(node_of<Host> node) const { return walk_plainly(node); }

 private:
  static constexpr auto selected = selected_by<Policy, cursor<Host>>();

  template <class Kind>
  static constexpr std::size_t index_of = boost::mp11::mp_find<typename Host::kinds, Kind>::value;

  template <class Phase, bool IsSelected, class Kind>
  HEDDLE_INLINE constexpr step fire_as([[maybe_unused]] node_of<Host> node,
                                       [[maybe_unused]] const Kind& kind) const {
    step next = step::descend;
    if constexpr (IsSelected) {
      fire_on<Phase>(policy, kind, scan_cursor<Host>(host, node), next);
    }
    return next;
  }
};

}  // namespace detail

}  // namespace heddle

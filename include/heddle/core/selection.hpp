// Works out, at compile time, the kinds of node that a policy's hooks can match. A traversal may
// pass over every other. Also works out whether they can skip or stop.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <heddle/core/cursor.hpp>
#include <heddle/core/hooks.hpp>

namespace heddle::detail {

template <std::size_t Kinds>
constexpr bool is_every_kind(const std::array<bool, Kinds>& kinds) {
  return std::ranges::find(kinds, false) == kinds.end();
}

// By the place of a kind in the host's `kinds`.
template <std::size_t Kinds>
struct selection {
  std::array<bool, Kinds> entered{};
  std::array<bool, Kinds> left{};
  std::array<bool, Kinds> split{};  // By a hook between their slots.

  constexpr bool is_everything() const {
    return is_every_kind(entered) || is_every_kind(left) || is_every_kind(split);
  }

  constexpr std::array<bool, Kinds> either() const {
    std::array<bool, Kinds> kinds{};
    for (std::size_t kind = 0; kind < Kinds; ++kind) {
      kinds[kind] = entered[kind] || left[kind] || split[kind];
    }
    return kinds;
  }
};

template <class Host, auto Category>
constexpr void add_kinds_with(std::array<bool, kind_count<Host>>& kinds) {
  for (std::size_t kind = 0; kind < kinds.size(); ++kind) {
    kinds[kind] = kinds[kind] || Host::kind_has_category(kind, Category);
  }
}

template <class Phase, class Policy, class Cursor, class Host = typename Cursor::host_type>
constexpr void add_matched_kinds([[maybe_unused]] std::array<bool, kind_count<Host>>& kinds) {
  if constexpr (fused_policy<Policy>) {
    [&]<class... Parts>(kind_list<Parts...>) {
      (add_matched_kinds<Phase, Parts, Cursor>(kinds), ...);
    }(typename Policy::fused_policies{});
  } else if constexpr (!has_hook<Phase, Policy>()) {
    return;
  } else if constexpr (matches<Phase, Policy, any_node, Cursor>) {
    kinds.fill(true);
  } else {
    [&]<class... Kinds>(kind_list<Kinds...>) {
      [[maybe_unused]] std::size_t kind = 0;
      ((kinds[kind] = kinds[kind] || matches<Phase, Policy, Kinds, Cursor>, ++kind), ...);
    }(kinds_for<Phase, Policy, Host>());
    [&]<auto... Category>(kind_list<is<Category>...>) {
      ((matches<Phase, Policy, is<Category>, Cursor> ? add_kinds_with<Host, Category>(kinds)
                                                     : void()),
       ...);
    }(categories_for<Phase, Policy, Host>());
  }
}

// `Last` is the phase that runs after a node's children, and `LastCursor` is what it takes.
template <class Policy, class Cursor, class Last = leave_phase, class LastCursor = Cursor>
constexpr auto selected_by() {
  selection<kind_count<typename Cursor::host_type>> selected;
  add_matched_kinds<enter_phase, Policy, Cursor>(selected.entered);
  add_matched_kinds<between_phase, Policy, gap_cursor<typename Cursor::host_type>>(selected.split);
  add_matched_kinds<Last, Policy, LastCursor>(selected.left);
  return selected;
}

template <class Phase, class Policy, class Cursor, class Selector>
constexpr bool returns_step() {
  if constexpr (matches<Phase, Policy, Selector, Cursor>) {
    return !std::is_void_v<hook_result<Phase, Policy, Selector, Cursor>>;
  } else {
    return false;
  }
}

template <class Phase, class Policy, class Cursor, class... Selectors>
constexpr bool any_returns_step(kind_list<Selectors...> /*selectors*/) {
  return (returns_step<Phase, Policy, Cursor, Selectors>() || ...);
}

template <class Phase, class Policy, class Cursor>
constexpr bool phase_steers() {
  using host = typename Cursor::host_type;
  if constexpr (fused_policy<Policy> || !has_hook<Phase, Policy>()) {
    return fused_policy<Policy>;
  } else {
    return returns_step<Phase, Policy, Cursor, any_node>() ||
           any_returns_step<Phase, Policy, Cursor>(kinds_for<Phase, Policy, host>()) ||
           any_returns_step<Phase, Policy, Cursor>(categories_for<Phase, Policy, host>());
  }
}

// Whether a policy can skip or stop. One that cannot needs no state of its own.
template <class Policy, class Host>
constexpr bool steers = phase_steers<enter_phase, Policy, cursor<Host>>() ||
                        phase_steers<between_phase, Policy, gap_cursor<Host>>() ||
                        phase_steers<leave_phase, Policy, cursor<Host>>();

}  // namespace heddle::detail

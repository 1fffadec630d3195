// Works out, at compile time, the kinds of node that a policy's hooks can match. A traversal may
// pass over every other.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include <heddle/core/hooks.hpp>

namespace heddle::detail {

// By the place of a kind in the host's `kinds`.
template <std::size_t Kinds>
struct selection {
  std::array<bool, Kinds> entered{};
  std::array<bool, Kinds> left{};

  constexpr bool is_everything() const {
    return std::ranges::find(entered, false) == entered.end() ||
           std::ranges::find(left, false) == left.end();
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
  add_matched_kinds<Last, Policy, LastCursor>(selected.left);
  return selected;
}

}  // namespace heddle::detail

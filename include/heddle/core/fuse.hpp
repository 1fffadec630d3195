// Makes one policy of several: read-only ones for a walk, or rewrites for a rebuild.
//
//   heddle::walk(host, heddle::fuse(calls, loops));
//
// A policy given as an lvalue is used in place; a temporary is kept, and `get<N>()` reads it.
//
// Read-only policies share one traversal. Each sees exactly the calls that it would see alone,
// whatever the others skip or stop.
//
// Rewrites give the tree that one rebuild after another gives. In one traversal a rewrite would
// meet children that later ones have changed already, and nodes that it adds in place would be
// missed. So they run in turn, unless each promises that neither matters to it:
//
//   static constexpr bool shares_traversal = true;
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <limits>
#include <type_traits>
#include <utility>

#include <boost/hana/basic_tuple.hpp>

#include <heddle/core/config.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

namespace detail {

// Hana's tuples hold no references.
template <class Policy>
struct stored_policy {
  Policy policy;
};

template <class Policy>
concept sharing_rewrite = !fused_policy<Policy> && requires { requires Policy::shares_traversal; };

// Whether a part of a fused rebuild has a hook that a node of this type can reach.
template <class Policy, class Kind, class Cursor>
constexpr bool may_rewrite() {
  static_assert(!fused_policy<Policy> && has_hook<rewrite_phase, Policy>(),
                "heddle: each policy of a fused rebuild needs a hook named rewrite");
  return matches<rewrite_phase, Policy, Kind, Cursor> ||
         matches<rewrite_phase, Policy, any_node, Cursor> ||
         matches_any<rewrite_phase, Policy, Cursor>(
             categories_for<rewrite_phase, Policy, typename Cursor::host_type>());
}

}  // namespace detail

template <hook_policy... Policies>
class fused {
 public:
  using fused_policies = kind_list<std::remove_reference_t<Policies>...>;

  static constexpr bool shares_traversal =
      (detail::sharing_rewrite<std::remove_reference_t<Policies>> && ...);

  constexpr explicit fused(Policies&&... policies)
      : policies_(detail::stored_policy<Policies>{std::forward<Policies>(policies)}...) {}

  template <std::size_t Index>
    requires(Index < sizeof...(Policies))
  constexpr auto& get() {
    return boost::hana::at_c<Index>(policies_).policy;
  }

  // The remaining members are called by walk and rebuild.

  template <class Function>
  constexpr bool all_in_turn(Function function) {
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (function(get<Index>()) && ...);
    }(std::index_sequence_for<Policies...>{});
  }

  // A policy that skips is woken by depth, so it must see every node that is entered.
  template <class Host>
  static constexpr bool needs_every_node() {
    return (detail::steers<std::remove_reference_t<Policies>, Host> || ...);
  }

  constexpr void wake_all() {
    asleep_from_.fill(awake);
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      (wake_nested(get<Index>()), ...);
    }(std::index_sequence_for<Policies...>{});
  }

  template <class Phase, class Kind, class Cursor>
  HEDDLE_INLINE constexpr void fire(const Kind& node, const Cursor& at, step& result) {
    static_assert(!detail::has_hook<detail::rewrite_phase, fused>(),
                  "heddle: a rewrite that shares a traversal can have no enter hook");
    [&]<std::size_t... Index>(std::index_sequence<Index...>) HEDDLE_INLINE_LAMBDA {
      // The walk goes as far as the keenest policy wants.
      result = step::stop;
      ((result = std::min(result, fire_one<Phase, Index>(node, at))), ...);
    }(std::index_sequence_for<Policies...>{});
  }

  // Goes straight to the first policy from `First` on that has a hook for the node.
  template <std::size_t First = 0, class Host>
  HEDDLE_INLINE constexpr edit<Host> rewrite_all(const detail::editor<Host>& at) {
    edit<Host> decision;
    const local_cursor<Host>& local = at;
    const auto rewrite_as = [&]<class Kind>(const Kind& node) HEDDLE_INLINE_LAMBDA {
      constexpr std::size_t index = next_taker<Kind, Host>(First);
      if constexpr (index < sizeof...(Policies)) {
        decision = rewrite_with<index>(node, at);
      }
    };
    detail::with_kind<detail::rewrite_phase, fused>(local, rewrite_as);
    return decision;
  }

 private:
  // A policy sleeps at and below the depth that is one less than its entry here.
  static constexpr std::size_t awake = std::numeric_limits<std::size_t>::max();
  static constexpr std::size_t stopped = 0;

  template <class Policy>
  static constexpr void wake_nested([[maybe_unused]] Policy& policy) {
    if constexpr (detail::fused_policy<Policy>) {
      policy.wake_all();
    }
  }

  template <class Phase, std::size_t Index, class Kind, class Cursor>
  HEDDLE_INLINE constexpr step fire_one(const Kind& node, const Cursor& at) {
    using policy = std::remove_reference_t<decltype(get<Index>())>;
    step next = step::descend;
    if constexpr (!detail::steers<policy, typename Cursor::host_type>) {
      detail::fire_on<Phase>(get<Index>(), node, at, next);
      return step::descend;
    } else {
      constexpr bool entering = std::is_same_v<Phase, detail::enter_phase>;
      std::size_t& asleep_from = asleep_from_[Index];
      // Entering a node no deeper than the skipped one means that the skip is over.
      if (at.depth() + (entering ? 0 : 1) >= asleep_from) {
        return asleep_from == stopped ? step::stop : step::skip;
      }
      detail::fire_on<Phase>(get<Index>(), node, at, next);
      if (next == step::stop) {
        asleep_from = stopped;
      } else if (entering) {
        asleep_from = next == step::skip ? at.depth() + 1 : awake;
      }
      return next;
    }
  }

  template <class Kind, class Host>
  static constexpr std::size_t next_taker(std::size_t index) {
    constexpr bool takes[] = {
        detail::may_rewrite<std::remove_reference_t<Policies>, Kind, local_cursor<Host>>()...};
    while (index < sizeof...(Policies) && !takes[index]) {
      ++index;
    }
    return index;
  }

  template <std::size_t Index, class Kind, class Host>
  HEDDLE_INLINE constexpr edit<Host> rewrite_with(const Kind& node,
                                                  const detail::editor<Host>& at) {
    edit<Host> decision;
    const local_cursor<Host>& local = at;
    detail::fire_on<detail::rewrite_phase>(get<Index>(), node, local, decision);
    if constexpr (Index + 1 < sizeof...(Policies)) {
      if (decision.index() == 0) [[likely]] {
        return is_finished<Kind, Index + 1>(at) ? decision : rewrite_again<Index + 1>(at);
      }
      if (const auto* replace = boost::variant2::get_if<1>(&decision)) {
        return rewrite_new_nodes<Index + 1>(at, replace->replacement);
      }
    }
    return decision;
  }

  // True only if the node still has its type, and no policy from `First` on has a hook for that.
  template <class Kind, std::size_t First, class Host>
  HEDDLE_INLINE static constexpr bool is_finished([[maybe_unused]] const detail::editor<Host>& at) {
    if constexpr (can_sweep<Host> && next_taker<Kind, Host>(First) == sizeof...(Policies)) {
      return at.host().kind_index(at.node()) ==
             boost::mp11::mp_find<typename Host::kinds, Kind>::value;
    } else {
      return false;
    }
  }

  // Looks the node up afresh, because the hook before may have changed it in place.
  template <std::size_t First, class Host>
  HEDDLE_NOINLINE constexpr edit<Host> rewrite_again(const detail::editor<Host>& at) {
    return rewrite_all<First>(detail::kind_dispatch::afresh(at));
  }

  // Walks a replacement down to the subtrees that it reuses, with the rewrites from `First` on.
  template <std::size_t First, class Host>
  struct catch_up {
    fused& owner;
    detail::rebuild_state<Host>& state;
    std::size_t reused_count;
    bool failed = false;

    constexpr bool is_reused(node_of<Host> node) const {
      const auto end = state.reused.begin() + reused_count;
      return std::find(state.reused.begin(), end, node) != end;
    }

    constexpr step enter(any_node /*node*/, const cursor<Host>& at) const {
      return failed || is_reused(at.node()) ? step::skip : step::descend;
    }

    constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
      failed = !state.lists.finish_children(at, state.messages) || failed;
      const detail::editor<Host> editor(at, state);
      failed = failed || !editor.apply(owner.template rewrite_again<First>(editor));
    }
  };

  template <std::size_t First, class Host>
  HEDDLE_NOINLINE constexpr edit<Host> rewrite_new_nodes(const detail::editor<Host>& at,
                                                         node_of<Host> replacement) {
    auto& state = at.state();
    const std::size_t earlier_errors = state.messages.error_count();
    catch_up<First, Host> policy{*this, state, state.reused.size()};
    const bool reuses_whole = policy.is_reused(replacement);
    if (at.put(replacement) && !reuses_whole) {
      detail::traverse(at.host(), at.occupant(), policy,
                       {&at.path(), at.parent(), at.slot(), at.depth()});
    }
    state.reused.truncate(policy.reused_count);
    if (policy.failed || state.messages.error_count() != earlier_errors) {
      return edits::fail{};
    }
    // The slot is already up to date. Saying so again lets the rebuild forget the reused nodes.
    return at.replace(at.occupant());
  }

  boost::hana::basic_tuple<detail::stored_policy<Policies>...> policies_;
  std::array<std::size_t, sizeof...(Policies)> asleep_from_{};
};

template <hook_policy... Policies>
  requires(sizeof...(Policies) > 0)
constexpr fused<Policies...> fuse(Policies&&... policies) {
  return fused<Policies...>(std::forward<Policies>(policies)...);
}

}  // namespace heddle

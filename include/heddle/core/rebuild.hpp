// Edits a tree in place, children first. A policy's `rewrite` hook returns what to do with its
// node, and an optional `enter` hook can skip subtrees:
//
//   edit<Host> rewrite(const my::negate&, const edit_cursor<Host>& at) {
//     return is_negate(at.child(0)) ? at.replace(at.take(at.child(0), 0)) : at.keep();
//   }
//
// New nodes are not visited. A subtree that no hook changes costs no allocation, and a list is
// spliced once, when its last item is done.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <boost/variant2/variant.hpp>

#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/edit_cursor.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

namespace detail {

// Carries out edits. The only users are rebuild and fuse.
template <class Host>
class editor : public edit_cursor<Host> {
 public:
  using edit_cursor<Host>::edit_cursor;
  using edit_cursor<Host>::path;
  using edit_cursor<Host>::state;

  // What the slot of this node holds now.
  constexpr node_of<Host> occupant() const {
    if (this->parent()) {
      return this->host().child(this->parent(), this->slot());
    }
    return state().whole_tree ? this->host().root() : this->node();
  }

  // Returns false after an error.
  constexpr bool put(node_of<Host> replacement) const {
    const char* const problem = try_replacing(replacement);
    if (problem != nullptr) {
      state().refused.push(replacement);
      undo();
      state().messages.error(location_of(this->host(), occupant()), problem);
    }
    return problem == nullptr;
  }

  // Returns false if the rebuild must end.
  HEDDLE_NOINLINE constexpr bool apply(const edit<Host>& decision) const {
    const auto* const replace = boost::variant2::get_if<1>(&decision);
    if (!state().refused.empty()) {
      state().refused.push(replace != nullptr ? replace->replacement : node_of<Host>{});
      undo();
      return false;
    }
    if (replace != nullptr) {
      return put(replace->replacement);
    }
    if (boost::variant2::holds_alternative<edits::drop>(decision)) {
      if (!this->parent()) {
        this->fail("the root of a rebuild cannot be dropped");
        return false;
      }
      this->keep_ancestors();
      state().lists.drop(*this, state().taken.by(this->node()));
    }
    return !boost::variant2::holds_alternative<edits::fail>(decision);
  }

 private:
  // Null if it worked; otherwise why not.
  constexpr const char* try_replacing(node_of<Host> replacement) const {
    const char* const refusal = replacement ? refused_node : refused_gap;
    if (const node_of<Host> parent = this->parent()) {
      const std::size_t slot = this->slot();
      const bool is_done = this->host().child(parent, slot) == replacement ||
                           try_put(this->host(), parent, slot, replacement);
      return is_done ? nullptr : refusal;
    }
    if constexpr (replaces_root<Host>) {
      if (state().whole_tree) {
        const bool is_done =
            replacement && (occupant() == replacement || try_put_root(this->host(), replacement));
        return is_done ? nullptr : refusal;
      }
    }
    return "the root of this rebuild cannot be replaced";
  }

  constexpr void undo() const {
    give_back_all<Host>(this->host(), state().taken.by(this->node()), state().refused.from(0));
    state().taken.clear();
    state().refused.clear();
  }
};

// The walk that a rebuild is.
template <class Host, class Policy>
struct rebuilder {
  Policy& policy;
  rebuild_state<Host>& state;
  bool stopped = false;

  HEDDLE_INLINE constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    if (stopped) [[unlikely]] {
      return step::skip;
    }
    const step next = fire<enter_phase>(policy, at);
    // Even a rebuild that ends early climbs back out, so that no list is left half edited.
    if (next == step::stop) {
      stopped = true;
      return step::skip;
    }
    return next;
  }

  // The rare paths get copies of the cursor, so that the usual one keeps it in registers.
  HEDDLE_INLINE constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    if (state.lists.has_work()) [[unlikely]] {
      stopped = !state.lists.finish_children(cursor<Host>(at), state.messages) || stopped;
    }
    if (!stopped) [[likely]] {
      const edit<Host> decision = rewrite_with(at);
      if (decision.index() != 0 || !state.refused.empty()) [[unlikely]] {
        stopped = !editor<Host>(at, state).apply(edit<Host>(decision));
        state.reused.clear();
        state.taken.clear();
      }
    }
    if (state.lists.has_work()) [[unlikely]] {
      state.lists.finish_node(cursor<Host>(at));
    }
  }

  HEDDLE_INLINE constexpr edit<Host> rewrite_with(const cursor<Host>& at) {
    if constexpr (fused_policy<Policy>) {
      return policy.rewrite_all(editor<Host>(at, state));
    } else {
      return fire<rewrite_phase, edit<Host>>(policy, edit_cursor<Host>(at, state));
    }
  }
};

template <class Policy, class Cursor, class Host = typename Cursor::host_type>
constexpr auto selected_in_rebuild() {
  return selected_by<Policy, cursor<Host>, rewrite_phase, Cursor>();
}

template <class Host, class Policy>
constexpr bool rebuild_in_one_traversal(Host& host, node_of<Host> root, Policy& policy,
                                        diagnostics& messages) {
  static_assert(has_hook<rewrite_phase, Policy>(), "heddle: rebuild needs a hook named rewrite");
  static_assert(!claims_hook<between_phase, Policy>() && !claims_hook<leave_phase, Policy>(),
                "heddle: a hook can never match: rebuild calls only enter and rewrite");
  using rewrite_cursor =
      std::conditional_t<fused_policy<Policy>, local_cursor<Host>, edit_cursor<Host>>;
  check_hook_names<Policy>();
  check_hooks<enter_phase, Policy, cursor<Host>>();
  check_hooks<rewrite_phase, Policy, rewrite_cursor>();

  const std::size_t earlier_errors = messages.error_count();
  rebuild_state<Host> state(messages, root == host.root(), scratch_of(host));
  rebuilder<Host, Policy> driver{policy, state};
  if constexpr (requires {
                  requires can_sweep<Host>;
                  requires !selected_in_rebuild<Policy, rewrite_cursor>().is_everything();
                }) {
    sweep<selected_in_rebuild<Policy, rewrite_cursor>()>(host, root, driver);
  } else {
    traverse<wanted_by<Policy, cursor<Host>, rewrite_phase, rewrite_cursor>()>(host, root, driver);
  }
  return messages.error_count() == earlier_errors;
}

template <class Host, class Policy>
constexpr bool rebuild_from(Host& host, node_of<Host> root, Policy& policy, diagnostics& messages) {
  if constexpr (requires { requires !Policy::shares_traversal && fused_policy<Policy>; }) {
    const bool whole_tree = root == host.root();
    return policy.all_in_turn([&](auto& part) {
      return rebuild_from(host, whole_tree ? host.root() : root, part, messages);
    });
  } else {
    return rebuild_in_one_traversal(host, root, policy, messages);
  }
}

// Returns false after an error. An edit that the host refuses is one, even if `run` ignores it.
template <class Host, class Run>
constexpr bool watch_edits(Host& host, diagnostics& messages, Run run,
                           std::string_view editor = "a pass") {
  const std::size_t earlier_errors = messages.error_count();
  run();
  const std::string_view refused = refused_edit(host);
  if (!refused.empty() && messages.error_count() == earlier_errors) {
    messages.error({}, concat("the tree has no place for the ", refused, " that ", editor,
                              " has made or moved"));
  }
  return messages.error_count() == earlier_errors;
}

}  // namespace detail

// Rebuilds the subtree at `root`, and reports to `messages`. Returns false after an error.
// Only the host's own root can be replaced, and only if the host has `take_root` and `put_root`.
template <editing_tier Host, hook_policy Policy>
constexpr bool rebuild(Host& host, node_of<Host> root, Policy&& policy, diagnostics& messages) {
  return detail::watch_edits(host, messages,
                             [&] { detail::rebuild_from(host, root, policy, messages); });
}

template <editing_tier Host, hook_policy Policy>
constexpr outcome rebuild(Host& host, Policy&& policy) {
  diagnostics messages;
  rebuild(host, host.root(), policy, messages);
  return outcome(std::move(messages));
}

}  // namespace heddle

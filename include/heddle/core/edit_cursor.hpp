// What a `rewrite` hook is given, and the edits that it can return.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>

#include <boost/variant2/variant.hpp>

#include <heddle/core/cursor.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/list_edits.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/taken_nodes.hpp>

namespace heddle {

namespace edits {
struct keep {};
template <nullable_handle Node>
struct replace {
  Node replacement;
};
struct drop {};
struct fail {};
}  // namespace edits

template <tree_tier Host>
using edit =
    boost::variant2::variant<edits::keep, edits::replace<node_of<Host>>, edits::drop, edits::fail>;

namespace detail {

template <class Host>
struct rebuild_state {
  constexpr rebuild_state(diagnostics& sink, bool whole, scratch* memory)
      : messages(sink), whole_tree(whole), lists(memory) {}

  diagnostics& messages;
  bool whole_tree;
  list_edits<Host> lists;
  taken_nodes<Host> taken;
  // What the running hook was not allowed to insert.
  small_stack<node_of<Host>, 4> refused;
  // Subtrees that the running hook reuses. Every rewrite of a fused policy has seen them.
  small_stack<node_of<Host>> reused;
};

}  // namespace detail

// The cursor of a local rewrite: one that changes nothing outside its own subtree. Only such
// rewrites can share a traversal. A node must be taken from its place before it is used anywhere
// else.
template <editing_tier Host>
class local_cursor : public cursor<Host> {
 public:
  using node_type = node_of<Host>;

  constexpr local_cursor(const cursor<Host>& at, detail::rebuild_state<Host>& state)
      : cursor<Host>(at), state_(&state) {}

  // Detaches a child of this node or of one of its descendants.
  constexpr node_type take(node_type parent, std::size_t slot) const {
    const node_type taken = this->host().take(parent, slot);
    state_->reused.push(taken);
    state_->taken.record(this->node(), {parent, slot, taken});
    return taken;
  }

  constexpr node_type take(std::size_t slot) const { return take(this->node(), slot); }

  // Detaches this node, so that its replacement can hold it.
  constexpr node_type take_self() const {
    node_type self = this->node();
    if (this->parent()) {
      self = this->host().take(this->parent(), this->slot());
      state_->taken.record(this->node(), {this->parent(), this->slot(), self});
    } else if constexpr (requires { this->host().take_root(); }) {
      if (state_->whole_tree) {
        self = this->host().take_root();
        state_->taken.record(this->node(), {.node = self});
      }
    }
    for (std::size_t slot = 0; slot < this->host().child_count(self); ++slot) {
      state_->reused.push(this->host().child(self, slot));
    }
    return self;
  }

  constexpr edit<Host> keep() const { return edits::keep{}; }
  constexpr edit<Host> replace(node_type node) const { return edits::replace<node_type>{node}; }

  // Removes this node from its list, or leaves its slot empty.
  constexpr edit<Host> drop() const { return edits::drop{}; }

  // Reports an error at this node and ends the rebuild. Edits made so far stay.
  constexpr edit<Host> fail(std::string_view message) const {
    state_->messages.error(this->location(), message);
    return edits::fail{};
  }

  constexpr heddle::diagnostics& diagnostics() const { return state_->messages; }

 protected:
  constexpr detail::rebuild_state<Host>& state() const { return *state_; }

 private:
  detail::rebuild_state<Host>* state_;
};

// The cursor of `rewrite`.
template <editing_tier Host>
class edit_cursor : public local_cursor<Host> {
 public:
  using node_type = node_of<Host>;
  using local_cursor<Host>::local_cursor;

  // False outside any statement, and where this node does not run exactly once at the start of its
  // statement's turn: right of `&&` or `||`, in an arm of `?:`, in a loop's test or update, or
  // after another declarator.
  constexpr bool can_insert_before() const { return obstacle() == nullptr; }

  // Puts a statement before the one that this node is or is in, after any put there earlier. Where
  // that cannot be done, the rebuild ends with an error, and what the hook took is put back.
  constexpr void insert_before(node_type statement) const {
    detail::rebuild_state<Host>& state = this->state();
    const char* const problem = obstacle();
    if (problem == nullptr) {
      this->keep_ancestors();
      state.lists.insert_before_statement(this->depth(), statement);
      return;
    }
    if (state.refused.empty()) {
      state.messages.error(this->location(), problem);
    }
    state.refused.push(statement);
  }

  // Replaces this node, which is a statement or in a list, by any number of nodes.
  constexpr edit<Host> splice(std::span<const node_type> nodes) const {
    detail::rebuild_state<Host>& state = this->state();
    const bool fits =
        this->parent() && (list_at(this->host(), this->parent(), this->slot()).count != 0 ||
                           holds_statement(this->host(), this->parent(), this->slot()));
    if (fits && state.refused.empty()) {
      state.lists.splice(*this, nodes);
      return this->drop();
    }
    for (const node_type node : nodes) {
      state.refused.push(node);
    }
    return fits ? edits::fail{}
                : this->fail("only a statement or an item of a list can be spliced");
  }

  constexpr edit<Host> splice(std::initializer_list<node_type> nodes) const {
    return splice(std::span<const node_type>(nodes.begin(), nodes.size()));
  }

 private:
  constexpr const char* obstacle() const {
    return this->state().lists.obstacle(this->host(), this->path(), this->depth());
  }
};

}  // namespace heddle

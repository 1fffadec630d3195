// The checks that a tree is a tree, and that each node has the slots of its kind.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Host>
class shape_check {
 public:
  constexpr explicit shape_check(validation<Host>& state) : state_(state), host_(state.host) {}

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    visit& earlier = visits_[at.node()];
    if (earlier != visit::none) [[unlikely]] {
      report_second_visit(at, earlier == visit::open);
      return step::skip;
    }
    earlier = visit::open;
    if constexpr (roles_tier<Host>) {
      check_slots(at, shape_of(host_.category(at.node())));
    }
    return step::descend;
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    visits_[at.node()] = visit::closed;
  }

 private:
  enum class visit : std::uint8_t { none, open, closed };

  constexpr void set_malformed(node_of<Host> item) {
    state_.malformed[item] = true;
    state_.is_misshapen = true;
  }

  constexpr void report_second_visit(const cursor<Host>& at, bool is_cycle) {
    state_.report(state_.checks.single_parent, at, "this ", noun(at),
                  is_cycle ? " is its own ancestor" : " is in the tree twice");
    state_.is_misshapen = true;
    if (is_cycle) {
      set_malformed(at.node());
    }
  }

  constexpr std::string_view noun([[maybe_unused]] const cursor<Host>& at) const {
    if constexpr (roles_tier<Host>) {
      return name_of(host_.category(at.node()));
    } else {
      return "node";
    }
  }

  constexpr void check_slots(const cursor<Host>& at, child_shape shape) {
    const auto children = children_of(host_, at.node());
    std::size_t count = children.size();
    if (shape.has_list ? count < shape.fixed : count != shape.fixed) {
      state_.report(state_.checks.child_counts, at, "this ", noun(at), " has ", count,
                    " slots, but needs ", shape.has_list ? "at least " : "", shape.fixed);
      set_malformed(at.node());
      return;
    }
    if constexpr (roles_tier<Host>) {
      count -= host_.category(at.node()) == category::case_clause ? 1 : 0;
    }
    for (std::size_t slot = 0; slot < count; ++slot) {
      if (!children[slot] && !shape.allows_null(slot)) {
        state_.report(state_.checks.null_children, at, "slot ", slot, " of this ", noun(at),
                      " is null");
        set_malformed(at.node());
      }
    }
  }

  validation<Host>& state_;
  Host& host_;
  side_table<node_of<Host>, visit> visits_;
};

}  // namespace heddle::detail

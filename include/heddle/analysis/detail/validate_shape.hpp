// The checks that a tree is a tree, and that each node has the slots of its kind.
#pragma once

#include <array>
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

  HEDDLE_INLINE constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    visit& earlier = visits_[at.node()];
    if (earlier != visit::none) [[unlikely]] {
      report_second_visit(cursor<Host>(at), earlier == visit::open);
      return step::skip;
    }
    const child_list<Host> children = child_list_of(host_, at.node());
    earlier = children.size() == 0 ? visit::closed : visit::open;
    if constexpr (roles_tier<Host>) {
      if (!is_plainly_right(shapes[static_cast<std::size_t>(host_.category(at.node()))],
                            children)) {
        check_slots(cursor<Host>(at), shape_of(host_.category(at.node())));
      }
    }
    return children.size() == 0 ? step::skip : step::descend;
  }

  HEDDLE_INLINE constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    visits_[at.node()] = visit::closed;
  }

 private:
  enum class visit : std::uint8_t { none, open, closed };

  static constexpr auto shapes = [] {
    std::array<child_shape, enum_names<category>.size()> all{};
    for (std::size_t index = 0; index < all.size(); ++index) {
      all[index] = shape_of(static_cast<category>(index));
    }
    return all;
  }();

  // The usual case: the right number of slots, and none of them null.
  HEDDLE_INLINE constexpr bool is_plainly_right(const child_shape& shape,
                                                const child_list<Host>& children) const {
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
      if (!child_in(host_, children, slot)) {
        return false;
      }
    }
    return shape.fits(children.size());
  }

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

  HEDDLE_NOINLINE constexpr void check_slots(const cursor<Host>& at, child_shape shape) {
    const auto children = children_of(host_, at.node());
    std::size_t count = children.size();
    if (!shape.fits(count)) {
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

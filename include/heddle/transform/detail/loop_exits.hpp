// Finds where a loop can take one more exit with no change to the uniformity analysis's verdict.
//
// The analysis merges what each variable holds at every exit. A new exit beside an old one adds
// nothing. One at the top of the body can: in `loop { x = 0; if a { if b { break; } } }` it would
// let out whatever `x` held before the loop.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <heddle/host/collectives.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/guarding.hpp>
#include <heddle/transform/detail/return_survey.hpp>

namespace heddle::detail {

// Whether a statement of a loop's body has a `continue` of that loop.
template <class Host>
bool may_continue(Host& host, node_of<Host> statement) {
  return !for_each_node(host, statement, [&](node_of<Host> item) {
    const category kind = host.category(item);
    if (kind == category::continue_) {
      return step::stop;
    }
    return is_loop(kind) || is_expression(kind) ? step::skip : step::descend;
  });
}

// The slot of a block that follows its first `if (c) { jump; }`, if every pass gets that far.
template <class Host>
std::optional<std::size_t> slot_after_exit(Host& host, node_of<Host> body, category jump) {
  for (std::size_t slot = 0; slot < host.child_count(body); ++slot) {
    if (exit_test(host, host.child(body, slot), jump).condition) {
      return slot + 1;
    }
    if (may_continue(host, host.child(body, slot))) {
      break;
    }
  }
  return std::nullopt;
}

// A policy for walk. Makes the statements that set to zero whatever a loop's body may overwrite
// before its first exit, so that an exit at the top lets out no older value.
template <class Host>
class overwrite_finder {
 public:
  using node = node_of<Host>;

  explicit overwrite_finder(Host& host) : host_(host), build_(host) {}

  std::vector<node> resets_for(node body, category jump) {
    jump_ = jump;
    breakable_depth_ = 0;
    ++search_;
    walk(host_, body, *this);
    return std::exchange(resets_, {});
  }

  step enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (kind == jump_ && (kind == category::return_ || breakable_depth_ == 0)) {
      return step::stop;
    }
    if (is_break_target(kind)) {
      ++breakable_depth_;
    } else if (kind == category::declaration) {
      seen_in_[host_.symbol_of(at.node())] = search_;
    } else if (at.parent() && may_overwrite(at)) {
      reset(at.node());
    }
    return step::descend;
  }

  void leave(any_node /*node*/, const cursor<Host>& at) {
    breakable_depth_ -= is_break_target(host_.category(at.node())) ? 1 : 0;
  }

 private:
  // An update such as `x += 1` keeps what the old value depended on.
  bool may_overwrite(const cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    return (above == category::assignment || !is_update(above)) &&
           takes_place(host_, at.parent(), at.slot());
  }

  void reset(node place) {
    const bool is_pointee = host_.category(place) == category::dereference;
    const node named = is_pointee ? host_.child(place, 0) : place;
    if (host_.category(named) != category::reference || !host_.is_copyable(place) ||
        host_.is_pointer(place)) {
      return;
    }
    const symbol_of<Host> variable = host_.symbol_of(named);
    const bool is_followed = is_pointee ? build_.facts_of(named).space == address_space::function
                                        : is_function_scope(host_.storage(variable));
    if (is_followed && std::exchange(seen_in_[variable], search_) != search_) {
      resets_.push_back(build_.assign(clone(host_, place), build_.zero(host_.type_of(place))));
    }
  }

  Host& host_;
  builder<Host> build_;
  category jump_{};
  int breakable_depth_ = 0;
  std::vector<node> resets_;
  // The last search that met each variable's declaration, or reset it.
  side_table<symbol_of<Host>, std::size_t> seen_in_;
  std::size_t search_ = 0;
};

}  // namespace heddle::detail

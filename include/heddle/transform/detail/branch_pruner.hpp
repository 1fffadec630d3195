// Replaces each branch, switch and loop whose test is constant by the part of it that runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/detail/statements.hpp>

namespace heddle::detail {

template <class Host>
class branch_pruner {
 public:
  using node = node_of<Host>;

  explicit branch_pruner(Host& host) : host_(host), build_(host), exits_(host) {}

  // The behaviours are those of the old tree, so a choice is made before anything below changes.
  step enter(any_node /*node*/, const cursor<Host>& at) {
    if (is_expression(host_.category(at.node()))) {
      return step::skip;
    }
    choices_.push(choose(at.node()));
    untested_loops_ += is_untested_loop(at.node()) ? 1 : 0;
    return step::descend;
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const choice made = choices_.pop();
    untested_loops_ -= is_untested_loop(at.node()) ? 1 : 0;
    if (!made.slot) {
      return at.keep();
    }
    const node rest = take_chosen(at.node(), made);
    return rest ? at.replace(rest) : at.drop();
  }

 private:
  struct choice {
    std::optional<std::size_t> slot{};  // What runs, if the test is constant.
    behaviour exits{};                  // Of that part.
  };

  bool is_untested_loop(node item) const {
    return host_.category(item) == category::loop && !host_.child(item, loop_slot::condition);
  }

  std::optional<std::size_t> slot_that_runs(node item) const {
    switch (host_.category(item)) {
      case category::branch:
        if (const std::optional<bool> truth =
                constant_truth(host_, host_.child(item, branch_slot::condition))) {
          return *truth ? branch_slot::then : branch_slot::otherwise;
        }
        return std::nullopt;
      case category::loop:
        return constant_truth(host_, host_.child(item, loop_slot::condition)).value_or(true)
                   ? std::nullopt
                   : std::optional(loop_slot::initialiser);
      case category::switch_:
        return clause_that_runs(item);
      default:
        return std::nullopt;
    }
  }

  std::optional<std::size_t> clause_that_runs(node item) const {
    const node selector = host_.child(item, 0);
    const std::optional<std::int64_t> wanted =
        host_.is_constant(selector) ? host_.integer_value(selector) : std::nullopt;
    std::optional<std::size_t> found;
    for (std::size_t slot = 1; wanted && slot < host_.child_count(item); ++slot) {
      const node clause = host_.child(item, slot);
      if (host_.category(clause) != category::case_clause) {
        return std::nullopt;
      }
      if (has_label(clause, *wanted) || (!found && host_.is_default_case(clause))) {
        found = slot;
      }
    }
    const bool runs_on = found && host_.language().cases_fall_through &&
                         *found + 1 < host_.child_count(item) &&
                         has(exits_.of(host_.child(item, *found)), behaviour::next);
    return runs_on ? std::nullopt : found;
  }

  bool has_label(node clause, std::int64_t wanted) const {
    for (std::size_t slot = 0; slot + 1 < host_.child_count(clause); ++slot) {
      if (host_.integer_value(host_.child(clause, slot)) == wanted) {
        return true;
      }
    }
    return false;
  }

  // WGSL refuses a loop with no way out, so `loop { if false { break; } }` keeps its branch.
  choice choose(node item) const {
    const std::optional<std::size_t> slot = slot_that_runs(item);
    if (!slot) {
      return {};
    }
    const behaviour own = exits_.of(host_.child(item, *slot));
    const behaviour left = host_.category(item) == category::switch_ ? switch_behaviour(own) : own;
    const bool loses_exit = exits_.of(item) - left - behaviour::continue_ != behaviour::none;
    return loses_exit && untested_loops_ != 0 ? choice{} : choice{slot, own};
  }

  node take_chosen(node item, choice made) {
    if (host_.category(item) == category::branch) {
      return take_any(host_, item, *made.slot);
    }
    if (host_.category(item) == category::loop) {
      return build_.block(take_statements(host_, item, *made.slot));
    }
    const node clause = host_.child(item, *made.slot);
    const node body = take_any(host_, clause, host_.child_count(clause) - 1);
    if constexpr (makes<Host, category::switch_>) {
      if (has(made.exits, behaviour::break_)) {
        return build_.switch_(host_.take(item, 0), {build_.clause({}, true, body)});
      }
    }
    return body;
  }

  Host& host_;
  builder<Host> build_;
  behaviours<Host> exits_;
  small_stack<choice> choices_;
  std::size_t untested_loops_ = 0;
};

}  // namespace heddle::detail

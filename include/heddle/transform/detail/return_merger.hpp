// Leaves functions with one `return`, at their end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/return_survey.hpp>
#include <heddle/transform/detail/statements.hpp>

namespace heddle::detail {

// A return becomes a `break` out of a switch around the body. Unlike a loop that runs once, a
// switch has no back edge along which the uniformity analysis would carry divergence to earlier
// statements.
template <class Host>
class return_merger {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  return_merger(Host& host, const behaviours<Host>& exits, node function)
      : host_(host),
        build_(host),
        exits_(exits),
        function_(function),
        result_type_(host.symbol_type(host.symbol_of(function))) {}

  void merge(diagnostics& messages) {
    if (!host_.is_void(result_type_)) {
      result_ = build_.variable("result", result_type_);
    }
    const node body = host_.child(function_, 0);
    rebuild(host_, body, *this, messages);
    if (needs_wrapper_) {
      wrap(body);
    }
    if (returned_) {
      build_.prepend(body, {build_.declare(returned_, build_.literal(false))});
    }
    if (result_) {
      build_.prepend(body, {build_.declare(result_)});
      build_.append(body, {build_.return_(build_.reference(result_))});
    }
  }

  step enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (is_expression(kind)) {
      return step::skip;
    }
    is_last_.push(!at.parent() || (is_last_.top() && ends_parent(at)));
    if (is_break_target(kind)) {
      const bool is_tested = !is_last_.top() && has(exits_.of(at.node()), behaviour::next);
      targets_.push({is_tested, is_tested || needs_flag()});
    }
    return step::descend;
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const bool is_last = is_last_.pop();
    const category kind = host_.category(at.node());
    if (kind == category::return_) {
      return at.splice(in_place_of_return(at.node(), is_last));
    }
    const break_target own = is_break_target(kind) ? targets_.pop() : break_target{};
    if (!own.holds_return || is_last) {
      return at.keep();
    }
    node onward = leave_target();
    if (own.is_tested) {
      onward = build_.branch(build_.reference(returned_), build_.block({onward}));
    }
    return at.splice({at.take_self(), onward});
  }

 private:
  struct break_target {
    bool is_tested = false;   // Something follows it, and it can also end without a return.
    bool needs_flag = false;  // It or one around it is tested.
    bool holds_return = false;
  };

  bool needs_flag() const { return !targets_.empty() && targets_.top().needs_flag; }

  bool ends_parent(const cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    return above == category::branch ||
           (above == category::block && at.slot() + 1 == host_.child_count(at.parent()));
  }

  std::vector<node> in_place_of_return(node statement, bool is_last) {
    std::vector<node> statements;
    if (const node value = take_any(host_, statement, 0)) {
      statements.push_back(result_ ? build_.assign(build_.reference(result_), value)
                                   : build_.statement(value));
    }
    if (needs_flag()) {
      if (!returned_) {
        returned_ = build_.variable("returned", build_.numeric_type(scalar_kind::boolean));
      }
      statements.push_back(build_.assign(build_.reference(returned_), build_.literal(true)));
    }
    if (!is_last) {
      statements.push_back(leave_target());
    }
    return statements;
  }

  node leave_target() {
    (targets_.empty() ? needs_wrapper_ : targets_.top().holds_return) = true;
    return build_.break_();
  }

  void wrap(node body) {
    const std::size_t count = host_.child_count(body);
    std::vector<node> statements = take_children(host_, body);
    const node only = build_.clause({}, true, build_.block(statements));
    statements = {build_.switch_(build_.literal(std::int32_t{0}), {only})};
    host_.splice(body, 0, count, statements);
  }

  Host& host_;
  builder<Host> build_;
  const behaviours<Host>& exits_;
  node function_;
  type_of<Host> result_type_;
  symbol result_{};
  symbol returned_{};
  bool needs_wrapper_ = false;
  small_stack<bool> is_last_;  // For each open statement, whether the function ends when it does.
  small_stack<break_target> targets_;
};

template <class Host>
std::size_t count_uniformity_errors([[maybe_unused]] Host& host) {
  if constexpr (collectives_tier<Host>) {
    return static_cast<std::size_t>(std::ranges::count(uniformity_violations(host), severity::error,
                                                       &uniformity_violation::level));
  } else {
    return 0;
  }
}

// A host may keep the declaration of each symbol, and must learn that a copy has taken its place.
template <class Host>
void restore_body(Host& host, node_of<Host> function, node_of<Host> copy) {
  host.put(function, 0, copy);
  for_each_node<category::declaration>(
      host, function, [&](node_of<Host> item) { host.set_symbol(item, host.symbol_of(item)); });
}

// A `break` cannot leave two statements at once, so a return from a loop passes a flag test after
// the loop. The uniformity analysis also follows the side of that test which is never taken, and
// may then find that a value varies. In that case the functions with such returns are put back as
// they were, and are what this returns.
template <class Host>
std::vector<node_of<Host>> merge_returns_of(Host& host, std::span<const node_of<Host>> functions,
                                            diagnostics& messages) {
  using node = node_of<Host>;
  std::vector<node> early;
  std::vector<node> nested;
  for (const node function : functions) {
    const return_survey found = survey_returns(host, function);
    if (found.has_early_return) {
      early.push_back(function);
    }
    if (found.has_nested_return) {
      nested.push_back(function);
    }
  }
  const bool is_at_risk = !nested.empty() && needs_uniformity(host);
  const std::size_t errors_before = is_at_risk ? count_uniformity_errors(host) : 0;
  std::vector<node> copies;
  for (std::size_t index = 0; is_at_risk && index < nested.size(); ++index) {
    copies.push_back(clone(host, host.child(nested[index], 0)));
  }
  const behaviours<Host> exits(host);
  for (const node function : early) {
    return_merger<Host>(host, exits, function).merge(messages);
  }
  if (!is_at_risk || count_uniformity_errors(host) <= errors_before) {
    return {};
  }
  for (std::size_t index = 0; index < nested.size(); ++index) {
    restore_body(host, nested[index], copies[index]);
  }
  return nested;
}

}  // namespace heddle::detail

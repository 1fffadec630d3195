// Bounds on integer expressions, and which loops end, so that guards can be left out.
//
//   for (var i = 0; i < 8; i++) { a[2 * i + 1] = 0; }      `2 * i + 1` is from 1 to 15
//
// It follows local variables and parameters through assignments, conditions and counted loops. A
// value that may wrap, or that some target leaves undefined, can be anything in its type.
//
// Making the analysis costs nothing. The first question about a variable or a loop of a function
// costs two walks of that function, and each question looks at a few nodes.
#pragma once

#include <optional>

#include <heddle/analysis/detail/range_flow.hpp>
#include <heddle/analysis/interval.hpp>

namespace heddle {

// Answers stay right while passes that keep the program's meaning edit the tree. They know nothing
// of a variable that a newer node reads.
template <types_tier Host>
class value_ranges {
 public:
  using node = node_of<Host>;

  explicit value_ranges(Host& host) : host_(host) {}

  // `function` is the one that the expression is in. If it is null, a variable can be anything. The
  // bounds of a vector hold for each component, and those of an update's target hold before it.
  interval of(node expression, node function) {
    const auto variable = [&](node reference) {
      return function && is_function_scope(host_.storage(host_.symbol_of(reference)))
                 ? flow_of(function).of_reference(reference)
                 : interval{};
    };
    return detail::range_evaluator(host_, variable).of(expression);
  }

  // The same as `limits.contains(of(...))`, but it analyses the function only if it must.
  bool is_within(node expression, node function, interval limits) {
    return (!has_analysed(function) && limits.contains(of(expression, {}))) ||
           limits.contains(of(expression, function));
  }

  // Whether a loop is sure to make a finite number of passes. The loops in it may still not end.
  bool ends(node loop, node function) { return flow_of(function).ends(loop); }

  // Frees what the analysis has found. A later question finds it again.
  void forget() { flow_.reset(); }

 private:
  bool has_analysed(node function) const {
    return function && flow_ && flow_->has_analysed(function);
  }

  const detail::range_flow<Host>& flow_of(node function) {
    if (!flow_) {
      flow_.emplace(host_);
    }
    if (!flow_->has_analysed(function)) {
      flow_->analyse(function);
    }
    return *flow_;
  }

  Host& host_;
  std::optional<detail::range_flow<Host>> flow_;
};

}  // namespace heddle

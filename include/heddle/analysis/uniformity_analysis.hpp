// Answers questions about uniformity: is this expression, or control flow at this statement, the
// same for all invocations? What does this function ask of its callers?
//
// An answer holds for every call in the module. Code that cannot be reached counts as uniform.
// Building the analysis costs about twice what the `uniformity` pass does, and a question next to
// nothing. The tree must not change in between.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <heddle/analysis/uniformity.hpp>

namespace heddle {

// A severity says how bad it is if the thing is not uniform. `off` means that nothing is asked.
struct uniformity_summary {
  struct parameter {
    severity value{};
    severity contents{};  // What a pointer, `out` or `inout` parameter refers to.
    bool affects_result = false;
    bool contents_may_vary_afterwards = false;
  };

  severity call_site{};
  bool result_may_vary = false;  // Even if the call and its arguments are uniform.
  std::vector<parameter> parameters{};
};

template <collectives_tier Host>
class uniformity_analysis {
 public:
  using node = node_of<Host>;

  constexpr explicit uniformity_analysis(Host& host) : builder_(host) {
    std::vector<detail::actual_input> actuals;
    builder_.actuals = &actuals;
    violations_ = detail::find_violations(host, builder_);
    builder_.actuals = nullptr;
    for (const detail::actual_input& item : actuals) {
      builder_.solver.graph.add_edge(item.input, item.actual);
    }
    labels_.reset(builder_.solver.graph, detail::vertex_id(1), 0);
  }

  constexpr std::span<const uniformity_violation> violations() const { return violations_; }

  constexpr bool is_uniform(node expression, uniformity_scope scope = uniformity_scope::workgroup) {
    return holds(builder_.vertices_of.get(expression).value, scope);
  }

  // Whether all invocations reach the statement or expression together.
  constexpr bool has_uniform_control(node item,
                                     uniformity_scope scope = uniformity_scope::workgroup) {
    return holds(builder_.vertices_of.get(item).control, scope);
  }

  constexpr uniformity_summary summary_of(
      symbol_of<Host> function, uniformity_scope scope = uniformity_scope::workgroup) const {
    const detail::summary& tags = builder_.functions.get(function).tags;
    uniformity_summary result;
    result.parameters.resize(tags.input_count / 2);
    for (const detail::demand& wanted : builder_.solver.demands[tags.demands]) {
      const detail::requirement& witness = builder_.solver.requirements[wanted.witness];
      if (witness.scope == scope) {
        severity_of(result, wanted.input) = witness.level;
      }
    }
    describe_outflows(result, builder_.solver.outflows[tags.outflows], scope);
    return result;
  }

 private:
  constexpr bool holds(detail::vertex_id subject, uniformity_scope scope) {
    return !varies_in(detail::reachability::variation_in(labels_.of(subject)), scope);
  }

  static constexpr severity& severity_of(uniformity_summary& summary, std::size_t input) {
    if (input == 0) {
      return summary.call_site;
    }
    uniformity_summary::parameter& parameter = summary.parameters[(input - 1) / 2];
    return input % 2 == 1 ? parameter.value : parameter.contents;
  }

  // Backwards, because an outflow may include those before it.
  constexpr void describe_outflows(uniformity_summary& summary,
                                   std::span<const detail::outflow> outflows,
                                   uniformity_scope scope) const {
    bool feeds_result = false;
    for (std::size_t index = outflows.size(); index-- > 0;) {
      const detail::outflow& flow = outflows[index];
      (flow.output == 0 ? summary.result_may_vary
                        : summary.parameters[flow.output - 1].contents_may_vary_afterwards) =
          varies_in(flow.source, scope);
      feeds_result = feeds_result || flow.output == 0;
      for (const std::uint32_t input : builder_.solver.input_lists[flow.inputs]) {
        if (feeds_result && input != 0) {
          summary.parameters[(input - 1) / 2].affects_result = true;
        }
      }
      feeds_result = feeds_result && flow.includes_previous;
    }
  }

  detail::uniformity_builder<Host, true> builder_;
  std::vector<uniformity_violation> violations_;
  detail::reachability labels_;
};

}  // namespace heddle

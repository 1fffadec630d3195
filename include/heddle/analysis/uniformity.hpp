// Proves that barriers, derivatives and subgroup operations run in uniform control flow, by the
// rules of the WGSL specification's uniformity section.
//
//   if id.x == 0 {          error: 'workgroupBarrier' must only be called from uniform control flow
//     workgroupBarrier();   note: control flow depends on this condition
//   }                       note: 'id' may differ between invocations
//
// Needs the tiers up to Semantics, and host/collectives.hpp. Changes nothing. Costs one walk, and
// time in step with the size of the program. For questions about single expressions and functions,
// see uniformity_analysis.hpp.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <heddle/analysis/detail/uniformity_builder.hpp>
#include <heddle/analysis/detail/uniformity_explainer.hpp>
#include <heddle/analysis/pass_order.hpp>
#include <heddle/analysis/uniformity_violation.hpp>
#include <heddle/core/properties.hpp>

namespace heddle {

namespace detail {

// A host that can tell cheaply that it has none spares the analysis its walk.
template <class Host>
constexpr bool may_have_collectives([[maybe_unused]] Host& host) {
  if constexpr (requires { host.may_have_collectives(); }) {
    return host.may_have_collectives();
  } else {
    return true;
  }
}

template <class Host, class Builder>
constexpr std::vector<uniformity_violation> find_violations(Host& host, Builder& builder) {
  if (const node_of<Host> call = builder.build()) {
    const uniformity_step refusal{uniformity_step::kind::call, location_of(host, call),
                                  "uniformity cannot be proved for a recursive call"};
    return {{severity::error, uniformity_scope::workgroup, {refusal}}};
  }
  if (builder.solver.violated.empty()) {
    return {};
  }
  return uniformity_explainer<Host>(host, builder).explain_all();
}

}  // namespace detail

// Keeps its memory, for a host whose tree is filled with one shader after another.
template <collectives_tier Host>
class uniformity_checker {
 public:
  constexpr explicit uniformity_checker(Host& host) : host_(host) {}

  // Every independent violation in the tree as it now is, callees first.
  constexpr std::vector<uniformity_violation> violations() {
    if (!detail::may_have_collectives(host_)) {
      return {};
    }
    if (!builder_) {
      builder_.emplace(host_);
    }
    builder_->clear();
    return detail::find_violations(host_, *builder_);
  }

  constexpr void free_memory() { builder_.reset(); }

 private:
  Host& host_;
  std::optional<detail::uniformity_builder<Host, false>> builder_;
};

template <collectives_tier Host>
constexpr std::vector<uniformity_violation> uniformity_violations(Host& host) {
  return uniformity_checker<Host>(host).violations();
}

struct uniformity {
  static constexpr std::string_view name = "uniformity";
  static constexpr auto needs = properties<original_uniformity>;
  static constexpr auto preserves = all_properties;

  template <collectives_tier Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    for (const uniformity_violation& violation : uniformity_violations(host)) {
      report(violation, messages);
    }
  }
};

}  // namespace heddle

#include "plan.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>

namespace heddlec {
namespace {

const named_pass& find_pass(std::string_view name) {
  std::string names;
  for (const named_pass& pass : all_passes()) {
    if (pass.name == name) {
      return pass;
    }
    names += heddle::concat(names.empty() ? "" : ", ", pass.name);
  }
  throw failure(heddle::concat("there is no pass '", name, "'; the passes are ", names));
}

class planner {
 public:
  void add(const named_pass& pass) {
    for (const named_pass& other : all_passes()) {
      if ((other.establishes & pass.needs & ~held_) != 0) {
        add(other);
      }
    }
    convert_to(pass.takes);
    held_ = pass.held_after(held_);
    form_ = pass.leaves == form::either ? form_ : pass.leaves;
    steps.push_back(&pass);
  }

  void convert_to(form wanted) {
    if (wanted != form::either && wanted != form_) {
      add(find_pass(wanted == form::pointers ? "ref-to-ptr" : "ptr-to-ref"));
    }
  }

  std::vector<const named_pass*> steps;

 private:
  property_set held_ = 0;
  form form_ = form::references;
};

}  // namespace

std::vector<const named_pass*> plan_passes(const settings& asked, bool is_glsl) {
  planner plan;
  const auto is_named = [&](std::string_view name) {
    return std::find(asked.passes.begin(), asked.passes.end(), name) != asked.passes.end();
  };
  const auto imply = [&](bool wanted, std::string_view name) {
    if (wanted) {
      plan.add(find_pass(name));
    }
  };
  // The MSL compiler chooses its own entry point and fixes its own overrides.
  const bool is_msl = !asked.check_only && asked.emit == format::msl;
  // GLSL trusts that every invocation reaches a barrier. Only WGSL wants proof.
  const bool wants_proof =
      !is_glsl || asked.check_only || asked.emit == format::wgsl || !asked.uniformity_graph.empty();
  // Other passes can change the verdict, so it is given first, wherever the list names it.
  imply((asked.uniformity && wants_proof) || is_named("uniformity"), "uniformity");
  // Only the overrides that the entry point uses are judged.
  imply(!asked.compile.entry_point.empty() && (!is_msl || is_named("apply-overrides")),
        "prune-unused");
  imply(!is_msl && !asked.compile.overrides.empty() && !is_named("apply-overrides"),
        "apply-overrides");
  for (const std::string& name : asked.passes) {
    imply(name != "uniformity", name);
  }
  if (!asked.check_only && asked.emit != format::ast) {
    plan.convert_to(form::references);
  }
  for (const named_pass* const step : plan.steps) {
    if (is_glsl && asked.emit == format::spirv && step->run_on_glslang == nullptr) {
      throw failure(heddle::concat("the pass '", step->name,
                                   "' does not run on glslang's tree, which --emit spirv needs"));
    }
  }
  return std::move(plan.steps);
}

std::string describe_passes() {
  constexpr std::size_t column = 27;
  std::string text;
  for (const named_pass& pass : all_passes()) {
    text +=
        heddle::concat(pass.name, std::string(column - pass.name.size(), ' '), pass.summary, '\n');
  }
  return text;
}

}  // namespace heddlec

// The definitions of what compiler.hpp declares.
#pragma once

#include <memory>
#include <string_view>
#include <utility>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/msl/lower.hpp>
#include <heddle/wgsl/reader.hpp>

namespace heddle::msl {

namespace detail {

// Passes a pipeline's news on to an `observer`.
struct observer_link {
  const observer& watcher;

  void before(std::string_view phase, const ast::adapter& host) const {
    if (watcher.before) [[unlikely]] {
      watcher.before(phase, host.tree());
    }
  }

  void after(std::string_view phase, const ast::adapter& host) const {
    if (watcher.after) [[unlikely]] {
      watcher.after(phase, host.tree());
    }
  }
};

inline void lower_and_emit(ast::module& tree, const options& settings, const observer& watcher,
                           result& output, facts& memory, scratch& blocks) {
  static constexpr auto to_metal = lowerings().then(emit{});
  target host(tree, settings, output, std::move(memory), &blocks);
  const observer_link link{watcher};
  const bool is_done = settings.checked
                           ? to_metal.run(host, output.diagnostics, link, checked{validate{}})
                           : to_metal.run(host, output.diagnostics, link);
  memory = std::move(host);
  if (!is_done) {
    output = {.diagnostics = std::move(output.diagnostics)};
  }
}

// Keeps the memory, last first, which is how the next result takes it.
inline void reset(result& output, facts& memory) {
  for (; !output.entry_points.empty(); output.entry_points.pop_back()) {
    entry_point& entry = output.entry_points.back();
    for (; !entry.resources.empty(); entry.resources.pop_back()) {
      memory.spare_names.push_back(std::move(entry.resources.back().name));
    }
    memory.spare_resources.push_back(std::move(entry.resources));
  }
  output.text.clear();
  output.function_constants.clear();
  output.has_invariant_position = false;
  output.size_formulas.clear();
  output.needs_fast_math_off = false;
  output.diagnostics.clear();
}

}  // namespace detail

struct compiler::state {
  scratch blocks;
  wgsl::reader reader;
  ast::module tree;
  ast::adapter host{tree};
  uniformity_checker<ast::adapter> checker{host};
  result output;
  facts memory;
};

HEDDLE_API compiler::compiler() : state_(std::make_unique_for_overwrite<state>()) {}
HEDDLE_API compiler::compiler(compiler&&) noexcept = default;
HEDDLE_API compiler& compiler::operator=(compiler&&) noexcept = default;
HEDDLE_API compiler::~compiler() = default;

HEDDLE_API result& compiler::compile(std::string_view source, const options& settings,
                                     const observer& watcher) {
  result& output = state_->output;
  detail::reset(output, state_->memory);
  const detail::observer_link link{watcher};
  link.before("read", state_->host);
  if (!state_->reader.read(source, state_->tree, output.diagnostics)) {
    return output;
  }
  link.after("read", state_->host);
  link.before(uniformity::name, state_->host);
  for (const uniformity_violation& violation : state_->checker.violations()) {
    report(violation, output.diagnostics);
  }
  if (state_->tree.is_large()) {
    state_->checker.free_memory();
  }
  link.after(uniformity::name, state_->host);
  if (output) {
    detail::lower_and_emit(state_->tree, settings, watcher, output, state_->memory, state_->blocks);
  }
  return output;
}

HEDDLE_API result& compiler::translate(ast::module& tree, const options& settings,
                                       const observer& watcher) {
  detail::reset(state_->output, state_->memory);
  detail::lower_and_emit(tree, settings, watcher, state_->output, state_->memory, state_->blocks);
  return state_->output;
}

HEDDLE_API result translate(ast::module& tree, const options& settings, const observer& watcher) {
  result output;
  facts memory;
  scratch blocks;
  detail::lower_and_emit(tree, settings, watcher, output, memory, blocks);
  return output;
}

}  // namespace heddle::msl

namespace heddle {

HEDDLE_API msl::result wgsl_to_msl(std::string_view source, const msl::options& settings) {
  return std::move(msl::compiler().compile(source, settings));
}

}  // namespace heddle

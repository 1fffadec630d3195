// Copies any host's program into the reference AST, from where the emitters print it.
//
//   layout(location = 0) in vec2 uv;             @fragment
//   layout(location = 0) out vec4 colour;   =>   fn main(@location(0) uv: vec2<f32>) -> ... {
//   void main() {                                  var colour: vec4<f32>;
//     colour.xy = uv;                              colour.x = uv.x;  colour.y = uv.y;
//   }                                              return colour; }
//
// Needs: the Types tier, and references rather than pointer form.
// Guarantees: the host is unchanged. The module means the same, or there is a located error.
// Costs: a few walks, and a copy of the tree.
#pragma once

#include <cstdint>
#include <string_view>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/ast/import/capture.hpp>
#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/host/types.hpp>

namespace heddle::ast {

struct import_options {
  // The text that the host's locations refer to. With it, later messages about the module have
  // locations too, and it must outlive the module.
  std::string_view source{};
  // Allows the `extension`s that WGSL lacks, for a module that will be printed as MSL.
  bool beyond_wgsl = false;
  // Binds the sampler of a combined texture this far above the texture, or else at the next binding
  // that is free. With 0 it comes after all the others of its group.
  std::uint32_t sampler_offset = 0;
};

namespace detail::importing {

HEDDLE_API bool translate(const source_program& program, module& target, diagnostics& messages);

}  // namespace detail::importing

// Replaces what `target` holds. Returns false, and leaves it empty, after an error.
template <types_tier Host>
bool import(Host& host, module& target, diagnostics& messages, const import_options& options = {}) {
  target.clear();
  const call_graph<Host> graph(host);
  if (graph.recursive_call()) {
    messages.error(location_of(host, graph.recursive_call()), "recursion is not supported");
    return false;
  }
  detail::importing::source_program program;
  program.beyond_wgsl = options.beyond_wgsl;
  program.sampler_offset = options.sampler_offset;
  detail::importing::capture<Host>(host, graph, program).run();
  target.source = source_map(options.source);
  const bool succeeded = detail::importing::translate(program, target, messages);
  if (!succeeded) {
    target.clear();
  }
  return succeeded;
}

}  // namespace heddle::ast

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/ast/import/translate.hpp>
#endif

// GLSL decides at each use whether a separate texture holds depths and a separate sampler compares:
// `sampler2DShadow(t, s)`. WGSL and Metal say so in their types, so the uses are copied there.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/adapters/glslang.hpp>
#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl::detail {

class depth_inference {
 public:
  depth_inference(adapter& host, diagnostics& messages) : host_(host), messages_(messages) {}

  void run() {
    const call_graph<adapter> graph(host_);
    for (const adapter::symbol function : graph.callees_first()) {
      for_each_node(host_, graph.definition(function), [&](TIntermNode* item) {
        if (is_a(host_, item, category::construct) &&
            operator_of(item) == glslang::EOpConstructTextureSampler) {
          const use kind = host_.type_of(item)->getSampler().isShadow() ? use::depth : use::colour;
          note(host_.child(item, 0), kind);
          note(host_.child(item, 1), kind);
        } else if (is_a(host_, item, category::call)) {
          note_arguments(item, graph.definition(host_.symbol_of(item)));
        }
      });
    }
    for_each_node(host_, host_.root(), [&](TIntermNode* item) {
      const use kind = uses_.get(host_.symbol_of(item));
      if (kind != use::none) {
        item->getAsTyped()->getWritableType().getSampler().shadow = kind == use::depth;
      }
    });
  }

 private:
  enum class use : std::uint8_t { none, colour, depth };

  void note_arguments(TIntermNode* call, TIntermNode* callee) {
    for (std::size_t slot = 0; callee != nullptr && slot < host_.child_count(call); ++slot) {
      if (const use kind = uses_.get(host_.parameter(callee, slot)); kind != use::none) {
        note(host_.child(call, slot), kind);
      }
    }
  }

  void note(TIntermNode* handle, use kind) {
    if (!is_a(host_, handle, category::reference)) {
      return;
    }
    const adapter::symbol named = host_.symbol_of(handle);
    if (uses_.get(named) != use::none && uses_.get(named) != kind) {
      messages_.error(host_.location(handle),
                      concat("using '", host_.name(named),
                             "' both with and without a depth comparison is not supported"));
    }
    uses_[named] = kind;
    host_.model(named).getWritableType().getSampler().shadow = kind == use::depth;
  }

  adapter& host_;
  diagnostics& messages_;
  side_table<adapter::symbol, use> uses_;
};

}  // namespace heddle::glsl::detail

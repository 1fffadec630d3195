// Brings a Vulkan GLSL shader into the reference AST, from where it can be written as MSL or WGSL.
//
// Needs: a linked vertex, fragment or compute shader.
// Guarantees: the module means the same, or there is a located error.
// Costs: simplify_loop_conditions and separate_expressions, which edit glslang's tree in place,
// and ast::import.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/detail/depth_textures.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle::glsl {

namespace detail {

// What the shader as a whole asks for that WGSL cannot say, or nothing.
inline std::string_view unsupported_mode(const glslang::TIntermediate& unit) {
  if (stage_of(unit.getStage()) == shader_stage::none) {
    return "a stage other than vertex, fragment and compute";
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (unit.getLocalSizeSpecId(axis) != glslang::TQualifier::layoutNotSet) {
      return "a workgroup size that is a specialisation constant";
    }
  }
  if (unit.getEarlyFragmentTests() || unit.getPostDepthCoverage()) {
    return "'early_fragment_tests'";
  }
  if (unit.getPixelCenterInteger()) {
    return "'pixel_center_integer'";
  }
  return unit.getXfbMode() ? "transform feedback" : "";
}

// WGSL has no barrier that orders memory without also waiting for the workgroup. Waiting is
// harmless only in a run of statements that has a `barrier()`.
struct lone_memory_barriers {
  adapter& host;
  diagnostics& messages;

  bool calls(TIntermNode* item, glslang::TOperator first, glslang::TOperator last) const {
    return is_a(host, item, category::intrinsic) && within(operator_of(item), first, last);
  }

  // Whether the run reaches a `barrier()` from a slot, going by `step`. Slots wrap below zero.
  bool reaches_barrier(TIntermNode* block, std::size_t slot, std::size_t step) const {
    for (; slot < host.child_count(block) &&
           calls(host.child(block, slot), EOpBarrier, EOpGroupMemoryBarrier);
         slot += step) {
      if (operator_of(host.child(block, slot)) == EOpBarrier) {
        return true;
      }
    }
    return false;
  }

  void enter(is<category::intrinsic> /*node*/, const cursor<adapter>& at) const {
    if (!calls(at.node(), EOpMemoryBarrierShared, EOpGroupMemoryBarrier)) {
      return;
    }
    const bool is_paired = is_a(host, at.parent(), category::block) &&
                           (reaches_barrier(at.parent(), at.slot(), 1) ||
                            reaches_barrier(at.parent(), at.slot(), ~std::size_t{0}));
    if (!is_paired) {
      messages.error(at.location(),
                     "a memory barrier that is not beside 'barrier()' is not supported");
    }
  }
};

struct prepare_import {
  static constexpr std::string_view name = "prepare-import";

  static void run(adapter& host, diagnostics& messages) {
    const std::string_view mode = unsupported_mode(host.unit());
    for_each_function(host, [&](TIntermNode* function) {
      if (!mode.empty() && host.is_entry_point(function)) {
        messages.error(host.location(function), concat(mode, " is not supported"));
      }
    });
    walk(host, lone_memory_barriers{host, messages});
    depth_inference(host, messages).run();
  }
};

}  // namespace detail

// Replaces what `target` holds. Returns false after an error.
inline bool import(adapter& host, ast::module& target, diagnostics& messages,
                   const ast::import_options& options = {}) {
  constexpr pipeline prepare(prune_unused{}, detail::prepare_import{},
                             simplify_loop_conditions{where_order_matters},
                             separate_expressions{where_order_matters});
  return prepare.run(host, messages) && ast::import(host, target, messages, options);
}

}  // namespace heddle::glsl

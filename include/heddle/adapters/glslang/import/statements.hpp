// Rewrites the statements that have no counterpart in the reference AST as they stand.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>

namespace heddle::glsl::detail {

class statement_rewriter {
 public:
  explicit statement_rewriter(const editor& edit)
      : edit_(edit), host_(edit.host), has_images_(edit.has_global([](const auto& global) {
          return global.getType().isImage();
        })) {}

  // For editor::replace_nodes.
  TIntermNode* replacement(TIntermNode* item, category kind, TIntermNode* parent,
                           std::size_t slot) {
    switch (kind) {
      case category::block:
        open_declarations(item);
        return nullptr;
      case category::intrinsic:
        if (is_memory_barrier(item) && host_.child_count(item) == 0) {
          return for_barrier(item, is_beside_barrier(parent, slot));
        }
        return operator_of(item) == EOpDebugPrintf ? without_printing(item) : nullptr;
      default:
        return nullptr;
    }
  }

 private:
  // glslang wraps the initialisers of each declaration in a block, which would be their scope.
  void open_declarations(TIntermNode* block) {
    const auto is_declaration = [&](TIntermNode* item) {
      return is_a(host_, item, category::block) &&
             std::ranges::all_of(sequence_of(item), [&](TIntermNode* inner) {
               return is_a(host_, inner, category::assignment);
             });
    };
    glslang::TIntermSequence& items = sequence_of(block);
    opened_.clear();
    for (TIntermNode* const item : items) {
      if (is_declaration(item)) {
        opened_.append(sequence_of(item));
      } else {
        opened_.push(item);
      }
    }
    items.assign(opened_.begin(), opened_.end());
  }

  // Only Vulkan's validation layer prints. The arguments keep their effects.
  TIntermNode* without_printing(TIntermNode* print) const {
    std::vector<TIntermNode*> kept;
    for (std::size_t slot = 1; slot < host_.child_count(print); ++slot) {
      kept.push_back(host_.child(print, slot));
    }
    return host_.make_block(kept);
  }

  // What stands for a memory barrier, if its formula in the Types tier will not do.
  TIntermNode* for_barrier(TIntermNode* barrier, bool is_paired) {
    const glslang::TType nothing;
    const auto call = [&](glslang::TOperator operation) {
      return edit_.call(operation, nothing, {}, barrier);
    };
    if (!is_paired) {
      if (!edit_.is_for_metal() && !edit_.messages.has_errors()) {
        edit_.refuse(host_.location(barrier), "a memory barrier that is not beside 'barrier()'");
      }
      return call(EOpDeviceMemoryBarrier);
    }
    const glslang::TOperator own = operator_of(barrier);
    if (own == EOpMemoryBarrierShared) {
      return host_.make_block({});
    }
    // Only what is coherent can be seen to be ordered beyond the workgroup.
    if (own != EOpGroupMemoryBarrier &&
        edit_.extensions.contains(ast::extension::coherent_memory)) {
      return host_.make_block(std::array{call(EOpDeviceMemoryBarrier), barrier});
    }
    if (!has_images_) {
      return own == EOpMemoryBarrierImage ? host_.make_block({}) : call(EOpMemoryBarrierBuffer);
    }
    return nullptr;
  }

  bool calls(TIntermNode* item, glslang::TOperator first, glslang::TOperator last) const {
    return is_a(host_, item, category::intrinsic) && within(operator_of(item), first, last);
  }

  bool is_memory_barrier(TIntermNode* item) const {
    return calls(item, EOpMemoryBarrier, EOpGroupMemoryBarrier);
  }

  // WGSL has no barrier that orders memory without also waiting for the workgroup. Waiting is
  // harmless only in a run of barriers that has a `barrier()`.
  bool is_beside_barrier(TIntermNode* block, std::size_t slot) {
    if (!is_a(host_, block, category::block)) {
      return false;
    }
    if (block == run_block_ && slot < run_end_) {
      return run_waits_;
    }
    std::size_t end = slot;
    while (end < host_.child_count(block) && is_memory_barrier(host_.child(block, end))) {
      ++end;
    }
    const auto waits_at = [&](std::size_t at) {
      return at < host_.child_count(block) && calls(host_.child(block, at), EOpBarrier, EOpBarrier);
    };
    run_block_ = block;
    run_end_ = end;
    run_waits_ = waits_at(end) || (slot != 0 && waits_at(slot - 1));
    return run_waits_;
  }

  const editor& edit_;
  adapter& host_;
  bool has_images_;
  small_stack<TIntermNode*, 64> opened_;
  // The last run of memory barriers that was met.
  TIntermNode* run_block_ = nullptr;
  std::size_t run_end_ = 0;
  bool run_waits_ = false;
};

}  // namespace heddle::glsl::detail

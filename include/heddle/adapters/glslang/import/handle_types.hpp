// Completes the types of textures, samplers and images from their uses.
//
// GLSL decides at each use whether a separate texture holds depths and a separate sampler compares:
// `sampler2DShadow(t, s)`. It lets an image be read and written unless told otherwise, and gives a
// parameter no format. WGSL and Metal say all this in the types, which a call must match.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>
#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl::detail {

class handle_inference {
 public:
  explicit handle_inference(const editor& edit) : edit_(edit), host_(edit.host) {}

  void run() {
    if (!edit_.has_global([](const auto& global) { return is_open(global.getType()); })) {
      return;
    }
    const call_graph<adapter> graph(host_);
    for_each_node(host_, host_.root(), [&](TIntermNode* item) {
      if (is_a(host_, item, category::call)) {
        join_arguments(item, graph.definition(host_.symbol_of(item)));
      } else if (host_.has_value(item) && is_open(*host_.type_of(item)) && edit_.root_of(item)) {
        handles_.push_back(item);
      }
    });
    for_each_node(host_, host_.root(), [&](TIntermNode* item) { note_operands(item); });
    std::ranges::for_each(handles_, [&](TIntermNode* handle) { note_format(handle); });
    for (TIntermNode* const handle : handles_) {
      const use& found = uses_[leader_of(handle)];
      complete(handle->getAsTyped()->getWritableType(), found);
      complete(host_.model(host_.symbol_of(edit_.root_of(handle))).getWritableType(), found);
    }
  }

 private:
  struct use {
    bool as_colour = false;
    bool as_depth = false;
    bool is_read = false;
    bool is_written = false;
    glslang::TLayoutFormat format = glslang::ElfNone;
  };

  static bool is_open(const glslang::TType& type) {
    return type.getBasicType() == glslang::EbtSampler && !type.getSampler().isCombined() &&
           !type.getSampler().isSubpass();
  }

  static void complete(glslang::TType& type, const use& found) {
    glslang::TQualifier& qualifier = type.getQualifier();
    if (type.getSampler().isImage()) {
      qualifier.layoutFormat = found.format;
      // Every device can write an image of any format, and a vertex shader can only read.
      if (found.is_read || found.is_written) {
        qualifier.readonly = !found.is_written;
        qualifier.writeonly = !found.is_read;
      } else {
        qualifier.readonly = true;
        qualifier.writeonly = false;
      }
    } else if (found.as_colour || found.as_depth) {
      type.getSampler().shadow = found.as_depth;
    }
  }

  // Variables that are passed for one another have one leader.
  adapter::symbol leader_of(TIntermNode* handle) {
    adapter::symbol named = host_.symbol_of(edit_.root_of(handle));
    while (const adapter::symbol next = leaders_.get(named)) {
      if (const adapter::symbol after = leaders_.get(next)) {
        leaders_[named] = after;
      }
      named = next;
    }
    return named;
  }

  void join_arguments(TIntermNode* call, TIntermNode* callee) {
    for (std::size_t slot = 0; callee != nullptr && slot < host_.child_count(call); ++slot) {
      TIntermNode* const argument = host_.child(call, slot);
      if (is_open(*host_.type_of(argument)) && edit_.root_of(argument) != nullptr) {
        TIntermNode* const parameter = &host_.model(host_.parameter(callee, slot));
        handles_.push_back(parameter);
        if (const adapter::symbol joined = leader_of(parameter); joined != leader_of(argument)) {
          const adapter::symbol leader = leader_of(argument);
          leaders_[joined] = leader;
        }
      }
    }
  }

  void note_operands(TIntermNode* item) {
    const category kind = host_.category(item);
    if (kind == category::construct && operator_of(item) == EOpConstructTextureSampler) {
      note_sampling(host_.child(item, 0), host_.type_of(item)->getSampler().isShadow());
      note_sampling(host_.child(item, 1), host_.type_of(item)->getSampler().isShadow());
    } else if (kind == category::intrinsic && item->getAsOperator()->isImage() &&
               edit_.root_of(host_.child(item, 0)) != nullptr) {
      const glslang::TOperator own = operator_of(item);
      const bool is_query = own == EOpImageQuerySize || own == EOpImageQuerySamples;
      use& found = uses_[leader_of(host_.child(item, 0))];
      found.is_read |= !is_query && own != EOpImageStore;
      found.is_written |= !is_query && own != EOpImageLoad;
    }
  }

  void note_sampling(TIntermNode* handle, bool compares) {
    if (edit_.root_of(handle) == nullptr) {
      return;
    }
    use& found = uses_[leader_of(handle)];
    const bool is_new = !std::exchange(compares ? found.as_depth : found.as_colour, true);
    if (is_new && found.as_depth && found.as_colour) {
      edit_.refuse(host_.location(handle), concat("using '", edit_.root_of(handle)->getName(),
                                                  "' both with and without a depth comparison"));
    }
  }

  void note_format(TIntermNode* handle) {
    const glslang::TLayoutFormat own = edit_.root_of(handle)->getQualifier().layoutFormat;
    use& found = uses_[leader_of(handle)];
    if (own == glslang::ElfNone || edit_.messages.has_errors()) {
      return;
    }
    if (found.format != glslang::ElfNone && found.format != own) {
      edit_.refuse(host_.location(handle), "passing images of two formats for one parameter");
    }
    found.format = own;
  }

  const editor& edit_;
  adapter& host_;
  std::vector<TIntermNode*> handles_;
  side_table<adapter::symbol, adapter::symbol> leaders_;
  side_table<adapter::symbol, use> uses_;
};

}  // namespace heddle::glsl::detail

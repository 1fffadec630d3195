// Gives each of GLSL's built-in variables the form that it has in WGSL and Metal.
//
//   a member of gl_PerVertex     =>   a variable of its own
//   gl_SampleMask[0]             =>   a scalar
//   gl_DeviceIndex               =>   0
//   subpassLoad(image)           =>   a load from a texture at gl_FragCoord
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>

namespace heddle::glsl::detail {

class builtin_variable_rewriter {
 public:
  explicit builtin_variable_rewriter(const editor& edit) : edit_(edit), host_(edit.host) {}

  // For editor::replace_nodes.
  TIntermNode* replacement(TIntermNode* item, category kind, TIntermNode* parent,
                           std::size_t slot) {
    if (kind == category::reference && qualifier_in(item).builtIn == glslang::EbvNone) {
      return nullptr;
    }
    TIntermNode* const other = rewrite(item, kind);
    if (other != nullptr || kind == category::reference) {
      note_use(other != nullptr ? other : item, parent, slot);
    }
    return other;
  }

  void finish() {
    edit_.erase_globals([](const glslang::TIntermSymbol& global) {
      return global.getAccessName().starts_with("gl_");
    });
    // WebGPU's points are one pixel wide, so saying so changes nothing.
    if (point_size_ && !edit_.is_for_metal() && has_only_unit_points_) {
      host_.make_private(point_size_);
    }
  }

 private:
  void note_use(TIntermNode* use, TIntermNode* parent, std::size_t slot) {
    const glslang::TBuiltInVariable builtin =
        use->getAsSymbolNode() != nullptr ? qualifier_in(use).builtIn : glslang::EbvNone;
    if (builtin == glslang::EbvPointSize) {
      note_point_size(parent, slot);
      point_size_ = host_.symbol_of(use);
    }
    // Once the tests have run, the depth has been written. Metal refuses another.
    if (builtin == glslang::EbvFragDepth && edit_.unit().getEarlyFragmentTests()) {
      host_.make_private(host_.symbol_of(use));
    }
  }

  TIntermNode* rewrite(TIntermNode* item, category kind) {
    switch (kind) {
      case category::member:
        return qualifier_in(item).builtIn != glslang::EbvNone ? own_variable(item) : nullptr;
      case category::index:
        return scalar_sample_mask(item);
      case category::reference:
        return computed_input(*item->getAsSymbolNode());
      case category::intrinsic:
        return operator_of(item) == EOpSubpassLoad || operator_of(item) == EOpSubpassLoadMS
                   ? load_at_fragment(item)
                   : nullptr;
      default:
        return nullptr;
    }
  }

  TIntermNode* own_variable(TIntermNode* access) {
    const glslang::TIntermSymbol* const block = host_.child(access, 0)->getAsSymbolNode();
    if (block == nullptr) {
      return nullptr;
    }
    const auto number =
        static_cast<std::size_t>(*adapter::integer_value(access->getAsBinaryNode()->getRight()));
    const glslang::TType& member = *(*block->getType().getStruct())[number].type;
    return variable_for(member.getFieldName(), member, *block, access);
  }

  // No device has more than 32 samples.
  TIntermNode* scalar_sample_mask(TIntermNode* element) {
    const glslang::TIntermSymbol* const mask = host_.child(element, 0)->getAsSymbolNode();
    if (mask == nullptr || mask->getQualifier().builtIn != glslang::EbvSampleMask ||
        adapter::integer_value(host_.child(element, 1)) != 0) {
      return nullptr;
    }
    return variable_for(mask->getName(), glslang::TType(mask->getType(), 0), *mask, element);
  }

  TIntermNode* variable_for(std::string_view name, const glslang::TType& part,
                            const glslang::TIntermSymbol& whole, const TIntermNode* near) {
    adapter::symbol& known = variables_[std::string(name)];
    if (!known) {
      glslang::TType own;
      own.shallowCopy(part);
      own.getQualifier().storage = whole.getQualifier().storage;
      known = host_.add_variable(name, own);
    }
    return edit_.reference(known, near);
  }

  TIntermNode* computed_input(const glslang::TIntermSymbol& variable) const {
    switch (variable.getQualifier().builtIn) {
      case glslang::EbvDeviceIndex:  // Neither target has groups of devices.
        return edit_.unit().addConstantUnion(0, variable.getLoc());
      case glslang::EbvSamplePosition:
        return edit_.call(EOpMethodGetSamplePosition, variable.getType(),
                          {input(glslang::EbvSampleId, "gl_SampleID",
                                 glslang::TType(glslang::EbtInt), &variable)},
                          &variable);
      case glslang::EbvHelperInvocation:
        return edit_.call(EOpIsHelperInvocation, glslang::TType(glslang::EbtBool), {}, &variable);
      default:
        return nullptr;
    }
  }

  TIntermNode* load_at_fragment(TIntermNode* load) const {
    const glslang::TType four_floats(glslang::EbtFloat, glslang::EvqTemporary, 4);
    TIntermNode* const sample = host_.child_count(load) == 2
                                    ? host_.child(load, 1)
                                    : edit_.unit().addConstantUnion(0, load->getLoc());
    return edit_.call(EOpSubpassLoad, *host_.type_of(load),
                      {host_.child(load, 0),
                       input(glslang::EbvFragCoord, "gl_FragCoord", four_floats, load), sample},
                      load);
  }

  // The built-in input, which is added if the shader does not name it.
  TIntermNode* input(glslang::TBuiltInVariable wanted, std::string_view name,
                     const glslang::TType& type, const TIntermNode* near) const {
    adapter::symbol known =
        host_.find_builtin([&](glslang::TBuiltInVariable own) { return own == wanted; });
    if (!known) {
      glslang::TType own;
      own.shallowCopy(type);
      own.getQualifier().storage = glslang::EvqVaryingIn;
      own.getQualifier().builtIn = wanted;
      known = host_.add_variable(name, own);
    }
    return edit_.reference(known, near);
  }

  void note_point_size(TIntermNode* user, std::size_t slot) {
    const bool is_assigned = host_.category(user) == category::assignment && slot == 0;
    has_only_unit_points_ &=
        is_assigned && adapter::constant_value(host_.child(user, 1)) == constant_scalars{1};
  }

  const editor& edit_;
  adapter& host_;
  std::map<std::string, adapter::symbol> variables_;
  adapter::symbol point_size_{};
  bool has_only_unit_points_ = true;
};

}  // namespace heddle::glsl::detail

// GLSL's texture and image functions as formulas over WGSL's. GLSL packs the layer, the depth to
// compare with and the divisor into the coordinates, where WGSL has an argument for each.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include <glslang/Include/intermediate.h>

#include <heddle/adapters/glslang/detail/builtins.hpp>
#include <heddle/host/types.hpp>

namespace heddle::glsl::detail {

class texture_formula {
 public:
  explicit texture_formula(const builtin_call& call)
      : call_(call), sampler_(call.arguments[0]->getType().getSampler()) {
    call.node->crackTexture(sampler_, form_);
  }

  operation size() const {
    const std::string_view level = call_.arguments.size() == 2 ? ", $1" : "";
    const std::string_view layers = sampler_.isArrayed() ? ", textureNumLayers($0)" : "";
    return formula(concat("result(textureDimensions($0", level, ")", layers, ")"));
  }

  // texelFetch and imageLoad. The third argument is a level or a sample.
  operation load() const {
    const std::string text = concat("textureLoad($0, ", coordinates(), form_.offset ? " + $3" : "",
                                    layer(), call_.arguments.size() > 2 ? ", $2)" : ")");
    return formula(sampler_.isShadow() ? concat("result(", text, ", 0, 0, 1)") : text);
  }

  operation store() const {
    return formula(concat("textureStore($0, ", coordinates(), layer(), ", $2)"));
  }

  operation update(std::string_view function, std::size_t value_count) const {
    if (call_.arguments.size() != 2 + value_count || !call_.arguments[2]->isIntegerDomain()) {
      return operations::unsupported{"this atomic operation on an image"};
    }
    return formula(concat("textureAtomic", function, "($0, ", coordinates(), layer(), ", vec4($2)",
                          value_count == 2 ? ", vec4($3)).x" : ").x"));
  }

  operation query_level() const {
    if (sampler_.isShadow() || sampler_.is1D() || sampler_.type != glslang::EbtFloat) {
      return operations::unsupported{"'textureQueryLod' on such a texture"};
    }
    return formula("textureQueryLevel($0, $0.sampler, $1).xy");
  }

  operation gather() {
    const std::string place = concat("$0, $0.sampler, ", coordinates(), layer());
    const std::string depth = sampler_.isShadow() ? next_argument() : "";
    if (form_.offset && call_.arguments[next_]->getAsConstantUnion() == nullptr) {
      return operations::unsupported{"a texture offset that is not constant"};
    }
    const std::string offset = form_.offset ? next_argument() : "";
    if (sampler_.isShadow()) {
      return formula(concat("textureGatherCompare(", place, depth, offset, ")"));
    }
    if (next_ + 1 < call_.arguments.size()) {
      return operations::unsupported{"gathering with a bias"};
    }
    const std::string component = has_more() ? concat("$", next_) : "0i";
    return formula(concat("textureGather(", component, ", ", place, offset, ")"));
  }

  // Each offset gives the texel that a whole gather has last.
  operation gather_each() {
    const std::string place = concat("$0, $0.sampler, ", coordinates(), layer());
    const std::string depth = sampler_.isShadow() ? next_argument() : "";
    const glslang::TIntermConstantUnion* const offsets =
        call_.arguments[next_++]->getAsConstantUnion();
    if (offsets == nullptr) {
      return operations::unsupported{"a texture offset that is not constant"};
    }
    const std::string start =
        sampler_.isShadow()
            ? concat("textureGatherCompare(", place, depth)
            : concat("textureGather(", has_more() ? concat('$', next_) : "0i", ", ", place);
    std::string text = "result(";
    for (int index = 0; index < 8; index += 2) {
      text +=
          concat(start, ", vec2(", offsets->getConstArray()[index].getIConst(), "i, ",
                 offsets->getConstArray()[index + 1].getIConst(), "i)).w", index < 6 ? ", " : ")");
    }
    return formula(text);
  }

  operation sample() {
    if (sampler_.isShadow()) {
      return compare();
    }
    std::string level = form_.lod || form_.grad ? next_argument() : "";
    level += form_.grad ? next_argument() : "";
    const std::string offset = form_.offset ? next_argument() : "";
    std::string_view suffix = form_.grad ? "Grad" : form_.lod ? "Level" : "";
    if (has_more()) {
      suffix = "Bias";
      level = next_argument();
    } else if (suffix.empty() && !call_.in_fragment) {
      suffix = "Level";
      level = ", 0f";
    }
    if (sampler_.type != glslang::EbtFloat) {
      if (sampler_.is1D() || suffix == "Grad" || suffix == "Bias") {
        return operations::unsupported{"this way of sampling an integer texture"};
      }
      suffix = suffix.empty() ? "Integer" : "IntegerLevel";
    } else if (sampler_.is1D()) {
      // In WebGPU and Metal it has only one level.
      const std::string shift =
          form_.offset ? concat(" + f32(", offset.substr(2), ") / f32(textureDimensions($0))") : "";
      return formula(
          concat("textureSampleLevel($0, $0.sampler, ", coordinates(), divisor(), shift, ", 0f)"));
    }
    return formula(concat("textureSample", suffix, "($0, $0.sampler, ", coordinates(), divisor(),
                          layer(), level, offset, ")"));
  }

 private:
  static operation formula(std::string text) { return operations::formula{std::move(text)}; }
  static std::string component(int index) { return concat("$1.", "xyzw"[index]); }

  bool has_more() const { return next_ < call_.arguments.size(); }
  std::string next_argument() { return concat(", $", next_++); }
  int packed_count() const { return call_.arguments[1]->getVectorSize(); }

  int dimensions() const {
    return sampler_.dim == glslang::Esd1D ? 1 : sampler_.dim == glslang::Esd2D ? 2 : 3;
  }

  std::string coordinates() const {
    const std::string_view leading =
        std::string_view("xyz").substr(0, static_cast<std::size_t>(dimensions()));
    return packed_count() == dimensions() ? "$1" : concat("$1.", leading);
  }

  std::string divisor() const {
    return form_.proj ? concat(" / ", component(packed_count() - 1)) : "";
  }

  std::string layer() const {
    if (!sampler_.isArrayed()) {
      return "";
    }
    return call_.arguments[1]->isFloatingDomain()
               ? concat(", i32(round(", component(dimensions()), "))")
               : concat(", ", component(dimensions()));
  }

  bool is_zero(std::size_t argument) const {
    const glslang::TIntermConstantUnion* const value =
        call_.arguments[argument]->getAsConstantUnion();
    return value != nullptr && value->getConstArray()[0].getDConst() == 0;
  }

  operation compare() {
    const int index = dimensions() + (sampler_.isArrayed() ? 1 : 0);
    const std::string depth =
        index == 4 ? next_argument() : concat(", ", component(index), divisor());
    std::string_view suffix = form_.lod || !call_.in_fragment ? "Level" : "";
    std::string level;
    if (form_.grad || (form_.lod && !is_zero(next_))) {
      suffix = form_.grad ? "Grad" : "AtLevel";
      level = next_argument();
      level += form_.grad ? next_argument() : "";
    } else if (form_.lod) {
      ++next_;
    }
    const std::string offset = form_.offset ? next_argument() : "";
    if (has_more()) {
      suffix = "Bias";
      level = next_argument();
    }
    return formula(concat("textureSampleCompare", suffix, "($0, $0.sampler, ", coordinates(),
                          divisor(), layer(), depth, level, offset, ")"));
  }

  const builtin_call& call_;
  glslang::TSampler sampler_;
  glslang::TCrackedTextureOp form_{};
  std::size_t next_ = 2;  // The first argument after the coordinates.
};

inline operation texture_operation(const builtin_call& call) {
  const glslang::TOperator own = call.node->getOp();
  switch (own) {
    case EOpTextureQuerySize:
    case EOpImageQuerySize:
      return texture_formula(call).size();
    case EOpTextureQueryLevels:
      return operations::formula{"textureNumLevels($0)"};
    case EOpTextureQuerySamples:
    case EOpImageQuerySamples:
      return operations::formula{"textureNumSamples($0)"};
    case EOpTextureFetch:
    case EOpTextureFetchOffset:
    case EOpImageLoad:
      return texture_formula(call).load();
    case EOpSubpassLoad:  // The import gives it gl_FragCoord and a sample.
      return operations::formula{"textureLoad($0, i32($1.xy), $2)"};
    case EOpTextureGatherOffsets:
      return texture_formula(call).gather_each();
    case EOpTextureQueryLod:
      return texture_formula(call).query_level();
    case EOpImageStore:
      return texture_formula(call).store();
    case EOpTextureGather:
    case EOpTextureGatherOffset:
      return texture_formula(call).gather();
    default:
      if (const auto function = look_up(image_atomics, own)) {
        return texture_formula(call).update(*function, own == EOpImageAtomicCompSwap ? 2 : 1);
      }
      return within(own, EOpTexture, EOpTextureProjGradOffset) ? texture_formula(call).sample()
                                                               : builtin_operation(call);
  }
}

}  // namespace heddle::glsl::detail

// Brings back the names of constants, which glslang's parser loses.
//
//   const float weights[2] = float[](0.7, 0.3);
//   sum += float[](0.7, 0.3)[i];       =>      sum += weights[i];
#pragma once

#include <algorithm>
#include <cmath>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/adapters/glslang/import/editor.hpp>

namespace heddle::glsl::detail {

// glslang puts a constant's value at each use, but the copies share their storage.
class constant_namer {
 public:
  explicit constant_namer(const editor& edit) : edit_(edit), host_(edit.host) {
    for (glslang::TIntermSymbol* const global : globals_of(edit.unit())) {
      if (global->getQualifier().isFrontEndConstant() && !global->getConstArray().empty()) {
        named_.try_emplace(&global->getConstArray()[0], host_.symbol_of(global));
      }
    }
  }

  // For editor::replace_nodes.
  TIntermNode* replacement(TIntermNode* item, TIntermNode* parent) {
    const glslang::TIntermConstantUnion* const constant = item->getAsConstantUnion();
    if (constant == nullptr || (named_.empty() && !type_in(item).TType::isArray()) ||
        constant->getConstArray().empty() || !is_worth_a_name(constant->getType(), parent)) {
      return nullptr;
    }
    const auto found = named_.find(&constant->getConstArray()[0]);
    adapter::symbol named = found != named_.end() ? found->second : adapter::symbol{};
    if ((!named && !constant->isArray()) || (!is_used_.get(named) && !is_finite(*constant))) {
      return nullptr;
    }
    if (!named) {
      named = host_.add_variable("table", constant->getType());
      host_.model(named).getAsSymbolNode()->setConstArray(constant->getConstArray());
      named_[&constant->getConstArray()[0]] = named;
    }
    is_used_[named] = true;
    const bool is_whole = adapter::same_type(host_.symbol_type(named), host_.type_of(item));
    return is_whole ? edit_.reference(named, item) : nullptr;
  }

 private:
  // The Types tier reads an integer, or an operand of a texture function, as a literal.
  bool is_worth_a_name(const glslang::TType& type, TIntermNode* user) const {
    if (!type.getQualifier().isFrontEndConstant() ||
        (is_a(host_, user, category::intrinsic) && user->getAsOperator()->isTexture())) {
      return false;
    }
    return type.isArray() || type.isStruct() || type.isFloatingDomain();
  }

  // WGSL has no constant that is infinite, or not a number.
  static bool is_finite(const glslang::TIntermConstantUnion& constant) {
    const double limit = constant.getType().contains16BitFloat() ? 65504 : 0x1.fffffep127;
    return std::ranges::all_of(*scalars_of(constant.getConstArray()),
                               [&](double scalar) { return std::abs(scalar) <= limit; });
  }

  const editor& edit_;
  adapter& host_;
  boost::unordered_flat_map<const glslang::TConstUnion*, adapter::symbol> named_;
  side_table<adapter::symbol, bool> is_used_;
};

}  // namespace heddle::glsl::detail

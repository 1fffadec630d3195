// glslang's Semantics tier, and what `validate` asks about types.
#pragma once

#include <cstdint>
#include <optional>

#include <heddle/adapters/glslang/symbols.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle::glsl {

class semantics_adapter : public symbol_adapter {
 public:
  using type = const glslang::TType*;
  using symbol_adapter::symbol_adapter;

  bool has_value(node item) const {
    return is_expression(category(item)) && !is_void(type_of(item));
  }

  // glslang folds what it can, and marks what waits for a specialisation constant.
  bool is_constant(node item) const {
    return class_of(item) == detail::node_class::constant ||
           (type_of(item)->TType::getQualifier().isSpecConstant() && has_value(item));
  }

  bool is_copyable(node item) const {
    const glslang::TType& value = *type_of(item);
    return value.getBasicType() != glslang::EbtBlock && !value.containsOpaque() &&
           !value.containsUnsizedArray();
  }

  bool is_pointer(node item) const {
    return type_of(item)->isReference() && !type_of(item)->isArray();
  }

  intrinsic_effect effect(node item) const {
    return category(item) == category::intrinsic ? detail::effect_of(detail::operator_of(item))
                                                 : intrinsic_effect::unknown;
  }

  // A `const` local whose value is not constant is assigned like any other.
  bool is_mutable(symbol id) const {
    switch (storage(id)) {
      case storage::parameter:
        return model(id).getQualifier().storage != glslang::EvqConstReadOnly &&
               !symbol_type(id)->containsOpaque();
      case storage::local:
      case storage::invocation:
      case storage::output:
      case storage::workgroup:
      case storage::device:
        return true;
      default:
        return false;
    }
  }

  static bool is_postfix(node increment) {
    return detail::operator_of(increment) <= glslang::EOpPostDecrement;
  }

  type type_of(node item) const {
    return detail::is_typed(class_of(item)) ? &detail::type_in(item) : void_type_;
  }

  type symbol_type(symbol id) const { return &detail::type_in(&model(id)); }
  static bool is_void(type value) { return value->TType::getBasicType() == glslang::EbtVoid; }

  // glslang cannot compare sizes that are computed from specialisation constants, even to
  // themselves.
  static bool same_type(type left, type right) {
    return *left == *right ||
           (left->getArraySizes() == right->getArraySizes() && left->sameElementType(*right));
  }

  static bool is_boolean(type value) {
    return value->getBasicType() == glslang::EbtBool && value->isScalar();
  }

  static std::optional<std::int64_t> integer_value(node item) {
    const glslang::TIntermConstantUnion* const constant = item->getAsConstantUnion();
    if (constant == nullptr || !constant->isScalar()) {
      return std::nullopt;
    }
    switch (constant->getBasicType()) {
      case glslang::EbtInt:
        return constant->getConstArray()[0].getIConst();
      case glslang::EbtUint:
        return constant->getConstArray()[0].getUConst();
      default:
        return std::nullopt;
    }
  }

  // One enumeration serves every class of node, so nothing stops a binary node that says `return`.
  bool operator_fits(node item) const {
    using namespace glslang;
    const auto in = [&](TOperator first, TOperator last) {
      return detail::within(detail::operator_of(item), first, last);
    };
    switch (class_of(item)) {
      case detail::node_class::binary:
        return in(EOpAdd, EOpVectorSwizzle) || in(EOpAssign, EOpRightShiftAssign) ||
               in(EOpMatrixTimesMatrix, EOpMatrixTimesMatrix);
      case detail::node_class::unary:
        return !in(EOpNull, EOpParameters) && !in(EOpAdd, EOpScoping) && !in(EOpKill, EOpDefault) &&
               !in(EOpAssign, EOpRightShiftAssign);
      case detail::node_class::aggregate:
        return !in(EOpNegative, EOpPreDecrement) && !in(EOpLogicalOr, EOpScoping) &&
               !in(EOpKill, EOpDefault) && !in(EOpAssign, EOpRightShiftAssign);
      case detail::node_class::branch:
        return detail::within(detail::flow_of(item), EOpKill, EOpDefault);
      default:
        return true;
    }
  }

 private:
  type void_type_ = &make_block({})->getAsTyped()->getType();
};

}  // namespace heddle::glsl

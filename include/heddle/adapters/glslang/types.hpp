// glslang's Types tier, for Vulkan GLSL. Use it through import.hpp, which first checks the stage
// and prepares the tree.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/detail/builtins.hpp>
#include <heddle/adapters/glslang/detail/interface.hpp>
#include <heddle/adapters/glslang/detail/textures.hpp>
#include <heddle/adapters/glslang/detail/type_facts.hpp>
#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/types.hpp>

namespace heddle::glsl {

template <class Adapter>
class type_members {
  using node = factory_adapter::node;
  using symbol = factory_adapter::symbol;
  using type = factory_adapter::type;

 public:
  type_facts describe_type(type whole) const {
    if (whole->TType::getBasicType() != glslang::EbtSampler) {
      return detail::facts_of(*whole);
    }
    const pool_scope scope(host().unit());  // glslang spells such a type in a string from the pool.
    return detail::facts_of(*whole);
  }

  // glslang has no object for the type of an element, so one is made.
  type part_type(type whole, std::size_t index) {
    if (!whole->isArray()) {
      return (*whole->getStruct())[index].type;
    }
    type& element = elements_[whole];
    if (element == nullptr) {
      const pool_scope scope(host().unit());
      element = new glslang::TType(*whole, 0);
    }
    return element;
  }

  // Only the members of a block have qualifiers of their own.
  member_facts describe_member(type whole, std::size_t index) {
    const glslang::TType& member = *part_type(whole, index);
    member_facts facts{.name = member.getFieldName().c_str()};
    if (whole->getBasicType() != glslang::EbtBlock) {
      return facts;
    }
    const glslang::TQualifier& qualifier = member.getQualifier();
    if (!whole->getQualifier().isUniformOrBuffer()) {
      facts.attributes = detail::attributes_of(qualifier);
      return facts;
    }
    if (qualifier.hasOffset()) {
      facts.offset = qualifier.layoutOffset;
    }
    const glslang::TQualifier& order = qualifier.hasMatrix() ? qualifier : whole->getQualifier();
    facts.row_major = order.layoutMatrix == glslang::ElmRowMajor;
    return facts;
  }

  symbol_facts<symbol> describe_symbol(symbol id) const {
    if (host().storage(id) == storage::function || is_function_scope(host().storage(id))) {
      return {};
    }
    const glslang::TIntermSymbol& variable = *host().model(id).getAsSymbolNode();
    const glslang::TQualifier& qualifier = variable.getQualifier();
    return {.attributes = detail::attributes_of(qualifier),
            .space = detail::space_of(qualifier),
            .layout = detail::layout_of(qualifier),
            .initial_value = detail::scalars_of(variable.getConstArray()),
            .unsupported = detail::unsupported_in(variable)};
  }

  entry_point_facts describe_entry_point(node /*function*/) const {
    entry_point_facts facts{detail::stage_of(host().unit().getStage())};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      facts.workgroup_size[axis] = host().unit().getLocalSize(static_cast<int>(axis));
      const int id = host().unit().getLocalSizeSpecId(static_cast<int>(axis));
      if (id != glslang::TQualifier::layoutNotSet) {
        facts.workgroup_size_ids[axis] = id;
      }
    }
    return facts;
  }

  operation describe_operation(node item) const {
    switch (host().category(item)) {
      case category::member:
        return member_of(*item->getAsBinaryNode());
      case category::swizzle:
        return swizzle_of(*item->getAsBinaryNode());
      case category::intrinsic:
        return builtin_of(item);
      case category::dereference:
        return buffer_of(*host().type_of(host().child(item, 0)));
      case category::call:
        return operations::unsupported{"calling a function that has no body"};
      case category::opaque:
        if (item->getAsBranchNode() != nullptr) {
          return operations::demote{};
        }
        return operations::unsupported{"this statement"};
      default:
        return detail::operator_for(detail::operator_of(item));
    }
  }

  static std::optional<constant_scalars> constant_value(node item) {
    const glslang::TIntermConstantUnion* const constant = item->getAsConstantUnion();
    return constant != nullptr ? detail::scalars_of(constant->getConstArray()) : std::nullopt;
  }

 private:
  friend Adapter;
  type_members() = default;

  factory_adapter& host() { return static_cast<Adapter&>(*this); }
  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }

  static operation member_of(const glslang::TIntermBinary& access) {
    const auto index =
        static_cast<std::uint32_t>(*factory_adapter::integer_value(access.getRight()));
    const glslang::TType& member = *(*access.getLeft()->getType().getStruct())[index].type;
    std::string refused = detail::unsupported_in(member.getFieldName(), member.getQualifier());
    if (!refused.empty()) {
      return operations::unsupported{std::move(refused)};
    }
    return operations::member{index};
  }

  static operation buffer_of(const glslang::TType& reference) {
    const glslang::TQualifier& block = reference.getReferentType()->getQualifier();
    return operations::buffer_at{
        detail::layout_of(block),
        static_cast<std::uint32_t>(reference.getBufferReferenceAlignment()),
        block.isReadOnly() ? access_mode::read : access_mode::read_write};
  }

  static operation swizzle_of(const glslang::TIntermBinary& access) {
    operations::swizzle swizzle;
    for (const node component : detail::sequence_of(access.getRight())) {
      swizzle.components[swizzle.count++] =
          static_cast<std::uint8_t>(*factory_adapter::integer_value(component));
    }
    return swizzle;
  }

  operation builtin_of(node item) const {
    detail::builtin_call call{.node = item->getAsOperator(),
                              .in_fragment = host().unit().getStage() == EShLangFragment};
    const auto operands = host().children(item);
    for (std::size_t slot = 0; slot < operands.size(); ++slot) {
      call.arguments.push(factory_adapter::typed(operands[slot]));
    }
    return call.node->isTexture() || call.node->isImage() ? detail::texture_operation(call)
                                                          : detail::builtin_operation(call);
  }

  side_table<type, type> elements_;
};

}  // namespace heddle::glsl

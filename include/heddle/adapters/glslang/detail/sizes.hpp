// Makes the expressions that host/sizes.hpp asks of glslang's tree.
#pragma once

#include <array>
#include <cstdint>

#include <heddle/adapters/glslang/detail/globals.hpp>
#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/clone.hpp>

namespace heddle::glsl::detail {

template <class Host>
class size_factory {
 public:
  using node = factory_adapter::node;

  explicit size_factory(Host& host) : host_(host), build_(host) {}

  node length(const glslang::TType& whole) const {
    if (!whole.isArray()) {
      return whole.isMatrix()   ? number(whole.getMatrixCols())
             : whole.isVector() ? number(whole.getVectorSize())
                                : nullptr;
    }
    if (const node size = whole.getOuterArrayNode()) {
      return build_.convert(clone(host_, size), scalar_kind::u32);
    }
    return whole.isUnsizedArray() ? nullptr : number(whole.getOuterArraySize());
  }

  // Only a buffer block has a length: neither an array of resources nor a buffer reference does.
  node runtime_length(node place) const {
    const factory_adapter::symbol variable = variable_of(host_, place);
    if (host_.category(place) != category::member || !variable ||
        host_.symbol_type(variable)->getQualifier().storage != glslang::EvqBuffer) {
      return nullptr;
    }
    const pool_scope scope(host_.unit());
    const node length = host_.unit().addUnaryNode(glslang::EOpArrayLength, place->getAsTyped(),
                                                  place->getLoc(), glslang::TType(glslang::EbtInt));
    return build_.convert(length, scalar_kind::u32);
  }

  node invocation_count() const {
    const glslang::TIntermediate& unit = host_.unit();
    for (const node object : linker_objects_of(unit)) {
      const glslang::TQualifier& qualifier = object->getAsTyped()->getQualifier();
      if (qualifier.builtIn == glslang::EbvWorkGroupSize && qualifier.isSpecConstant()) {
        return product_of(host_.symbol_of(object));
      }
    }
    return build_.literal(unit.getLocalSize(0) * unit.getLocalSize(1) * unit.getLocalSize(2));
  }

 private:
  node number(int value) const { return build_.literal(static_cast<std::uint32_t>(value)); }

  node product_of(factory_adapter::symbol size) const {
    node product = nullptr;
    for (std::uint8_t axis = 0; axis < 3; ++axis) {
      const node part = build_.swizzle(build_.reference(size), {1, {axis}});
      product = axis == 0 ? part : build_.binary(binary_operator::multiply, product, part);
    }
    return product;
  }

  Host& host_;
  builder<Host> build_;
};

}  // namespace heddle::glsl::detail

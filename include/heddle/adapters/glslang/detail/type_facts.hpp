// glslang's types and constants, in the words of host/types.hpp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <glslang/Include/intermediate.h>

#include <heddle/host/types.hpp>
#include <heddle/numeric/scalars.hpp>

namespace heddle::glsl::detail {

constexpr scalar_kind scalar_of(glslang::TBasicType basic) {
  switch (basic) {
    case glslang::EbtBool:
      return scalar_kind::boolean;
    case glslang::EbtInt:
      return scalar_kind::i32;
    case glslang::EbtUint:
      return scalar_kind::u32;
    case glslang::EbtFloat:
      return scalar_kind::f32;
    case glslang::EbtFloat16:
      return scalar_kind::f16;
    case glslang::EbtInt8:
      return scalar_kind::i8;
    case glslang::EbtUint8:
      return scalar_kind::u8;
    case glslang::EbtInt16:
      return scalar_kind::i16;
    case glslang::EbtUint16:
      return scalar_kind::u16;
    case glslang::EbtInt64:
      return scalar_kind::i64;
    case glslang::EbtUint64:
      return scalar_kind::u64;
    default:
      return scalar_kind::none;
  }
}

inline texture_dimension dimension_of(const glslang::TSampler& sampler) {
  using enum texture_dimension;
  switch (sampler.dim) {
    case glslang::Esd1D:
      return sampler.isArrayed() || sampler.isShadow() ? none : d1;
    case glslang::EsdSubpass:
      return d2;
    case glslang::Esd2D:
      if (sampler.isMultiSample()) {
        return sampler.isArrayed() || sampler.isImage() ? none : d2;
      }
      return sampler.isArrayed() ? d2_array : d2;
    case glslang::Esd3D:
      return d3;
    case glslang::EsdCube:
      if (sampler.isImage()) {
        return none;
      }
      return sampler.isArrayed() ? cube_array : cube;
    default:
      return none;
  }
}

// The two languages spell a format alike but for its suffix: `rg16ui` is `rg16uint`.
inline texel_format format_of(glslang::TLayoutFormat format) {
  if (format == glslang::ElfR11fG11fB10f) {
    return texel_format::rg11b10ufloat;
  }
  constexpr std::pair<std::string_view, std::string_view> suffixes[] = {
      {"snorm", "snorm"}, {"ui", "uint"}, {"i", "sint"}, {"f", "float"}, {"", "unorm"}};
  std::string name = glslang::TQualifier::getLayoutFormatString(format);
  std::erase(name, '_');
  for (const auto& [own, shared] : suffixes) {
    if (name.ends_with(own)) {
      name.replace(name.size() - own.size(), own.size(), shared);
      break;
    }
  }
  return from_name<texel_format>(name).value_or(texel_format::none);
}

inline type_facts unsupported_type(std::string name) {
  return {.family = type_family::unsupported, .name = std::move(name)};
}

inline type_facts image_facts(type_facts facts, const glslang::TQualifier& qualifier) {
  facts.texture = texture_kind::storage;
  facts.format = format_of(qualifier.getFormat());
  facts.access = qualifier.isReadOnly()    ? access_mode::read
                 : qualifier.isWriteOnly() ? access_mode::write
                                           : access_mode::read_write;
  return facts;
}

inline type_facts handle_facts(const glslang::TType& type) {
  const glslang::TSampler& sampler = type.getSampler();
  if (sampler.isPureSampler()) {
    return {.family = sampler.isShadow() ? type_family::comparison_sampler : type_family::sampler};
  }
  type_facts facts{
      .family = sampler.isCombined() ? type_family::combined_texture : type_family::texture,
      .scalar = scalar_of(sampler.type),
      .dimension = dimension_of(sampler)};
  if (facts.dimension == texture_dimension::none || width_of(facts.scalar) != 32) {
    return unsupported_type(concat("'", sampler.getString(), "'"));
  }
  if (sampler.isImage()) {
    return image_facts(facts, type.getQualifier());
  }
  facts.texture = sampler.isShadow()        ? texture_kind::depth
                  : sampler.isMultiSample() ? texture_kind::multisampled
                                            : texture_kind::sampled;
  return facts;
}

inline type_facts array_facts(const glslang::TType& type) {
  const bool holds_buffers = type.getBasicType() == glslang::EbtBlock;
  const bool holds_descriptors = (holds_buffers ? type.getQualifier().isUniformOrBuffer()
                                                : type.getBasicType() == glslang::EbtSampler) &&
                                 type.isUnsizedArray() && !type.isArrayOfArrays();
  if (holds_descriptors) {
    return {.family = type_family::array,
            .space = holds_buffers ? address_space::storage : address_space::none};
  }
  if (holds_buffers || type.containsOpaque()) {
    return unsupported_type("this use of an array of resources");
  }
  if (type.getOuterArrayNode() != nullptr) {
    return unsupported_type("an array sized by a specialisation constant");
  }
  const int count = type.isUnsizedArray() ? 0 : type.getOuterArraySize();
  return {.family = type_family::array, .count = static_cast<std::uint32_t>(count)};
}

inline type_facts structure_facts(const glslang::TType& type) {
  if (type.containsOpaque()) {
    return unsupported_type("a struct that holds a texture or a sampler");
  }
  // gl_Position comes first in its block, and a use of any other member is refused.
  const bool is_per_vertex = type.getTypeName() == "gl_PerVertex";
  return {.family = type_family::structure,
          .count = is_per_vertex ? 1 : static_cast<std::uint32_t>(type.getStruct()->size()),
          .name = type.getTypeName().c_str()};
}

inline type_facts other_facts(const glslang::TType& type) {
  if (type.isArray()) {
    return array_facts(type);
  }
  if (type.isStruct()) {
    return structure_facts(type);
  }
  if (type.getBasicType() == glslang::EbtSampler) {
    return handle_facts(type);
  }
  if (type.getBasicType() == glslang::EbtVoid) {
    return {};
  }
  if (type.isReference()) {
    return {.family = type_family::address};
  }
  if (type.isCoopMat()) {
    return unsupported_type("a cooperative matrix");
  }
  return unsupported_type(concat("'", glslang::TType::getBasicString(type.getBasicType()), "'"));
}

// Nearly every node has a numeric type, so that case makes no virtual call.
inline type_facts facts_of(const glslang::TType& type) {
  const scalar_kind scalar = scalar_of(type.TType::getBasicType());
  if (scalar == scalar_kind::none || type.TType::isArray() || type.isCoopMat()) {
    return other_facts(type);
  }
  const bool is_matrix = type.TType::isMatrix();
  const int rows = is_matrix ? type.TType::getMatrixRows() : type.TType::getVectorSize();
  return {.family = type_family::numeric,
          .scalar = scalar,
          .rows = static_cast<std::uint8_t>(rows),
          .columns = static_cast<std::uint8_t>(is_matrix ? type.TType::getMatrixCols() : 1)};
}

// The bits of a scalar constant, as numeric/ holds them.
inline std::pair<std::uint64_t, scalar_kind> bits_of(const glslang::TConstUnion& value) {
  const auto integer = [&](auto number) {
    return std::pair(static_cast<std::uint64_t>(+number), scalar_of(value.getType()));
  };
  switch (value.getType()) {
    case glslang::EbtBool:
      return integer(value.getBConst());
    case glslang::EbtInt:
      return integer(value.getIConst());
    case glslang::EbtUint:
      return integer(value.getUConst());
    case glslang::EbtInt8:
      return integer(value.getI8Const());
    case glslang::EbtUint8:
      return integer(value.getU8Const());
    case glslang::EbtInt16:
      return integer(value.getI16Const());
    case glslang::EbtUint16:
      return integer(value.getU16Const());
    case glslang::EbtInt64:
      return integer(value.getI64Const());
    case glslang::EbtUint64:
      return integer(value.getU64Const());
    case glslang::EbtDouble:  // Every floating-point constant is held as one.
      return {std::bit_cast<std::uint64_t>(value.getDConst()), scalar_kind::abstract_float};
    default:
      return {};  // Its type is refused.
  }
}

inline double scalar_value(const glslang::TConstUnion& value) {
  const auto [bits, kind] = bits_of(value);
  return numeric::scalar_value(bits, kind);
}

// Empty if there are none, or if one is an integer that no double equals.
inline std::optional<constant_scalars> scalars_of(const glslang::TConstUnionArray& values) {
  if (values.empty()) {
    return std::nullopt;
  }
  constant_scalars scalars;
  scalars.reserve(static_cast<std::size_t>(values.size()));
  for (int index = 0; index < values.size(); ++index) {
    const auto [bits, kind] = bits_of(values[index]);
    if (!numeric::is_exactly_a_double(bits, kind)) {
      return std::nullopt;
    }
    scalars.push_back(numeric::scalar_value(bits, kind));
  }
  return scalars;
}

}  // namespace heddle::glsl::detail

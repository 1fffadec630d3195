// One type of the reference AST. There are no reference types: a node says whether it is a place.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/ast/handles.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::ast {

enum class type_kind : std::uint8_t {
  none,  // What a function without a result returns. Its handle is null.
  scalar,
  vector,
  matrix,
  array,
  structure,
  atomic,
  pointer,
  buffer,
  sampler,
  comparison_sampler,
  texture,
  native  // A type of the target language, made by a lowering.
};

// A size that is a number or an override's value. With neither, it is known only at run time.
struct extent {
  std::uint32_t value = 0;
  symbol_id override_symbol{};

  friend constexpr bool operator==(extent, extent) = default;
};

// What makes two types the same. Fields that a kind does not use stay at their defaults.
struct type_description {
  type_kind kind{};
  // Of a scalar, vector, matrix or atomic; what a texture yields; the innermost one of an array.
  scalar_kind scalar{};
  std::uint8_t rows = 0;     // 1 for a scalar, and the size of a vector.
  std::uint8_t columns = 0;  // 1 for a scalar or a vector.
  address_space space{};     // Of a pointer.
  access_mode access{};      // Of a pointer or a storage texture.
  texture_kind texture{};
  texture_dimension dimension{};
  texel_format format{};
  bool is_unbounded = false;  // Of an array.
  // What a subscript yields, what an atomic holds, or what a pointer points to.
  type_id element{};
  extent count{};  // Elements of an array, or bytes of a buffer.
  structure_id structure{};
  name_id spelling{};  // Of a native type.

  friend constexpr bool operator==(const type_description&, const type_description&) = default;
};

// A description and what follows from it. Sizes and alignments are WGSL's. An array whose count is
// not a number counts as one element, and a size too large to hold is `too_large`.
struct type : type_description {
  static constexpr std::uint32_t too_large = 0xFFFFFFFFU;

  std::uint32_t size = 0;
  std::uint32_t align = 1;
  std::uint16_t depth = 0;  // Of nesting: 0 for a scalar, 1 for a vector, 2 for a matrix.
  bool constructible : 1 = false;
  bool host_shareable : 1 = false;
  bool has_atomic : 1 = false;
  bool has_runtime_size : 1 = false;
  bool has_override_size : 1 = false;
  bool has_f16 : 1 = false;

  constexpr bool is_numeric() const {
    return kind >= type_kind::scalar && kind <= type_kind::matrix;
  }
  constexpr bool is_handle() const {
    return kind >= type_kind::sampler && kind <= type_kind::texture;
  }
  constexpr bool is_abstract() const { return heddle::is_abstract(scalar); }
};

struct member {
  name_id name{};
  type_id type{};
  attributes_id attributes{};
  // Where it is in the struct. On the way in, 0 asks for the type's own alignment or size.
  std::uint32_t align = 0;
  std::uint32_t size = 0;
  std::uint32_t offset = 0;
  std::uint32_t source_offset = no_offset;
};

struct structure {
  symbol_id symbol{};
  slice<member> members{};
  // The result of frexp, modf or atomicCompareExchangeWeak. No node declares it.
  bool predeclared = false;
};

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t multiple) {
  return (value + multiple - 1) / multiple * multiple;
}

// The distance between elements of this type in an array.
constexpr std::uint32_t stride_of(const type& element) {
  return static_cast<std::uint32_t>(round_up(element.size, element.align));
}

}  // namespace heddle::ast

// The named things of the reference AST.
#pragma once

#include <array>
#include <cstdint>

#include <heddle/ast/type.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/host/interface.hpp>

namespace heddle::ast {

// An alias has no symbol: its uses are replaced by the type that it names.
enum class symbol_kind : std::uint8_t {
  variable,
  let,
  parameter,
  constant,
  override_,
  function,
  structure
};

struct symbol {
  symbol_kind kind{};
  address_space space{};  // Of a variable.
  access_mode access{};   // Of a variable.
  bool at_module_scope = false;
  // Null only for the override that stands for a size such as the `n * 2` of `array<f32, n * 2>`.
  name_id name{};
  type_id type{};              // What a variable stores, a function returns or a struct is.
  constant_id value{};         // Of a constant.
  attributes_id attributes{};  // For a function, those of its result.
  signature_id signature{};    // Of a function.
  node_id declaration{};       // Null for a parameter.
  std::uint32_t source_offset = no_offset;
};

struct signature {
  slice<symbol_id> parameters{};
  shader_stage stage{};
  bool must_use = false;
  // Of a compute entry point. A dimension that the source leaves out is 1.
  std::array<extent, 3> workgroup_size{};
  extent subgroup_size{};
  filters_id filters{};
};

}  // namespace heddle::ast

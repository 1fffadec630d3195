// The built-in functions that hosts and the reference AST share. Each means what it does in WGSL,
// and every answer here is a column of builtins/table.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <heddle/core/enum_names.hpp>
#include <heddle/host/builtins/table.hpp>

namespace heddle {

constexpr auto names_of(builtin_function /*tag*/) {
  std::array<std::string_view, builtins::function_count> names{};
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index] = builtins::table[index].name;
  }
  return names;
}

constexpr builtin_family family_of(builtin_function function) {
  return builtins::row_of(function).traits.family;
}

constexpr intrinsic_effect effect_of(builtin_function function) {
  return builtins::row_of(function).traits.effect;
}

// `textureLoad` also varies if the texture is writable.
constexpr collective collective_of(builtin_function function) {
  return builtins::row_of(function).traits.collective;
}

constexpr bool has_function(shader_stage stage, builtin_function function) {
  return builtins::row_of(function).traits.stages.contains(stage);
}

constexpr bool is_in_wgsl(builtin_function function) {
  return builtins::row_of(function).is_in_wgsl;
}

// Whether a call whose arguments are constant is a constant.
constexpr bool can_fold(builtin_function function) {
  return builtins::row_of(function).traits.folds;
}

// Whether WGSL refuses a call that stands as a statement.
constexpr bool must_use(builtin_function function) {
  return builtins::row_of(function).traits.must_use;
}

constexpr bool needs_subgroups(builtin_function function) {
  return family_of(function) == builtin_family::subgroup ||
         family_of(function) == builtin_family::quad;
}

constexpr bool takes_pointer_first(builtin_function function) {
  const auto& overloads = builtins::row_of(function).overloads;
  return !overloads.empty() && !overloads[0].parameters.empty() &&
         builtins::is_pointer(overloads[0].parameters[0].form);
}

}  // namespace heddle

// Gives overrides their values, as creating a pipeline does. With `n` set to 16:
//
//   override n = 8;                               const n = 16i;
//   var<workgroup> tile: array<f32, n * 2>;       var<workgroup> tile: array<f32, 32>;
//   @workgroup_size(n)                            @workgroup_size(16)
//
// Needs a module of the reference AST. Guarantees that each override with a value is a constant,
// that each override-expression of such overrides has its value, and that the sizes which they give
// are numbers. An override that is left without a value stays as it is. Costs one walk, and next to
// nothing for a module with no overrides.
#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/properties.hpp>

namespace heddle::ast {

struct override_value {
  std::string name{};  // The override's name, or its `@id` in decimal.
  double value = 0;    // 0 or 1 for a bool.
};

// What becomes of an override that is given no value but has an initialiser.
enum class override_defaults : std::uint8_t { apply, keep };

// False if it reported an error.
HEDDLE_API bool set_overrides(module& tree, std::span<const override_value> values,
                              override_defaults defaults, diagnostics& messages);

template <class Host>
concept holds_module = requires(Host& host) {
  { host.tree() } -> std::same_as<module&>;
};

struct apply_overrides {
  static constexpr std::string_view name = "apply-overrides";
  static constexpr auto preserves = all_properties;

  std::vector<override_value> values{};
  override_defaults defaults = override_defaults::apply;

  template <holds_module Host>
  void run(Host& host, diagnostics& messages) const {
    set_overrides(host.tree(), values, defaults, messages);
  }
};

}  // namespace heddle::ast

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/ast/detail/set_overrides.hpp>
#endif

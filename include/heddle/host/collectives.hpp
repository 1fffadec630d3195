// What the uniformity analysis asks of a host: which operations need the invocations to agree, and
// which inputs differ between them.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/core/diagnostics.hpp>
#include <heddle/host/builtin_function.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle {

// The invocations that must agree: those of a workgroup or a draw, or those of one subgroup.
enum class uniformity_scope : std::uint8_t { workgroup, subgroup };

// How far a value may differ. A greater one includes a lesser.
enum class variation : std::uint8_t { none, between_subgroups, between_invocations };

constexpr bool varies_in(variation amount, uniformity_scope scope) {
  return amount >
         (scope == uniformity_scope::workgroup ? variation::none : variation::between_subgroups);
}

// The severities that `diagnostic` sets on a module, a function or a block.
struct diagnostic_filters {
  std::optional<severity> derivative_uniformity{};
  std::optional<severity> subgroup_uniformity{};
};

// `collective` and `operation_name` take an intrinsic, or a call of a function with no body.
// `variation(symbol, function)` takes an `input` variable that the function names, or a parameter
// of an entry point.
//
// Optional: `filters(node)` gives those of the module, a function or an annotated block.
template <class Host>
concept collectives_tier =
    semantics_tier<Host> && requires(Host& host, node_of<Host> node, symbol_of<Host> symbol) {
      { host.collective(node) } -> std::same_as<collective>;
      { host.operation_name(node) } -> std::convertible_to<std::string_view>;
      { host.variation(symbol, node) } -> std::same_as<variation>;
    };

// Optional, for a language whose pointers cannot be stored or returned: `pointee(parameter)` says
// where a pointer parameter points, and is empty for any other. The analysis then follows values
// through pointers. Otherwise whatever a pointer can reach counts as varying.
template <class Host>
concept has_transient_pointers = requires(Host& host, symbol_of<Host> symbol) {
  { host.pointee(symbol) } -> std::same_as<std::optional<storage>>;
};

// WGSL's rule for a stage input. `none` is a user-defined one.
constexpr variation variation_of(builtin_value input, shader_stage stage) {
  switch (input) {
    case builtin_value::workgroup_id:
    case builtin_value::workgroup_index:
    case builtin_value::num_workgroups:
    case builtin_value::num_subgroups:
      return variation::none;
    case builtin_value::subgroup_size:
      return stage == shader_stage::compute ? variation::none : variation::between_invocations;
    case builtin_value::subgroup_id:
      return variation::between_subgroups;
    default:
      return variation::between_invocations;
  }
}

}  // namespace heddle

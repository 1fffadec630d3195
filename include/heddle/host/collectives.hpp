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

// The filters that the module, a function or an annotated block sets.
template <roles_tier Host>
constexpr diagnostic_filters filters_of([[maybe_unused]] Host& host,
                                        [[maybe_unused]] node_of<Host> scope) {
  if constexpr (detail::offers_member<members::filters, Host, node_of<Host>>) {
    return host.filters(scope);
  } else {
    return {};
  }
}

// Where the language's pointers cannot be stored or returned, `pointee(parameter)` gives a
// `std::optional<storage>`: where a pointer parameter points, and nothing for any other. The
// analysis then follows values through pointers. Otherwise all that a pointer can reach may vary.
template <class Host>
concept has_transient_pointers =
    detail::offers_for_language<&language::pointers_are_transient, members::pointee, Host,
                                symbol_of<Host>>;

// A read of a texture varies if the shader can also write it.
constexpr collective collective_of(builtin_function function, access_mode texture_access) {
  return function == builtin_function::texture_load && texture_access == access_mode::read_write
             ? collective::varying
             : collective_of(function);
}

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

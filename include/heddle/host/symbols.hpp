// The Symbols tier: what declarations declare and what references and calls name.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <heddle/host/roles.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle {

template <class Host>
using symbol_of = typename std::remove_cvref_t<Host>::symbol;

enum class storage : std::uint8_t {
  local,       // Declared in a function.
  parameter,   // Of a function.
  invocation,  // At module scope, one for each invocation.
  input,       // From the previous stage.
  output,      // To the next stage.
  workgroup,   // Shared by a workgroup.
  device,      // A buffer that the shader may write.
  uniform,     // A buffer that the shader only reads.
  handle,      // A texture or a sampler.
  constant,    // Known before the shader runs, at any scope.
  function,
  type
};

constexpr bool is_function_scope(storage where) {
  return where == storage::local || where == storage::parameter;
}

constexpr bool is_module_variable(storage where) {
  return where >= storage::invocation && where <= storage::handle;
}

constexpr bool is_resource(storage where) {
  return where == storage::device || where == storage::uniform || where == storage::handle;
}

constexpr bool can_be_written(storage where) {
  return is_function_scope(where) || where == storage::invocation || where == storage::output ||
         where == storage::workgroup || where == storage::device;
}

// Where a variable in one of WGSL's address spaces lives.
constexpr storage storage_in(address_space space, access_mode access) {
  switch (space) {
    case address_space::private_:
      return storage::invocation;
    case address_space::workgroup:
      return storage::workgroup;
    case address_space::storage:
      return access == access_mode::read ? storage::uniform : storage::device;
    case address_space::uniform:
    case address_space::immediate:
      return storage::uniform;
    case address_space::handle:
      return storage::handle;
    default:
      return storage::local;
  }
}

// The inverse, as far as there is one.
constexpr address_space address_space_of(storage where) {
  switch (where) {
    case storage::local:
    case storage::parameter:
      return address_space::function;
    case storage::workgroup:
      return address_space::workgroup;
    case storage::device:
      return address_space::storage;
    case storage::uniform:
      return address_space::uniform;
    case storage::handle:
      return address_space::handle;
    default:
      return address_space::private_;
  }
}

// How an argument reaches its parameter. A pointer is passed by value. `inout` copies in once every
// argument has been evaluated, `out` and `inout` copy back when the call returns, and `reference`
// shares the caller's place.
enum class passing : std::uint8_t { value, out, inout, reference };

// A symbol is a nullable handle that can key a side table. `symbol_of` takes a function, a
// declaration, a type declaration, a reference, or a call, for which it gives the callee.
template <class Host>
concept symbols_tier =
    roles_tier<Host> && nullable_handle<symbol_of<Host>> &&
    requires(Host& host, node_of<Host> node, symbol_of<Host> symbol, std::size_t index) {
      { host.symbol_of(node) } -> std::convertible_to<symbol_of<Host>>;
      { host.name(symbol) } -> std::convertible_to<std::string_view>;
      { host.storage(symbol) } -> std::same_as<storage>;
      // These take a function's node.
      { host.parameter_count(node) } -> std::convertible_to<std::size_t>;
      { host.parameter(node, index) } -> std::convertible_to<symbol_of<Host>>;
      { host.is_entry_point(node) } -> std::convertible_to<bool>;
    };

// Optional: `is_implicit(symbol)`, for a symbol that no node declares, such as a built-in variable.
template <symbols_tier Host>
constexpr bool is_implicit([[maybe_unused]] Host& host, [[maybe_unused]] symbol_of<Host> symbol) {
  if constexpr (detail::offers_member<members::is_implicit, Host, symbol_of<Host>>) {
    return host.is_implicit(symbol);
  } else {
    return false;
  }
}

// Optional: `module_variables()`, a range of the module's variables that no node declares.
template <class Host>
concept lists_module_variables = detail::offers_member<members::module_variables, Host>;

}  // namespace heddle

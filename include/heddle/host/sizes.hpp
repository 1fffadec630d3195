// How a pass asks for a size that is not a number in the program: that of an array which an
// override, a specialisation constant or a buffer sizes, or that of a workgroup.
#pragma once

#include <cstdint>

#include <heddle/host/building.hpp>

namespace heddle {

// Each member makes a detached `u32` expression, which is a literal if the size is a number.
template <class Host>
concept makes_sizes = requires(Host& host, node_of<Host> node, type_of<Host> type) {
  // How many parts a subscript can choose from. Null if the type does not tell.
  { host.make_length(type) } -> node_for<Host>;
  // The same for a detached place whose type does not tell. Null if a shader cannot find out.
  { host.make_runtime_length(node) } -> node_for<Host>;
  // How many invocations a workgroup of the entry point `node` has.
  { host.make_invocation_count(node) } -> node_for<Host>;
};

template <class Host>
inline constexpr bool has_computed_sizes = static_language<Host>.has_computed_sizes;

// Only a host whose language has such sizes needs the members.
template <class Host>
concept sizing_host = building_tier<Host> && (!has_computed_sizes<Host> || makes_sizes<Host>);

// How many elements, columns or components a type has, or 0 if that is not a number.
constexpr std::uint32_t fixed_length(const type_facts& facts) {
  if (facts.family == type_family::numeric) {
    return facts.columns == 1 ? facts.rows : facts.columns;
  }
  return facts.family == type_family::array ? facts.count : 0;
}

}  // namespace heddle

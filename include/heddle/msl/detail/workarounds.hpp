// Which GPUs need which workaround. docs/internals/metal-workarounds.md gives the source of each.
#pragma once

#include <cstdint>

#include <heddle/msl/options.hpp>

namespace heddle::msl {

enum class workaround : std::uint8_t {
  unsigned_division,
  unpack_snorm16,
  unpack_unorm16,
  half_tanh,
  float_clamp,
  nested_subgroup_extremes,
  workgroup_booleans,
  boolean_component_stores,
  half_tables,
  half_broadcast
};

constexpr bool is_needed(workaround which, gpu_family gpu) {
  using enum gpu_family;
  const auto on = [&](auto... families) { return gpu == any || ((gpu == families) || ...); };
  switch (which) {
    case workaround::unsigned_division:
      return on(apple, apple8);
    case workaround::unpack_snorm16:
      return on(apple, amd);
    case workaround::unpack_unorm16:
      return on(apple);
    case workaround::half_tanh:
    case workaround::float_clamp:
    case workaround::nested_subgroup_extremes:
      return on(amd);
    case workaround::workgroup_booleans:
      return on(amd, intel);
    case workaround::boolean_component_stores:
    case workaround::half_tables:
    case workaround::half_broadcast:
      return on(intel);
  }
  return true;
}

}  // namespace heddle::msl

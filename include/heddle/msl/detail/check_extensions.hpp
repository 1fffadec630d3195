// Refuses a module that needs a later version of Metal than the options allow. Costs nothing unless
// the module was imported with extensions that WGSL lacks.
#pragma once

#include <utility>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

inline constexpr std::pair<ast::extension, version> first_versions[] = {
    {ast::extension::descriptor_arrays, {3, 0}}, {ast::extension::buffer_addresses, {3, 0}},
    {ast::extension::texture_atomics, {3, 1}},   {ast::extension::coherent_memory, {3, 2}},
    {ast::extension::memory_fences, {3, 2}},     {ast::extension::precise_math, {3, 2}}};

inline void check_extensions(target& host, diagnostics& messages) {
  for (const auto& [needed, first] : first_versions) {
    if (host.tree().enables(needed) && host.settings().metal_version < first) {
      source_location where;
      for_each_entry_point(host, [&](node_id function) { where = host.location(function); });
      messages.error(where, concat("this shader uses '", name_of(needed), "', which needs Metal ",
                                   first.major, '.', first.minor));
    }
  }
}

}  // namespace heddle::msl::detail

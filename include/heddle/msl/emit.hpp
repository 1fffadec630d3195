// Prints a lowered module into the result's text. It changes nothing and decides nothing: what it
// needs of the lowerings is in its type.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/module_printer.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle::msl {

struct emit {
  static constexpr std::string_view name = "emit";
  static constexpr auto needs =
      properties<prepared, laid_out, plain_loops, metal_operations, sound_address_spaces,
                 bound_resources, plain_program_scope, legal_names, unless_waived<finite_loops>,
                 unless_waived<indices_in_range>, unless_waived<defined_arithmetic>,
                 unless_waived<initialised_variables>, unless_waived<masked_writes>>;
  static constexpr auto preserves = all_properties;

  static void run(target& host, diagnostics& messages) {
    // Printing searches for nothing, so a large module's index can make way for the text.
    if (host.tree().is_large()) {
      host.tree().sweeps = {};
    }
    detail::module_printer printer(host);
    host.output().text = printer.print(std::move(host.output().text));
    if (const auto offset = printer.too_deep_at()) {
      messages.error(host.tree().locate(*offset),
                     "this is nested too deeply: Metal takes 256 levels of braces");
    }
  }
};

}  // namespace heddle::msl

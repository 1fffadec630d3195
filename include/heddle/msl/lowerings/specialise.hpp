// Applies the options that choose what is translated: the entry point and the overrides.
//
//   override n = 8;                    with n = 16     const n = 16;
//   @compute @workgroup_size(n) fn a() {}      =>      @compute @workgroup_size(16) fn a() {}
//   @fragment fn b() {}                and entry a
//
// Guarantees that an override is left only if it may become a function constant. Costs nothing
// unless there is an entry point to choose or an override.
#pragma once

#include <string_view>
#include <vector>

#include <heddle/ast/apply_overrides.hpp>
#include <heddle/msl/detail/check_extensions.hpp>
#include <heddle/msl/detail/lowering.hpp>
#include <heddle/transform/prune_unused.hpp>

namespace heddle::msl {

struct specialise : detail::lowering {
  static constexpr std::string_view name = "specialise";

  static void run(target& host, diagnostics& messages) {
    const options& settings = host.settings();
    if (settings.metal_version < oldest_version) {
      messages.error({}, concat("Metal ", settings.metal_version.major, '.',
                                settings.metal_version.minor, " is not supported: the oldest is ",
                                oldest_version.major, '.', oldest_version.minor));
      return;
    }
    detail::check_extensions(host, messages);
    host.output().needs_fast_math_off =
        settings.metal_version < first_version_with_math_mode && settings.math != math_mode::fast;
    bool has_entry_point = false;
    detail::for_each_entry_point(host, [&](node_id /*function*/) { has_entry_point = true; });
    // An override that nothing uses needs no value.
    if (!settings.entry_point.empty() || (has_entry_point && !settings.function_constants)) {
      prune_unused{.entry_point = settings.entry_point}.run(host.plain(), messages);
    }
    if (!messages.has_errors() && set_overrides(host, messages) && !settings.function_constants) {
      report_missing_values(host, messages);
    }
  }

 private:
  static bool set_overrides(target& host, diagnostics& messages) {
    const options& settings = host.settings();
    if (settings.overrides.empty() && settings.function_constants) {
      return true;
    }
    std::vector<ast::override_value> values;
    values.reserve(settings.overrides.size());
    for (const override_value& given : settings.overrides) {
      values.push_back({given.name, given.value});
    }
    const auto defaults =
        settings.function_constants ? ast::override_defaults::keep : ast::override_defaults::apply;
    return ast::set_overrides(host.tree(), values, defaults, messages);
  }

  static void report_missing_values(target& host, diagnostics& messages) {
    detail::for_each_global(host, [&](symbol_id id) {
      const ast::symbol& named = host.tree()[id];
      if (named.kind == ast::symbol_kind::override_ && !host.child(named.declaration, 0)) {
        messages.error(host.location(named.declaration),
                       concat("the override '", host.name(id),
                              "' has no value: give it one, or allow function constants"));
      }
    });
  }
};

}  // namespace heddle::msl

// Gives new names to the declarations that could not be printed under their own.
//
//   fn half(x: f32) -> f32 { ... }        fn half_1(x: f32) -> f32 { ... }
//   fn f() {                         =>   fn f() {
//     let scale = 2.0;                      let scale_1 = 2.0;
//     _ = scale * <the global scale>;       _ = scale_1 * scale;
//   }                                     }
//
// Needs: the Symbols tier and `set_name`; host/names.hpp has the optional parts.
// Guarantees: no name is reserved, none is declared twice in a scope, and each use finds its own
// declaration by name. Every other name stays, unless short names are asked for.
// Costs: one walk of the statements, which enters expressions only where one name hides another.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/host/names.hpp>
#include <heddle/transform/detail/name_supply.hpp>
#include <heddle/transform/detail/name_survey.hpp>

namespace heddle {

struct nothing_reserved {
  constexpr bool operator()(std::string_view /*name*/) const { return false; }
};

template <std::predicate<std::string_view> IsReserved = nothing_reserved>
struct rename {
  static constexpr std::string_view name = "rename";
  static constexpr auto establishes = properties<final_names>;
  static constexpr auto preserves = all_properties;

  IsReserved is_reserved{};
  // Spells other characters by their code points: `α` becomes `u03b1`.
  bool ascii_only = false;
  scope_rules scopes = scope_rules::host;
  // Gives the shortest names to everything but entry points and other public names.
  bool shorten = false;

  template <renames_symbols Host>
  void run(Host& host, diagnostics& messages) const {
    const auto is_unusable = [this](std::string_view text) {
      return is_reserved(text) || (ascii_only && !is_ascii(text));
    };
    const detail::name_survey survey(host, is_unusable, scopes);
    const auto must_change = [](const auto& entry) { return entry.must_change; };
    bool has_names = true;
    if (shorten || std::any_of(survey.entries.begin(), survey.entries.end(), must_change)) {
      has_names = rename_entries(host, survey, is_unusable);
    }
    if constexpr (renames_members<Host>) {
      has_names = has_names && rename_all_members(host, survey.structs.from(0), is_unusable);
    }
    if (!has_names) {
      messages.error({}, "cannot rename: every name that was tried is reserved");
    }
  }

 private:
  template <class Host, class IsUnusable>
  bool rename_all_members(Host& host, std::span<const node_of<Host>> structs,
                          const IsUnusable& is_unusable) const {
    small_stack<std::string_view> member_types;
    return std::all_of(structs.begin(), structs.end(), [&](node_of<Host> declaration) {
      member_types.clear();
      if (scopes == scope_rules::cxx) {
        for_each_use(host, declaration,
                     [&](symbol_of<Host> used) { member_types.push(host.name(used)); });
        std::sort(member_types.begin(), member_types.end());
      }
      return rename_members(host, declaration, [&](std::string_view text) {
        return is_unusable(text) ||
               std::binary_search(member_types.begin(), member_types.end(), text);
      });
    });
  }

  template <class Host, class IsUnusable>
  bool rename_members(Host& host, node_of<Host> declaration, const IsUnusable& is_unusable) const {
    const std::size_t count = host.member_count(declaration);
    const auto must_change = [&](std::size_t index) {
      return shorten || is_unusable(host.member_name(declaration, index));
    };
    std::size_t index = 0;
    while (index < count && !must_change(index)) {
      ++index;
    }
    if (index == count) {
      return true;
    }
    detail::name_supply supply(is_unusable, ascii_only);
    for (std::size_t other = 0; other < count && !shorten; ++other) {
      supply.mark_taken(host.member_name(declaration, other));
    }
    for (; index < count; ++index) {
      if (must_change(index)) {
        const std::string text =
            shorten ? supply.next_short() : supply.fresh(host.member_name(declaration, index));
        if (text.empty()) {
          return false;
        }
        host.set_member_name(declaration, index, text);
      }
    }
    return true;
  }

  template <class Host, class Survey, class IsUnusable>
  bool rename_entries(Host& host, const Survey& survey, const IsUnusable& is_unusable) const {
    const auto is_unavailable = [&](std::string_view text) {
      return is_unusable(text) || survey.is_builtin_name(text);
    };
    detail::name_supply::predicate is_taken;
    if constexpr (knows_taken_names<Host>) {
      if (!shorten) {
        is_taken = [&](std::string_view text) { return host.is_name_taken(text); };
      }
    }
    detail::name_supply supply(is_unavailable, ascii_only, is_taken);
    std::size_t ranks = 0;
    for (std::size_t index = 0; !is_taken && index < survey.entries.size(); ++index) {
      const auto& entry = survey.entries[index];
      if (!shorten || entry.is_public) {
        supply.mark_taken(host.name(entry.named));
      } else if (entry.is_local) {
        ranks = std::max<std::size_t>(ranks, entry.rank + 1);
      }
    }
    // Locals are used most, so they get the shortest names.
    std::vector<std::string> local_names(ranks);
    std::generate(local_names.begin(), local_names.end(), [&] { return supply.next_short(); });
    for (const auto& entry : survey.entries) {
      std::string text;
      if (shorten && !entry.is_public) {
        text = entry.is_local ? local_names[entry.rank] : supply.next_short();
      } else if (entry.must_change) {
        text = supply.fresh(host.name(entry.named));
      } else {
        continue;
      }
      if (text.empty()) {
        return false;
      }
      host.set_name(entry.named, text);
    }
    return true;
  }
};

}  // namespace heddle

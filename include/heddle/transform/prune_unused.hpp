// Removes the items of a module that no entry point needs.
//
//   const a = 1;                       const a = 1;
//   const b = 2;                  =>   @fragment fn main() { _ = a; }
//   fn unused() -> i32 { return b; }
//   @fragment fn main() { _ = a; }
//
// Needs: the Symbols and Editing tiers. Types go only if the host lists mentions (host/names.hpp).
// Guarantees: what is left is unchanged and in its old order. Stage outputs stay, and so does an
// item that does more than declare, such as a variable whose initialiser calls a function.
// Costs: one walk of what is kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/analysis/dependencies.hpp>
#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/properties.hpp>

namespace heddle {

template <class Host>
concept prunable_host = symbols_tier<Host> && editing_tier<Host>;

struct prune_unused {
  static constexpr std::string_view name = "prune-unused";
  static constexpr auto preserves = all_properties;
  static constexpr auto invalidates = properties<original_uniformity>;

  // The only entry point to keep. If it is empty, all of them stay.
  std::string_view entry_point{};

  template <prunable_host Host>
  void run(Host& host, diagnostics& messages) const {
    std::vector<std::uint32_t> roots;
    bool found = entry_point.empty();
    for (std::uint32_t slot = 0; slot < host.child_count(host.root()); ++slot) {
      const node_of<Host> item = host.child(host.root(), slot);
      if (!is_a(host, item, category::function)) {
        if (always_stays(host, item)) {
          roots.push_back(slot);
        }
      } else if (host.is_entry_point(item) &&
                 (entry_point.empty() || name_of_function(host, item) == entry_point)) {
        roots.push_back(slot);
        found = true;
      }
    }
    if (!found) {
      report_missing(host, messages);
    } else if (roots.size() != host.child_count(host.root())) {
      keep_only(host, dependencies<Host>(host).needed_by(roots));
    }
  }

 private:
  template <class Host>
  static std::string_view name_of_function(Host& host, node_of<Host> function) {
    return host.name(host.symbol_of(function));
  }

  template <class Host>
  static bool always_stays(Host& host, node_of<Host> item) {
    return !for_each_node(host, item, [&](node_of<Host> node) {
      const category kind = host.category(node);
      const bool is_output =
          kind == category::declaration && host.storage(host.symbol_of(node)) == storage::output;
      const bool has_effect =
          is_update(kind) || kind == category::call || is_store(kind) || kind == category::opaque;
      const bool may_be_named = kind == category::type_declaration && !lists_mentions<Host>;
      return is_output || has_effect || may_be_named ? step::stop : step::descend;
    });
  }

  template <class Host>
  static void keep_only(Host& host, const std::vector<std::uint32_t>& slots) {
    const std::size_t count = host.child_count(host.root());
    if (slots.size() == count) {
      return;
    }
    std::vector<node_of<Host>> kept;
    kept.reserve(slots.size());
    for (const std::uint32_t slot : slots) {
      kept.push_back(host.take(host.root(), slot));
    }
    host.splice(host.root(), 0, count, std::span<const node_of<Host>>(kept));
  }

  template <class Host>
  void report_missing(Host& host, diagnostics& messages) const {
    diagnostic& error = messages.error({}, concat("there is no entry point '", entry_point, "'"));
    for_each_function(host, [&](node_of<Host> function) {
      if (host.is_entry_point(function)) {
        error.add_note(location_of(host, function),
                       concat("'", name_of_function(host, function), "' is an entry point"));
      }
    });
  }
};

}  // namespace heddle

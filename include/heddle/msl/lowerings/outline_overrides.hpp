// Moves the expressions of overrides into functions. Metal refuses a call at program scope, and
// most operators need one as their guard.
//
//   override share = 64u / tile;   =>   override share;
//                                       fn share_default() -> u32 { return 64u / tile; }
//
// The same goes for the initialiser of a private variable that depends on overrides. Before that,
// it writes the result's `size_formulas`. Costs nothing without overrides.
#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/size_formulas.hpp>
#include <heddle/wgsl/emitter.hpp>

namespace heddle::msl {

struct outline_overrides : detail::lowering {
  static constexpr std::string_view name = "outline-overrides";

  static void run(target& host, diagnostics& messages) {
    bool has_override = false;
    detail::for_each_global(host, [&](symbol_id id) {
      ast::symbol& named = host.tree()[id];
      has_override |= named.kind == ast::symbol_kind::override_;
      if (!named.name) {
        named.name = host.tree().names.fresh("computed_size");
        host.is_size_expression[id] = true;
      }
    });
    if (has_override) {
      write_size_formulas(host, messages);
      outline(host);
    }
  }

 private:
  static void write_size_formulas(target& host, diagnostics& messages) {
    ast::module& tree = host.tree();
    side_table<symbol_id, bool> is_needed;
    bool has_formula = false;
    const auto note = [&](ast::extent size) {
      is_needed[size.override_symbol] = true;
      has_formula = has_formula || size.override_symbol;
    };
    detail::for_each_global(host, [&](symbol_id id) { note(tree[tree[id].type].count); });
    detail::for_each_entry_point(host, [&](node_id function) {
      std::ranges::for_each(host.signature_of(function).workgroup_size, note);
      note(host.signature_of(function).subgroup_size);
    });
    if (has_formula) {
      const node_id whole = std::exchange(tree.root, detail::root_of_needed(tree, is_needed));
      host.output().size_formulas = wgsl::emit(tree, messages);
      tree.root = whole;
    }
  }

  static void outline(target& host) {
    ast::module& tree = host.tree();
    std::vector<node_id> items;
    for (std::size_t slot = 0; slot < host.child_count(host.root()); ++slot) {
      const node_id item = host.child(host.root(), slot);
      const node_id value = tree[item].is<ast::declaration>() ? host.child(item, 0) : node_id{};
      if (value && !tree[value].value) {
        outline(host, item, items);
      } else {
        items.push_back(item);
      }
    }
    host.splice(host.root(), 0, host.child_count(host.root()), items);
  }

  static void outline(target& host, node_id declaration, std::vector<node_id>& items) {
    const symbol_id id = host.symbol_of(declaration);
    const bool is_override = host.tree()[id].kind == ast::symbol_kind::override_;
    if (!is_override && host.tree()[host.child(declaration, 0)].phase != ast::phase::override_) {
      items.push_back(declaration);
      return;
    }
    const symbol_id function =
        host.add_function_of(concat(host.name(id), "_default"), host.take(declaration, 0));
    host.is_outlined[function] = true;
    items.push_back(host.tree()[function].declaration);
    items.push_back(declaration);
    if (is_override) {
      host.computing_functions[id] = function;
    } else {
      host.put(declaration, 0, host.build().value(ast::call{function}, host.symbol_type(id)));
    }
  }
};

}  // namespace heddle::msl

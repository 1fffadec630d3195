// Changes the names that Metal would refuse or misread, and no others.
//
//   fn main() { let half = 1; let größe = 2; }
//   =>   void main_1() { const int half_1 = 1; const int gru00f6u00dfe = 2; }
//
// The generic rename deals with keywords, macros, other alphabets and the scopes of C++. Before it,
// this pass deals with names that only some declarations cannot have.
//
// Needs bound_resources, and establishes legal_names. Costs two scans of the symbols, and a walk of
// the statements if some name is unusable or is declared twice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <heddle/msl/detail/reserved_names.hpp>
#include <heddle/msl/lowerings/bind_resources.hpp>
#include <heddle/transform/rename.hpp>

namespace heddle::msl {

struct legalise_names : detail::lowering {
  static constexpr std::string_view name = "legalise-names";
  static constexpr auto needs = properties<bound_resources>;
  static constexpr auto establishes = properties<legal_names, final_names>;

  static void run(target& host, diagnostics& messages) {
    avoid_library(host.tree());
    const side_table<name_id, symbol_id>& globals = name_globals(host);
    separate_entry_scopes(host, globals);
    if (host.census.repeated_names || has_unusable_name(host.tree(), globals)) {
      const auto is_reserved = [](std::string_view text) { return detail::is_reserved(text); };
      heddle::rename<decltype(is_reserved)>{.ascii_only = true, .scopes = scope_rules::cxx}.run(
          host.plain(), messages);
    }
    for (std::size_t index = 0; index < host.entry_points.size(); ++index) {
      host.output().entry_points[index].msl_name = host.name(host.entry_points[index]);
    }
  }

 private:
  // The output may spell out a type or a member where the source does not, so a long name could
  // make it far larger than the source.
  static constexpr std::size_t longest_name = 255;

  static void avoid_library(ast::module& tree) {
    const auto shorten = [&](name_id& id) {
      if (tree[id].size() > longest_name) {
        id = tree.names.fresh("long_name");
      }
    };
    for (ast::symbol& named : tree.symbols) {
      shorten(named.name);
      const std::string_view text = tree[named.name];
      if (!text.empty() && detail::is_library_name(text)) {
        named.name = tree.names.fresh(text);
      }
      if (named.kind == ast::symbol_kind::structure) {
        for (ast::member& field : tree.types.members(named.type)) {
          shorten(field.name);
        }
      }
    }
  }

  // The module's variables and structs, by name.
  static const side_table<name_id, symbol_id>& name_globals(target& host) {
    side_table<name_id, symbol_id>& globals = host.globals_by_name;
    for (const node_id item : host.items_of(host.root())) {
      const symbol_id id = host.symbol_of(item);
      const ast::symbol& named = host.tree()[id];
      if (named.kind == ast::symbol_kind::variable || named.kind == ast::symbol_kind::structure) {
        globals[named.name] = id;
      }
    }
    return globals;
  }

  // Most shaders have none, and need no walk.
  static bool has_unusable_name(const ast::module& tree,
                                const side_table<name_id, symbol_id>& globals) {
    const auto is_unusable = [&](name_id id) {
      return detail::is_reserved(tree[id]) || !tree.names.is_ascii(id);
    };
    const auto is_unusable_member = [&](const ast::member& field) {
      return is_unusable(field.name) ||
             tree[globals.get(field.name)].kind == ast::symbol_kind::structure;
    };
    return std::any_of(tree.symbols.begin(), tree.symbols.end(), [&](const ast::symbol& named) {
      if (named.kind != ast::symbol_kind::structure) {
        return is_unusable(named.name);
      }
      return !tree[named.type].is_abstract() &&
             (is_unusable(named.name) ||
              std::ranges::any_of(tree.types.members(named.type), is_unusable_member));
    });
  }

  // Module variables are declared in the outermost scope of an entry point, with their types.
  static void separate_entry_scopes(target& host, const side_table<name_id, symbol_id>& globals) {
    ast::module& tree = host.tree();
    const auto give_way = [&](symbol_id local) {
      if (globals.get(tree[local].name)) {
        tree[local].name = tree.names.fresh(host.name(local));
      }
    };
    for (const symbol_id function : host.entry_points) {
      std::ranges::for_each(tree.parameters(function), give_way);
      for (const node_id statement : host.items_of(host.child(tree[function].declaration, 0))) {
        if (tree[statement].is<ast::declaration>()) {
          give_way(host.symbol_of(statement));
        }
      }
    }
  }
};

}  // namespace heddle::msl

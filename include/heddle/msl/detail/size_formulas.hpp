// Picks out the declarations that a size depends on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/ast/builder.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::msl::detail {

// Returns a new root, with the overrides that `is_needed` marks and all that they refer to. It
// marks those too. Declarations stand before their uses.
inline ast::node_id root_of_needed(ast::module& tree, side_table<ast::symbol_id, bool>& is_needed) {
  ast::tree_adapter host(tree);
  std::vector<ast::node_id> kept;
  bool needs_structures = false;
  for (std::size_t slot = host.child_count(tree.root); slot-- > 0;) {
    const ast::node_id item = host.child(tree.root, slot);
    const auto* declared = tree[item].try_as<ast::declaration>();
    if (declared != nullptr ? is_needed.get(declared->symbol)
                            : needs_structures && tree[item].is<ast::type_declaration>()) {
      kept.push_back(item);
      for_each_node(host, item, [&](ast::node_id id) {
        needs_structures |= tree[id].type && !tree.type_of(id).is_numeric();
        if (const auto* named = tree[id].try_as<ast::reference>()) {
          is_needed[named->symbol] = true;
        }
      });
    }
  }
  std::ranges::reverse(kept);
  return ast::builder(tree).statement(ast::module_root{}, kept);
}

}  // namespace heddle::msl::detail

// What the lowerings have in common.
#pragma once

#include <string>
#include <string_view>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

using local_at = local_cursor<target>;
using edit_at = edit_cursor<target>;

// A lowering keeps what the earlier ones have established, unless it says otherwise.
struct lowering {
  static constexpr auto preserves = all_properties;
  static constexpr auto invalidates = properties<original_uniformity>;
  // The local rewrites are written for one traversal: each adds only nodes that are lowered
  // already.
  static constexpr bool shares_traversal = true;
};

// Whether a node is an expression with no statement in it. An update counts as a statement.
inline bool is_operand(target& host, node_id id) {
  const category kind = host.category(id);
  return is_expression(kind) && !is_update(kind);
}

// The base of a rewrite that never looks inside expressions.
struct statement_rewrite {
  static step enter(any_node /*node*/, const cursor<target>& at) {
    return is_operand(at.host(), at.node()) ? step::skip : step::descend;
  }
};

// Calls `function(symbol)` on what each declaration at module scope declares.
template <class Function>
void for_each_global(target& host, Function function) {
  const auto items = host.children(host.root());
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (const auto* declared = host.tree()[items[slot]].try_as<ast::declaration>()) {
      function(symbol_id(declared->symbol));
    }
  }
}

template <class Function>
void for_each_entry_point(target& host, Function function) {
  for_each_function(host, [&](node_id definition) {
    if (host.is_entry_point(definition)) {
      function(definition);
    }
  });
}

// The checker of a property that no node may break.
[[gnu::cold]] inline void forbid(target& host, diagnostics& messages, std::string_view problem,
                                 bool (*is_wrong)(target&, node_id)) {
  for_each_node(host, host.root(), [&](node_id id) {
    if (is_wrong(host, id)) {
      messages.error(host.location(id), std::string(problem));
    }
  });
}

}  // namespace heddle::msl::detail

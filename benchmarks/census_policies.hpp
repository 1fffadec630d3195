// The census as policies for walk and rebuild.
#pragma once

#include <cstddef>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/core/rebuild.hpp>

#include "census.hpp"

namespace benchmarks {

template <class Payload>
concept counted = requires(census counts, Payload node) { counts.enter(node); };

// It could drop a node, though it never finds cause to.
struct census_in_rebuild {
  using host = ast::tree_adapter;

  census counts;
  ast::symbol_id unwanted;

  void rewrite(const counted auto& node) { counts.enter(node); }
  heddle::edit<host> rewrite(const ast::reference& node, const heddle::edit_cursor<host>& at) {
    counts.enter(node);
    return node.symbol == unwanted ? at.drop() : at.keep();
  }
};

template <class Payload>
struct quarter {
  census& counts;
  void enter(const Payload& node) const { counts.enter(node); }
};

inline std::size_t by_walk(ast::module& tree) {
  ast::tree_adapter host(tree);
  census counts;
  heddle::walk(host, counts);
  return counts.total();
}

inline std::size_t by_rebuild(ast::module& tree) {
  ast::tree_adapter host(tree);
  census_in_rebuild policy{{}, tree.symbols.next_key()};
  return heddle::rebuild(host, policy) ? policy.counts.total() : 0;
}

}  // namespace benchmarks

// The census by hand, on the reference AST's own arrays.
#include "census.hpp"

namespace benchmarks {
namespace {

using ast::kind_of;

// No hook can add a node here, so both switches keep raw pointers to the arrays.
struct arrays {
  explicit arrays(const ast::module& tree)
      : nodes(&tree.nodes[ast::node_id{}]), lists(&tree.child_lists.at(0)) {}

  const ast::node* nodes;
  const ast::node_id* lists;
};

struct recursive_switch : arrays {
  using arrays::arrays;

  void visit(ast::node_id id) {
    const ast::node& node = nodes[id.index()];
    const ast::node_id* const children = lists + node.children.first;
    switch (node.kind()) {
      case kind_of<ast::literal>:
        return;
      case kind_of<ast::reference>:
        return counts.enter(node.as<ast::reference>());
      case kind_of<ast::member_access>:
        counts.enter(node.as<ast::member_access>());
        return visit(children[0]);
      case kind_of<ast::binary>:
        counts.enter(node.as<ast::binary>());
        visit(children[0]);
        return visit(children[1]);
      case kind_of<ast::call>:
        counts.enter(node.as<ast::call>());
        break;
      default:
        break;
    }
    for (const ast::node_id child : std::span(children, node.children.count)) {
      if (child) {
        visit(child);
      }
    }
  }

  census counts;
};

}  // namespace

std::size_t by_recursive_switch(const ast::module& tree) {
  recursive_switch pass(tree);
  pass.visit(tree.root);
  return pass.counts.total();
}

std::size_t by_iterative_switch(const ast::module& tree, std::vector<ast::node_id>& waiting) {
  const auto [nodes, lists] = arrays(tree);
  census counts;
  // With room for every slot, a push needs no check.
  waiting.resize(tree.child_lists.size() + 1);
  ast::node_id* const bottom = waiting.data();
  ast::node_id* top = bottom;
  ast::node_id id = tree.root;
  while (true) {
    const ast::node& node = nodes[id.index()];
    const ast::node_id* const children = lists + node.children.first;
    switch (node.kind()) {
      case kind_of<ast::reference>:
        counts.enter(node.as<ast::reference>());
        break;
      case kind_of<ast::member_access>:
        counts.enter(node.as<ast::member_access>());
        id = children[0];
        continue;
      case kind_of<ast::binary>:
        counts.enter(node.as<ast::binary>());
        *top++ = children[1];
        id = children[0];
        continue;
      case kind_of<ast::call>:
        counts.enter(node.as<ast::call>());
        [[fallthrough]];
      default:
        // An empty slot names the null node, which has no children.
        for (std::size_t slot = node.children.count; slot != 0; --slot) {
          *top++ = children[slot - 1];
        }
    }
    if (top == bottom) {
      return counts.total();
    }
    id = *--top;
  }
}

}  // namespace benchmarks

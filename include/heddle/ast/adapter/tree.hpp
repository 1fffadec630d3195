// The reference AST's Tree, Editing and Roles tiers.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/visit_variant.hpp>
#include <heddle/host/roles.hpp>

namespace heddle::ast {

namespace detail {

// In the order of the alternatives of `payload`.
inline constexpr auto category_of_kind = [] {
  return std::array{category::module,
                    category::function,
                    category::type_declaration,
                    category::declaration,
                    category::block,
                    category::branch,
                    category::loop,
                    category::switch_,
                    category::case_clause,
                    category::expression_statement,
                    category::return_,
                    category::break_,
                    category::continue_,
                    category::break_if,
                    category::discard,
                    category::literal,
                    category::reference,
                    category::member,
                    category::index,
                    category::swizzle,
                    category::address_of,
                    category::dereference,
                    category::unary,
                    category::binary,
                    category::construct,
                    category::logical_and,
                    category::logical_or,
                    category::conditional,
                    category::assignment,
                    category::compound_assignment,
                    category::increment,
                    category::call,
                    category::intrinsic,
                    category::intrinsic,
                    category::load,
                    category::store,
                    category::load_element,
                    category::store_element};
}();

static_assert(category_of_kind.size() == boost::variant2::variant_size_v<payload>);

template <class Kind, class... Kinds>
concept one_of = (std::same_as<Kind, Kinds> || ...);

// For the commonest kinds.
template <class Kind>
constexpr std::optional<std::uint32_t> fixed_child_count() {
  if constexpr (one_of<Kind, literal, reference>) {
    return 0;
  } else if constexpr (one_of<Kind, member_access, swizzle, unary>) {
    return 1;
  } else if constexpr (one_of<Kind, binary, index_access, assignment, compound_assignment>) {
    return 2;
  } else {
    return std::nullopt;
  }
}

}  // namespace detail

class tree_adapter {
 public:
  using node = node_id;
  using kinds = alternatives_of<payload>;
  using swept_host = tree_adapter;

  // Holds an index and not a pointer, because the pool moves when a hook makes nodes.
  struct child_view {
    const pool<node_id>* lists = nullptr;
    slice<node_id> list{};

    std::size_t size() const { return list.count; }
    node_id operator[](std::size_t slot) const { return lists->at(list.first + slot); }
  };

  // The same without the pool, which keeps a traversal's frames small.
  struct child_slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    std::size_t size() const { return count; }
  };

  explicit tree_adapter(module& tree, heddle::scratch* memory = nullptr)
      : tree_(&tree), memory_(memory) {}

  module& tree() const { return *tree_; }
  heddle::scratch* scratch() const { return memory_; }

  node root() const { return tree_->root; }
  std::size_t child_count(node id) const { return tree_->nodes[id].children.count; }
  node child(node id, std::size_t slot) const { return tree_->child(id, slot); }
  child_view children(node id) const { return {&tree_->child_lists, tree_->nodes[id].children}; }

  // A count that the compiler knows spares the walk its branches, as in a switch written by hand.
  template <class Kind>
  HEDDLE_INLINE child_slice child_list(node id, const Kind& /*kind*/) const {
    const slice<node_id>& list = tree_->nodes[id].children;
    return {list.first, detail::fixed_child_count<Kind>().value_or(list.count)};
  }

  node child(child_slice list, std::size_t slot) const {
    return tree_->child_lists.at(list.first + slot);
  }

  // Hooks get a copy, which stays valid while they add nodes.
  template <class Function>
  HEDDLE_INLINE void visit(node id, Function&& function) const {
    const payload copy = tree_->nodes[id].payload;
    // A third of all nodes. Without the hint Clang sends them through a table of jumps.
    if (const auto* name = get_if<reference>(&copy)) [[likely]] {
      function(*name);
    } else {
      visit_variant(copy, function);
    }
  }

  // The array holds just the tree until something is detached.
  template <class Function>
  bool scan(Function function) const {
    const std::size_t count = tree_->is_compact ? tree_->nodes.size() : 0;
    for (std::size_t index = 1; index <= count; ++index) {
      function(node(index));
    }
    return count != 0;
  }

  heddle::sweep_index<node>& sweep_index() const { return tree_->sweeps; }
  std::size_t node_limit() const { return tree_->nodes.size() + 1; }
  std::size_t kind_index(node id) const { return tree_->nodes[id].kind(); }

  template <node_payload Kind>
  Kind as(node id) const {
    return read_ahead(id).as<Kind>();
  }

  static constexpr bool kind_has_category(std::size_t kind, heddle::category wanted) {
    return detail::category_of_kind[kind] == wanted;
  }

  node take(node id, std::size_t slot) const {
    const node taken = child(id, slot);
    tree_->put(id, slot, node{});
    return taken;
  }

  void put(node id, std::size_t slot, node replacement) const { tree_->put(id, slot, replacement); }

  void splice(node id, std::size_t first, std::size_t count, std::span<const node> nodes) const {
    tree_->splice(id, first, count, nodes);
  }

  heddle::category category(node id) const {
    return detail::category_of_kind[tree_->nodes[id].kind()];
  }

  bool is_default_case(node id) const { return tree_->nodes[id].as<case_clause>().is_default; }
  bool has_annotations(node id) const { return bool(tree_->nodes[id].as<block>().filters); }
  source_location location(node id) const { return tree_->locate(tree_->nodes[id].source_offset); }
  static constexpr heddle::language language() { return wgsl_language; }

 private:
  // Nodes are stored roughly in visiting order, but too roughly for a processor to see it.
  HEDDLE_INLINE const ast::node& read_ahead(node id) const {
    const ast::node& item = tree_->nodes[id];
    constexpr std::uintptr_t distance = 4096;
    HEDDLE_PREFETCH(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(&item) + distance));
    return item;
  }

  module* tree_;
  heddle::scratch* memory_;
};

}  // namespace heddle::ast

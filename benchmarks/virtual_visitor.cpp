// The census by a classic visitor, on a copy of the tree as classes.
#include <algorithm>
#include <array>
#include <type_traits>

#include "census.hpp"

namespace benchmarks {

using child = std::unique_ptr<object>;

template <class Payload, class Children>
struct object_of final : object {
  void accept(visitor& guest) const override;

  Payload payload{};
  Children children{};
};

// The kinds that the census ignores share a class for each number of operands, which only makes
// their calls easier to predict.
struct other {};

using reference_object = object_of<ast::reference, std::array<child, 0>>;
using member_object = object_of<ast::member_access, std::array<child, 1>>;
using binary_object = object_of<ast::binary, std::array<child, 2>>;
using call_object = object_of<ast::call, std::vector<child>>;
using leaf_object = object_of<other, std::array<child, 0>>;
using unary_object = object_of<other, std::array<child, 1>>;
using pair_object = object_of<other, std::array<child, 2>>;
using list_object = object_of<other, std::vector<child>>;

// Each default visits the children.
class visitor {
 public:
  virtual ~visitor() = default;
  virtual void visit(const reference_object& node) { descend(node); }
  virtual void visit(const member_object& node) { descend(node); }
  virtual void visit(const binary_object& node) { descend(node); }
  virtual void visit(const call_object& node) { descend(node); }
  virtual void visit(const leaf_object& node) { descend(node); }
  virtual void visit(const unary_object& node) { descend(node); }
  virtual void visit(const pair_object& node) { descend(node); }
  virtual void visit(const list_object& node) { descend(node); }

 private:
  void descend(const auto& node) {
    for (const child& item : node.children) {
      if (item) {
        item->accept(*this);
      }
    }
  }
};

template <class Payload, class Children>
void object_of<Payload, Children>::accept(visitor& guest) const {
  guest.visit(*this);
}

class census_visitor : public visitor {
 public:
  using visitor::visit;
  void visit(const reference_object& node) override { count(node); }
  void visit(const member_object& node) override { count(node); }
  void visit(const binary_object& node) override { count(node); }
  void visit(const call_object& node) override { count(node); }

  census counts;

 private:
  void count(const auto& node) {
    counts.enter(node.payload);
    visitor::visit(node);
  }
};

class call_visitor : public visitor {
 public:
  using visitor::visit;
  void visit(const call_object& node) override {
    counts.enter(node.payload);
    visitor::visit(node);
  }

  census counts;
};

namespace {

// Parents are allocated before their children, so the visit runs forwards through the heap.
template <class Object>
child make(const ast::module& tree, ast::node_id id) {
  auto made = std::make_unique<Object>();
  if constexpr (ast::node_payload<decltype(made->payload)>) {
    made->payload = tree[id].as<decltype(made->payload)>();
  }
  if constexpr (std::is_same_v<decltype(made->children), std::vector<child>>) {
    made->children.resize(tree.children(id).size());
  }
  std::size_t slot = 0;
  for (child& item : made->children) {
    item = as_objects(tree, tree.child(id, slot++));
  }
  return made;
}

}  // namespace

std::unique_ptr<object> as_objects(const ast::module& tree, ast::node_id id) {
  if (!id) {
    return nullptr;
  }
  switch (tree[id].kind()) {
    case ast::kind_of<ast::reference>:
      return make<reference_object>(tree, id);
    case ast::kind_of<ast::member_access>:
      return make<member_object>(tree, id);
    case ast::kind_of<ast::binary>:
      return make<binary_object>(tree, id);
    case ast::kind_of<ast::call>:
      return make<call_object>(tree, id);
    default:
      constexpr std::array by_count{make<leaf_object>, make<unary_object>, make<pair_object>,
                                    make<list_object>};
      return by_count[std::min(tree.children(id).size(), by_count.size() - 1)](tree, id);
  }
}

std::size_t by_virtual_visitor(const object& root) {
  census_visitor guest;
  root.accept(guest);
  return guest.counts.total();
}

std::size_t calls_by_virtual_visitor(const object& root) {
  call_visitor guest;
  root.accept(guest);
  return guest.counts.total();
}

}  // namespace benchmarks

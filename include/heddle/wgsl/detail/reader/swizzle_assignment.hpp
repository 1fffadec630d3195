// Reads an assignment to a swizzle of several components as assignments that need no extension, so
// that no pass or emitter meets one.
//
//   a[i].zx += e;   =>   { let vector = &a[i];  let value = (*vector).zx + e;
//                          (*vector).z = value.x;  (*vector).x = value.y; }
//   v.zy[i] = e;    =>   v[vec2(2, 1)[i]] = e;
//
// The other components are left alone, so they keep whatever `e` writes to them.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <heddle/ast/builder.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/category.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>

namespace heddle::wgsl::detail::parsing {

// Some components of a vector in memory.
struct swizzle_view {
  ast::node_id vector{};  // Null if the expression is no such view.
  ast::swizzle selection{};
};

constexpr void set_component(ast::swizzle& selection, std::size_t index, std::size_t component) {
  selection.components |= static_cast<std::uint8_t>(component << (2 * index));
}

// `v.zyx.xy` is `v.zy`.
constexpr ast::swizzle compose(ast::swizzle inner, ast::swizzle outer) {
  ast::swizzle both{.count = outer.count, .uses_rgba = inner.uses_rgba};
  for (std::size_t index = 0; index < outer.count; ++index) {
    set_component(both, index, inner.component(outer.component(index)));
  }
  return both;
}

// Of a swizzle that names each component once.
constexpr ast::swizzle inverse(ast::swizzle selection) {
  ast::swizzle back{.count = selection.count};
  for (std::size_t index = 0; index < selection.count; ++index) {
    set_component(back, selection.component(index), index);
  }
  return back;
}

constexpr bool repeats_a_component(ast::swizzle selection) {
  unsigned named = 0;
  for (std::size_t index = 0; index < selection.count; ++index) {
    named |= 1U << selection.component(index);
  }
  return std::popcount(named) != selection.count;
}

inline swizzle_view view_of(const ast::module& tree, ast::node_id id) {
  if (!tree[id].is<ast::swizzle>()) {
    return {};
  }
  swizzle_view view{tree.child(id, 0), tree[id].as<ast::swizzle>()};
  while (const auto* inner = tree[view.vector].try_as<ast::swizzle>()) {
    view = {tree.child(view.vector, 0), compose(*inner, view.selection)};
  }
  return tree[view.vector].is_place() ? view : swizzle_view{};
}

// The place that a letter or a subscript picks out of a view. Any other target stays as it is.
HEDDLE_COLD inline ast::node_id component_in_view(context& in, ast::node_id target) {
  const ast::builder build(in.tree);
  const bool is_subscript = in.tree[target].is<ast::index_access>();
  const auto [vector, selection] =
      view_of(in.tree, is_subscript ? in.tree.child(target, 0) : target);
  if (!vector || (!is_subscript && selection.count != 1)) {
    return target;
  }
  if (!is_subscript) {
    return build.component_of(vector, selection.components);
  }
  std::array<ast::constant_id, 4> components{};
  for (std::size_t index = 0; index < selection.count; ++index) {
    components[index] = in.tree.constants.integer(ast::i32_type, selection.component(index));
  }
  const ast::node_id table = build.constant(
      in.tree.constants.composite(ast::numeric_type(scalar_kind::i32, selection.count),
                                  std::span(components).first(selection.count)));
  const std::uint32_t offset = in.tree[target].source_offset;
  const ast::node_id component = in.typing.index(table, in.tree.child(target, 1), offset);
  return component ? in.typing.index(vector, component, offset) : component;
}

class swizzle_assignment {
 public:
  // `operation` is `=` or a compound assignment.
  swizzle_assignment(context& in, swizzle_view target, token operation)
      : in_(in), build_(in.tree), target_(target), operation_(operation) {}

  HEDDLE_COLD ast::node_id assign(ast::node_id value) {
    if (repeats_a_component(target_.selection)) {
      return in_.fail(offset(), "cannot assign to a swizzle that names a component twice");
    }
    const std::size_t first = in_.pending.size();
    name_vector();
    if (operation_.kind() != token_kind::equal) {
      const ast::node_id old = build_.value(target_.selection, value_type(), {vector()});
      value = in_.typing.binary(operator_of(operation_.kind()), old, value, offset());
    }
    if (!value || !in_.typing.convert(value, value_type(), "the new value of a swizzle") ||
        !store(declare("value", value))) {
      return {};
    }
    return in_.adopt_pending({.payload = ast::block{}, .source_offset = offset()}, first);
  }

 private:
  std::uint32_t offset() const { return operation_.offset(); }

  ast::type_id value_type() const {
    return ast::numeric_type(in_.tree.type_of(target_.vector).scalar, target_.selection.count);
  }

  ast::symbol_id declare(std::string_view stem, ast::node_id value) {
    const ast::symbol_id name = build_.local(ast::symbol_kind::let, stem, in_.tree[value].type);
    in_.pending.push(build_.declare(name, value));
    return name;
  }

  // Its subscripts are evaluated once, and before the value.
  void name_vector() {
    if (const auto* variable = in_.tree[target_.vector].try_as<ast::reference>()) {
      vector_ = variable->symbol;
    } else {
      vector_ = declare("vector", build_.address(target_.vector));
      record_pointer_node(in_, in_.pending.top());
    }
  }

  ast::node_id vector() {
    const ast::node_id name = in_.typing.reference(vector_, in_.tree[target_.vector].source_offset);
    return in_.tree[name].is_place() ? name : build_.pointee(name);
  }

  bool push_assignment(ast::node_id place, ast::node_id value) {
    in_.pending.push(in_.typing.assignment(place, value, offset()));
    return static_cast<bool>(in_.pending.top());
  }

  // For uniformity, one store of a whole vector forgets what it held, and stores of its parts
  // don't.
  bool store(ast::symbol_id value) {
    const ast::swizzle selection = target_.selection;
    if (selection.count == in_.tree.type_of(target_.vector).rows) {
      const ast::node_id whole = vector();
      const ast::node_id source = in_.typing.reference(value, offset());
      return push_assignment(whole, build_.value(inverse(selection), value_type(), {source}));
    }
    bool is_valid = true;
    for (std::uint8_t index = 0; is_valid && index < selection.count; ++index) {
      const auto component = static_cast<std::uint8_t>(selection.component(index));
      const ast::node_id place = build_.component_of(vector(), component);
      const ast::node_id source = in_.typing.reference(value, offset());
      is_valid = push_assignment(place, build_.component_of(source, index));
    }
    return is_valid;
  }

  context& in_;
  ast::builder build_;
  swizzle_view target_;
  token operation_;
  ast::symbol_id vector_{};  // The variable, or a pointer to the place.
};

// The header of a `for` cannot hold the block that such an assignment becomes.
//
//   for (A; test; B) body   =>   { A  loop { if test {} else { break; }  body  continuing B } }
HEDDLE_COLD inline ast::node_id move_blocks_out_of_header(ast::module& tree, ast::node_id loop) {
  const ast::builder build(tree);
  const auto take = [&](std::size_t slot) { return std::exchange(tree.children(loop)[slot], {}); };
  if (tree[tree.child(loop, loop_slot::update)].is<ast::block>()) {
    small_stack<ast::node_id, 2> steps;
    if (const ast::node_id test = take(loop_slot::condition)) {
      const ast::node_id stay = build.statement(ast::block{});
      const ast::node_id leave =
          build.statement(ast::block{}, {build.statement(ast::break_statement{})});
      steps.push(build.statement(ast::branch{}, {test, stay, leave}));
    }
    steps.push(take(loop_slot::body));
    const ast::node_id body = build.statement(ast::block{}, steps.from(0));
    tree.children(loop)[loop_slot::body] = body;
  }
  const ast::node_id first = take(loop_slot::initialiser);
  return first ? build.statement(ast::block{}, {first, loop}) : loop;
}

inline ast::node_id with_simple_header(ast::module& tree, ast::node_id loop) {
  const bool has_block = tree[tree.child(loop, loop_slot::initialiser)].is<ast::block>() ||
                         tree[tree.child(loop, loop_slot::update)].is<ast::block>();
  return has_block ? move_blocks_out_of_header(tree, loop) : loop;
}

}  // namespace heddle::wgsl::detail::parsing

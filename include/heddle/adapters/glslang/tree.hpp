// glslang's Tree and Editing tiers: its children in the slots of host/category.hpp.
//
// Four things in glslang's tree are not children here: the linker objects, a function's list of
// parameters, the number of a member, and the list of a swizzle. The sequence in a switch is not a
// node either; its items follow the selector.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/adapters/glslang/detail/classifier.hpp>
#include <heddle/adapters/glslang/detail/fields.hpp>
#include <heddle/core/tree.hpp>
#include <heddle/host/category.hpp>

namespace heddle::glsl {

class tree_adapter {
 public:
  using node = TIntermNode*;
  using kinds =
      kind_list<glslang::TIntermSymbol, glslang::TIntermBinary, glslang::TIntermConstantUnion,
                glslang::TIntermAggregate, glslang::TIntermUnary, glslang::TIntermSelection,
                glslang::TIntermBranch, glslang::TIntermLoop, glslang::TIntermSwitch>;

  // Remembers the parent's class, so that a walk finds it once and not once for each child.
  struct child_view {
    node parent = nullptr;
    std::uint32_t count = 0;
    detail::node_class shape = detail::node_class::other;
    std::uint8_t hidden = 0;  // The items of a sequence that come before slot 0.

    std::size_t size() const { return count; }

    node operator[](std::size_t slot) const {
      if (shape == detail::node_class::binary) {
        return slot == 0 ? detail::field(parent, &detail::binary_fields::left)
                         : detail::field(parent, &detail::binary_fields::right);
      }
      if (shape == detail::node_class::aggregate) {
        return detail::sequence_of(parent)[slot + hidden];
      }
      return rare_child(parent, shape, slot);
    }
  };

  // The unit must have been parsed without an error.
  explicit tree_adapter(glslang::TIntermediate& unit)
      : unit_(&unit), root_(unit.getTreeRoot()), classify_(unit) {}

  glslang::TIntermediate& unit() const { return *unit_; }

  node root() const { return root_; }
  std::size_t child_count(node parent) const { return children(parent).size(); }
  node child(node parent, std::size_t slot) const { return children(parent)[slot]; }

  child_view children(node parent) const {
    using enum detail::node_class;
    const detail::node_class shape = class_of(parent);
    if (shape == symbol || shape == constant) {
      return {};
    }
    if (shape == binary) {
      const glslang::TOperator operation = detail::operator_of(parent);
      const bool selects =
          operation == glslang::EOpIndexDirectStruct || operation == glslang::EOpVectorSwizzle;
      return {parent, selects ? 1U : 2U, binary};
    }
    return shape == aggregate ? aggregate_children(parent) : rare_children(parent, shape);
  }

  template <class Function>
  void visit(node item, Function&& function) const {
    using enum detail::node_class;
    switch (class_of(item)) {
      case symbol:
        return call_as<glslang::TIntermSymbol>(item, function);
      case binary:
        return call_as<glslang::TIntermBinary>(item, function);
      case constant:
        return call_as<glslang::TIntermConstantUnion>(item, function);
      case aggregate:
        return call_as<glslang::TIntermAggregate>(item, function);
      case unary:
        return call_as<glslang::TIntermUnary>(item, function);
      case selection:
        return call_as<glslang::TIntermSelection>(item, function);
      case branch:
        return call_as<glslang::TIntermBranch>(item, function);
      case loop:
        return call_as<glslang::TIntermLoop>(item, function);
      case switch_:
        return call_as<glslang::TIntermSwitch>(item, function);
      case other:
        return call_as<TIntermNode>(item, function);
    }
  }

  source_location location(node item) const {
    const glslang::TSourceLoc& at = item->getLoc();
    return {static_cast<std::uint32_t>(at.line), static_cast<std::uint32_t>(at.column)};
  }

  node take(node parent, std::size_t slot) const {
    const node taken = child(parent, slot);
    put(parent, slot, nullptr);
    return taken;
  }

  // A loop's initialiser and a label's body do not exist in glslang, so they take only null.
  void put(node parent, std::size_t slot, node replacement) const {
    const child_view view = children(parent);
    if (view.shape == detail::node_class::aggregate) {
      detail::sequence_of(parent)[slot + view.hidden] = replacement;
    } else if (view.shape == detail::node_class::binary) {
      put_operand(*parent->getAsBinaryNode(), slot, replacement);
    } else {
      with_rare_slot(parent, view.shape, slot,
                     [&]<class Field>(Field*& held) { held = static_cast<Field*>(replacement); });
      assert(view[slot] == replacement);
    }
  }

  void splice(node parent, std::size_t first, std::size_t count,
              std::span<const node> nodes) const {
    const glslang::TIntermSwitch* const choice = parent->getAsSwitchNode();
    glslang::TIntermSequence& items =
        detail::sequence_of(choice != nullptr ? choice->getBody() : parent);
    const auto from = items.begin() + static_cast<std::ptrdiff_t>(first - (choice ? 1 : 0));
    items.insert(items.erase(from, from + static_cast<std::ptrdiff_t>(count)), nodes.begin(),
                 nodes.end());
  }

 protected:
  detail::node_class class_of(node item) const { return classify_(item); }

 private:
  template <class Class, class Function>
  static void call_as(node item, Function& function) {
    function(*static_cast<const Class*>(item));
  }

  child_view aggregate_children(node parent) const {
    const glslang::TIntermSequence& items = detail::sequence_of(parent);
    const bool is_function = detail::operator_of(parent) == glslang::EOpFunction;
    const std::size_t unseen = is_function || parent == root_ ? 1 : 0;
    return {parent, static_cast<std::uint32_t>(items.size() - unseen),
            detail::node_class::aggregate, static_cast<std::uint8_t>(is_function)};
  }

  [[gnu::noinline]] static child_view rare_children(node parent, detail::node_class shape) {
    return {parent, rare_count(parent, shape), shape};
  }

  static std::uint32_t rare_count(node parent, detail::node_class shape) {
    switch (shape) {
      case detail::node_class::unary:
        return 1;
      case detail::node_class::selection:
        return 3;
      case detail::node_class::branch: {
        const glslang::TOperator flow = detail::flow_of(parent);
        const bool has_one = flow == glslang::EOpReturn || flow == glslang::EOpDefault;
        return flow == glslang::EOpCase ? 2 : static_cast<std::uint32_t>(has_one);
      }
      case detail::node_class::loop:
        return static_cast<glslang::TIntermLoop*>(parent)->testFirst() ? 4 : 2;
      case detail::node_class::switch_:
        return 1 + static_cast<std::uint32_t>(switch_items(parent).size());
      default:
        return 0;
    }
  }

  [[gnu::noinline]] static node rare_child(node parent, detail::node_class shape,
                                           std::size_t slot) {
    node found = nullptr;
    with_rare_slot(parent, shape, slot, [&](node held) { found = held; });
    return found;
  }

  // Calls `use` on the pointer that is a slot, if glslang has one.
  template <class Use>
  static void with_rare_slot(node parent, detail::node_class shape, std::size_t slot, Use use) {
    using namespace detail;
    if (shape == node_class::unary) {
      use(field(parent, &unary_fields::operand));
    } else if (shape == node_class::selection) {
      slot == branch_slot::condition ? use(field(parent, &selection_fields::condition))
      : slot == branch_slot::then    ? use(field(parent, &selection_fields::trueBlock))
                                     : use(field(parent, &selection_fields::falseBlock));
    } else if (shape == node_class::switch_) {
      slot == 0 ? use(field(parent, &switch_fields::condition))
                : use(switch_items(parent)[slot - 1]);
    } else if (shape == node_class::loop) {
      const bool tests_first = static_cast<glslang::TIntermLoop*>(parent)->testFirst();
      if (slot == (tests_first ? loop_slot::body : do_while_slot::body)) {
        use(field(parent, &loop_fields::body));
      } else if (slot == (tests_first ? loop_slot::condition : do_while_slot::condition)) {
        use(field(parent, &loop_fields::test));
      } else if (slot == loop_slot::update) {
        use(field(parent, &loop_fields::terminal));
      }
    } else if (slot == 0 && flow_of(parent) != glslang::EOpDefault) {
      use(field(parent, &branch_fields::expression));
    }
  }

  static glslang::TIntermSequence& switch_items(node choice) {
    return detail::sequence_of(static_cast<glslang::TIntermSwitch*>(choice)->getBody());
  }

  // glslang has one operator for a constant subscript and another for the rest.
  static void put_operand(glslang::TIntermBinary& parent, std::size_t slot, node replacement) {
    auto* const operand = static_cast<glslang::TIntermTyped*>(replacement);
    if (slot == 0) {
      parent.setLeft(operand);
      return;
    }
    parent.setRight(operand);
    if (parent.getOp() == glslang::EOpIndexDirect && operand != nullptr &&
        operand->getAsConstantUnion() == nullptr) {
      parent.setOp(glslang::EOpIndexIndirect);
    }
  }

  glslang::TIntermediate* unit_;
  node root_;
  detail::classifier classify_;
};

}  // namespace heddle::glsl

// glslang's Tree and Editing tiers: its children in the slots of host/category.hpp.
//
// Four things in glslang's tree are not children here: the linker objects, a function's list of
// parameters, the number of a member, and the list of a swizzle. The sequence in a switch is not a
// node either; its items follow the selector.
#pragma once

#include <cassert>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/adapters/glslang/detail/classifier.hpp>
#include <heddle/adapters/glslang/detail/fields.hpp>
#include <heddle/core/config.hpp>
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

  // Reads a slot without asking the parent's class again.
  struct child_view {
    node parent = nullptr;
    const node* items = nullptr;  // Of an aggregate.
    std::uint32_t count = 0;
    detail::node_class shape{};

    std::size_t size() const { return count; }

    HEDDLE_INLINE node operator[](std::size_t slot) const {
      using namespace detail;
      if (shape == node_class::binary) {
        return field(parent, slot == 0 ? &binary_fields::left : &binary_fields::right);
      }
      if (shape == node_class::aggregate) {
        return items[slot];
      }
      return shape == node_class::unary ? field(parent, &unary_fields::operand)
                                        : scattered_child(parent, shape, slot);
    }
  };

  // The unit must have been parsed without an error.
  explicit tree_adapter(glslang::TIntermediate& unit)
      : unit_(&unit), root_(unit.getTreeRoot()), classify_(unit) {}

  glslang::TIntermediate& unit() const { return *unit_; }

  node root() const { return root_; }
  std::size_t child_count(node parent) const { return children(parent).size(); }
  node child(node parent, std::size_t slot) const { return children(parent)[slot]; }

  HEDDLE_INLINE child_view children(node parent) const {
    child_view view;
    visit(parent, [&](const auto& typed) { view = children(parent, typed); });
    return view;
  }

  // For a caller that already knows the node's class.
  template <class Class>
  HEDDLE_INLINE child_view children(node parent, const Class& /*typed*/) const {
    using namespace detail;
    if constexpr (std::same_as<Class, glslang::TIntermBinary>) {
      return {parent, nullptr, selects_part(operator_of(parent)) ? 1U : 2U, node_class::binary};
    } else if constexpr (std::same_as<Class, glslang::TIntermAggregate>) {
      glslang::TIntermSequence& items = sequence_of(parent);
      const std::size_t first = first_item(parent);
      const std::size_t count = items.size() - first - (parent == root_ ? 1 : 0);
      return {parent, items.data() + first, static_cast<std::uint32_t>(count),
              node_class::aggregate};
    } else if constexpr (std::same_as<Class, glslang::TIntermUnary>) {
      return {parent, nullptr, 1, node_class::unary};
    } else if constexpr (std::same_as<Class, glslang::TIntermSelection>) {
      return {parent, nullptr, 3, node_class::selection};
    } else if constexpr (std::same_as<Class, glslang::TIntermBranch>) {
      return jump_children(parent);
    } else if constexpr (std::same_as<Class, glslang::TIntermLoop>) {
      return {parent, nullptr, tests_first(parent) ? 4U : 2U, node_class::loop};
    } else if constexpr (std::same_as<Class, glslang::TIntermSwitch>) {
      const auto count = static_cast<std::uint32_t>(switch_items(parent).size());
      return {parent, nullptr, 1 + count, node_class::switch_};
    } else {
      return {};
    }
  }

  template <class Function>
  HEDDLE_INLINE void visit(node item, Function&& function) const {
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
    const auto set = [&]<class Field>(Field*& held) { held = static_cast<Field*>(replacement); };
    switch (class_of(parent)) {
      case detail::node_class::aggregate:
        return set(detail::sequence_of(parent)[first_item(parent) + slot]);
      case detail::node_class::binary:
        return put_operand(*parent->getAsBinaryNode(), slot, replacement);
      case detail::node_class::unary:
        return set(detail::field(parent, &detail::unary_fields::operand));
      default:
        with_scattered_slot(parent, class_of(parent), slot, set);
        assert(child(parent, slot) == replacement);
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
  HEDDLE_INLINE detail::node_class class_of(node item) const { return classify_(item); }

 private:
  template <class Class, class Function>
  HEDDLE_INLINE static void call_as(node item, Function& function) {
    function(*static_cast<const Class*>(item));
  }

  // A function's first item is its list of parameters.
  static std::size_t first_item(node aggregate) {
    return detail::operator_of(aggregate) == glslang::EOpFunction ? 1 : 0;
  }

  static child_view jump_children(node jump) {
    const glslang::TOperator flow = detail::flow_of(jump);
    const bool has_one = flow == glslang::EOpReturn || flow == glslang::EOpDefault;
    const std::uint32_t count = flow == glslang::EOpCase ? 2 : static_cast<std::uint32_t>(has_one);
    return {jump, nullptr, count, detail::node_class::branch};
  }

  HEDDLE_NOINLINE HEDDLE_PURE static node scattered_child(node parent, detail::node_class shape,
                                                          std::size_t slot) {
    node found = nullptr;
    with_scattered_slot(parent, shape, slot, [&](node held) { found = held; });
    return found;
  }

  // Calls `use` on the pointer that is a slot of a selection, a jump, a loop or a switch, if
  // glslang has one.
  template <class Use>
  static void with_scattered_slot(node parent, detail::node_class shape, std::size_t slot,
                                  Use use) {
    using namespace detail;
    if (shape == detail::node_class::selection) {
      with_selection_slot(parent, slot, use);
    } else if (shape == detail::node_class::branch) {
      if (slot == 0 && detail::flow_of(parent) != glslang::EOpDefault) {
        use(field(parent, &branch_fields::expression));
      }
    } else if (shape == detail::node_class::loop) {
      if (slot == (detail::tests_first(parent) ? loop_slot::body : do_while_slot::body)) {
        use(field(parent, &loop_fields::body));
      } else if (slot ==
                 (detail::tests_first(parent) ? loop_slot::condition : do_while_slot::condition)) {
        use(field(parent, &loop_fields::test));
      } else if (slot == loop_slot::update) {
        use(field(parent, &loop_fields::terminal));
      }
    } else if (slot == 0) {
      use(field(parent, &switch_fields::condition));
    } else {
      use(switch_items(parent)[slot - 1]);
    }
  }

  template <class Use>
  static void with_selection_slot(node parent, std::size_t slot, Use use) {
    using fields = detail::selection_fields;
    if (slot == branch_slot::condition) {
      use(detail::field(parent, &fields::condition));
    } else {
      use(detail::field(parent,
                        slot == branch_slot::then ? &fields::trueBlock : &fields::falseBlock));
    }
  }

  static glslang::TIntermSequence& switch_items(node choice) {
    return detail::sequence_of(
        static_cast<glslang::TIntermSwitch*>(choice)->TIntermSwitch::getBody());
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

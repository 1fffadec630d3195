// glslang's factories for statements and expressions. New nodes go in the pool of the tree.
//
// Operator nodes come from glslang's library and not from `new`. Their constructors would need its
// type information, which it is built without, and so force -fno-rtti on the caller.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/adapters/glslang/semantics.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/building.hpp>
#include <heddle/host/factories.hpp>

namespace heddle::glsl {

class factory_adapter : public semantics_adapter {
 public:
  explicit factory_adapter(glslang::TIntermediate& unit) : semantics_adapter(unit) {
    if (names_specialisation_constant()) {
      unshare();
    }
  }

  symbol make_temporary(node like, mutability /*use*/) {
    glslang::TType plain;
    copy_value_type(*type_of(like), plain);
    return add_variable(fresh_name("tmp"), plain);
  }

  symbol make_flag() { return add_variable(fresh_name("flag"), glslang::TType(glslang::EbtBool)); }

  // glslang declares a variable where it first meets it.
  node make_declaration(symbol id, node value) const {
    return value != nullptr ? make_assignment(make_reference(id), value) : make_block({});
  }

  node make_reference(symbol id) const { return copy_leaf(&model(id)); }
  static node make_statement(node expression) { return expression; }

  node make_assignment(node place, node value) const {
    glslang::TIntermBinary* const result = make_binary(glslang::EOpAssign, place, value);
    copy_value_type(*type_of(place), result->getWritableType());
    return result;
  }

  node make_branch(node condition, node then, node otherwise) const {
    return make<glslang::TIntermSelection>(condition, condition->getAsTyped(), then, otherwise);
  }

  node make_not(node operand) const {
    const pool_scope scope(unit());
    return unit().addUnaryNode(glslang::EOpLogicalNot, operand->getAsTyped(), operand->getLoc(),
                               glslang::TType(glslang::EbtBool));
  }

  node make_boolean(bool value) const {
    const pool_scope scope(unit());
    return unit().addConstantUnion(value, root()->getLoc());
  }

  node make_loop(node body, node /*update*/) const {
    return make_any_loop(category::loop, std::array<node, 4>{nullptr, nullptr, body, nullptr});
  }

  node make_break() const { return make_jump(glslang::EOpBreak, nullptr, root()); }

  node make_copy(node original, std::span<const node> operands) {
    using enum detail::node_class;
    switch (class_of(original)) {
      case binary:
        return copy_binary(*original->getAsBinaryNode(), operands);
      case unary:
        return copy_unary(*original->getAsUnaryNode(), operands[0]);
      case aggregate:
        return copy_aggregate(*original->getAsAggregate(), operands);
      case selection:
        return make_selection(category(original), type_of(original), operands);
      case branch:
        return make_jump(detail::flow_of(original), operands.empty() ? nullptr : operands[0],
                         original);
      case loop:
        return make_any_loop(category(original), operands);
      case switch_:
        return make_switch(operands[0], operands.subspan(1));
      default:
        return copy_leaf(original);
    }
  }

  // What follows is for the other parts of the adapter.

  // A new node at the source position of another.
  template <class Class, class... Arguments>
  Class* make(const TIntermNode* near, const Arguments&... arguments) const {
    const pool_scope scope(unit());
    auto* const made = new Class(arguments...);
    made->setLoc(near->getLoc());
    return made;
  }

  static glslang::TIntermTyped* typed(node item) {
    return item != nullptr ? item->getAsTyped() : nullptr;
  }

  node make_jump(glslang::TOperator flow, node operand, node near) const {
    return make<glslang::TIntermBranch>(near, flow, typed(operand));
  }

  // A branch or a conditional, from its slots.
  node make_selection(heddle::category kind, type result, std::span<const node> slots) {
    const node made =
        make<glslang::TIntermSelection>(slots[0], typed(slots[0]), slots[1], slots[2], *result);
    if (kind == category::conditional) {
      mark_conditional(made);
    }
    return made;
  }

  // A loop or a do-while, from its slots. glslang keeps an initialiser in a block around the loop.
  node make_any_loop(heddle::category kind, std::span<const node> slots) const {
    const bool tests_first = kind == category::loop;
    const node body = slots[tests_first ? loop_slot::body : do_while_slot::body];
    const node update = tests_first ? slots[loop_slot::update] : nullptr;
    const node made = make<glslang::TIntermLoop>(body != nullptr ? body : root(), body,
                                                 typed(slots[1]), typed(update), tests_first);
    const node initialiser = tests_first ? slots[loop_slot::initialiser] : nullptr;
    return initialiser != nullptr ? make_block(std::array{initialiser, made}) : made;
  }

  node make_switch(node selector, std::span<const node> items) const {
    return make<glslang::TIntermSwitch>(selector, typed(selector),
                                        make_block(items)->getAsAggregate());
  }

  glslang::TIntermBinary* make_binary(glslang::TOperator operation, node left, node right) const {
    const pool_scope scope(unit());
    return unit().addBinaryNode(operation, left->getAsTyped(), right->getAsTyped(),
                                right->getLoc());
  }

  type add_structure(std::string_view stem, std::span<const field_request<type>> fields) {
    const pool_scope scope(unit());
    auto* const members = new glslang::TTypeList;
    boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names;
    for (const auto& [own, stored] : fields) {
      auto* const member = new glslang::TType;
      copy_value_type(*stored, *member);
      member->setFieldName((names.insert(own).second ? std::string(own) : fresh_name(own)).c_str());
      members->push_back({member, root()->getLoc()});
    }
    return new glslang::TType(members, fresh_name(stem).c_str());
  }

  node make_member(node object, std::size_t field) const {
    const pool_scope scope(unit());
    const node number = unit().addConstantUnion(static_cast<int>(field), object->getLoc());
    glslang::TIntermBinary* const access =
        make_binary(glslang::EOpIndexDirectStruct, object, number);
    access->setType(*(*type_of(object)->getStruct())[field].type);
    return access;
  }

  // Precision and `nonuniformEXT` belong to a value. The other qualifiers belong to its place.
  static void copy_value_type(const glslang::TType& from, glslang::TType& to) {
    to.shallowCopy(from);
    to.getQualifier().clear();
    to.getQualifier().precision = from.getQualifier().precision;
    to.getQualifier().nonUniform = from.getQualifier().nonUniform;
  }

  // GLSL reserves every name with two underscores in a row.
  std::string fresh_name(std::string_view stem) { return concat(stem, "__", ++names_made_); }

  // Grows whenever a factory makes a reference or a call.
  std::size_t uses_made() const { return uses_made_; }
  void count_use() const { ++uses_made_; }

 private:
  node copy_leaf(node leaf) const {
    ++uses_made_;
    if (const glslang::TIntermSymbol* const variable = leaf->getAsSymbolNode()) {
      const pool_scope scope(unit());
      glslang::TIntermSymbol* const copy =
          detail::new_symbol(unit(), variable->getId(), variable->getName(), variable->getType());
      copy->setLoc(leaf->getLoc());
      copy->setConstArray(variable->getConstArray());
      copy->setConstSubtree(variable->getConstSubtree());
      return copy;
    }
    return make<glslang::TIntermConstantUnion>(leaf, leaf->getAsConstantUnion()->getConstArray(),
                                               *type_of(leaf));
  }

  static void copy_operator(const glslang::TIntermOperator& original,
                            glslang::TIntermOperator& copy) {
    copy.setOp(original.getOp());
    copy.setType(original.getType());
    copy.setOperationPrecision(original.getOperationPrecision());
    copy.setLoc(original.getLoc());
  }

  node copy_unary(const glslang::TIntermUnary& original, node operand) const {
    glslang::TIntermUnary* const copy = make_not(operand)->getAsUnaryNode();
    copy_operator(original, *copy);
    copy->setSpirvInstruction(original.getSpirvInstruction());
    return copy;
  }

  // The number of a member and the list of a swizzle never change, so a copy shares them.
  node copy_binary(const glslang::TIntermBinary& original, std::span<const node> operands) const {
    const node right = operands.size() == 2 ? operands[1] : original.getRight();
    glslang::TIntermBinary* const copy = make_binary(original.getOp(), operands[0], right);
    copy_operator(original, *copy);
    put(copy, operands.size() - 1, operands.back());
    return copy;
  }

  node copy_aggregate(glslang::TIntermAggregate& original, std::span<const node> operands) const {
    ++uses_made_;
    glslang::TIntermAggregate* const copy = make_block(operands)->getAsAggregate();
    copy_operator(original, *copy);
    copy->setName(original.getName());
    copy->setSpirvInstruction(original.getSpirvInstruction());
    copy->getQualifierList() = original.getQualifierList();
    if (original.getOp() == glslang::EOpFunctionCall && original.isUserDefined()) {
      copy->setUserDefined();
    }
    return copy;
  }

  // Each `a.length()` of an array whose size is a specialisation constant is the one node that
  // `a`'s type holds. Passes need a tree, so a node that is met again is copied over the same
  // children, which are then met again in their turn.
  void unshare() {
    boost::unordered_flat_set<node> seen(256);
    std::vector<node> operands;
    for_each_node(*this, root(), [&](node parent) {
      const child_view view = children(parent);
      for (std::size_t slot = 0; slot < view.size(); ++slot) {
        const node item = view[slot];
        if (item == nullptr || !type_of(item)->TType::getQualifier().isConstant() ||
            !has_value(item) || seen.insert(item).second) {
          continue;
        }
        operands.clear();
        for (std::size_t index = 0; index < child_count(item); ++index) {
          operands.push_back(child(item, index));
        }
        put(parent, slot, make_copy(item, operands));
      }
    });
  }

  std::size_t names_made_ = 0;
  mutable std::size_t uses_made_ = 0;
};

}  // namespace heddle::glsl

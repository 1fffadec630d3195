// Evaluates a specialisation constant's expression, with glslang's own folding.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <span>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>

namespace heddle::glsl::detail {

// Each operand is a constant. Returns null for an operation that does not fold.
inline glslang::TIntermTyped* fold_node(const editor& edit, TIntermNode* item,
                                        std::span<TIntermNode* const> operands) {
  glslang::TIntermTyped* const own = item->getAsTyped();
  const glslang::TIntermConstantUnion* const first = operands[0]->getAsConstantUnion();
  switch (edit.host.category(item)) {
    case category::conditional:
      return operands[first->getConstArray()[0].getBConst() ? 1 : 2]->getAsTyped();
    case category::index: {
      const std::int64_t index = adapter::integer_value(operands[1]).value_or(-1);
      const int count =
          first->isArray() ? first->getType().getOuterArraySize() : first->getVectorSize();
      return index < 0 || index >= count
                 ? nullptr
                 : edit.unit().foldDereference(operands[0]->getAsTyped(), static_cast<int>(index),
                                               item->getLoc());
    }
    case category::construct:
      if (item->getAsUnaryNode() != nullptr) {
        return converted(edit.unit(), operands[0], own->getBasicType());
      }
      return edit.unit().fold(
          new_aggregate(edit.unit(), operator_of(item), own->getType(), operands)
              ->getAsAggregate());
    case category::unary:
      return first->fold(operator_of(item), own->getType());
    case category::swizzle: {
      glslang::TSwizzleSelectors<glslang::TVectorSelector> lanes;
      for (TIntermNode* const lane : sequence_of(item->getAsBinaryNode()->getRight())) {
        lanes.push_back(static_cast<int>(adapter::integer_value(lane).value_or(0)));
      }
      return edit.unit().foldSwizzle(operands[0]->getAsTyped(), lanes, item->getLoc());
    }
    case category::binary:
      // glslang would make up a quotient.
      if ((operator_of(item) == EOpDiv || operator_of(item) == EOpMod) &&
          adapter::integer_value(operands[1]) == 0) {
        return nullptr;
      }
      [[fallthrough]];
    case category::logical_and:
    case category::logical_or:
      return first->fold(operator_of(item), operands[1]->getAsTyped());
    default:
      return nullptr;
  }
}

// A constant, or null. `value_of` gives each symbol's value in the same way.
template <std::invocable<const glslang::TIntermSymbol&> ValueOf>
glslang::TIntermTyped* fold_with(const editor& edit, TIntermNode* formula, ValueOf value_of) {
  struct folder {
    const editor& edit;
    ValueOf& value_of;
    std::vector<TIntermNode*> values{};

    step leave(any_node /*node*/, const cursor<adapter>& at) {
      const std::size_t count = edit.host.child_count(at.node());
      TIntermNode* value = at.node();
      if (const glslang::TIntermSymbol* const named = value->getAsSymbolNode()) {
        value = value_of(*named);
      } else if (count != 0) {
        value = fold_node(edit, value, std::span(values).last(count));
      }
      values.resize(values.size() - count);
      values.push_back(value != nullptr ? value->getAsConstantUnion() : nullptr);
      return values.back() != nullptr ? step::descend : step::stop;
    }
  };
  folder policy{edit, value_of};
  walk(edit.host, formula, policy);
  return policy.values.back() != nullptr ? policy.values.back()->getAsTyped() : nullptr;
}

}  // namespace heddle::glsl::detail

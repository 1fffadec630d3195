// Applies the operation that an adapter gave for a node to operands that are already imported.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include <heddle/ast/import/formula.hpp>
#include <heddle/ast/import/variables.hpp>

namespace heddle::ast::detail::importing {

class operation_builder {
 public:
  operation_builder(session& state, source_node_id id)
      : program_(state.program), out_(state.out), values_(state.values), id_(id) {}

  // The result is converted to `type`, if that is not null.
  operand apply(std::span<operand> given, type_id type) {
    const auto* infix = program_.operation_as<binary_operator>(id_);
    const auto* prefix = program_.operation_as<unary_operator>(id_);
    operand result;
    if (infix != nullptr && given.size() == 2) {
      result = {apply_infix(*infix, given[0], given[1], type)};
    } else if (prefix != nullptr && given.size() == 1) {
      result = {apply_unary(out_, *prefix, values_.load(given[0]))};
    } else if (const auto* function = program_.operation_as<builtin_function>(id_)) {
      result = values_.call(*function, given, type);
    } else if (const auto* formula = program_.operation_as<operations::formula>(id_)) {
      result = apply_formula(formula->text, given, type);
    } else {
      out_.refuse("this operation");
    }
    return type ? operand{coerce(out_, values_.load(result), type)} : result;
  }

 private:
  node_id apply_infix(binary_operator operation, const operand& left, const operand& right,
                      type_id type) {
    const bool equates =
        operation == binary_operator::equal || operation == binary_operator::not_equal;
    if (equates && type == bool_type) {
      return values_.compare(operation, left, right);
    }
    const node_id first = values_.load(left);
    return apply_binary(out_, operation, first, values_.load(right));
  }

  operand apply_formula(std::string_view text, std::span<operand> given, type_id type) {
    const formula_facts facts = survey(text);
    for (std::size_t index = 0; index < std::min(given.size(), max_formula_operands); ++index) {
      const bool is_own = index < program_.child_count(id_);
      const source_node& source = program_[is_own ? program_.child(id_, index) : source_node_id{}];
      const bool may_be_overwritten = facts.assigns && source.passed == passing::value;
      if (may_be_overwritten) {
        given[index] = {.node = out_.snapshot(values_.load(given[index])),
                        .sampler = given[index].sampler};
      } else if (facts.uses[index] > 1 || source.has_effect) {
        given[index] = values_.stabilise(given[index]);
      }
    }
    return formula_reader(out_, values_, text, type).build(given, facts);
  }

  const source_program& program_;
  output& out_;
  operands& values_;
  source_node_id id_;
};

}  // namespace heddle::ast::detail::importing

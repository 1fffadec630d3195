// The reference AST's factories for statements and expressions.
#pragma once

#include <span>
#include <string_view>

#include <heddle/ast/adapter/semantics.hpp>
#include <heddle/ast/builder.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/factories.hpp>

namespace heddle::ast {

class factory_adapter : public semantics_adapter {
 public:
  using semantics_adapter::semantics_adapter;

  builder build() const { return builder(tree()); }

  symbol make_temporary(node like, mutability use) const {
    const bool fixed = use == mutability::fixed;
    return build().local(fixed ? symbol_kind::let : symbol_kind::variable, "tmp", type_of(like));
  }

  symbol make_flag() const { return build().local(symbol_kind::variable, "flag", bool_type); }
  node make_declaration(symbol id, node value) const { return build().declare(id, value); }
  node make_reference(symbol id) const { return build().reference_to(id); }
  node make_zero(symbol id) const { return build().zero(symbol_type(id)); }

  node make_statement(node expression) const {
    return has_value(expression) ? build().statement(expression_statement{}, {expression})
                                 : expression;
  }

  node make_assignment(node place, node value) const { return build().assign(place, value); }
  node make_block(std::span<const node> items) const { return build().statement(block{}, items); }

  node make_branch(node condition, node then, node otherwise) const {
    return build().statement(branch{}, {condition, then, otherwise});
  }

  node make_not(node operand) const {
    const node result = build().value(unary{unary_operator::logical_not}, bool_type, {operand});
    tree()[result].phase = tree()[operand].phase;
    if (const constant_id value = tree()[operand].value) {
      tree()[result].value = tree().constants.boolean(!tree()[value].boolean());
    }
    return result;
  }

  node make_boolean(bool value) const { return build().constant(tree().constants.boolean(value)); }

  node make_loop(node body, node update) const {
    return build().statement(loop{}, {node{}, node{}, body, update});
  }

  node make_break() const { return build().statement(break_statement{}); }

  node make_copy(node original, std::span<const node> operands) const {
    return tree().add(tree()[original], operands);
  }

  node make_operation(node like, node left, node right) const {
    const binary operation{tree()[like].as<compound_assignment>().operation};
    return build().value(operation, type_of(left), {left, right});
  }

  type_id add_structure(std::string_view stem, std::span<const member> members) const {
    const type_id structure = build().declare_structure(stem, members);
    declare_before_functions(tree()[tree().types.structure_of(structure).symbol].declaration);
    return structure;
  }

 private:
  // The struct's members may be of any type that the module declares, so functions go last.
  void declare_before_functions(node declaration) const {
    small_stack<node, 128> items;
    const auto add_all = [&](bool functions) {
      for (const node item : tree().children(root())) {
        if (tree()[item].is<function>() == functions) {
          items.push(item);
        }
      }
    };
    add_all(false);
    items.push(declaration);
    add_all(true);
    splice(root(), 0, child_count(root()), items.from(0));
  }
};

}  // namespace heddle::ast

// The edits that lowerings share. They change a node where it stands, so its parent needs no
// update.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/ast/adapter.hpp>
#include <heddle/msl/detail/helpers.hpp>

namespace heddle::msl {

using ast::name_id;
using ast::node_id;
using ast::symbol_id;
using ast::type_id;
using ast::type_kind;

// How Metal writes an operation: `$n` stands for operand `n`, and `$T` for the type of the result.
// It is printed with no parentheses around it.
struct recipe {
  std::string_view pattern{};
  helper calls{};
};

namespace detail {

class operation_adapter : public ast::adapter {
 public:
  using ast::adapter::adapter;

  bool uses(helper which) const { return helpers_[static_cast<std::size_t>(which)]; }
  bool uses_helpers() const { return helpers_.any(); }

  node_id make_native(recipe how, type_id result, ast::node_list operands = {},
                      intrinsic_effect effect = intrinsic_effect::none) {
    return build().value(native_for(how, effect), result, operands);
  }

  node_id make_intrinsic(builtin_function function, ast::node_list operands) const {
    return build().value(ast::intrinsic{function}, type_of(operands[0]), operands);
  }

  // The result has the type of `left`, or is a boolean.
  node_id make_binary(node_id left, binary_operator operation, node_id right) const {
    const type_id result = is_comparison(operation) ? ast::bool_type : type_of(left);
    return build().value(ast::binary{operation}, result, {left, right});
  }

  node_id make_unsigned(std::uint32_t number) const {
    return build().integer(ast::u32_type, number);
  }

  // A scalar constant, repeated to the shape of `like`.
  node_id make_splat(type_id like, ast::constant_id scalar) const {
    const bool is_scalar = tree()[like].kind == type_kind::scalar;
    return build().constant(is_scalar ? scalar : tree().constants.splat(like, scalar));
  }

  // Converts or splats a value, if it does not have the type already.
  node_id convert(node_id value, type_id wanted) const {
    if (type_of(value) == wanted) {
      return value;
    }
    const ast::node& from = tree()[value];
    if (wanted == ast::u32_type && from.type == ast::i32_type && from.is<ast::literal>()) {
      return make_unsigned(static_cast<std::uint32_t>(tree()[from.value].integer()));
    }
    // Going from u32 to i32 and back changes no bit.
    if (from.is<ast::construct>() && from.children.count == 1 &&
        tree()[from.type].scalar == scalar_kind::i32 && tree()[wanted].scalar == scalar_kind::u32 &&
        type_of(child(value, 0)) == wanted) {
      return child(value, 0);
    }
    return build().value(ast::construct{wanted}, wanted, {value});
  }

  // Converts each component.
  node_id convert(node_id value, scalar_kind wanted) const {
    return convert(value, ast::numeric_type(wanted, tree().type_of(value).rows));
  }

  template <class Wanted>
  void convert_operand(node_id id, std::size_t slot, Wanted wanted) const {
    put(id, slot, convert(child(id, slot), wanted));
  }

  // Keeps the node's operands, type and effect.
  void respell(node_id id, recipe how) {
    const bool has_effect = tree()[id].is<ast::intrinsic>();
    const ast::native operation = native_for(how, has_effect ? effect(id) : intrinsic_effect::none);
    tree()[id].payload = operation;
  }

  // Gives what the node holds a new handle, so that `overwrite` can put a parent in its place.
  node_id relocate(node_id id) const { return tree().nodes.add(tree()[id]); }

  void overwrite(node_id id, node_id replacement) const {
    const std::uint32_t source_offset = tree()[id].source_offset;
    tree()[id] = tree()[replacement];
    tree()[id].source_offset = source_offset;
    tree().is_compact = false;
  }

  void prepend(node_id list, ast::node_list items) const {
    if (!items.empty()) {
      splice(list, 0, 0, items);
    }
  }

  void append(node_id list, node_id item) const {
    tree().child_lists.append(tree()[list].children, item);
  }

  node_id make_if(node_id condition, node_id statement) const {
    return make_branch(condition, make_block({&statement, 1}), {});
  }

  // Leaves a function with the zero value of its type.
  node_id make_empty_return(node_id function) const {
    const type_id result = symbol_type(symbol_of(function));
    return build().statement(ast::return_statement{}, {result ? build().zero(result) : node_id{}});
  }

  symbol_id add_parameter(node_id function, std::string_view stem, type_id held) const {
    const symbol_id added = build().local(ast::symbol_kind::parameter, stem, held);
    tree().parameter_lists.append(signature_of(function).parameters, added);
    return added;
  }

  ast::signature& signature_of(node_id function) const {
    return tree().signatures[tree()[symbol_of(function)].signature];
  }

  // The declaration is still detached.
  symbol_id add_global(ast::symbol description, std::string_view stem, node_id value = {}) const {
    description.at_module_scope = true;
    description.name = tree().names.fresh(stem);
    const symbol_id added = tree().symbols.add(description);
    build().declare(added, value);
    return added;
  }

  // Whether an expression is an integer constant with `test` true of every component.
  template <class Test>
  bool is_constant_where(node_id id, Test test) const {
    const ast::constant_id value = tree()[id].value;
    if (!value) {
      return false;
    }
    const std::span<const ast::constant_id> parts = tree().constants.stored_parts(value);
    for (const ast::constant_id part : parts) {
      if (!test(tree()[part].integer())) {
        return false;
      }
    }
    return !parts.empty() || test(tree()[value].integer());
  }

 private:
  ast::native native_for(recipe how, intrinsic_effect effect) {
    for (helper next = how.calls; next != helper::none;) {
      helpers_[static_cast<std::size_t>(next)] = true;
      next = helper_definitions[static_cast<std::size_t>(next)].calls;
    }
    return {tree().natives.add({tree().names.intern(how.pattern), effect})};
  }

  std::bitset<helper_count> helpers_;
};

}  // namespace detail

}  // namespace heddle::msl

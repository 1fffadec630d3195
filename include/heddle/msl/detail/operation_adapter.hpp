// Makes the nodes that lowerings share.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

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
struct metal_form {
  std::string_view pattern{};
  helper calls{};
};

namespace detail {

template <class... Parts>
void append_to(std::string& text, const Parts&... parts) {
  const auto add = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
}

class operation_adapter : public ast::adapter {
 public:
  using ast::adapter::adapter;

  bool uses_helpers() const { return helpers_ != 0; }

  // Has this helper printed, and those that it calls.
  void use(helper which) {
    while (which != helper::none) {
      helpers_ |= std::uint64_t{1} << static_cast<unsigned>(which);
      which = helper_definitions[static_cast<std::size_t>(which)].calls;
    }
  }

  // Calls `function(index)` for each helper that is used, in the order of `helper_definitions`.
  template <class Function>
  void for_each_helper(Function function) const {
    for (std::uint64_t rest = helpers_; rest != 0; rest &= rest - 1) {
      function(static_cast<std::size_t>(std::countr_zero(rest)));
    }
  }

  // A zero that Metal's optimiser cannot see through.
  node_id make_opaque_zero() {
    return make_native({"wgsl::opaque_zero", helper::opaque_zero}, ast::u32_type);
  }

  node_id make_native(metal_form how, type_id result, ast::node_list operands = {},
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
    if (const node_id converted = convert(child(id, slot), wanted); converted != child(id, slot)) {
      put(id, slot, converted);
    }
  }

  // A function takes a scalar beside a vector less freely than an operator does.
  void splat_operands(node_id id) const {
    for (std::size_t slot = 0; slot < child_count(id); ++slot) {
      convert_operand(id, slot, type_of(id));
    }
  }

  scalar_kind scalar_of(node_id id) const { return tree().type_of(id).scalar; }

  // Keeps the node's operands, type and effect.
  void respell(node_id id, metal_form how) {
    const bool has_effect = tree()[id].is<ast::intrinsic>();
    const ast::native operation = native_for(how, has_effect ? effect(id) : intrinsic_effect::none);
    tree().set_payload(id, operation);
  }

  // For reading only, which leaves the module's index of kinds alone.
  std::span<const node_id> items_of(node_id list) const {
    return std::as_const(tree()).children(list);
  }

  void prepend(node_id list, ast::node_list items) const {
    if (!items.empty()) {
      splice(list, 0, 0, items);
    }
  }

  void append(node_id list, node_id item) const { splice(list, child_count(list), 0, {&item, 1}); }

  node_id make_if(node_id condition, node_id statement) const {
    return make_branch(condition, make_block({&statement, 1}), {});
  }

  // Leaves a function with the zero value of its type.
  node_id make_empty_return(node_id function) const {
    const type_id result = symbol_type(symbol_of(function));
    return build().statement(ast::return_statement{}, {result ? build().zero(result) : node_id{}});
  }

  // For a function whose end can now be reached, as far as a compiler can tell.
  void end_with_return(node_id function) const {
    const std::span<const node_id> body = items_of(child(function, 0));
    if (symbol_type(symbol_of(function)) &&
        (body.empty() || !tree()[body.back()].is<ast::return_statement>())) {
      append(child(function, 0), make_empty_return(function));
    }
  }

  // Its body is empty, and its definition is still detached.
  symbol_id add_function(std::string_view stem, type_id result) const {
    const symbol_id added = tree().symbols.add({.kind = ast::symbol_kind::function,
                                                .at_module_scope = true,
                                                .name = tree().names.fresh(stem),
                                                .type = result,
                                                .signature = tree().signatures.add({})});
    const node_id definition = build().statement(ast::function{added}, {make_block({})});
    tree()[added].declaration = definition;
    return added;
  }

  // A function that only returns `value`.
  symbol_id add_function_of(std::string_view stem, node_id value) const {
    const symbol_id added = add_function(stem, type_of(value));
    const node_id statement = build().statement(ast::return_statement{}, {value});
    append(child(tree()[added].declaration, 0), statement);
    return added;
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
  ast::native native_for(metal_form how, intrinsic_effect effect) {
    use(how.calls);
    return {tree().natives.add({tree().names.intern(how.pattern), effect})};
  }

  static_assert(helper_count <= 64);
  std::uint64_t helpers_ = 0;
};

}  // namespace detail

}  // namespace heddle::msl

// Gives an adapter that has the Building tier the small factories of host/factories.hpp, which the
// five algorithms call:
//
//   using adapter = heddle::with_derived_factories<heddle::with_derived_answers<my_basic_adapter>>;
//
// Each needs only the constructs that it builds, and only once a pass calls it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <heddle/core/side_table.hpp>
#include <heddle/host/builder.hpp>

namespace heddle {

template <building_tier Basic>
class with_derived_factories : public Basic {
 public:
  using typename Basic::node;
  using typename Basic::symbol;
  using typename Basic::type;
  using context = type;
  using Basic::Basic;

  constexpr symbol make_temporary(node like, mutability use) {
    return this->make_symbol(
        {.stem = "tmp", .type = this->type_of(like), .is_mutable = use == mutability::assignable});
  }

  constexpr symbol make_flag() {
    return build().variable("flag", build().numeric_type(scalar_kind::boolean));
  }

  constexpr node make_declaration(symbol named, node value) {
    return build().declare(named, value);
  }
  constexpr node make_reference(symbol named) { return build().reference(named); }
  constexpr node make_statement(node expression) { return build().statement(expression); }
  constexpr node make_assignment(node place, node value) { return build().assign(place, value); }
  constexpr node make_block(std::span<const node> items) { return build().block(items); }
  constexpr node make_not(node operand) { return build().logical_not(operand); }
  constexpr node make_boolean(bool value) { return build().literal(value); }
  constexpr node make_loop(node body, node update) { return build().loop(body, update); }
  constexpr node make_break() { return build().break_(); }

  constexpr node make_branch(node condition, node then, node otherwise) {
    return build().branch(condition, then, otherwise);
  }

  constexpr node make_operation(node like, node left, node right) {
    const binary_operator own = *detail::operation_if<binary_operator>(*this, like);
    return build().template make<category::binary>({.type = this->type_of(left), .operation = own},
                                                   {left, right});
  }

  constexpr node make_zero(symbol named)
    requires(static_language<Basic>.variables_start_as_zero)
  {
    return build().zero(this->symbol_type(named));
  }

  constexpr context make_context(std::span<const symbol> variables) {
    side_table<std::string, bool> is_used;
    std::vector<std::string> names;
    for (const symbol variable : variables) {
      std::string name(this->name(variable));
      while (std::exchange(is_used[name], true)) {
        name = concat(name, name.ends_with('_') ? "" : "_", names.size());
      }
      names.push_back(std::move(name));
    }
    std::vector<field_request<type>> fields;
    fields.reserve(names.size());
    for (std::size_t index = 0; index < names.size(); ++index) {
      fields.push_back({names[index], this->symbol_type(variables[index])});
    }
    return this->make_structure("Context", fields);
  }

  constexpr symbol make_holder(const context& record) {
    return build().variable("context", record);
  }

  // Without pointers the context is an `inout` parameter, and the first. Arguments are copied back
  // from left to right, and in `f(context.x, context)` it would undo the copy to its own field.
  constexpr symbol add_holder_parameter(node function, const context& record) {
    if constexpr (has_pointers) {
      const symbol added = build().parameter("context", build().pointer_type(record));
      this->insert_parameter(function, this->parameter_count(function), added);
      return added;
    } else {
      const symbol added = build().parameter("context", record, passing::inout);
      this->insert_parameter(function, 0, added);
      return added;
    }
  }

  constexpr void pass_holder(node call, symbol holder) {
    const node named = make_reference(holder);
    if constexpr (has_pointers) {
      build().append(call, {this->is_pointer(named) ? named : build().address_of(named)});
    } else {
      build().prepend(call, {named});
    }
  }

  constexpr node make_field(symbol holder, const context& /*record*/, std::size_t field) {
    node object = make_reference(holder);
    if constexpr (has_pointers) {
      object = this->is_pointer(object) ? build().dereference(object) : object;
    }
    return build().member(object, static_cast<std::uint32_t>(field));
  }

 private:
  static constexpr bool has_pointers = makes<Basic, category::address_of>;

  constexpr builder<Basic> build() { return builder<Basic>(*this); }
};

}  // namespace heddle

// What ptr_to_ref and ref_to_ptr ask of a described tree that has structs for loads and stores. A
// variable or an access is in pointer form if its type is a pointer to what it names.
#pragma once

#include <cstdint>
#include <span>

#include <heddle/adapters/described/table.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/host/instructions.hpp>

namespace heddle::detail {

template <class Base>
class described_pointers : public Base {
 public:
  using Base::Base;
  using typename Base::node;
  using typename Base::symbol;
  using typename Base::type;

  constexpr bool is_variable(symbol named) {
    return this->is_mutable(named) || is_module_variable(this->storage(named));
  }

  constexpr bool is_vector(node item) {
    const type_facts facts = this->describe_type(stored_type(item));
    return facts.family == type_family::numeric && facts.rows != 1 && facts.columns == 1;
  }

  constexpr bool is_place(node item) {
    for (; is_access(this->category(item)); item = this->child(item, 0)) {
      if (this->category(item) == category::swizzle && is_vector(item)) {
        return false;
      }
      if (this->is_pointer(this->child(item, 0))) {
        return !this->is_pointer(item) || has_type_of_part(item);
      }
    }
    if (this->category(item) != category::reference) {
      return this->category(item) == category::dereference;
    }
    const symbol named = this->symbol_of(item);
    return is_variable(named) && this->same_type(this->type_of(item), this->symbol_type(named));
  }

  constexpr void retype(node item, value_form form) {
    if (is_expression(this->category(item))) {
      const type now = form == value_form::pointer ? pointer_to(item) : stored_type(item);
      this->template with_fact<fact_name::type>(item, [&](type& own) { own = now; });
    }
  }

  constexpr node make_conversion(category kind, node operand) {
    return kind == category::address_of ? build().address_of(operand)
                                        : build().dereference(operand);
  }

  constexpr node make_memory_operation(category kind, std::span<const node> operands)
    requires makes<Base, category::load> && makes<Base, category::store>
  {
    const type stored = stored_type(operands[0]);
    if (is_store(kind)) {
      return build().statement(this->make_node(kind, {.type = build().void_type()}, operands));
    }
    const bool is_whole = kind == category::load;
    return this->make_node(
        kind,
        {.type = is_whole ? stored : build().numeric_type(this->describe_type(stored).scalar)},
        operands);
  }

  constexpr node make_subscript(node component) {
    const auto lanes =
        heddle::detail::held_operation<operations::swizzle>(this->basic_operation_of(component));
    return build().literal(std::int32_t{lanes.components[0]});
  }

  constexpr node make_element(node vector, node subscript) {
    return build().index(vector, subscript);
  }

  constexpr node make_step(node like, node value) {
    return this->make_operation(like, value, build().literal(this->type_of(value), 1));
  }

 private:
  constexpr builder<Base> build() { return builder<Base>(*this); }

  constexpr type stored_type(node item) {
    return this->is_pointer(item) ? this->part_type(this->type_of(item), 0) : this->type_of(item);
  }

  constexpr bool has_type_of_part(node access) {
    const basic_operation own = this->basic_operation_of(access);
    const auto* const member = boost::variant2::get_if<operations::member>(&own);
    const type whole = stored_type(this->child(access, 0));
    return this->same_type(this->type_of(access),
                           this->part_type(whole, member != nullptr ? member->index : 0));
  }

  // An access is in the address space of its object, which is a pointer already.
  constexpr type pointer_to(node place) {
    const address_space space = is_access(this->category(place))
                                    ? build().facts_of(this->child(place, 0)).space
                                    : address_space_of(this->storage(this->symbol_of(place)));
    return build().pointer_type(this->type_of(place), space);
  }
};

}  // namespace heddle::detail

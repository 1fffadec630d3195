// The Instructions tier, and what ptr_to_ref and ref_to_ptr ask of a host.
//
// In pointer form, a variable's name and each access through a pointer yield a pointer, and memory
// is touched only by load, store, load_element and store_element. In reference form they yield
// places, and address_of and dereference go between places and pointers.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <heddle/host/factories.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/host/typing.hpp>

namespace heddle {

// The Instructions tier, for an IR that is already flat. A region is a block and a value is a
// symbol. `%x = add %a, %b` is a declaration whose initialiser is a binary node, and each operand
// is a reference or a literal. Loads and stores stay explicit in both forms. Instructions are
// inserted and removed by `rebuild`.
template <class Host>
concept instructions_tier = semantics_tier<Host> && editing_tier<Host> &&
                            requires(Host& host, node_of<Host> node, symbol_of<Host> symbol) {
                              // The declaration that names the result of a detached operation.
                              { host.make_instruction(node) } -> node_for<Host>;
                              { host.make_reference(symbol) } -> node_for<Host>;
                              // Each use of the first value becomes a use of the second.
                              host.replace_uses(symbol, symbol);
                            };

// A tree whose reference form has no loads and stores: a place is read where its value is needed,
// and written by assignment.
template <class Host>
concept implies_loads = makes_variables<Host> && makes_statements<Host> && makes_copies<Host> &&
                        requires(Host& host, node_of<Host> node, node_span<Host> nodes) {
                          // A load, a store, a load_element or a store_element.
                          { host.make_memory_operation(category::load, nodes) } -> node_for<Host>;
                          // The number of the component that a swizzle names. The swizzle is only
                          // read.
                          { host.make_subscript(node) } -> node_for<Host>;
                          // `make_element(place of a vector, subscript)`.
                          { host.make_element(node, node) } -> node_for<Host>;
                          { host.make_operation(node, node, node) } -> node_for<Host>;
                          // `make_step(like, value)` is the `value + 1` of the increment `like`.
                          { host.make_step(node, node) } -> node_for<Host>;
                        };

enum class value_form : std::uint8_t { value, pointer, place };

template <class Host>
concept converts_pointers = semantics_tier<Host> && editing_tier<Host> &&
                            (instructions_tier<Host> || implies_loads<Host>) &&
                            requires(Host& host, node_of<Host> node, symbol_of<Host> symbol) {
                              // It has memory, whether or not that can be written.
                              { host.is_variable(symbol) } -> std::convertible_to<bool>;
                              { host.is_place(node) } -> std::convertible_to<bool>;
                              // It is a vector, the place of one, or a pointer to one.
                              { host.is_vector(node) } -> std::convertible_to<bool>;
                              // Makes a variable's declaration, a reference to it, or an access
                              // yield a pointer or a place. The object of an access already has
                              // that form.
                              host.retype(node, value_form::place);
                              // An address_of or a dereference.
                              {
                                host.make_conversion(category::dereference, node)
                              } -> node_for<Host>;
                            };

// Optional, for a language that converts one pointer type to another with no node to show it.
// `convert_pointer(node, type)` makes a pointer count as having the type.
template <class Host>
concept converts_pointers_in_place =
    compares_types<Host> &&
    detail::offers_member<members::convert_pointer, Host, node_of<Host>, type_of<Host>>;

// What a node does with an operand that stands for memory.
enum class operand_role : std::uint8_t {
  place,    // It reads or writes the memory, or names part of it.
  pointer,  // It keeps or passes on the address.
  value,    // It takes no memory.
  result,   // The child is not an operand, but the operation whose result the node names.
  unknown
};

// Whether a node names one component of a vector, which has no address.
template <converts_pointers Host>
constexpr bool is_component(Host& host, node_of<Host> node) {
  return is_access(host.category(node)) && host.is_vector(host.child(node, 0)) &&
         !host.is_vector(node);
}

template <converts_pointers Host>
constexpr operand_role role_of(Host& host, node_of<Host> parent, std::size_t slot) {
  switch (host.category(parent)) {
    case category::swizzle:
      return host.is_vector(parent) ? operand_role::value : operand_role::place;
    case category::member:
    case category::index:
    case category::address_of:
    case category::load:
    case category::load_element:
    case category::store_element:
      return slot == 0 ? operand_role::place : operand_role::value;
    case category::store:
    case category::assignment:
    case category::compound_assignment:
    case category::increment:
      return slot == 0 ? operand_role::place : operand_role::pointer;
    case category::declaration:
      return instructions_tier<Host> && !is_a(host, host.child(parent, 0), category::reference)
                 ? operand_role::result
                 : operand_role::pointer;
    case category::expression_statement:
    case category::return_:
    case category::dereference:
    case category::binary:
    case category::construct:
    case category::conditional:
    case category::comma:
    case category::call:
    case category::intrinsic:
      return operand_role::pointer;
    case category::opaque:
      return operand_role::unknown;
    default:
      return operand_role::value;
  }
}

}  // namespace heddle

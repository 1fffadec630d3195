// The Building tier: general factories, with which a pass can make any node, symbol or type. Passes
// call them through heddle::builder.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdlib>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>

#include <boost/variant2/variant.hpp>

#include <heddle/host/factories.hpp>
#include <heddle/host/types.hpp>

namespace heddle {

// Which operator, built-in function, member or swizzle a new node is.
using basic_operation =
    boost::variant2::variant<boost::variant2::monostate, unary_operator, binary_operator,
                             builtin_function, operations::member, operations::swizzle>;

// All that a new node holds besides its category and its children.
template <class Type, class Symbol>
struct node_request {
  Type type{};  // Of an expression.
  Symbol symbol{};
  basic_operation operation{};
  std::span<const double> scalars{};  // Of a literal, in the order of `constant_scalars`.
  bool is_default = false;            // Of a clause.
  bool is_postfix = false;            // Of an increment.
};

// A new variable, parameter or function. Its name is `stem`, changed so that nothing else has it.
template <class Type>
struct symbol_request {
  std::string_view stem{};
  Type type{};  // What it stores or returns.
  storage where = storage::local;
  bool is_mutable = true;
  passing mode{};           // Of a parameter.
  builtin_value builtin{};  // Of an input.
};

template <class Type>
struct field_request {
  std::string_view name{};
  Type type{};
};

template <class Host>
using node_request_for = node_request<type_of<Host>, symbol_of<Host>>;

template <class Host>
concept building_tier =
    types_tier<Host> && editing_tier<Host> && makes_copies<Host> &&
    std::default_initializable<type_of<Host>> &&
    requires(Host& host, node_of<Host> node, node_span<Host> children, symbol_of<Host> symbol,
             type_of<Host> type, std::span<const field_request<type_of<Host>>> fields) {
      // Whether the tree has such nodes, and such numbers. Both are static and constexpr.
      typename std::bool_constant<Host::can_make(category::binary, basic_operation{})>;
      typename std::bool_constant<Host::can_make(scalar_kind::u32)>;
      // A detached node. `children` has each slot of the category, even a null one.
      { host.make_node(category::block, node_request_for<Host>{}, children) } -> node_for<Host>;
      { host.make_symbol(symbol_request<type_of<Host>>{}) } -> std::convertible_to<symbol_of<Host>>;
      // Void, a numeric type, or an array of or a pointer to `type`.
      { host.make_type(type_facts{}, type) } -> std::convertible_to<type_of<Host>>;
      // Declares a struct with a fresh name ahead of every function.
      { host.make_structure(std::string_view{}, fields) } -> std::convertible_to<type_of<Host>>;
      // An expression that reads a built-in input of that type in the entry point `node`.
      { host.make_input(node, builtin_value::none, type) } -> node_for<Host>;
      // Gives the function `node` a parameter before the one at an index, or after the last.
      host.insert_parameter(node, std::size_t{}, symbol);
      // Makes a declaration, a reference or a call name another symbol of the same type.
      host.set_symbol(node, symbol);
    };

// Whether a pass can build such a node on a host: `if constexpr (makes<Host, category::discard>)`.
template <class Host, category Kind>
concept makes = building_tier<Host> && Host::can_make(Kind, basic_operation{});

namespace detail {

// Unlike Variant2's `get`, this links in a program that has no exceptions.
template <class Operation>
constexpr Operation held_operation(const basic_operation& held) {
  constexpr std::size_t index = boost::mp11::mp_find<basic_operation, Operation>::value;
  if (held.index() != index) [[unlikely]] {
    std::abort();  // The request's operation does not suit its category.
  }
  return boost::variant2::unsafe_get<index>(held);
}

// A node's operation, if it is of this sort. A described tree's `basic_operation_of` gives the same
// answer as `describe_operation`, and can do so in a constant expression.
template <class Operation, class Host>
constexpr std::optional<Operation> operation_if(Host& host, node_of<Host> item) {
  const auto own = [&] {
    if constexpr (requires { host.basic_operation_of(item); }) {
      return host.basic_operation_of(item);
    } else {
      return host.describe_operation(item);
    }
  }();
  const Operation* const found = boost::variant2::get_if<Operation>(&own);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

}  // namespace detail

constexpr category category_of(unary_operator /*operation*/) {
  return category::unary;
}

constexpr category category_of(binary_operator /*operation*/) {
  return category::binary;
}

constexpr category category_of(builtin_function /*operation*/) {
  return category::intrinsic;
}

// The same for an operator or a built-in function: `makes_operation<Host, builtin_function::min>`.
template <class Host, auto Operation>
concept makes_operation =
    building_tier<Host> && Host::can_make(category_of(Operation), basic_operation{Operation});

template <class Host, scalar_kind Scalar>
concept makes_scalar = building_tier<Host> && Host::can_make(Scalar);

}  // namespace heddle

// The half of heddle::builder that makes types and expressions.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include <heddle/host/building.hpp>

namespace heddle {

// An operator or a built-in function as an argument that is known at compile time, so that a host
// without it is a compile error: `build.call(op<builtin_function::min>, a, b)`.
template <auto Operation>
  requires requires { category_of(Operation); }
inline constexpr std::integral_constant<decltype(Operation), Operation> op{};

namespace detail {

// Detached nodes, from braces or from any contiguous range.
template <class Node>
struct node_list : std::span<const Node> {
  using std::span<const Node>::span;
  constexpr node_list(std::span<const Node> nodes) : std::span<const Node>(nodes) {}
  constexpr node_list(std::initializer_list<Node> nodes)
      : std::span<const Node>(nodes.begin(), nodes.size()) {}
};

template <auto Construct, bool IsThere>
constexpr void tree_must_have() {
  static_assert(IsThere, "heddle: a pass must build a construct that this tree does not have");
}

template <class Host>
class expression_builder {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  using type = type_of<Host>;
  using nodes = node_list<node>;

  constexpr explicit expression_builder(Host& host) : host_(&host) {}

  constexpr Host& host() const { return *host_; }

  // Any node, for what has no function of its own here.
  template <category Kind>
  constexpr node make(const node_request_for<Host>& request, nodes children) const {
    tree_must_have<Kind, makes<Host, Kind>>();
    return host_->make_node(Kind, request, children);
  }

  constexpr type void_type() const { return host_->make_type({}, type{}); }

  constexpr type numeric_type(scalar_kind scalar, std::uint8_t rows = 1,
                              std::uint8_t columns = 1) const {
    return host_->make_type(
        {.family = type_family::numeric, .scalar = scalar, .rows = rows, .columns = columns},
        type{});
  }

  // A type with the shape of a numeric value, and another scalar.
  constexpr type shaped_like(node value, scalar_kind scalar) const {
    const type_facts shape = facts_of(value);
    return numeric_type(scalar, shape.rows, shape.columns);
  }

  constexpr type array_type(type element, std::uint32_t count) const {
    return host_->make_type({.family = type_family::array, .count = count}, element);
  }

  constexpr type pointer_type(type target, address_space space = address_space::function) const {
    return host_->make_type(
        {.family = type_family::pointer, .space = space, .access = access_mode::read_write},
        target);
  }

  constexpr type_facts facts_of(node value) const {
    return host_->describe_type(host_->type_of(value));
  }

  // A value of any type from its scalars, which must be exact in that type. None at all mean zero.
  constexpr node constant(type whole, std::span<const double> scalars) const {
    return make<category::literal>({.type = whole, .scalars = scalars}, {});
  }

  constexpr node zero(type whole) const { return constant(whole, {}); }

  // A scalar, a vector or a matrix that has `value` in every place.
  constexpr node literal(type numeric, double value) const {
    const type_facts shape = host_->describe_type(numeric);
    std::array<double, 16> scalars{};
    scalars.fill(value);
    return constant(numeric, std::span(scalars).first(std::size_t{shape.rows} * shape.columns));
  }

  constexpr node literal(bool value) const { return scalar<scalar_kind::boolean>(value ? 1 : 0); }
  constexpr node literal(std::int32_t value) const { return scalar<scalar_kind::i32>(value); }
  constexpr node literal(std::uint32_t value) const { return scalar<scalar_kind::u32>(value); }
  constexpr node literal(float value) const { return scalar<scalar_kind::f32>(value); }

  constexpr node reference(symbol named) const {
    return make<category::reference>({.type = host_->symbol_type(named), .symbol = named}, {});
  }

  constexpr node member(node object, std::uint32_t index) const {
    return make<category::member>({.type = host_->part_type(host_->type_of(object), index),
                                   .operation = operations::member{index}},
                                  {object});
  }

  // An element of an array, a column of a matrix or a component of a vector.
  constexpr node index(node object, node subscript) const {
    const type_facts whole = facts_of(object);
    const type part = whole.family == type_family::numeric
                          ? numeric_type(whole.scalar, whole.columns == 1 ? 1 : whole.rows)
                          : host_->part_type(host_->type_of(object), 0);
    return make<category::index>({.type = part}, {object, subscript});
  }

  constexpr node swizzle(node vector, operations::swizzle components) const {
    return make<category::swizzle>(
        {.type = numeric_type(facts_of(vector).scalar, components.count), .operation = components},
        {vector});
  }

  // The host knows which address space the place is in.
  constexpr node address_of(node place) const {
    return make<category::address_of>({.type = pointer_type(host_->type_of(place))}, {place});
  }

  constexpr node dereference(node pointer) const {
    return make<category::dereference>({.type = host_->part_type(host_->type_of(pointer), 0)},
                                       {pointer});
  }

  template <unary_operator Operator>
  constexpr node unary(std::integral_constant<unary_operator, Operator> /*op*/,
                       node operand) const {
    tree_must_have<Operator, makes_operation<Host, Operator>>();
    return make<category::unary>({.type = host_->type_of(operand), .operation = Operator},
                                 {operand});
  }

  constexpr node logical_not(node operand) const {
    return unary(op<unary_operator::logical_not>, operand);
  }

  // Works on each component. For a product with a matrix, give the type to `make`.
  template <binary_operator Operator>
  constexpr node binary(std::integral_constant<binary_operator, Operator> /*op*/, node left,
                        node right) const {
    if constexpr (Operator == binary_operator::not_equal && !makes_operation<Host, Operator>) {
      return logical_not(binary(op<binary_operator::equal>, left, right));
    } else {
      tree_must_have<Operator, makes_operation<Host, Operator>>();
      return binary(Operator, left, right);
    }
  }

  // The same for an operator that is known only at run time, which the tree must have.
  constexpr node binary(binary_operator operation, node left, node right) const {
    const node wider = is_shift(operation) || facts_of(right).rows == 1 ? left : right;
    const type result =
        is_comparison(operation) ? shaped_like(wider, scalar_kind::boolean) : host_->type_of(wider);
    return make<category::binary>({.type = result, .operation = operation}, {left, right});
  }

  constexpr node logical_and(node left, node right) const {
    return make<category::logical_and>({.type = host_->type_of(left)}, {left, right});
  }

  constexpr node logical_or(node left, node right) const {
    return make<category::logical_or>({.type = host_->type_of(left)}, {left, right});
  }

  // Chooses between two scalars or vectors. It may evaluate all three operands, in any order. A
  // condition that is a vector needs a tree with `builtin_function::select`.
  constexpr node select(node condition, node if_true, node if_false) const {
    if constexpr (makes_operation<Host, builtin_function::select>) {
      return call(op<builtin_function::select>, if_false, if_true, condition);
    } else {
      return make<category::conditional>({.type = host_->type_of(if_true)},
                                         {condition, if_true, if_false});
    }
  }

  // A built-in function whose result has the type of its first argument, or that has neither.
  template <builtin_function Function, std::same_as<node>... Arguments>
  constexpr node call(std::integral_constant<builtin_function, Function> function,
                      Arguments... arguments) const {
    if constexpr (sizeof...(Arguments) == 0) {
      return call_as(void_type(), function, {});
    } else {
      const std::array all{arguments...};
      return call_as(host_->type_of(all[0]), function, all);
    }
  }

  template <builtin_function Function>
  constexpr node call_as(type result, std::integral_constant<builtin_function, Function> /*op*/,
                         nodes arguments) const {
    tree_must_have<Function, makes_operation<Host, Function>>();
    return make<category::intrinsic>({.type = result, .operation = Function}, arguments);
  }

  constexpr node call(symbol function, nodes arguments) const {
    return make<category::call>({.type = host_->symbol_type(function), .symbol = function},
                                arguments);
  }

  constexpr node construct(type whole, nodes arguments) const {
    return make<category::construct>({.type = whole}, arguments);
  }

  // Converts each component, unless it has that scalar already.
  constexpr node convert(node value, scalar_kind scalar) const {
    return facts_of(value).scalar == scalar ? value
                                            : construct(shaped_like(value, scalar), {value});
  }

  // Repeats a scalar as a vector of `rows` components. Any other value stays as it is.
  constexpr node splat(node value, std::uint8_t rows) const {
    const type_facts from = facts_of(value);
    return from.rows != 1 || rows == 1 ? value
                                       : construct(numeric_type(from.scalar, rows), {value});
  }

 private:
  template <scalar_kind Scalar>
  constexpr node scalar(double value) const {
    tree_must_have<Scalar, makes_scalar<Host, Scalar>>();
    return constant(numeric_type(Scalar), std::span(&value, 1));
  }

  Host* host_;
};

}  // namespace detail

}  // namespace heddle

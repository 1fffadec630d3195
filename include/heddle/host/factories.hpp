// The Factories tier: one small concept for each thing that a transform builds. A factory takes
// detached nodes and returns a detached node. An argument marked `like` or `original` is only read.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include <heddle/host/symbols.hpp>

namespace heddle {

template <class Result, class Host>
concept node_for = std::convertible_to<Result, node_of<Host>>;

template <class Host>
using node_span = std::span<const node_of<Host>>;

enum class mutability : std::uint8_t { fixed, assignable };

// `make_temporary(like, mutability)` is a new local with a fresh name, the type of the value of
// `like`, and none of its qualifiers. `make_flag()` is an assignable boolean one.
// `make_declaration(symbol, initialiser or null)` is a statement.
template <class Host>
concept makes_variables =
    symbols_tier<Host> && requires(Host& host, node_of<Host> node, symbol_of<Host> symbol) {
      { host.make_temporary(node, mutability::fixed) } -> std::convertible_to<symbol_of<Host>>;
      { host.make_flag() } -> std::convertible_to<symbol_of<Host>>;
      { host.make_declaration(symbol, node) } -> node_for<Host>;
      { host.make_reference(symbol) } -> node_for<Host>;
    };

// `make_statement(expression)` evaluates it and drops any value. `make_assignment(place, value)`
// is a statement.
template <class Host>
concept makes_statements = requires(Host& host, node_of<Host> node, node_span<Host> nodes) {
  { host.make_statement(node) } -> node_for<Host>;
  { host.make_assignment(node, node) } -> node_for<Host>;
  { host.make_block(nodes) } -> node_for<Host>;
};

// `make_branch(condition, block, block or null)`.
template <class Host>
concept makes_branches = requires(Host& host, node_of<Host> node) {
  { host.make_branch(node, node, node) } -> node_for<Host>;
  { host.make_not(node) } -> node_for<Host>;
  { host.make_boolean(true) } -> node_for<Host>;
};

// `make_loop(block, update block or null)` has no test. Only a language with continuing blocks is
// given an update.
template <class Host>
concept makes_loops = requires(Host& host, node_of<Host> node) {
  { host.make_loop(node, node) } -> node_for<Host>;
  { host.make_break() } -> node_for<Host>;
};

// `make_copy(original, children)` is a node like `original`, over other children. The five
// algorithms copy only expressions.
template <class Host>
concept makes_copies = requires(Host& host, node_of<Host> node, node_span<Host> nodes) {
  { host.make_copy(node, nodes) } -> node_for<Host>;
};

// `make_operation(like, left, right)` is the `a + b` of the compound assignment `a += b`. It is
// needed only where the language reads the target first.
template <class Host>
concept makes_operations =
    detail::offers_for_language<&language::compound_assignment_reads_first, members::make_operation,
                                Host, node_of<Host>, node_of<Host>, node_of<Host>>;

template <class Host>
using context_of = typename std::remove_cvref_t<Host>::context;

// A context is a struct with a field for each of some variables. A function reaches it through its
// holder: a variable in an entry point, and a pointer or `inout` parameter elsewhere.
//
// A field stores a local, a parameter or an `invocation` variable. For any other variable it
// borrows: it holds the address or the handle, and the variable stays where it is.
template <class Host>
concept makes_contexts = requires(Host& host, node_of<Host> node, symbol_of<Host> holder,
                                  std::span<const symbol_of<Host>> variables,
                                  const context_of<Host>& context, std::size_t field) {
  // Declares the struct, with a fresh name and distinct field names, ahead of every function.
  { host.make_context(variables) } -> std::same_as<context_of<Host>>;
  // A new local of the struct's type, for `make_declaration`.
  { host.make_holder(context) } -> std::convertible_to<symbol_of<Host>>;
  // Gives a function one more parameter, and returns it.
  { host.add_holder_parameter(node, context) } -> std::convertible_to<symbol_of<Host>>;
  // Gives a call the matching argument.
  host.pass_holder(node, holder);
  // What stands for a field's variable: a place of the same type.
  { host.make_field(holder, context, field) } -> node_for<Host>;
};

// `make_borrow(holder, context, field)` is the statement that points a field at its variable.
template <class Host>
concept borrows_variables =
    makes_contexts<Host> && detail::offers_member<members::make_borrow, Host, symbol_of<Host>,
                                                  const context_of<Host>&, std::size_t>;

// `make_zero(symbol)` is the value of a variable that has no initialiser, in a language whose
// variables start as zero.
template <class Host>
concept makes_zeros = detail::offers_for_language<&language::variables_start_as_zero,
                                                  members::make_zero, Host, symbol_of<Host>>;

// Optional: `can_be_field(symbol)`, false for a variable whose type a struct cannot hold.
template <symbols_tier Host>
constexpr bool can_be_field([[maybe_unused]] Host& host,
                            [[maybe_unused]] symbol_of<Host> variable) {
  if constexpr (detail::offers_member<members::can_be_field, Host, symbol_of<Host>>) {
    return host.can_be_field(variable);
  } else {
    return true;
  }
}

}  // namespace heddle

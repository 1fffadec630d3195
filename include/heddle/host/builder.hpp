// Builds typed nodes on any host that has the Building tier:
//
//   heddle::builder build(host);
//   build.call(op<builtin_function::min>, build.convert(i, scalar_kind::u32), build.literal(7U))
//
// Each function takes detached nodes and returns a detached node. Operands must fit by WGSL's
// rules: nothing is converted unless the caller says so. Asking for a construct that the host's
// tree does not have is a compile error that names it.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include <heddle/host/building.hpp>
#include <heddle/host/detail/expression_builder.hpp>

namespace heddle {

// Statements, variables and functions. The base class has types and expressions.
template <building_tier Host>
class builder : public detail::expression_builder<Host> {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  using type = type_of<Host>;
  using nodes = detail::node_list<node>;

  constexpr explicit builder(Host& host) : detail::expression_builder<Host>(host) {}

  // A new local that can be assigned. It still needs `declare`.
  constexpr symbol variable(std::string_view stem, type stored) const {
    return this->host().make_symbol({.stem = stem, .type = stored});
  }

  // A new local that keeps the value of its initialiser.
  constexpr symbol temporary(std::string_view stem, type stored) const {
    return this->host().make_symbol({.stem = stem, .type = stored, .is_mutable = false});
  }

  constexpr symbol parameter(std::string_view stem, type stored,
                             passing mode = passing::value) const {
    return this->host().make_symbol({.stem = stem,
                                     .type = stored,
                                     .where = storage::parameter,
                                     .is_mutable = mode != passing::value,
                                     .mode = mode});
  }

  // Adds a variable of each invocation to the module. It starts with `value` in every scalar.
  constexpr symbol global(std::string_view stem, type stored, double value) const {
    Host& host = this->host();
    const symbol added =
        host.make_symbol({.stem = stem, .type = stored, .where = storage::invocation});
    if (host.language().declares_variables) {
      add_to_module(declare(added, this->literal(stored, value)));
      return added;
    }
    for_each_function(host, [&](node function) {
      if (host.is_entry_point(function)) {
        prepend(host.child(function, 0), {declare(added, this->literal(stored, value))});
      }
    });
    return added;
  }

  // A new function, which can be called before it joins the module.
  constexpr node definition(std::string_view stem, type result, std::span<const symbol> parameters,
                            node body) const {
    const symbol added =
        this->host().make_symbol({.stem = stem, .type = result, .where = storage::function});
    const node made = this->template make<category::function>({.symbol = added}, {body});
    for (const symbol named : parameters) {
      this->host().insert_parameter(made, this->host().parameter_count(made), named);
    }
    return made;
  }

  // Adds a function to the module, ahead of the others.
  constexpr symbol function(std::string_view stem, type result, std::span<const symbol> parameters,
                            node body) const {
    const node made = definition(stem, result, parameters, body);
    const symbol added = this->host().symbol_of(made);
    add_to_module(made);
    return added;
  }

  // Puts a declaration or a function ahead of the module's functions. No traversal of the root's
  // own list may be under way.
  constexpr void add_to_module(node item) const {
    Host& host = this->host();
    std::size_t slot = 0;
    while (slot < host.child_count(host.root()) &&
           !is_a(host, host.child(host.root(), slot), category::function)) {
      ++slot;
    }
    host.splice(host.root(), slot, 0, nodes{item});
  }

  constexpr void prepend(node list, nodes statements) const {
    this->host().splice(list, 0, 0, statements);
  }

  constexpr void append(node list, nodes statements) const {
    this->host().splice(list, this->host().child_count(list), 0, statements);
  }

  constexpr node declare(symbol named, node initialiser = {}) const {
    return this->template make<category::declaration>({.symbol = named}, {initialiser});
  }

  // Evaluates an expression and drops its value.
  constexpr node statement(node expression) const {
    return this->template make<category::expression_statement>({}, {expression});
  }

  // A statement.
  constexpr node assign(node place, node value) const {
    return statement(this->template make<category::assignment>(
        {.type = this->host().type_of(place)}, {place, value}));
  }

  constexpr node block(nodes statements) const {
    return this->template make<category::block>({}, statements);
  }

  // Both arms are blocks. Where the language has `else if`, `otherwise` may be a branch.
  constexpr node branch(node condition, node then, node otherwise = {}) const {
    return this->template make<category::branch>({}, {condition, then, otherwise});
  }

  // A loop with no test. Only a language with continuing blocks can have `continuing`.
  constexpr node loop(node body, node continuing = {}) const {
    return this->template make<category::loop>({}, {node{}, node{}, body, continuing});
  }

  // `for (initialiser; condition; update) body`. The first and third are statements, or null.
  constexpr node loop(node initialiser, node condition, node update, node body) const {
    return this->template make<category::loop>({}, {initialiser, condition, body, update});
  }

  // Only for `switch_`. `values` are literals.
  constexpr node clause(nodes values, bool is_default, node body) const {
    std::vector<node> slots(values.begin(), values.end());
    slots.push_back(body);
    return this->template make<category::case_clause>({.is_default = is_default}, slots);
  }

  constexpr node switch_(node selector, nodes clauses) const {
    std::vector<node> slots(clauses.begin(), clauses.end());
    slots.insert(slots.begin(), selector);
    return this->template make<category::switch_>({}, slots);
  }

  constexpr node return_(node value = {}) const {
    return this->template make<category::return_>({}, {value});
  }

  constexpr node break_() const { return this->template make<category::break_>({}, {}); }
  constexpr node continue_() const { return this->template make<category::continue_>({}, {}); }
  constexpr node discard() const { return this->template make<category::discard>({}, {}); }
};

}  // namespace heddle

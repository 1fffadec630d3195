// Which locals and parameters have their address taken, and which of those addresses can outlive
// the variable's scope.
//
//   int* f() { int a; int b; bump(&a); return &b; }    both are taken; only `b` outlives
//
// It follows pointers through variables, structs, calls and results, without regard to the order of
// statements. An address stored through a pointer, in a module variable, in an `out` parameter or
// in a variable whose own address is taken is held to last for ever. It costs two walks of each
// function and a sort of its variables.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/analysis/detail/pointer_flow.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle {

template <semantics_tier Host>
class escape_analysis {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr explicit escape_analysis(Host& host) : escape_analysis(host, call_graph<Host>(host)) {}

  constexpr escape_analysis(Host& host, const call_graph<Host>& graph) : host_(&host) {
    for (const symbol function : graph.callees_first()) {
      for (const auto& edge : graph.callees(function)) {
        functions_[edge.callee].is_called = true;
      }
    }
    for (const symbol function : graph.callees_first()) {
      analyse(graph.definition(function));
    }
    for_each_function(host, [&](node function) {
      for (const symbol variable : variables_of(host.symbol_of(function))) {
        if (is_address_taken(variable)) {
          taken_.push_back(variable);
        }
      }
    });
  }

  // In the order of their declarations. A parameter passed by reference is never among them: its
  // address is that of the argument.
  constexpr std::span<const symbol> address_taken() const { return taken_; }

  // A function's parameters and locals, in order.
  constexpr std::span<const symbol> variables_of(symbol function) const {
    return functions_.get(function).variables;
  }

  constexpr bool is_address_taken(symbol variable) const {
    return static_cast<bool>(variables_.get(variable).address);
  }

  // The outermost scope of an entry point lasts as long as the invocation, so nothing outlives it.
  constexpr bool can_outlive_scope(symbol variable) const {
    const variable_facts& known = variables_.get(variable);
    return known.address && !known.is_permanent && flow_.reach(known.address) < known.level;
  }

 private:
  using cell = detail::pointer_flow::cell;
  using lifetime = detail::pointer_flow::lifetime;

  // Deeper scopes have the larger numbers: the depth of their declarations in the function.
  static constexpr lifetime for_ever = detail::pointer_flow::for_ever;
  static constexpr lifetime of_result = 1;
  static constexpr lifetime of_function = 2;

  struct variable_facts {
    cell contents{};
    cell address{};
    lifetime level = for_ever;
    bool is_permanent = false;
    passing mode = passing::value;
  };

  struct function_facts {
    node analysed{};
    bool is_called = false;
    std::vector<symbol> variables{};
  };

  // Where the value of an expression goes, or its address. Null is nowhere.
  struct destination {
    cell target{};
    bool wants_address = false;
  };

  struct tracer {
    escape_analysis& owner;
    function_facts& function;
    bool is_permanent;
    cell result = owner.flow_.add(of_result);
    std::vector<destination> open{};

    constexpr void enter(any_node /*node*/, const cursor<Host>& at) {
      const category kind = at.host().category(at.node());
      if (kind == category::declaration) {
        const bool in_group = is_a(at.host(), at.parent(), category::group);
        declare(at.host().symbol_of(at.node()),
                static_cast<lifetime>(at.depth() - (in_group ? 1 : 0)));
      }
      const bool is_returned = is_a(at.host(), at.parent(), category::return_);
      open.push_back(!at.parent()  ? destination{}
                     : is_returned ? destination{result}
                                   : owner.destination_of(at.parent(), at.slot(), open.back()));
      if (kind == category::reference) {
        owner.use(at.host().symbol_of(at.node()), open.back());
      }
    }

    constexpr void leave(any_node /*node*/) { open.pop_back(); }

    constexpr void declare(symbol variable, lifetime level, passing mode = passing::value) {
      owner.variables_[variable] = {
          owner.flow_.add(level), {}, level, is_permanent && level == of_function, mode};
      function.variables.push_back(variable);
    }
  };

  constexpr void analyse(node definition) {
    const symbol name = host_->symbol_of(definition);
    function_facts facts = functions_.get(name);
    tracer trace{*this, facts, host_->is_entry_point(definition) && !facts.is_called};
    for (std::size_t index = 0; index < host_->parameter_count(definition); ++index) {
      trace.declare(host_->parameter(definition, index), of_function,
                    passing_of(*host_, definition, index));
    }
    walk(*host_, definition, trace);
    flow_.solve();
    facts.analysed = definition;
    functions_[name] = std::move(facts);
  }

  constexpr void use(symbol variable, destination to) {
    if (!variables_.get(variable).contents) {
      return;
    }
    variable_facts& known = variables_[variable];
    if (!to.wants_address || known.mode == passing::reference) {
      flow_.connect(known.contents, to.target);
      return;
    }
    if (!known.address) {
      known.address = flow_.add(known.level);
      // So a pointer that is loaded through a pointer need not be followed.
      flow_.connect(known.contents, flow_.anywhere());
    }
    flow_.connect(known.address, to.target);
  }

  constexpr destination destination_of(node parent, std::size_t slot, destination outer) {
    const category kind = host_->category(parent);
    switch (kind) {
      case category::declaration:
        return {variables_.get(host_->symbol_of(parent)).contents};
      case category::assignment:
      case category::compound_assignment:
        return {slot == 0 ? outer.target : cell_of(host_->child(parent, 0))};
      case category::address_of:
        return {outer.target, true};
      case category::dereference:
      case category::member:
      case category::index:
      case category::swizzle:
        if (slot == 0 && host_->is_pointer(host_->child(parent, 0))) {
          return {outer.wants_address ? outer.target : cell{}};
        }
        return slot == 0 ? outer : destination{};
      case category::conditional:
        return slot != 0 ? outer : destination{};
      case category::comma:
        return slot + 1 == host_->child_count(parent) ? outer : destination{};
      case category::construct:
        return {outer.target};
      case category::call:
      case category::intrinsic:
        return {cell_of_argument(parent, slot, outer.target),
                passing_of(*host_, parent, slot) == passing::reference};
      case category::store:
      case category::opaque:
        return {flow_.anywhere()};
      default:
        return {is_expression(kind) && host_->is_pointer(parent) ? outer.target : cell{}};
    }
  }

  constexpr cell cell_of(node place) const {
    while (is_access(host_->category(place))) {
      place = host_->child(place, 0);
      if (host_->is_pointer(place)) {
        return flow_.anywhere();
      }
    }
    if (host_->category(place) != category::reference) {
      return flow_.anywhere();
    }
    const variable_facts& known = variables_.get(host_->symbol_of(place));
    return known.contents && known.mode == passing::value ? known.contents : flow_.anywhere();
  }

  constexpr cell cell_of_argument(node call, std::size_t slot, cell result) const {
    const node callee = host_->category(call) == category::call
                            ? functions_.get(host_->symbol_of(call)).analysed
                            : node{};
    if (!callee) {
      const bool is_known = host_->category(call) == category::intrinsic &&
                            host_->effect(call) != intrinsic_effect::unknown;
      return is_known ? result : flow_.anywhere();
    }
    const lifetime reach = flow_.reach(variables_.get(host_->parameter(callee, slot)).contents);
    if (reach == for_ever) {
      return flow_.anywhere();
    }
    return reach == of_result ? result : cell{};
  }

  Host* host_;
  detail::pointer_flow flow_;
  side_table<symbol, variable_facts> variables_;
  side_table<symbol, function_facts> functions_;
  std::vector<symbol> taken_;
};

}  // namespace heddle

// Makes chosen variables the fields of one struct, the context, which each entry point defines and
// passes to the functions that need it. It is the second half of thread_context and of
// preserve_lifetimes, and is after the pass of that name in WebKit's WHLSL compiler.
//
// A use becomes a field access and a declaration a store. A parameter is stored on entry, and an
// `out` or `inout` one is copied back at every exit. Entry points run the initialisers of moved
// module variables. Buffers, handles and workgroup variables are borrowed; see makes_contexts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/factories.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/context_rewriter.hpp>

namespace heddle {

template <class Host>
concept threading_host = semantics_tier<Host> && editing_tier<Host> && makes_variables<Host> &&
                         makes_statements<Host> && makes_copies<Host> && makes_contexts<Host>;

namespace detail {

template <class Host>
class context_threader {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr context_threader(Host& host, call_graph<Host>& graph, diagnostics& messages)
      : host_(host), graph_(graph), messages_(messages) {}

  constexpr void run(std::span<const symbol> variables) {
    choose_fields(variables);
    if (plan_.variables.empty()) {
      return;
    }
    find_functions();
    if (!can_thread()) {
      return;
    }
    if (moves_module_variables_) {
      rebuild(host_, host_.root(), initialiser_collector{*this}, messages_);
    }
    const context_of<Host> context =
        host_.make_context(std::span<const symbol>(plan_.variables.from(0)));
    for (const symbol function : graph_.callees_first()) {
      const node definition = graph_.definition(function);
      if (host_.is_entry_point(definition)) {
        if (plan_.needs_context.get(function) || !dynamic_initialisers_.empty()) {
          rewrite_entry_point(function, context);
        }
      } else if (plan_.needs_context.get(function)) {
        const symbol holder = host_.add_holder_parameter(definition, context);
        context_rewriter<Host>(host_, plan_, context, definition, holder).run({}, messages_);
      }
    }
  }

 private:
  struct initialiser {
    symbol variable;
    node expression;
  };

  // Takes moved variables out of the module, and keeps their initialisers.
  struct initialiser_collector {
    context_threader& owner;

    static constexpr step enter(is<category::function> /*node*/) { return step::skip; }

    constexpr edit<Host> rewrite(is<category::declaration> /*node*/,
                                 const edit_cursor<Host>& at) const {
      const symbol variable = at.host().symbol_of(at.node());
      if (!owner.is_moved(variable)) {
        return at.keep();
      }
      const node value = take_any(at.host(), at.node(), 0);
      if (value && at.host().is_constant(value)) {
        owner.constant_initialisers_[variable] = value;
      } else if (value) {
        owner.dynamic_initialisers_.push_back({variable, value});
      }
      return at.drop();
    }

    constexpr edit<Host> rewrite(is<category::group> /*node*/, const edit_cursor<Host>& at) const {
      return at.host().child_count(at.node()) == 0 ? at.drop() : at.keep();
    }
  };

  constexpr bool is_moved(symbol variable) const {
    return plan_.has_field(variable) && is_stored_in_context(host_.storage(variable));
  }

  // A variable that only entry points name need not be borrowed.
  constexpr void choose_fields(std::span<const symbol> variables) {
    side_table<symbol, bool> named_by_callee(scratch_of(host_));
    for (const symbol function : graph_.callees_first()) {
      if (!host_.is_entry_point(graph_.definition(function))) {
        for (const symbol variable : graph_.variables(function)) {
          named_by_callee[variable] = true;
        }
      }
    }
    for (const symbol variable : variables) {
      const storage where = host_.storage(variable);
      if (is_stored_in_context(where) ||
          (borrows_variables<Host> && named_by_callee.get(variable))) {
        plan_.variables.push(variable);
        plan_.numbers[variable] = static_cast<std::uint32_t>(plan_.variables.size());
        moves_locals_ = moves_locals_ || is_function_scope(where);
        moves_module_variables_ = moves_module_variables_ || where == storage::invocation;
      }
    }
  }

  constexpr bool needs_context_itself(node item) const {
    const category kind = host_.category(item);
    if (kind == category::call) {
      return plan_.needs_context.get(host_.symbol_of(item));
    }
    return (kind == category::reference || kind == category::declaration) &&
           is_moved(host_.symbol_of(item));
  }

  constexpr bool uses_context(node root) const {
    return !for_each_node<category::call, category::reference, category::declaration>(
        host_, root,
        [&](node item) { return needs_context_itself(item) ? step::stop : step::descend; });
  }

  constexpr void find_functions() {
    for (const symbol function : graph_.callees_first()) {
      const node definition = graph_.definition(function);
      const bool is_entry = host_.is_entry_point(definition);
      bool needs = moves_locals_ && uses_context(definition);
      for (const symbol variable : graph_.variables(function)) {
        needs = needs || (is_entry ? is_moved(variable) : plan_.has_field(variable));
      }
      for (const auto& edge : graph_.callees(function)) {
        needs = needs || plan_.needs_context.get(edge.callee);
      }
      plan_.needs_context[function] = needs;
    }
  }

  constexpr bool refuse(node where, std::string_view message) {
    messages_.error(location_of(host_, where), message);
    return false;
  }

  constexpr bool can_thread() {
    if (const node call = graph_.recursive_call()) {
      return refuse(call, concat("'", host_.name(host_.symbol_of(call)),
                                 "' is recursive, so its variables cannot have one place each"));
    }
    for (const symbol function : graph_.callees_first()) {
      for (const auto& edge : graph_.callees(function)) {
        if (plan_.needs_context.get(edge.callee) &&
            host_.is_entry_point(graph_.definition(edge.callee))) {
          return refuse(edge.call, "calling an entry point that holds a context is not supported");
        }
      }
    }
    const auto check_call = [&](node item) {
      if (host_.category(item) == category::function) {
        return step::skip;
      }
      if (needs_context_itself(item)) {
        refuse(item, "a call that needs a context is not supported at module scope");
        return step::stop;
      }
      return step::descend;
    };
    return moves_module_variables_ ||
           for_each_node<category::function, category::call>(host_, host_.root(), check_call);
  }

  // The fields that an entry point, its callees and the dynamic initialisers name, in order.
  constexpr small_stack<std::size_t> fields_reached(symbol entry_point) {
    small_stack<std::size_t> fields(scratch_of(host_));
    small_stack<symbol> starts;
    starts.push(entry_point);
    for (const initialiser& dynamic : dynamic_initialisers_) {
      for_each_node<category::reference, category::call>(host_, dynamic.expression, [&](node use) {
        const symbol named = host_.symbol_of(use);
        if (host_.category(use) == category::call) {
          starts.push(named);
        } else if (is_moved(named)) {
          fields.push(plan_.field_of(named));
        }
      });
    }
    graph_.for_each_reachable(starts.from(0), [&](symbol function) {
      for (const symbol variable : graph_.variables(function)) {
        if (function == entry_point ? is_moved(variable) : plan_.has_field(variable)) {
          fields.push(plan_.field_of(variable));
        }
      }
    });
    std::sort(fields.begin(), fields.end());
    fields.truncate(fields.size() - std::ranges::unique(fields).size());
    return fields;
  }

  constexpr node initialise(initialiser first) {
    const node copy = clone(host_, first.expression);
    return host_.make_assignment(host_.make_reference(first.variable), copy);
  }

  constexpr void rewrite_entry_point(symbol function, const context_of<Host>& context) {
    context_rewriter<Host> rewriter(host_, plan_, context, graph_.definition(function),
                                    host_.make_holder(context));
    small_stack<node> opening(scratch_of(host_));
    for (const std::size_t field : fields_reached(function)) {
      const symbol variable = plan_.variables[field];
      if (!is_moved(variable)) {
        rewriter.borrow(variable);
      } else if (const node value = constant_initialisers_.get(variable)) {
        opening.push(initialise({variable, value}));
      }
    }
    for (const initialiser& dynamic : dynamic_initialisers_) {
      opening.push(initialise(dynamic));
    }
    rewriter.run(opening.from(0), messages_);
  }

  Host& host_;
  call_graph<Host>& graph_;
  diagnostics& messages_;
  context_plan<Host> plan_{scratch_of(host_)};
  side_table<symbol, node> constant_initialisers_{scratch_of(host_)};
  std::vector<initialiser> dynamic_initialisers_;
  bool moves_locals_ = false;
  bool moves_module_variables_ = false;
};

}  // namespace detail

// Fields come in the order of `variables`, which must be distinct and include no parameter passed
// by reference. With no field to make, nothing changes. Recursion is an error, reported before
// any edit. `graph` must be the host's, and is out of date afterwards.
template <threading_host Host>
constexpr void thread_variables(Host& host, std::span<const symbol_of<Host>> variables,
                                diagnostics& messages, call_graph<Host>& graph) {
  detail::context_threader<Host>(host, graph, messages).run(variables);
}

template <threading_host Host>
constexpr void thread_variables(Host& host, std::span<const symbol_of<Host>> variables,
                                diagnostics& messages) {
  call_graph<Host> graph(host);
  thread_variables(host, variables, messages, graph);
}

}  // namespace heddle

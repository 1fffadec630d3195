// Which functions each function calls, and which module-scope variables it names.
//
// It costs one walk of the function bodies. Every list is in the order of the tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <heddle/core/pool.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/symbols.hpp>

namespace heddle {

template <symbols_tier Host>
class call_graph {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  // The first call of a callee in some function.
  struct edge {
    symbol callee{};
    node call{};
  };

  constexpr explicit call_graph(Host& host)
      : numbers_(scratch_of(host)), variables_(scratch_of(host)), seen_(scratch_of(host)) {
    small_stack<symbol, 64> in_source_order;
    for_each_function(host, [&](node function) {
      in_source_order.push(host.symbol_of(function));
      record(host, function);
    });
    for (const symbol function : in_source_order) {
      sort_from(function);
    }
  }

  // The functions that have bodies. Each comes after its callees, unless there is recursion.
  constexpr std::span<const symbol> callees_first() const { return callees_first_.from(0); }

  // The function's node, or null if it has no body.
  constexpr node definition(symbol function) const { return facts_of(function).definition; }

  constexpr std::span<const edge> callees(symbol function) const {
    return edges_[facts_of(function).edges];
  }

  // The module-scope variables that the function itself names, each once. Constants do not count.
  constexpr std::span<const symbol> variables(symbol function) const {
    return variables_[facts_of(function).variables];
  }

  // A call that closes a cycle, or null.
  constexpr node recursive_call() const { return recursive_call_; }

  // Calls `visit(function)` once for `start` and for each function with a body that it can reach.
  template <std::invocable<symbol> Visit>
  constexpr void for_each_reachable(symbol start, Visit visit) {
    for_each_reachable(std::span<const symbol>(&start, 1), visit);
  }

  template <std::invocable<symbol> Visit>
  constexpr void for_each_reachable(std::span<const symbol> starts, Visit visit) {
    const std::uint32_t search = ++stamp_;
    small_stack<symbol> waiting;
    waiting.append(starts);
    while (!waiting.empty()) {
      const symbol function = waiting.pop();
      if (definition(function) && std::exchange(seen_[function], search) != search) {
        visit(function);
        for (const edge& out : callees(function)) {
          waiting.push(out.callee);
        }
      }
    }
  }

 private:
  enum class progress : std::uint8_t { unsorted, open, sorted };

  struct facts {
    node definition{};
    slice<edge> edges{};
    slice<symbol> variables{};
    progress state{};
  };

  constexpr const facts& facts_of(symbol function) const {
    return functions_[numbers_.get(function)];
  }

  constexpr void record(Host& host, node function) {
    facts found{function, {edges_.size(), 0}, {variables_.size(), 0}};
    const std::uint32_t search = ++stamp_;
    for_each_node<category::reference, category::call>(host, function, [&](node item) {
      const symbol named = host.symbol_of(item);
      if (std::exchange(seen_[named], search) == search) [[likely]] {
        return;
      }
      if (host.category(item) == category::call) {
        edges_.append(found.edges, {named, item});
      } else if (is_module_variable(host.storage(named))) {
        variables_.append(found.variables, named);
      }
    });
    numbers_[host.symbol_of(function)] = functions_.add(found);
  }

  constexpr void sort_from(symbol start) {
    struct frame {
      symbol function;
      std::size_t next_edge;
    };
    small_stack<frame> open;
    const auto reach = [&](symbol function, node call) {
      facts& target = functions_[numbers_.get(function)];
      if (target.definition && target.state == progress::unsorted) {
        target.state = progress::open;
        open.push({function, 0});
      } else if (target.state == progress::open && !recursive_call_) {
        recursive_call_ = call;
      }
    };
    reach(start, {});
    while (!open.empty()) {
      frame& top = open.top();
      if (top.next_edge < callees(top.function).size()) {
        const edge out = callees(top.function)[top.next_edge++];
        reach(out.callee, out.call);
      } else {
        functions_[numbers_.get(top.function)].state = progress::sorted;
        callees_first_.push(open.pop().function);
      }
    }
  }

  using number = handle<facts>;

  arena<number, facts> functions_;
  side_table<symbol, number> numbers_;
  pool<edge> edges_;
  pool<symbol> variables_;
  small_stack<symbol> callees_first_;
  node recursive_call_{};
  // The last search that met each symbol.
  side_table<symbol, std::uint32_t> seen_;
  std::uint32_t stamp_ = 0;
};

}  // namespace heddle

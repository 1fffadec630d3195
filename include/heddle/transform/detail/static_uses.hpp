// Keeps each entry point's resources in use while a pass removes code. WebGPU derives the layout of
// a pipeline from the resources that the entry point's text can reach, even in code that never
// runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/rename.hpp>

namespace heddle {

// What the optimisers ask of a host. They rename a declaration that comes to hide a name.
template <class Host>
concept optimising_host =
    building_tier<Host> && (renames_symbols<Host> || !static_language<Host>.declares_variables);

namespace detail {

// Renames each declaration that has come to hide a name from a use that a pass moved or made.
template <class Host>
void resolve_captures([[maybe_unused]] Host& host, [[maybe_unused]] diagnostics& messages) {
  if constexpr (static_language<Host>.declares_variables) {
    rename<>{}.run(host, messages);
  }
}

template <class Host>
class static_uses {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit static_uses(Host& host) : host_(host) {
    call_graph<Host> graph(host);
    for_each_function(host, [&](node function) {
      if (host.is_entry_point(function)) {
        const symbol named = host.symbol_of(function);
        entry_points_.push_back({named, resources_of(graph, named)});
      }
    });
  }

  // Names each resource that an entry point has lost, as in `_ = &buffer;`.
  void restore(diagnostics& messages) {
    call_graph<Host> graph(host_);
    bool has_lost_any = false;
    for (const entry_point& own : entry_points_) {
      resources_of(graph, own.function);
      std::vector<node> statements;
      for (const symbol resource : own.resources) {
        if (seen_.get(resource) != search_) {
          statements.push_back(use_of(resource));
        }
      }
      if (!statements.empty()) {
        has_lost_any = true;
        builder(host_).prepend(host_.child(graph.definition(own.function), 0), statements);
      }
    }
    // A parameter of the entry point may hide the name.
    if (has_lost_any) {
      resolve_captures(host_, messages);
    }
  }

 private:
  struct entry_point {
    symbol function;
    std::vector<symbol> resources;
  };

  std::vector<symbol> resources_of(call_graph<Host>& graph, symbol function) {
    std::vector<symbol> found;
    ++search_;
    graph.for_each_reachable(function, [&](symbol reached) {
      for (const symbol variable : graph.variables(reached)) {
        if (is_resource(host_.storage(variable)) &&
            std::exchange(seen_[variable], search_) != search_) {
          found.push_back(variable);
        }
      }
    });
    return found;
  }

  node use_of(symbol resource) const {
    const builder build(host_);
    const node named = build.reference(resource);
    if constexpr (makes<Host, category::address_of>) {
      if (host_.language().pointers_are_transient && host_.storage(resource) != storage::handle) {
        return build.statement(build.address_of(named));
      }
    }
    return build.statement(named);
  }

  Host& host_;
  std::vector<entry_point> entry_points_;
  side_table<symbol, std::uint32_t> seen_;  // The last search that met each resource.
  std::uint32_t search_ = 0;
};

}  // namespace detail

}  // namespace heddle

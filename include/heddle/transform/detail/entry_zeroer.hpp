// Sets to zero, at the top of each entry point, the module's variables that no initialiser can:
// workgroup memory, and any variable of a tree that has no declarations.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/transform/detail/zero_writer.hpp>

namespace heddle {

// Which variables start as zero.
struct zeroed_kinds {
  bool locals = true;     // And `out` parameters.
  bool globals = true;    // The module's variables of which each invocation has its own.
  bool outputs = true;    // Those of a vertex or fragment shader that are variables.
  bool workgroup = true;  // Shared memory.
};

namespace detail {

template <class Host>
class entry_zeroer {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  entry_zeroer(Host& host, zeroed_kinds wanted, diagnostics& messages)
      : host_(host), build_(host), wanted_(wanted), messages_(messages), writer_(host, messages) {}

  void run() {
    if (host_.language().declares_variables && !(wanted_.workgroup && declares_shared_memory())) {
      return;
    }
    call_graph<Host> graph(host_);
    for (std::size_t slot = 0; slot < host_.child_count(host_.root()); ++slot) {
      const node item = host_.child(host_.root(), slot);
      if (is_a(host_, item, category::function) && host_.child(item, 0) &&
          host_.is_entry_point(item)) {
        if (const node added = zero_at_top(item, variables_of(item, graph))) {
          // It stands just before its caller, and so after the variables that it names.
          host_.splice(host_.root(), slot++, 0, std::array{added});
        }
      }
    }
  }

 private:
  static constexpr bool has_workgroups = makes_operation<Host, builtin_function::workgroup_barrier>;

  bool declares_shared_memory() const {
    return !for_each_node(host_, host_.root(), [&](node item) {
      const category kind = host_.category(item);
      if (kind == category::declaration &&
          host_.storage(host_.symbol_of(item)) == storage::workgroup) {
        return step::stop;
      }
      return kind == category::module || kind == category::group ? step::descend : step::skip;
    });
  }

  // Those that an entry point or its callees name, and the outputs that nothing names.
  std::vector<symbol> variables_of(node entry_point, call_graph<Host>& graph) {
    std::vector<symbol> found;
    const auto add = [&](symbol variable) {
      if (std::exchange(last_user_[variable], entry_point) != entry_point) {
        found.push_back(variable);
      }
    };
    graph.for_each_reachable(host_.symbol_of(entry_point), [&](symbol function) {
      for (const symbol variable : graph.variables(function)) {
        add(variable);
      }
    });
    if constexpr (lists_module_variables<Host>) {
      for (const symbol variable : host_.module_variables()) {
        if (host_.storage(variable) == storage::output &&
            host_.describe_symbol(variable).attributes.location) {
          add(variable);
        }
      }
    }
    return found;
  }

  // Returns a function that must join the module, or null.
  node zero_at_top(node entry_point, const std::vector<symbol>& variables) {
    const shader_stage stage = host_.describe_entry_point(entry_point).stage;
    const bool owns_outputs = stage == shader_stage::vertex || stage == shader_stage::fragment;
    const bool is_undeclared = !host_.language().declares_variables;
    std::vector<node> statements;
    std::vector<symbol> shared;
    for (const symbol variable : variables) {
      const storage where = host_.storage(variable);
      if (where == storage::workgroup && wanted_.workgroup) {
        shared.push_back(variable);
      } else if (where == storage::invocation && wanted_.globals && is_undeclared) {
        writer_.zero(build_.reference(variable), statements);
      } else if (where == storage::output && wanted_.outputs && is_undeclared && owns_outputs) {
        zero_output(variable, statements);
      }
    }
    const node function = shared.empty() ? node{} : zero_shared(entry_point, shared, statements);
    build_.prepend(host_.child(entry_point, 0), statements);
    return function;
  }

  // Writing a built-in output can switch a feature on, as a clip distance does. So of those, only
  // the position and the depth are set.
  static bool is_safe_to_write(builtin_value output) {
    return output == builtin_value::position || output == builtin_value::frag_depth;
  }

  void zero_output(symbol variable, std::vector<node>& statements) {
    const attributes own = host_.describe_symbol(variable).attributes;
    if (own.location || is_safe_to_write(own.builtin)) {
      writer_.zero(build_.reference(variable), statements);
      return;
    }
    const type_of<Host> block = host_.symbol_type(variable);
    const type_facts facts = host_.describe_type(block);
    const std::uint32_t count = facts.family == type_family::structure ? facts.count : 0;
    for (std::uint32_t index = 0; index < count; ++index) {
      const attributes field = host_.describe_member(block, index).attributes;
      if (field.location || is_safe_to_write(field.builtin)) {
        writer_.zero(build_.member(build_.reference(variable), index), statements);
      }
    }
  }

  node invocation_count(node entry_point) const {
    if constexpr (has_computed_sizes<Host>) {
      return host_.make_invocation_count(entry_point);
    } else {
      const auto [x, y, z] = host_.describe_entry_point(entry_point).workgroup_size;
      return make_count(build_, std::uint64_t{x} * y * z);
    }
  }

  // The stores have a function of their own, where no parameter of the entry point can hide a name.
  node zero_shared(node entry_point, const std::vector<symbol>& variables,
                   std::vector<node>& opening) {
    if constexpr (has_workgroups) {
      const type_of<Host> number = build_.numeric_type(counting_scalar<Host>);
      const symbol index = build_.parameter("invocation", number);
      const node count = invocation_count(entry_point);
      std::vector<node> by_all;
      std::vector<node> by_first;
      for (const symbol variable : variables) {
        writer_.zero_together(build_.reference(variable), index, count, by_all, by_first);
      }
      if (!by_first.empty()) {
        const node is_first =
            build_.binary(op<binary_operator::equal>, build_.reference(index), build_.zero(number));
        by_all.push_back(build_.branch(is_first, build_.block(by_first)));
      }
      if (by_all.empty()) {
        return {};
      }
      const node function = build_.definition("zero_workgroup_memory", build_.void_type(),
                                              std::array{index}, build_.block(by_all));
      const node own = host_.make_input(entry_point, builtin_value::local_invocation_index, number);
      opening.push_back(build_.statement(build_.call(host_.symbol_of(function), {own})));
      opening.push_back(build_.statement(build_.call(op<builtin_function::workgroup_barrier>)));
      return function;
    } else {
      messages_.error(location_of(host_, entry_point),
                      "workgroup memory cannot be set to zero on a tree that has no barrier");
      return {};
    }
  }

  Host& host_;
  builder<Host> build_;
  zeroed_kinds wanted_;
  diagnostics& messages_;
  zero_writer<Host> writer_;
  side_table<symbol, node> last_user_;
};

}  // namespace detail

}  // namespace heddle

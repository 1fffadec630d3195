// Checks what a function's graph requires, and keeps the summary that its callers need.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/analysis/detail/dependency_graph.hpp>
#include <heddle/analysis/detail/reachability.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

// The inputs of a function are the control flow at its start, and then for each parameter its
// value and what it points to. Its outputs are its result, and then what each parameter points to.
constexpr std::uint32_t value_input(std::size_t parameter) {
  return static_cast<std::uint32_t>(1 + 2 * parameter);
}

constexpr std::uint32_t contents_input(std::size_t parameter) {
  return value_input(parameter) + 1;
}

constexpr std::uint32_t contents_output(std::size_t parameter) {
  return static_cast<std::uint32_t>(1 + parameter);
}

using requirement_id = handle<struct requirement_tag>;

// A vertex that must be uniform because of a call.
struct requirement {
  vertex_id subject{};
  site_id call{};
  std::uint32_t input = 0;  // Of the callee.
  uniformity_scope scope{};
  severity level{};
  // Unless the callee is a built-in: its requirement, the vertex of its input, and the built-in's
  // requirement at the end of that chain.
  requirement_id cause{};
  vertex_id callee_input{};
  requirement_id origin{};
};

// An input that must be uniform.
struct demand {
  std::uint32_t input = 0;
  requirement_id witness{};
};

struct outflow {
  std::uint32_t output = 0;
  vertex_id subject{};
  variation source{};
  // It depends on these inputs, and perhaps on all that the outflow before it does. That keeps a
  // summary short when outputs build on each other.
  slice<std::uint32_t> inputs{};
  bool includes_previous = false;
};

struct summary {
  vertex_id first_input{};
  std::uint32_t input_count = 0;
  slice<demand> demands{};
  slice<outflow> outflows{};

  constexpr vertex_id input(std::uint32_t index) const {
    return vertex_id(first_input.index() + index);
  }
};

class uniformity_solver {
 public:
  dependency_graph graph;
  arena<requirement_id, requirement> requirements;
  std::vector<requirement_id> violated;
  pool<demand> demands;
  pool<outflow> outflows;
  pool<std::uint32_t> input_lists;

  // Adds the vertices of the inputs.
  constexpr summary begin_function(std::size_t parameter_count) {
    const summary result{graph.next_id(), value_input(parameter_count)};
    for (std::uint32_t input = 0; input < result.input_count; ++input) {
      graph.add();
    }
    first_requirement_ = requirements.next_key();
    outputs_.clear();
    return result;
  }

  constexpr void require(requirement needed) {
    if (needed.level != severity::off) {
      needed.origin = needed.cause ? requirements[needed.cause].origin : requirements.next_key();
      requirements.add(needed);
    }
  }

  constexpr void add_output(std::uint32_t output, vertex_id subject) {
    outputs_.push({output, subject});
  }

  constexpr void end_function(summary& result) {
    result.demands = {demands.size(), 0};
    result.outflows = {outflows.size(), 0};
    if (first_requirement_ == requirements.next_key() && outputs_.empty()) {
      return;
    }
    labels_.reset(graph, result.first_input, result.input_count);
    for (const uniformity_scope scope : {uniformity_scope::workgroup, uniformity_scope::subgroup}) {
      known_.assign(labels_.words(), 0);
      for (const severity level : {severity::error, severity::warning, severity::info}) {
        check(result, scope, level);
      }
    }
    summarise_outputs(result);
  }

  constexpr void clear() {
    graph.clear();
    requirements.clear();
    violated.clear();
    demands.clear();
    outflows.clear();
    input_lists.clear();
  }

 private:
  // Calls `function(input)` for each input in the label that is not yet known, and notes it.
  template <class Function>
  constexpr void for_each_new_input(reachability::label set, Function function) {
    for (std::size_t word = 0; word < set.size(); ++word) {
      for (std::uint64_t bits = set[word] & ~known_[word]; bits != 0; bits &= bits - 1) {
        const std::size_t bit = 64 * word + static_cast<std::size_t>(std::countr_zero(bits));
        if (bit >= reachability::first_input_bit) {
          function(static_cast<std::uint32_t>(bit - reachability::first_input_bit));
        }
      }
      known_[word] |= set[word];
    }
  }

  constexpr void check(summary& result, uniformity_scope scope, severity level) {
    for (auto index = first_requirement_.index(); index <= requirements.size(); ++index) {
      const requirement_id id(index);
      if (requirements[id].scope != scope || requirements[id].level != level) {
        continue;
      }
      const reachability::label set = labels_.of(requirements[id].subject);
      if (varies_in(reachability::variation_in(set), scope)) {
        violated.push_back(id);
      } else {
        for_each_new_input(set, [&](auto input) { demands.append(result.demands, {input, id}); });
      }
    }
  }

  constexpr bool includes_known(reachability::label set) const {
    for (std::size_t word = 0; word < set.size(); ++word) {
      const std::uint64_t sources = word == 0 ? 3 : 0;
      if ((known_[word] & ~(set[word] | sources)) != 0) {
        return false;
      }
    }
    return true;
  }

  constexpr void summarise_outputs(summary& result) {
    for (output& item : outputs_) {
      for (const std::uint64_t word : labels_.of(item.subject)) {
        item.weight += static_cast<std::uint32_t>(std::popcount(word));
      }
    }
    std::sort(outputs_.begin(), outputs_.end(), [](const output& left, const output& right) {
      return std::pair(left.weight, left.index) < std::pair(right.weight, right.index);
    });
    for (const output& item : outputs_) {
      const reachability::label set = labels_.of(item.subject);
      outflow flow{
          item.index, item.subject, reachability::variation_in(set), {input_lists.size(), 0}};
      flow.includes_previous = result.outflows.count != 0 && includes_known(set);
      if (!flow.includes_previous) {
        known_.assign(labels_.words(), 0);
      }
      for_each_new_input(set, [&](auto input) { input_lists.append(flow.inputs, input); });
      outflows.append(result.outflows, flow);
    }
  }

  struct output {
    std::uint32_t index;
    vertex_id subject;
    std::uint32_t weight = 0;
  };

  reachability labels_;
  requirement_id first_requirement_{};
  small_stack<output, 8> outputs_;
  std::vector<std::uint64_t> known_;
};

}  // namespace heddle::detail

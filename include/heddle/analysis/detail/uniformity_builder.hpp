// Walks each function once, callees first, and builds its uniformity graph.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/analysis/detail/uniformity_values.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::detail {

// With `KeepsVertices`, it notes the vertex of each expression and statement, for queries.
template <class Host, bool KeepsVertices>
class uniformity_builder : public uniformity_values<Host> {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  using values = uniformity_values<Host>;
  using values::flow;
  using values::merge;
  using values::solver;

  struct function_facts {
    summary tags{};
    bool has_body = false;
  };

  struct vertices {
    vertex_id control{};
    vertex_id value{};
  };

  side_table<symbol, function_facts> functions;
  side_table<node, vertices> vertices_of;

  constexpr explicit uniformity_builder(Host& host) : values(host), host_(host) {}

  // Forgets the last module, and keeps the memory.
  constexpr void clear() {
    solver.clear();
    this->sites.clear();
    this->names.clear();
    functions.clear();
  }

  // Returns a recursive call if there is one, and then the graph is incomplete.
  constexpr node build() {
    for_each_function(host_, [&](node item) { functions[host_.symbol_of(item)].has_body = true; });
    // Most modules put each function before its calls, and then need no call graph.
    bool in_order = true;
    for_each_function(host_, [&](node item) { in_order = in_order && add_function(item); });
    if (in_order) {
      return {};
    }
    const call_graph graph(host_);
    if (graph.recursive_call()) {
      return graph.recursive_call();
    }
    for (const symbol function : graph.callees_first()) {
      if (!functions.get(function).tags.first_input) {
        add_function(graph.definition(function));
      }
    }
    return {};
  }

  HEDDLE_INLINE constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    const node item = at.node();
    const category kind = host_.category(item);
    if (!flow.reachable() && kind != category::case_clause) {
      return step::skip;
    }
    if constexpr (KeepsVertices) {
      vertices_of[item] = {flow.current(), flow.current()};
    }
    if (is_expression(kind)) {
      if (!host_.is_constant(item)) {
        return step::descend;
      }
      operands_.push({});
      return step::skip;
    }
    enter_statement(kind, item);
    return step::descend;
  }

  constexpr void between(is<category::branch> /*node*/, const gap_cursor<Host>& at) { split(at); }
  constexpr void between(is<category::conditional> /*node*/, const gap_cursor<Host>& at) {
    split(at);
  }
  constexpr void between(is<category::logical_and> /*node*/, const gap_cursor<Host>& at) {
    guard(at);
  }
  constexpr void between(is<category::logical_or> /*node*/, const gap_cursor<Host>& at) {
    guard(at);
  }

  constexpr void between(is<category::switch_> /*node*/, const gap_cursor<Host>& at) {
    if (at.next_slot() == 1) {
      flow.begin_switch(operands_.pop().needs, condition_site(at.child(0)));
    }
  }

  constexpr void between(is<category::loop> /*node*/, const gap_cursor<Host>& at) {
    if (at.next_slot() == loop_slot::condition) {
      flow.begin_loop();
    } else if (at.next_slot() == loop_slot::update) {
      flow.begin_update();
    } else if (const node test = at.child(loop_slot::condition)) {
      flow.exit_if(operands_.pop().needs, condition_site(test));
    }
  }

  constexpr void between(is<category::do_while> /*node*/) { flow.begin_update(); }

  constexpr void between(is<category::compound_assignment> /*node*/, const gap_cursor<Host>& at) {
    if (host_.language().compound_assignment_reads_first) {
      operands_.top().needs = this->contents(operands_.top(), at.child(0));
    }
  }

  HEDDLE_INLINE constexpr step leave(any_node /*node*/, const cursor<Host>& at) {
    const node item = at.node();
    const category kind = host_.category(item);
    if (!is_expression(kind)) {
      leave_statement(kind, item);
      return step::descend;
    }
    const std::size_t first = operands_.size() - host_.child_count(item);
    tracked_value result = evaluate(kind, item, operands_.from(first));
    if (result.is_place && !stays_a_place(host_, at.parent(), at.slot())) {
      result = this->loaded(result, item);
    }
    if constexpr (KeepsVertices) {
      const vertex_id value = this->loaded(result, item).needs;
      vertices_of[item].value = merge(value, flow.current());
    }
    operands_.truncate(first);
    operands_.push(result);
    return met_later_callee_ ? step::stop : step::descend;
  }

 private:
  constexpr site_id condition_site(node condition) {
    return this->site(site_role::condition, condition);
  }

  // Returns false, with nothing kept, if the function calls one that has no summary yet.
  constexpr bool add_function(node function) {
    summary tags = solver.begin_function(host_.parameter_count(function));
    flow.begin_function(tags.input(0));
    this->function = function;
    operands_.clear();
    filters_.clear();
    filters_.push({});
    push_filters(host_.root());
    push_filters(function);
    returned_ = {};
    met_later_callee_ = false;
    expose_addresses(function);
    bind_parameters(function, tags);
    if (!walk(host_, host_.child(function, 0), *this)) {
      forget_locals(function);
      return false;
    }
    flow.end_function();
    if (returned_ && !host_.is_entry_point(function)) {
      solver.add_output(0, returned_);
    }
    for (const auto& [index, variable] : outputs_) {
      solver.add_output(contents_output(index), flow.values().read(variable));
    }
    solver.end_function(tags);
    functions[host_.symbol_of(function)].tags = tags;
    return true;
  }

  constexpr void forget_locals(node function) {
    for_each_node(host_, function, [&](node item) {
      if (host_.category(item) == category::reference) {
        this->names[host_.symbol_of(item)] = {};
      }
    });
  }

  // A pointer that can be stored may be used anywhere, so what it points to is not followed.
  constexpr void expose_addresses([[maybe_unused]] node function) {
    if constexpr (!has_transient_pointers<Host>) {
      for_each_node(host_, function, [&](node item) {
        if (host_.category(item) != category::address_of) {
          return;
        }
        const symbol variable = heddle::variable_of(host_, host_.child(item, 0));
        if (variable && is_function_scope(host_.storage(variable))) {
          this->bind(variable, {.memory = values::unknown_memory, .is_place = true});
        }
      });
    }
  }

  constexpr bool is_exposed(symbol name) const {
    return !has_transient_pointers<Host> && this->names.get(name).is_known &&
           !this->names.get(name).variable && this->names.get(name).is_place;
  }

  constexpr void declare(symbol name, tracked_value value) {
    if (is_exposed(name)) {
      return;
    }
    if (host_.is_mutable(name)) {
      value = {.variable = flow.values().declare(value.needs), .is_place = true};
    }
    this->bind(name, value);
  }

  constexpr void bind_parameters(node function, const summary& tags) {
    outputs_.clear();
    for (std::size_t index = 0; index < host_.parameter_count(function); ++index) {
      const symbol name = host_.parameter(function, index);
      tracked_value value{tags.input(value_input(index)), {}, values::unknown_memory};
      std::optional<storage> pointee;
      if constexpr (has_transient_pointers<Host>) {
        pointee = host_.pointee(name);
      }
      const passing mode = passing_of(host_, function, index);
      const bool is_shared = mode != passing::value;
      if (host_.is_entry_point(function)) {
        bind_stage_input(function, name);
      } else if (is_shared || pointee == storage::local) {
        const vertex_id contents =
            is_exposed(name) ? this->source(values::unknown_memory, site_role::read, function)
                             : tags.input(contents_input(index));
        value.variable = flow.values().declare(contents);
        outputs_.emplace_back(index, value.variable);
        if (!is_exposed(name)) {
          // A caller makes the address of a reference vary, if its place has another name.
          const vertex_id address = mode == passing::reference ? value.needs : vertex_id{};
          this->bind(name,
                     is_shared ? tracked_value{address, value.variable, {}, false, true} : value);
        }
      } else {
        value.memory = pointee ? values::memory_in(*pointee) : value.memory;
        declare(name, value);
      }
    }
    if (!outputs_.empty()) {
      flow.watch_returns();
    }
  }

  constexpr void bind_stage_input(node function, symbol name) {
    if (host_.is_mutable(name)) {
      declare(name, {this->source(host_.variation(name, function), site_role::read, function)});
    } else {
      this->bind(name, {.memory = host_.variation(name, function), .is_place = true});
    }
  }

  constexpr void push_filters(node scope) {
    const diagnostic_filters own = filters_of(host_, scope);
    const diagnostic_filters outer = filters_.top();
    filters_.push(
        {own.derivative_uniformity ? own.derivative_uniformity : outer.derivative_uniformity,
         own.subgroup_uniformity ? own.subgroup_uniformity : outer.subgroup_uniformity});
  }

  constexpr void enter_statement(category kind, node item) {
    if (kind == category::block && has_annotations(host_, item)) {
      push_filters(item);
    } else if (kind == category::case_clause) {
      flow.begin_case(host_.language().cases_fall_through);
    } else if (kind == category::do_while) {
      flow.begin_loop();
    }
  }

  constexpr void split(const gap_cursor<Host>& at) {
    if (at.next_slot() == branch_slot::otherwise) {
      flow.begin_else();
      return;
    }
    const bool chained = at.slot() == branch_slot::otherwise && at.parent() &&
                         host_.category(at.parent()) == host_.category(at.node());
    flow.begin_branch(operands_.top().needs, condition_site(at.child(0)), chained);
  }

  constexpr void guard(const gap_cursor<Host>& at) {
    flow.begin_branch(operands_.top().needs, condition_site(at.child(0)), false);
  }

  constexpr void leave_statement(category kind, node item) {
    switch (kind) {
      case category::declaration: {
        tracked_value value = host_.child(item, 0) ? operands_.pop() : tracked_value{};
        const symbol name = host_.symbol_of(item);
        if (value.needs || host_.is_mutable(name)) {
          value.needs = this->stored(value.needs, site_role::assignment, item);
        }
        return declare(name, value);
      }
      case category::block:
        return filters_.truncate(filters_.size() - (has_annotations(host_, item) ? 1 : 0));
      case category::branch:
        return flow.end_branch();
      case category::switch_:
        return end_switch(item);
      case category::do_while:
      case category::break_if:
        if (flow.reachable()) {
          flow.exit_if(operands_.pop().needs,
                       condition_site(host_.child(item, host_.child_count(item) - 1)));
        }
        return kind == category::do_while ? flow.end_loop() : void();
      case category::loop:
        return flow.end_loop();
      case category::return_:
        if (host_.child(item, 0)) {
          returned_ = merge(returned_, merge(operands_.pop().needs, flow.current()));
        }
        return flow.jump(behaviour::return_);
      case category::break_:
        return flow.jump(behaviour::break_);
      case category::continue_:
        return flow.jump(behaviour::continue_);
      default:
        return;
    }
  }

  constexpr void end_switch(node item) {
    bool has_default = false;
    for (std::size_t slot = 1; slot < host_.child_count(item); ++slot) {
      const node clause = host_.child(item, slot);
      has_default = has_default ||
                    (is_a(host_, clause, category::case_clause) && host_.is_default_case(clause));
    }
    if (host_.child_count(item) > 1) {
      flow.end_switch(has_default);
    }
  }

  constexpr tracked_value combined(std::span<const tracked_value> parts) {
    tracked_value result{.memory = values::unknown_memory};
    for (const tracked_value& part : parts) {
      result.needs = merge(result.needs, part.needs);
    }
    return result;
  }

  HEDDLE_INLINE constexpr tracked_value evaluate(category kind, node item,
                                                 std::span<const tracked_value> parts) {
    switch (kind) {
      case category::reference:
        return this->named(host_.symbol_of(item));
      case category::member:
      case category::index:
      case category::swizzle:
        return {combined(parts).needs, parts[0].variable, parts[0].memory, true, parts[0].is_place};
      case category::address_of:
      case category::dereference:
        return {parts[0].needs, parts[0].variable, parts[0].memory, parts[0].is_partial,
                kind == category::dereference};
      case category::logical_and:
      case category::logical_or:
        flow.begin_else();
        [[fallthrough]];
      case category::conditional:
        flow.end_branch();
        return combined(parts);
      case category::comma:
        return parts.back();
      case category::assignment:
        this->store(parts[0], parts[1].needs, site_role::assignment, item);
        return parts[1];
      case category::compound_assignment:
      case category::increment: {
        const bool was_read = kind == category::compound_assignment &&
                              host_.language().compound_assignment_reads_first;
        const vertex_id old =
            was_read ? parts[0].needs : this->contents(parts[0], host_.child(item, 0));
        const vertex_id value = merge(old, combined(parts.subspan(1)).needs);
        this->store(parts[0], value, site_role::assignment, item);
        return {value};
      }
      case category::call:
      case category::intrinsic:
        return evaluate_call(kind, item, parts);
      default:
        return may_touch_memory(kind) ? this->operate(item, collective::varying, parts, {})
                                      : combined(parts);
    }
  }

  HEDDLE_NOINLINE constexpr tracked_value evaluate_call(category kind, node item,
                                                        std::span<const tracked_value> parts) {
    if (kind == category::intrinsic || !functions.get(host_.symbol_of(item)).has_body) {
      return this->operate(item, host_.collective(item), parts, filters_.top());
    }
    const summary& callee = functions.get(host_.symbol_of(item)).tags;
    met_later_callee_ = !callee.first_input;
    return met_later_callee_ ? tracked_value{} : this->call(item, callee, parts);
  }

  Host& host_;
  small_stack<tracked_value> operands_;
  small_stack<diagnostic_filters, 8> filters_;
  std::vector<std::pair<std::size_t, variable_id>> outputs_;
  vertex_id returned_{};
  bool met_later_callee_ = false;
};

}  // namespace heddle::detail

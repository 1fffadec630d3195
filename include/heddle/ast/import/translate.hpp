// Imports a source program: its variables, then its functions, callees first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/ast/import/aliases.hpp>
#include <heddle/ast/import/statements.hpp>
#include <heddle/core/config.hpp>

namespace heddle::ast::detail::importing {

class translator {
 public:
  translator(const source_program& program, module& target, diagnostics& messages)
      : state_(program, target, messages),
        program_(program),
        out_(state_.out),
        rules_(state_),
        bodies_(state_, rules_) {}

  bool run() {
    // Entry points get the first choice of names, and come last.
    std::vector<source_symbol_id> order;
    for (const bool entries : {true, false}) {
      for (const source_symbol_id function : program_.functions) {
        if (is_entry(function) == entries) {
          name_function(order.emplace_back(function));
          entry_count_ += entries ? 1 : 0;
        }
      }
    }
    std::rotate(order.begin(), order.begin() + entry_count_, order.end());
    out_.move_to(order.empty() ? source_location{} : program_[order.back()].location);
    module_variables(state_).declare_all();
    find_prologue();
    for (std::size_t index = 0; index < order.size() && !out_.failed(); ++index) {
      import_function(order[index]);
    }
    if (!out_.failed() && !program_.beyond_wgsl && passes_pointers(out_.tree)) {
      alias_remover(out_).run();
    }
    if (!out_.failed()) {
      finish();
    }
    return !out_.failed();
  }

 private:
  bool is_entry(source_symbol_id id) const {
    return program_[id].entry.stage != shader_stage::none;
  }

  void name_function(source_symbol_id id) {
    state_.functions[id] = out_.tree.symbols.add({.kind = symbol_kind::function,
                                                  .at_module_scope = true,
                                                  .name = out_.module_name(program_[id].name)});
  }

  void find_prologue() {
    for (const source_node_id item :
         program_.child_lists[program_[source_program::root()].children]) {
      if (item && program_[item].kind != category::function &&
          !is_done_by_declaring(state_, program_[item])) {
        prologue_.push_back(item);
      }
    }
  }

  void import_function(source_symbol_id id) {
    module& tree = out_.tree;
    const source_symbol& source = program_[id];
    const symbol_id declared = state_.functions.get(id);
    out_.move_to(source.location);
    out_.begin_function();
    stage_interface stage(state_, id);
    signature made{.stage = source.entry.stage};
    if (is_entry(id)) {
      begin_entry_point(id, stage);
      made.parameters = tree.parameter_lists.add(stage.parameters());
    } else {
      made.parameters = tree.parameter_lists.add(declare_parameters(state_, id));
      const type_id result = state_.types.value_type(source.type);
      tree[declared].type = result;
    }
    for (std::size_t axis = 0; axis < 3 && made.stage == shader_stage::compute; ++axis) {
      made.workgroup_size[axis] = workgroup_size(source.entry, axis);
    }
    tree[declared].signature = tree.signatures.add(made);
    bodies_.begin_function(tree[declared].type, is_entry(id) ? &stage : nullptr);
    const node_id body = import_body(id);
    rules_.end_function(id);
    const node_id first_new = tree.nodes.next_key();
    tree[declared].declaration = out_.build.statement(function{declared}, {body});
    out_.functions.push_back(tree[declared].declaration);
    out_.move_to(source.location);
    out_.locate_from(first_new);
    tree[declared].source_offset = tree[first_new].source_offset;
  }

  extent workgroup_size(const entry_point_facts& entry, std::size_t axis) const {
    const module& tree = out_.tree;
    for (const node_id declared : out_.variables) {
      const symbol_id named = tree[declared].as<declaration>().symbol;
      if (entry.workgroup_size_ids[axis] &&
          tree[tree[named].attributes].id == entry.workgroup_size_ids[axis]) {
        return {.override_symbol = named};
      }
    }
    return {entry.workgroup_size[axis]};
  }

  void begin_entry_point(source_symbol_id id, stage_interface& stage) {
    for (const source_symbol_id parameter : program_[id].parameters) {
      bind_parameter(state_, parameter, stage.receive(parameter));
    }
    for (const source_symbol_id input : inputs_of(state_, id)) {
      out_.move_to(program_[input].location);
      state_.bindings[input] = stage.receive(input);
    }
    out_.move_to(program_[id].location);
    stage.add_output(id);
    std::vector<source_symbol_id> outputs = state_.used.of_function(id).stage_variables;
    // The next stage may read an output that this one never writes.
    for (std::size_t index = 1; entry_count_ == 1 && index <= program_.symbols.size(); ++index) {
      if (program_[source_symbol_id(index)].facts.attributes.location) {
        outputs.emplace_back(index);
      }
    }
    sort_distinct(outputs);
    for (const source_symbol_id output : outputs) {
      if (is_local_output(state_, output)) {
        define_local(state_, output, {});
      }
      if (program_[output].where == storage::output && state_.bindings.get(output).node) {
        stage.add_output(output);
      }
    }
    stage.declare_result(state_.functions.get(id));
  }

  void declare_top_locals(source_symbol_id function) {
    for (const source_symbol_id local : state_.used.of_function(function).top_locals) {
      out_.move_to(program_[local].location);
      define_local(state_, local, {});
    }
  }

  node_id import_body(source_symbol_id id) {
    if (is_entry(id) && !out_.failed()) {
      declare_top_locals({});
      std::ranges::for_each(prologue_, [&](source_node_id item) { bodies_.import_tree(item); });
    }
    declare_top_locals(id);
    const std::size_t mark = out_.mark();
    if (!out_.failed()) {
      bodies_.import_tree(program_.child(program_[id].definition, 0));
    }
    const std::vector<node_id> own = out_.take_body(mark);
    out_.emit(own);
    const bool needs_return = out_.tree[state_.functions.get(id)].type && !out_.failed();
    if (needs_return && (own.empty() || !ends_in_jump(out_.tree, own.back()))) {
      bodies_.emit_return({});
    }
    return out_.block(out_.take(0));
  }

  void finish() {
    std::vector<node_id> items = out_.structures;
    items.insert(items.end(), out_.variables.begin(), out_.variables.end());
    items.insert(items.end(), out_.functions.begin(), out_.functions.end());
    out_.tree.root = out_.build.statement(module_root{filters()}, items);
  }

  // Other languages allow a derivative in non-uniform control flow, and leave its value undefined.
  // A subgroup operation there works on the invocations that are active.
  filters_id filters() {
    diagnostic_filters found;
    for (const node& item : out_.tree.nodes) {
      const auto* call = item.try_as<intrinsic>();
      if (call != nullptr && collective_of(call->function) == collective::derivative) {
        found.derivative_uniformity = severity::warning;
      } else if (call != nullptr && needs_subgroups(call->function)) {
        found.subgroup_uniformity = severity::off;
      }
    }
    const bool is_needed = found.derivative_uniformity || found.subgroup_uniformity;
    return is_needed ? out_.tree.filters.add(found) : filters_id{};
  }

  session state_;
  const source_program& program_;
  output& out_;
  stage_rules rules_;
  statements bodies_;
  std::vector<source_node_id> prologue_;  // What each entry point runs first.
  std::ptrdiff_t entry_count_ = 0;
};

HEDDLE_API bool translate(const source_program& program, module& target, diagnostics& messages) {
  return translator(program, target, messages).run();
}

}  // namespace heddle::ast::detail::importing

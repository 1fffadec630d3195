// Calls of the host's functions. Both sides agree that a combined texture is two parameters, that
// an argument which is not passed by value is a pointer, and that the stage's inputs come last.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <heddle/ast/import/variables.hpp>

namespace heddle::ast::detail::importing {

// Inputs are passed down because WGSL takes no module variable to be uniform.
inline std::vector<source_symbol_id> inputs_of(const session& state, source_symbol_id function) {
  std::vector<source_symbol_id> inputs;
  for (const source_symbol_id id : state.used.of_function(function).stage_variables) {
    const source_symbol& named = state.program[id];
    if (named.where == storage::input && named.facts.unsupported.empty() &&
        state.program[named.type].family != type_family::unsupported) {
      inputs.push_back(id);
    }
  }
  return inputs;
}

// Binds a parameter that was passed by value, with a variable of its own if it needs one.
inline void bind_parameter(session& state, source_symbol_id id, const operand& value) {
  if (state.used[id].writes != 0 || state.used[id].address_taken) {
    define_local(state, id, value);
  } else {
    state.bindings[id] = value;
  }
}

// For any function but an entry point.
inline std::vector<symbol_id> declare_parameters(session& state, source_symbol_id function) {
  output& out = state.out;
  std::vector<symbol_id> declared;
  const auto add = [&](const std::string& name, type_id type) {
    return out.build.reference_to(
        declared.emplace_back(out.local(symbol_kind::parameter, name, type)));
  };
  std::vector<source_symbol_id> all = state.program[function].parameters;
  std::ranges::copy(inputs_of(state, function), std::back_inserter(all));
  for (const source_symbol_id id : all) {
    const source_symbol& named = state.program[id];
    const type_id type = state.types.value_type(named.type);
    if (named.mode != passing::value) {
      const type_id pointer =
          out.tree.types.pointer(address_space::function, type, access_mode::read_write);
      state.bindings[id] = {out.make(dereference{}, {add(named.name, pointer)})};
      continue;
    }
    const bool is_copied = state.used[id].writes != 0 || state.used[id].address_taken;
    operand value{add(is_copied ? concat(named.name, "_in") : named.name, type)};
    if (state.program[named.type].family == type_family::combined_texture) {
      value.sampler =
          add(concat(named.name, "_sampler"), state.types.sampler_type(state.program[named.type]));
    }
    bind_parameter(state, id, value);
  }
  return declared;
}

class call_builder {
 public:
  call_builder(session& state, source_node_id call)
      : state_(state), program_(state.program), out_(state.out), call_(call) {}

  operand build(std::span<operand> given) {
    const source_symbol_id source = program_[call_].symbol;
    const symbol_id callee = state_.functions.get(source);
    if (program_[source].entry.stage != shader_stage::none ||
        given.size() != program_[source].parameters.size()) {
      return {out_.refuse("a call of an entry point, or with the wrong number of arguments,")};
    }
    run_effects_first(given);
    for (std::size_t index = 0; index < given.size(); ++index) {
      add_argument(index, given[index], program_[program_[source].parameters[index]].mode);
    }
    for (const source_symbol_id input : inputs_of(state_, source)) {
      arguments_.push_back(out_.copy(state_.bindings.get(input).node));
    }
    const node_id result = out_.make(ast::call{callee}, fitted_to(callee));
    return {copies_.empty() ? result : finish(result)};
  }

 private:
  // An argument is copied in when the call starts, which is after the effects of all the others.
  void run_effects_first(std::span<operand> given) {
    const auto sources = program_.child_lists[program_[call_].children];
    const auto is_copied_in = [&](source_node_id id) {
      return program_[id].passed == passing::inout;
    };
    if (std::ranges::none_of(sources, is_copied_in)) {
      return;
    }
    for (std::size_t index = 0; index < given.size(); ++index) {
      if (program_[sources[index]].has_effect) {
        given[index] = state_.values.stabilise(given[index]);
      }
    }
  }

  void add_argument(std::size_t index, const operand& given, passing mode) {
    if (mode == passing::value) {
      arguments_.push_back(state_.values.load(given));
      if (given.sampler) {
        arguments_.push_back(given.sampler);
      }
    } else if (mode == passing::reference || is_private_to_call(index)) {
      arguments_.push_back(state_.values.address(given));
    } else {
      const operand place = state_.values.stabilise(given);
      const node_id start =
          mode == passing::inout ? state_.values.load(state_.values.copy(place)) : node_id{};
      const source_symbol& parameter = program_[program_[program_[call_].symbol].parameters[index]];
      const type_id type = state_.types.value_type(parameter.type);
      const node_id copy = out_.declare(symbol_kind::variable, parameter.name, type,
                                        start ? coerce(out_, start, type) : start);
      copies_.emplace_back(place, copy);
      arguments_.push_back(out_.make(address_of{}, {out_.copy(copy)}));
    }
  }

  source_symbol_id root_of(source_node_id place) const {
    while (is_access(program_[place].kind)) {
      place = program_.child(place, 0);
    }
    return program_[place].symbol;
  }

  // Whether the callee can reach an argument in no other way, so that copies would change nothing.
  bool is_private_to_call(std::size_t index) const {
    const source_node& argument = program_[program_.child(call_, index)];
    const source_symbol& named = program_[argument.symbol];
    const source_symbol_id parameter = program_[program_[call_].symbol].parameters[index];
    const auto is_same_variable = [&](source_node_id other) {
      return program_[other].passed != passing::value && root_of(other) == argument.symbol;
    };
    return argument.kind == category::reference && is_function_scope(named.where) &&
           named.type == program_[parameter].type && named.mode != passing::reference &&
           !named.facts.names_place && !state_.used[argument.symbol].address_taken &&
           std::ranges::count_if(program_.child_lists[program_[call_].children],
                                 is_same_variable) == 1;
  }

  const std::vector<node_id>& fitted_to(symbol_id callee) {
    const std::size_t count = std::min(arguments_.size(), out_.tree.parameters(callee).size());
    for (std::size_t index = 0; index < count; ++index) {
      const type_id wanted = out_.tree[out_.tree.parameters(callee)[index]].type;
      arguments_[index] = coerce(out_, arguments_[index], wanted);
    }
    return arguments_;
  }

  node_id finish(node_id call) {
    const node_id result = out_.tree[call].type ? out_.temporary(call) : node_id{};
    if (!result) {
      out_.emit(call);
    }
    for (const auto& [place, copy] : copies_) {
      state_.values.store(place, {copy});
    }
    return result;
  }

  session& state_;
  const source_program& program_;
  output& out_;
  source_node_id call_;
  std::vector<node_id> arguments_;
  std::vector<std::pair<operand, node_id>> copies_;  // Each place, and what is copied back to it.
};

}  // namespace heddle::ast::detail::importing

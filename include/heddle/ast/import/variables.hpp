// Declares the host's variables, and remembers what stands for each of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>

#include <heddle/ast/import/operands.hpp>

namespace heddle::ast::detail::importing {

// What every part of the import works with.
struct session {
  session(const source_program& source, module& target, diagnostics& messages)
      : program(source),
        used(source),
        out(target, messages),
        types(source, used, out),
        values(out, types) {
    out.beyond_wgsl = source.beyond_wgsl;
  }

  const source_program& program;
  const usage used;
  output out;
  layouts types;
  operands values;
  side_table<source_symbol_id, operand> bindings;  // Each use is a copy.
  side_table<source_symbol_id, symbol_id> functions;
};

// The value that a module variable starts with, if WGSL can write it in the declaration.
inline std::optional<std::span<const double>> static_value(const session& state,
                                                           source_symbol_id id) {
  const source_program& program = state.program;
  const auto is_finite = [](double scalar) {
    return numeric::scalar_bits(scalar, scalar_kind::f32).has_value();
  };
  if (const source_node_id declaration = state.used[id].declaration) {
    const source_node& value = program[program.child(declaration, 0)];
    if (value.kind == category::literal &&
        std::ranges::all_of(program.scalars[value.scalars], is_finite)) {
      return program.scalars[value.scalars];
    }
  }
  return program[id].facts.initial_value;
}

// A constant in a function is a local like any other, and an input becomes a parameter.
inline bool is_module_variable(const session& state, source_symbol_id id) {
  const storage where = state.program[id].where;
  const bool is_local_constant =
      where == storage::constant && state.used[id].declaration && state.used[id].declared_in;
  const bool holds_data = heddle::is_module_variable(where) || where == storage::constant;
  return holds_data && where != storage::input && !is_local_constant &&
         !state.program[id].facts.block;
}

// Whether a node declares a module variable, and leaves no initialiser for an entry point to run.
inline bool is_done_by_declaring(const session& state, const source_node& node) {
  if (node.kind != category::declaration || !is_module_variable(state, node.symbol)) {
    return false;
  }
  const bool has_initialiser = static_cast<bool>(state.program.child_lists[node.children][0]);
  return !has_initialiser || !state.bindings.get(node.symbol).node ||
         static_value(state, node.symbol);
}

// What cannot be declared is reported where it is used.
inline bool can_declare(const source_program& program, source_symbol_id id) {
  const source_symbol& named = program[id];
  return named.facts.unsupported.empty() &&
         program[named.type].family != type_family::unsupported &&
         (program.beyond_wgsl || !is_descriptor_array(program, named.type));
}

// An output that only entry points name is a local of each.
inline bool is_local_output(const session& state, source_symbol_id id) {
  const source_symbol& named = state.program[id];
  const symbol_usage& used = state.used[id];
  const bool has_initialiser =
      named.facts.initial_value || (used.declaration && state.program.child(used.declaration, 0));
  return named.where == storage::output && !named.facts.block && !used.beyond_entry_points &&
         !used.address_taken && !has_initialiser && can_declare(state.program, id);
}

class module_variables {
 public:
  explicit module_variables(session& state)
      : state_(state), program_(state.program), out_(state.out), tree_(state.out.tree) {}

  void declare_all() {
    for (const source_symbol& named : program_.symbols) {
      const attributes& given = named.facts.attributes;
      if (given.binding) {
        std::uint32_t& next = free_bindings_[given.group.value_or(0)];
        next = std::max(next, *given.binding + 1);
        taken_.insert(binding_of(named));
      }
      has_vertex_stage_ = has_vertex_stage_ || named.entry.stage == shader_stage::vertex;
    }
    for (std::size_t index = 1; index <= program_.symbols.size() && !out_.failed(); ++index) {
      const source_symbol_id id(index);
      if (is_module_variable(state_, id) && can_declare(program_, id) &&
          !is_local_output(state_, id)) {
        out_.move_to(program_[id].location);
        state_.bindings[id] = declare(id);
      }
    }
  }

 private:
  static address_space space_of(const source_symbol& named) {
    return named.facts.space != address_space::none ? named.facts.space
                                                    : address_space_of(named.where);
  }

  // A vertex shader cannot bind a buffer for writing, even if it only reads.
  access_mode access_of(source_symbol_id id) const {
    const symbol_usage& used = state_.used[id];
    const bool is_only_read = used.writes == 0 && !used.address_taken && !used.has_atomics;
    const bool reads = program_[id].where == storage::uniform ||
                       (program_[id].where == storage::device && has_vertex_stage_ && is_only_read);
    return reads ? access_mode::read : access_mode::read_write;
  }

  attributes_id bind(const attributes& given) {
    const std::uint32_t group = given.group.value_or(0);
    return out_.keep(
        {.group = group,
         .binding = given.binding ? *given.binding : claim(group, free_bindings_[group])});
  }

  // The first binding from `next` on that is free. `next` is left there.
  std::uint32_t claim(std::uint32_t group, std::uint32_t& next) {
    while (!taken_.emplace(group, next).second) {
      ++next;
    }
    return next;
  }

  attributes sampler_place(const attributes& texture) {
    if (program_.sampler_offset == 0 || !texture.binding) {
      return {.group = texture.group};
    }
    std::uint32_t wanted = *texture.binding + program_.sampler_offset;
    return {.group = texture.group, .binding = claim(texture.group.value_or(0), wanted)};
  }

  operand declare(source_symbol_id id) {
    const source_symbol& named = program_[id];
    if (is_buffer_array(program_[named.type])) {
      return {
          add_descriptors(state_.types.buffer_descriptor(), named.name, named.facts.attributes)};
    }
    if (is_handle(program_[named.type].family) || is_descriptor_array(program_, named.type)) {
      return declare_handle(id);
    }
    const std::optional<std::span<const double>> start = static_value(state_, id);
    if (named.where == storage::constant && (start || named.facts.attributes.id)) {
      return {declare_constant(id, start)};
    }
    const address_space space = space_of(named);
    const bool is_shared = space != address_space::private_;
    layout_rule rule = rule_for(named.facts.layout, is_shared && space != address_space::workgroup);
    rule.has_no_arrays = space == address_space::immediate && !program_.beyond_wgsl;
    rule.has_atomics = is_shared && state_.used[id].has_atomics;
    rule.is_atomic = is_shared && state_.used[id].is_atomic;
    const layout_id kept = state_.types.layout_of(named.type, rule);
    const type_id type = state_.types[kept].stored;
    if (is_shared && start) {
      out_.refuse("an initialiser of a buffer or of a workgroup variable");
    }
    const bool is_bound = space == address_space::uniform || space == address_space::storage;
    const symbol declared{.space = space,
                          .access = access_of(id),
                          .type = type,
                          .attributes = is_bound ? bind(named.facts.attributes) : attributes_id{}};
    const node_id value = start ? make_literal(out_, type, *start) : node_id{};
    return state_.values.stored(out_.declare_global(declared, named.name, value), kept);
  }

  node_id declare_constant(source_symbol_id id, std::optional<std::span<const double>> start) {
    const source_symbol& named = program_[id];
    const type_id type = state_.types.value_type(named.type);
    const node_id value = start ? make_literal(out_, type, *start) : node_id{};
    if (!named.facts.attributes.id) {
      const symbol declared{
          .kind = symbol_kind::constant, .type = type, .value = tree_[value].value};
      return out_.declare_global(declared, named.name, value);
    }
    const attributes_id number = out_.keep({.id = named.facts.attributes.id});
    return out_.declare_global({.kind = symbol_kind::override_, .type = type, .attributes = number},
                               named.name, value);
  }

  node_id add_descriptors(type_id element, std::string_view name, const attributes& given) {
    tree_.enable(extension::descriptor_arrays);
    return out_.declare_global({.space = address_space::storage,
                                .access = access_mode::read,
                                .type = tree_.types.array(element),
                                .attributes = bind(given)},
                               name);
  }

  node_id add_handle(type_id type, bool is_array, std::string_view name, const attributes& given) {
    if (is_array) {
      const member only{.name = tree_.names.intern("value"), .type = type, .align = 8, .size = 8};
      return add_descriptors(out_.structure("Descriptor", {&only, 1}), name, given);
    }
    return out_.declare_global({.space = address_space::handle,
                                .access = access_mode::read,
                                .type = type,
                                .attributes = bind(given)},
                               name);
  }

  operand declare_handle(source_symbol_id id) {
    const source_symbol& named = program_[id];
    const bool is_array = is_descriptor_array(program_, named.type);
    const source_type_id handle = is_array ? program_[named.type].element : named.type;
    type_facts facts = program_[handle];
    type_id type = state_.types.value_type(handle);
    if (state_.used[id].holds_depths && facts.texture == texture_kind::sampled) {
      facts.texture = texture_kind::depth;
      type = state_.types.texture_type(facts);
    }
    operand result{add_handle(type, is_array, named.name, named.facts.attributes)};
    if (facts.family == type_family::combined_texture) {
      result.sampler =
          add_handle(state_.types.sampler_type(facts), is_array, concat(named.name, "_sampler"),
                     sampler_place(named.facts.attributes));
    }
    return result;
  }

  session& state_;
  const source_program& program_;
  output& out_;
  module& tree_;
  std::map<std::uint32_t, std::uint32_t> free_bindings_;  // The next one, in each group.
  std::set<binding_point> taken_;
  bool has_vertex_stage_ = false;
};

// Declares a local or a parameter's copy, as a `let` if nothing else writes it.
inline void define_local(session& state, source_symbol_id id, const operand& initial) {
  const source_symbol& named = state.program[id];
  const symbol_usage& used = state.used[id];
  const type_id type = named.facts.names_place ? type_id{} : state.types.value_type(named.type);
  if (named.facts.names_place || is_handle(state.program[named.type].family)) {
    if (!initial.node || (used.writes != 0 && !named.facts.names_place)) {
      state.out.refuse("assigning a texture or a sampler");
    }
    state.bindings[id] = state.values.stabilise(initial);
    return;
  }
  const node_id value =
      initial.node ? coerce(state.out, state.values.load(initial), type) : node_id{};
  const bool is_fixed = value && used.writes == 0 && !used.address_taken;
  const symbol_kind kind = is_fixed ? symbol_kind::let : symbol_kind::variable;
  state.bindings[id] = {state.out.declare(kind, named.name, type, value)};
}

}  // namespace heddle::ast::detail::importing

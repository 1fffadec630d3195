// The uniformity rules for names, places and calls.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/analysis/detail/control_flow.hpp>
#include <heddle/analysis/detail/uniformity_solver.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::detail {

// What an expression or a name yields. Every value also depends on the current control flow.
struct tracked_value {
  vertex_id needs{};  // For a place or a pointer, what its address depends on.
  // Where a place is or a pointer points: in a variable that is followed, or else in memory whose
  // contents vary by `memory`.
  variable_id variable{};
  variation memory{};
  bool is_partial = false;
  bool is_place = false;
  bool is_known = false;  // In the table of names only.
};

enum class site_role : std::uint8_t { condition, assignment, read, result, written_by_call };

template <class Host>
struct uniformity_site {
  site_role role{};
  node_of<Host> node{};
  vertex_id in_callee{};  // Where the variation of a call's output comes from.
};

// A call's argument, as the callee's input.
struct actual_input {
  vertex_id input;
  vertex_id actual;
};

template <class Host>
class uniformity_values {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr explicit uniformity_values(Host& host) : host_(host) {}

  uniformity_solver solver;
  control_flow flow{solver.graph};
  arena<site_id, uniformity_site<Host>> sites;
  side_table<symbol, tracked_value> names;
  node function{};
  std::vector<actual_input>* actuals = nullptr;

  HEDDLE_INLINE constexpr site_id site(site_role role, node at, vertex_id in_callee = {}) {
    return sites.add({role, at, in_callee});
  }

  constexpr vertex_id merge(vertex_id first, vertex_id second) {
    return solver.graph.merge(first, second);
  }

  constexpr vertex_id source(variation amount, site_role role, node at, vertex_id in_callee = {}) {
    return amount == variation::none ? vertex_id{}
                                     : solver.graph.add_source(amount, site(role, at, in_callee));
  }

  constexpr tracked_value named(symbol name) {
    const tracked_value& known = names.get(name);
    return known.is_known ? known : bind(name, first_seen(name));
  }

  constexpr tracked_value bind(symbol name, tracked_value value) {
    value.is_known = true;
    names[name] = value;
    return value;
  }

  // What a place holds, or a pointer points to.
  constexpr vertex_id contents(const tracked_value& place, node at) {
    return merge(place.needs, place.variable ? flow.values().read(place.variable)
                                             : source(place.memory, site_role::read, at));
  }

  constexpr tracked_value loaded(const tracked_value& value, node at) {
    return value.is_place ? tracked_value{contents(value, at), {}, unknown_memory} : value;
  }

  // A value as a variable keeps it: it differs between invocations if only some of them store it.
  constexpr vertex_id stored(vertex_id value, site_role role, node at) {
    return solver.graph.add(value, flow.current(), site(role, at));
  }

  constexpr void store(const tracked_value& place, vertex_id value, site_role role, node at) {
    if (place.variable) {
      const vertex_id fresh = stored(merge(place.needs, value), role, at);
      const vertex_id rest = place.is_partial ? flow.values().read(place.variable) : vertex_id{};
      flow.write(place.variable, merge(fresh, rest));
    }
  }

  constexpr tracked_value call(node at, const summary& callee,
                               std::span<const tracked_value> arguments) {
    inputs_.assign(callee.input_count, {});
    inputs_[0] = flow.current();
    for (std::size_t index = 0; index < arguments.size() && value_input(index) < inputs_.size();
         ++index) {
      const tracked_value& argument = arguments[index];
      inputs_[value_input(index)] = argument.needs;
      if (passing_of(host_, at, index) == passing::reference && is_aliased(at, arguments, index)) {
        inputs_[value_input(index)] =
            source(unknown_memory, site_role::read, host_.child(at, index));
      }
      if (argument.variable || argument.is_place) {
        inputs_[contents_input(index)] = contents(argument, host_.child(at, index));
      }
    }
    for (std::uint32_t input = 0; actuals != nullptr && input < callee.input_count; ++input) {
      actuals->push_back({callee.input(input), merge(inputs_[input], flow.current())});
    }
    for (const demand& wanted : solver.demands[callee.demands]) {
      const requirement& cause = solver.requirements[wanted.witness];
      solver.require({merge(inputs_[wanted.input], flow.current()), site(site_role::result, at),
                      wanted.input, cause.scope, cause.level, wanted.witness,
                      callee.input(wanted.input)});
    }
    return apply_outflows(at, callee, arguments);
  }

  // An intrinsic, a function with no body, or an opaque node.
  constexpr tracked_value operate(node at, collective kind,
                                  std::span<const tracked_value> arguments,
                                  diagnostic_filters filters) {
    if (kind == collective::constant) {
      return {};
    }
    if (needs_uniformity(kind)) {
      require_for(at, kind, arguments, filters);
    }
    tracked_value result{source(variation_after(kind), site_role::result, at), {}, unknown_memory};
    bool writes = false;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      writes = writes || arguments[index].is_place;
      result.needs = merge(result.needs, loaded(arguments[index], host_.child(at, index)).needs);
    }
    for (std::size_t index = 0; writes && index < arguments.size(); ++index) {
      store(arguments[index], result.needs, site_role::written_by_call, at);
    }
    if (!arguments.empty() && host_.is_pointer(at)) {
      result.memory = arguments[0].memory;  // A view of a buffer.
    }
    return result;
  }

  static constexpr variation memory_in(storage where) {
    const bool read_only =
        where == storage::uniform || where == storage::handle || where == storage::constant;
    return read_only ? variation::none : variation::between_invocations;
  }

  static constexpr variation unknown_memory = variation::between_invocations;

 private:
  constexpr tracked_value first_seen(symbol name) {
    const storage where = host_.storage(name);
    if (where == storage::local) {
      return {.variable = flow.values().add_undeclared(), .is_place = true};
    }
    return {.memory = where == storage::input ? host_.variation(name, function) : memory_in(where),
            .is_place = true};
  }

  // Whether the callee may also write the place of a reference under another name.
  constexpr bool is_aliased(node at, std::span<const tracked_value> arguments,
                            std::size_t index) const {
    const variable_id variable = arguments[index].variable;
    if (!variable) {
      return arguments[index].memory == variation::between_invocations;
    }
    for (std::size_t other = 0; other < arguments.size(); ++other) {
      if (other != index && arguments[other].variable == variable &&
          passing_of(host_, at, other) == passing::reference) {
        return true;
      }
    }
    return false;
  }

  static constexpr variation variation_after(collective kind) {
    if (kind == collective::subgroup_reduction) {
      return variation::between_subgroups;
    }
    const bool uniform =
        kind == collective::none || kind == collective::barrier || kind == collective::uniform_load;
    return uniform ? variation::none : variation::between_invocations;
  }

  constexpr void require_for(node at, collective kind, std::span<const tracked_value> arguments,
                             diagnostic_filters filters) {
    requirement needed{flow.current(), site(site_role::result, at), 0, uniformity_scope::workgroup,
                       severity::error};
    if (kind == collective::derivative) {
      needed.level = filters.derivative_uniformity.value_or(severity::error);
    } else if (is_subgroup_collective(kind)) {
      needed.scope = uniformity_scope::subgroup;
      needed.level = filters.subgroup_uniformity.value_or(severity::error);
    }
    solver.require(needed);
    const std::size_t argument = kind == collective::uniform_load ? 0 : 1;
    if ((kind == collective::uniform_load || kind == collective::subgroup_shift) &&
        argument < arguments.size()) {
      needed.subject = arguments[argument].needs;
      needed.input = value_input(argument);
      solver.require(needed);
    }
  }

  constexpr tracked_value apply_outflows(node at, const summary& callee,
                                         std::span<const tracked_value> arguments) {
    tracked_value result{.memory = unknown_memory};
    const reaching_values::moment returned = flow.values().now();
    vertex_id previous{};
    for (const outflow& flows : solver.outflows[callee.outflows]) {
      previous = flows.includes_previous ? previous : vertex_id{};
      for (const std::uint32_t input : solver.input_lists[flows.inputs]) {
        previous = merge(previous, input == 0 ? vertex_id{} : inputs_[input]);
      }
      const site_role role = flows.output == 0 ? site_role::result : site_role::written_by_call;
      const vertex_id value = merge(previous, source(flows.source, role, at, flows.subject));
      if (flows.output == 0) {
        result.needs = value;
      } else if (flows.output <= arguments.size()) {
        // If two arguments are one variable, either may be the last to be copied back.
        tracked_value place = arguments[flows.output - 1];
        place.is_partial |= flow.values().has_changed_since(place.variable, returned);
        store(place, value, role, at);
      }
    }
    return result;
  }

  Host& host_;
  std::vector<vertex_id> inputs_;
};

}  // namespace heddle::detail

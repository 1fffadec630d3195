// Brings a tree from pointer form into reference form, which is WGSL's. After Tint's PtrToRef.
//
//   %e = access %p, %i         %r = dereference %p          let q = &(*p)[i];
//   %q = let %e           =>   %e = access %r, %i      or   *q = 1;
//   store %q, 1                %a = address_of %e  ...
//
// Variables and access chains come to yield places. A pointer that is loaded from, stored to or
// accessed gets a `*`, and a place that is kept, passed or dropped gets a `&`. In a host that
// implies loads, they go, and stores become assignments.
//
// Needs: pointer_form, which it checks.
// Guarantees: each operation runs when it did before. After an error the tree is unchanged.
// Costs: two walks and one rebuild.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/transform/pointer_form.hpp>

namespace heddle {

namespace detail {

// Decides every conversion before the first edit. An edited operand could mislead: once its load
// has gone, a pointer that was read from memory looks like the place that it was read from.
template <class Host>
class reference_plan {
 public:
  using node = node_of<Host>;

  constexpr reference_plan(Host& host, diagnostics& messages) : host_(host), messages_(messages) {}

  // Null where an operand stays as it is.
  constexpr std::optional<category> conversion_of(node operand) const {
    return nodes_.get(operand).conversion;
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    if (!is_expression(host_.category(at.node())) || !at.parent()) {
      return;
    }
    facts found = facts_of(at.node());
    const operand_role role = role_of(host_, at.parent(), at.slot());
    if (role == operand_role::result) {
      results_[host_.symbol_of(at.parent())] = {found.form, found.is_component};
    } else {
      found.conversion = convert(at, found, role);
    }
    if (found.has_call) {
      nodes_[at.parent()].has_call = true;
    }
    nodes_[at.node()] = found;
  }

 private:
  struct facts {
    value_form form{};  // What it comes to yield.
    bool is_component = false;
    bool is_loaded = false;  // It is a loaded value, or part of one.
    bool has_call = false;
    std::optional<category> conversion{};
  };

  constexpr facts facts_of(node item) {
    const category kind = host_.category(item);
    facts found{.form = host_.is_pointer(item) ? value_form::pointer : value_form::value,
                .is_loaded = kind == category::load,
                .has_call = nodes_.get(item).has_call || kind == category::call ||
                            (kind == category::intrinsic && may_write(host_.effect(item)))};
    if (kind == category::reference) {
      const symbol_of<Host> named = host_.symbol_of(item);
      const bool is_place =
          host_.is_variable(named) || results_.get(named).form == value_form::place;
      found.form = is_place ? value_form::place : found.form;
      found.is_component = results_.get(named).is_component;
    } else if (is_access(kind) && role_of(host_, item, 0) == operand_role::place) {
      const facts& object = nodes_.get(host_.child(item, 0));
      found.form = object.form == value_form::value ? found.form : value_form::place;
      found.is_component = object.form != value_form::value && is_component(host_, item);
      found.is_loaded = object.form == value_form::value && object.is_loaded;
      // `a[f()]` reads `a` after the call, and `load(a)[f()]` before it.
      if (found.is_loaded && kind == category::index && nodes_.get(host_.child(item, 1)).has_call) {
        report(item, "a call in the subscript of a loaded value needs separate_expressions first");
      }
    }
    return found;
  }

  constexpr std::optional<category> convert(const cursor<Host>& at, const facts& found,
                                            operand_role role) {
    const category user = host_.category(at.parent());
    if (found.form == value_form::value) {
      if (role == operand_role::place && !is_access(user)) {
        report(at.node(), concat("this ", name_of(user), " needs a pointer"));
      }
    } else if (role == operand_role::place) {
      return found.form == value_form::pointer ? std::optional(category::dereference)
                                               : std::nullopt;
    } else if (role != operand_role::pointer) {
      report(at.node(),
             concat("it is not known what this ", name_of(user), " does with a pointer"));
    } else if (found.is_component) {
      report(at.node(), "a component of a vector has no address");
    } else if (found.form == value_form::place) {
      return category::address_of;
    }
    return std::nullopt;
  }

  constexpr void report(node item, std::string_view message) {
    messages_.error(location_of(host_, item), message);
  }

  Host& host_;
  diagnostics& messages_;
  side_table<node, facts> nodes_;
  side_table<symbol_of<Host>, facts> results_;  // Of instructions.
};

template <class Host>
class reference_rewriter {
 public:
  using node = node_of<Host>;

  constexpr reference_rewriter(Host& host, const reference_plan<Host>& plan)
      : host_(host), plan_(plan) {}

  constexpr edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const std::optional<category> conversion = plan_.conversion_of(at.node());
    if (!conversion) {
      const node implied = raise(at);
      return implied ? at.replace(implied) : at.keep();
    }
    const node converted =
        *conversion == category::address_of ? address_of(at) : convert(at, *conversion);
    if constexpr (instructions_tier<Host>) {
      const node instruction = host_.make_instruction(converted);
      at.insert_before(instruction);
      return at.replace(host_.make_reference(host_.symbol_of(instruction)));
    } else {
      return at.replace(converted);
    }
  }

 private:
  // Gives the node its reference form. Returns what replaces it, or null if it stays.
  constexpr node raise(const edit_cursor<Host>& at) {
    if (becomes_place(at.node())) {
      host_.retype(at.node(), value_form::place);
    }
    return without_memory_operation(at);
  }

  constexpr node convert(const edit_cursor<Host>& at, category conversion) {
    const node implied = raise(at);
    return host_.make_conversion(conversion, implied ? implied : at.take_self());
  }

  constexpr node address_of(const edit_cursor<Host>& at) {
    if constexpr (converts_pointers_in_place<Host>) {
      const auto wanted = host_.type_of(at.node());
      const node address = convert(at, category::address_of);
      host_.convert_pointer(address, wanted);
      return address;
    } else {
      return convert(at, category::address_of);
    }
  }

  constexpr bool becomes_place(node item) {
    const category kind = host_.category(item);
    if (kind == category::reference || kind == category::declaration) {
      return host_.is_variable(host_.symbol_of(item));
    }
    return is_access(kind) && role_of(host_, item, 0) == operand_role::place &&
           host_.is_place(host_.child(item, 0));
  }

  // Null for any other node, and in a host that keeps its loads and stores.
  constexpr node without_memory_operation([[maybe_unused]] const edit_cursor<Host>& at) {
    if constexpr (implies_loads<Host>) {
      const category kind = host_.category(at.node());
      if (is_memory_operation(kind)) {
        const bool has_subscript =
            kind == category::load_element || kind == category::store_element;
        node place = at.take(0);
        place = has_subscript ? host_.make_element(place, at.take(1)) : place;
        return is_store(kind) ? host_.make_assignment(place, at.take(has_subscript ? 2 : 1))
                              : place;
      }
    }
    return {};
  }

  Host& host_;
  const reference_plan<Host>& plan_;
};

}  // namespace detail

struct ptr_to_ref {
  static constexpr std::string_view name = "ptr-to-ref";
  static constexpr auto invalidates = properties<final_names>;

  template <converts_pointers Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    const std::size_t earlier_errors = messages.error_count();
    detail::reference_plan<Host> plan(host, messages);
    pointer_form::check(host, messages);
    if (messages.error_count() == earlier_errors) {
      walk(host, plan);
    }
    if (messages.error_count() == earlier_errors) {
      rebuild(host, host.root(), detail::reference_rewriter<Host>(host, plan), messages);
    }
  }
};

}  // namespace heddle

// Brings a tree from reference form into pointer form, as an IR has it. The inverse of ptr_to_ref.
//
//   let p = &a[i];             let p = a[load(i)];
//   (*p).x = v.y;         =>   store_element(p, 0, load_element(v, 1));
//   a[f()] *= 2;               let tmp = a[f()];  store(tmp, load(tmp) * 2);
//
// `&` and `*` go. In a host that implies loads, each read becomes a load and each assignment a
// store. A loop whose header needs a temporary is simplified first.
//
// Establishes pointer_form.
// Guarantees: each effect runs once, in its old order. After an error the tree is unchanged.
// Costs: one walk and one rebuild.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/pointer_form.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle {

namespace detail {

template <class Host>
constexpr bool contains_call(Host& host, node_of<Host> root) {
  return !for_each_node(host, root, [&](node_of<Host> item) {
    const category kind = host.category(item);
    return kind == category::call || kind == category::intrinsic ? step::stop : step::descend;
  });
}

// Reports what has no pointer form.
template <class Host>
struct pointer_survey {
  Host& host;
  diagnostics& messages;
  bool header_needs_temporary = false;

  constexpr void enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host.category(at.node());
    if (kind == category::compound_assignment || kind == category::increment) {
      check_update(at, kind);
    } else if (is_expression(kind) && host.is_place(at.node())) {
      check_place(at);
    }
  }

  constexpr void check_update(const cursor<Host>& at, category kind) {
    const category above = host.category(at.parent());
    const bool in_header = above == category::loop &&
                           is_loop_header(host, at.parent(), at.slot()) &&
                           at.slot() != loop_slot::condition;
    if (!in_header && !holds_statement(host, at.parent(), at.slot())) {
      messages.error(at.location(), concat("this ", name_of(kind), " must be a statement"));
    } else if (kind == category::compound_assignment &&
               !host.language().compound_assignment_reads_first &&
               contains_call(host, at.child(1))) {
      messages.error(at.location(), "this assignment needs separate_expressions first");
    }
    header_needs_temporary =
        header_needs_temporary || (in_header && contains_call(host, at.child(0)));
  }

  constexpr void check_place(const cursor<Host>& at) const {
    const category user = host.category(at.parent());
    const operand_role role = role_of(host, at.parent(), at.slot());
    const bool is_passed = (user == category::call || user == category::intrinsic) &&
                           passing_of(host, at.parent(), at.slot()) != passing::value;
    const bool is_read = role == operand_role::pointer || role == operand_role::value;
    if (is_passed || role == operand_role::unknown || (is_read && !implies_loads<Host>)) {
      messages.error(at.location(),
                     concat("it is not known what this ", name_of(user), " does with a place"));
    } else if (user == category::address_of && is_component(host, at.node())) {
      messages.error(at.location(), "a component of a vector has no address");
    }
  }
};

// For a host that keeps its loads and stores, only types and conversions change.
template <class Host>
struct instruction_pointer_rewriter {
  Host& host;

  constexpr edit<Host> rewrite(is<category::declaration> /*node*/,
                               const edit_cursor<Host>& at) const {
    const node_of<Host> operation = at.child(0);
    if (is_a(host, operation, category::address_of) ||
        is_a(host, operation, category::dereference)) {
      host.replace_uses(host.symbol_of(at.node()), host.symbol_of(host.child(operation, 0)));
      return at.drop();
    }
    if (host.is_variable(host.symbol_of(at.node()))) {
      host.retype(at.node(), value_form::pointer);
    } else if (operation && host.is_place(operation)) {
      host.retype(operation, value_form::pointer);
    }
    return at.keep();
  }
};

template <class Host>
class tree_pointer_rewriter {
 public:
  using node = node_of<Host>;

  constexpr explicit tree_pointer_rewriter(Host& host) : host_(host) {}

  constexpr edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (is_update(kind)) {
      return at.replace(store_for(at, kind));
    }
    if (kind == category::address_of) {
      if constexpr (converts_pointers_in_place<Host>) {
        host_.convert_pointer(at.child(0), host_.type_of(at.node()));
      }
      return at.replace(at.take(0));
    }
    return is_expression(kind) && host_.is_place(at.node()) ? rewrite_place(at, kind) : at.keep();
  }

 private:
  // A pointer, and for a component of a vector its subscript.
  using address = small_stack<node, 3>;

  constexpr edit<Host> rewrite_place(const edit_cursor<Host>& at, category kind) {
    const bool is_read = role_of(host_, at.parent(), at.slot()) != operand_role::place;
    address parts;
    if (kind == category::dereference) {
      parts.push(at.take(0));
    } else if (!is_component(host_, at.node())) {
      host_.retype(at.node(), value_form::pointer);
      parts.push(at.take_self());
    } else if (is_read) {
      split_component(at.node(), parts);
    } else {
      return at.keep();  // The assignment above takes it apart.
    }
    return at.replace(is_read ? load_from(parts) : parts[0]);
  }

  constexpr void split_component(node component, address& parts) {
    const bool is_swizzle = host_.category(component) == category::swizzle;
    const node subscript = is_swizzle ? host_.make_subscript(component) : host_.take(component, 1);
    parts.push(host_.take(component, 0));
    parts.push(subscript);
  }

  constexpr node load_from(const address& parts) {
    return host_.make_memory_operation(parts.size() == 1 ? category::load : category::load_element,
                                       parts.from(0));
  }

  constexpr node store_for(const edit_cursor<Host>& at, category kind) {
    address parts;
    const bool has_call = kind != category::assignment && contains_call(host_, at.child(0));
    if (is_component(host_, at.child(0))) {
      split_component(at.child(0), parts);
    } else {
      parts.push(at.take(0));
    }
    // A call that is still in a header has no effect, so it can run twice.
    if (has_call && holds_statement(host_, at.parent(), at.slot())) {
      hoist_operand(at, parts);
    }
    const category store = parts.size() == 1 ? category::store : category::store_element;
    parts.push(kind == category::assignment ? at.take(1) : updated_value(at, kind, parts));
    return host_.make_memory_operation(store, parts.from(0));
  }

  constexpr void hoist_operand(const edit_cursor<Host>& at, address& parts) {
    for (node& part : parts) {
      if (!is_leaf(host_.category(part))) {
        const symbol_of<Host> temporary = host_.make_temporary(part, mutability::fixed);
        at.insert_before(host_.make_declaration(temporary, part));
        part = host_.make_reference(temporary);
      }
    }
  }

  constexpr node updated_value(const edit_cursor<Host>& at, category kind, const address& parts) {
    address copies;
    for (const node part : parts) {
      copies.push(clone(host_, part));
    }
    const node old = load_from(copies);
    return kind == category::increment ? host_.make_step(at.node(), old)
                                       : host_.make_operation(at.node(), old, at.take(1));
  }

  Host& host_;
};

}  // namespace detail

struct ref_to_ptr {
  static constexpr std::string_view name = "ref-to-ptr";
  static constexpr auto establishes = properties<pointer_form>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  template <converts_pointers Host>
    requires(!implies_loads<Host> || loop_simplifying_host<Host>)
  constexpr void run(Host& host, diagnostics& messages) const {
    const std::size_t earlier_errors = messages.error_count();
    detail::pointer_survey<Host> survey{host, messages};
    walk(host, survey);
    if (messages.error_count() != earlier_errors) {
      return;
    }
    if constexpr (implies_loads<Host>) {
      if (survey.header_needs_temporary) {
        simplify_loop_conditions{where_order_matters}.run(host, messages);
      }
      rebuild(host, host.root(), detail::tree_pointer_rewriter<Host>(host), messages);
    } else {
      rebuild(host, host.root(), detail::instruction_pointer_rewriter<Host>{host}, messages);
    }
  }
};

}  // namespace heddle

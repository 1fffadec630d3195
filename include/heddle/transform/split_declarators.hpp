// Gives each declarator a statement of its own.
//
//   int a = 1, b = a;                          int a = 1;  int b = a;
//   for (int i = 0, n = f(); i < n; i++)  =>   { int i = 0;  int n = f();  for (; i < n; i++) ... }
//   struct S { int x; } s, t;                  struct S { int x; };  S s;  S t;
//
// Needs: the Building tier. Guarantees: single_declarators. Costs: one rebuild of the statements.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/host/names.hpp>
#include <heddle/transform/detail/statements.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle {

namespace detail {

template <class Host>
bool has_several_declarators(Host& host, node_of<Host> group) {
  std::size_t count = 0;
  for (std::size_t slot = 0; slot < host.child_count(group); ++slot) {
    count += is_a(host, host.child(group, slot), category::declaration) ? 1 : 0;
  }
  return count > 1;
}

// Splits the groups that have several declarators, and for which `is_wanted(group)` holds.
template <class Host, std::predicate<node_of<Host>> IsWanted>
struct declarator_splitter {
  using node = node_of<Host>;

  Host& host;
  IsWanted is_wanted;

  step enter(any_node /*node*/, const cursor<Host>& at) const {
    return is_expression(host.category(at.node())) ? step::skip : step::descend;
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) const {
    if (is_a(host, at.node(), category::loop) && splits(at.child(loop_slot::initialiser))) {
      std::vector<node> statements = take_statements(host, at.node(), loop_slot::initialiser);
      statements.push_back(at.take_self());
      return at.replace(builder(host).block(statements));
    }
    if (!splits(at.node()) || !holds_statement(host, at.parent(), at.slot())) {
      return at.keep();
    }
    name_structure(at.child(0));
    return at.splice(take_children(host, at.node()));
  }

  bool splits(node item) const {
    return is_a(host, item, category::group) && has_several_declarators(host, item) &&
           is_wanted(item);
  }

  // The later statements have to name the struct of `struct { ... } a, b;`.
  void name_structure([[maybe_unused]] node item) const {
    if constexpr (renames_symbols<Host>) {
      if (is_a(host, item, category::type_declaration) &&
          std::string_view(host.name(host.symbol_of(item))).empty()) {
        const symbol_of<Host> named = host.symbol_of(item);
        const symbol_of<Host> unused = builder(host).variable("unnamed", host.symbol_type(named));
        host.set_name(named, std::string(host.name(unused)));
      }
    }
  }
};

template <class Host, std::predicate<node_of<Host>> IsWanted>
void split_groups(Host& host, diagnostics& messages, IsWanted is_wanted) {
  if constexpr (makes<Host, category::group>) {
    rebuild(host, host.root(), declarator_splitter<Host, IsWanted>{host, is_wanted}, messages);
  }
}

}  // namespace detail

struct split_declarators {
  static constexpr std::string_view name = "split-declarators";
  static constexpr auto establishes = properties<single_declarators>;
  static constexpr auto preserves =
      properties<simple_loops, ordered_effects, no_fallthrough, single_exit>;
  static constexpr auto invalidates = properties<final_names>;

  template <building_tier Host>
  void run(Host& host, diagnostics& messages) const {
    detail::split_groups(host, messages, [](node_of<Host> /*group*/) { return true; });
  }
};

}  // namespace heddle

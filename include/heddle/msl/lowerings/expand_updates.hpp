// Spells out the compound assignments and increments whose operation Metal's would not match, so
// that the lowerings of operators and stores see them.
//
//   a[next()] /= n;   =>   let tmp = next();  a[tmp] = a[tmp] / n;
//
// Needs ordered_effects and laid_out, and establishes plain_updates. Costs a rebuild of the
// statements.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/arithmetic.hpp>
#include <heddle/msl/lowerings/lay_out_types.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle::msl {

namespace detail {

// Whether Metal's own `+=` or `++` does the right thing.
inline bool is_plain_update(target& host, node_id update, binary_operator operation) {
  const node_id place = host.child(update, 0);
  const node_id value = host.child_count(update) == 2 ? host.child(update, 1) : node_id{};
  const ast::node& written = host.tree()[place];
  const ast::type& held = host.tree()[written.type];
  if (written.is<ast::reference>() && host.counters.get(host.symbol_of(place)).is_counter) {
    return true;
  }
  const bool needs_packing =
      is_packable(held) && (host.has_visible_layout(written.space) || host.is_packed(place));
  return !needs_packing && held.kind != type_kind::matrix &&
         host.tree().type_of(value).kind != type_kind::matrix &&
         is_plain_operation(host, operation, held.scalar, value);
}

class update_expander : public statement_rewrite {
 public:
  static void rewrite(const ast::compound_assignment& update, const edit_at& at) {
    if (!is_plain_update(at.host(), at.node(), update.operation)) {
      expand(at, update.operation, at.child(1));
    }
  }

  static void rewrite(const ast::increment& update, const edit_at& at) {
    target& host = at.host();
    if (!is_plain_update(host, at.node(), update.operation)) {
      const ast::type& held = host.tree().type_of(at.child(0));
      const type_id scalar = ast::numeric_type(held.scalar);
      ast::constant_table& constants = host.tree().constants;
      const ast::constant_id one =
          is_float(held.scalar) ? constants.real(scalar, 1) : constants.integer(scalar, 1);
      expand(at, update.operation, host.build().constant(one));
    }
  }

 private:
  static void expand(const edit_at& at, binary_operator operation, node_id value) {
    target& host = at.host();
    const node_id place = at.child(0);
    // What is in the header of a loop has no side effect, so it can be evaluated twice.
    if (!host.tree()[at.parent()].is<ast::loop>()) {
      hoist_calls(at, place);
    }
    const node_id result = host.make_binary(clone(host, place), operation, value);
    host.overwrite(at.node(), host.make_assignment(place, result));
  }

  static void hoist_calls(const edit_at& at, node_id place) {
    target& host = at.host();
    for (; is_access(host.category(place)); place = host.child(place, 0)) {
      if (host.tree()[place].is<ast::index_access>()) {
        hoist_if_it_calls(at, place, 1);
      }
    }
    if (host.tree()[place].is<ast::dereference>()) {
      hoist_if_it_calls(at, place, 0);
    }
  }

  static void hoist_if_it_calls(const edit_at& at, node_id parent, std::size_t slot) {
    target& host = at.host();
    const node_id operand = host.child(parent, slot);
    const bool is_pure = for_each_node(host, operand, [&](node_id id) {
      const bool calls =
          host.tree()[id].is<ast::call>() ||
          (host.category(id) == category::intrinsic && host.effect(id) != intrinsic_effect::none);
      return calls ? step::stop : step::descend;
    });
    if (!is_pure) {
      const symbol_id temporary = host.make_temporary(operand, mutability::fixed);
      at.insert_before(host.make_declaration(temporary, operand));
      host.put(parent, slot, host.make_reference(temporary));
    }
  }
};

}  // namespace detail

// Every compound assignment and increment means in Metal what it means in WGSL.
struct plain_updates {
  static constexpr std::string_view name = "plain updates";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this update must be spelled out", [](target& in, node_id id) {
      const auto* update = in.tree()[id].try_as<ast::compound_assignment>();
      return update != nullptr && !detail::is_plain_update(in, id, update->operation);
    });
  }
};

struct expand_updates : detail::lowering {
  static constexpr std::string_view name = "expand-updates";
  static constexpr auto needs = properties<simple_loops, ordered_effects, laid_out>;
  static constexpr auto establishes = properties<plain_updates>;

  static void run(target& host, diagnostics& messages) {
    if (host.has.compound_updates) {
      rebuild(host, host.root(), detail::update_expander{}, messages);
    }
  }
};

}  // namespace heddle::msl

// Which operators, updates and loops Metal can take as they are.
#pragma once

#include <cstdint>

#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// A division by a power of two is a shift before the driver sees it.
inline bool needs_hidden_dividend(const target& host, binary_operator operation, scalar_kind scalar,
                                  node_id divisor) {
  return (operation == binary_operator::divide || operation == binary_operator::remainder) &&
         scalar == scalar_kind::u32 && host.needs(workaround::unsigned_division) &&
         !host.is_constant_where(divisor, [](std::int64_t by) { return (by & (by - 1)) == 0; });
}

constexpr bool is_float_remainder(binary_operator operation, scalar_kind scalar) {
  return operation == binary_operator::remainder && is_float(scalar);
}

// Whether Metal's own `+=` or `++` needs none of the lowerings of operators and stores.
inline bool is_plain_update(const target& host, node_id update, binary_operator operation) {
  const node_id place = host.child(update, 0);
  const node_id value = host.child_count(update) == 2 ? host.child(update, 1) : node_id{};
  const ast::node& written = host.tree()[place];
  const ast::type& held = host.tree()[written.type];
  const bool needs_packing =
      is_packable(held) && (host.has_visible_layout(written.space) || host.is_packed(place));
  return !needs_packing && held.kind != type_kind::matrix &&
         host.tree().type_of(value).kind != type_kind::matrix &&
         held.scalar != scalar_kind::boolean && !is_float_remainder(operation, held.scalar) &&
         !needs_hidden_dividend(host, operation, held.scalar, value);
}

// Whether a loop's continuing block is just `break if true`: C++'s `do { } while (false)`.
inline bool runs_once(const ast::module& tree, node_id loop) {
  const node_id update = tree.child(loop, loop_slot::update);
  if (!tree[update].is<ast::block>() || tree[update].children.count != 1 ||
      !tree[tree.child(update, 0)].is<ast::break_if>()) {
    return false;
  }
  return tree[tree[tree.child(tree.child(update, 0), 0)].value].boolean() &&
         !tree.child(loop, loop_slot::initialiser) && !tree.child(loop, loop_slot::condition);
}

}  // namespace heddle::msl::detail

// A local rewrite that keeps subscripts inside their array, vector or matrix.
//
//   a[i]   =>   a[min(uint(i), 7u)]
//
// It leaves alone a subscript that cannot be too large: a constant, the counter of a loop, or a
// value that is masked or reduced by a constant. Arrays that are sized by their buffer belong to
// resolve_buffer_sizes. Costs a step of a fused rebuild.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

namespace detail {

// The greatest value of an integer, if that is plain to see and it is never negative.
inline std::optional<std::int64_t> greatest_value(target& host, node_id id) {
  const ast::node& item = host.tree()[id];
  std::optional<std::int64_t> greatest = host.integer_value(id);
  if (item.is<ast::reference>() && !greatest) {
    greatest = host.counters.get(host.symbol_of(id)).greatest;
  } else if (const auto* reduced = item.try_as<ast::binary>()) {
    const std::optional<std::int64_t> right = host.integer_value(host.child(id, 1));
    if (reduced->operation == binary_operator::bit_and) {
      greatest = right;
    } else if (reduced->operation == binary_operator::remainder && item.type == ast::u32_type) {
      greatest = right.value_or(0) - 1;
    }
  }
  return greatest >= 0 ? greatest : std::nullopt;
}

// `last` is a u32.
inline void clamp_subscript(target& host, node_id access, node_id last) {
  const node_id subscript = host.convert(host.child(access, 1), ast::u32_type);
  host.put(access, 1, host.make_intrinsic(builtin_function::min, {subscript, last}));
}

// `count` is a u32 of at least 1.
inline void clamp_subscript_below(target& host, node_id access, node_id count) {
  clamp_subscript(host, access,
                  host.make_binary(count, binary_operator::subtract, host.make_unsigned(1)));
}

}  // namespace detail

struct clamp_indices : detail::lowering {
  static constexpr std::string_view name = "clamp-indices";

  static void rewrite(const ast::index_access& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const type_id object = host.type_of(at.child(0));
    const std::uint32_t count = host.tree().types.part_count(object);
    const std::optional<std::int64_t> greatest = detail::greatest_value(host, at.child(1));
    if ((greatest && *greatest < count) || !host.safety().clamp_indices) {
      return;
    }
    if (count != 0) {
      detail::clamp_subscript(host, at.node(), host.make_unsigned(count - 1));
    } else if (const symbol_id length = host.tree()[object].count.override_symbol) {
      detail::clamp_subscript_below(host, at.node(),
                                    host.convert(host.make_reference(length), ast::u32_type));
    }
  }
};

}  // namespace heddle::msl

// Local rewrites that give operators and conversions the results that WGSL defines.
//
//   guard_division       a / b  (i32)   =>   wgsl::divide(a, b)
//                        a / b  (u32)   =>   a / max(b, 1u)
//   mask_shifts          a << n         =>   a << (n & 31u)
//   wrap_signed          a * b + 1      =>   int(uint(a) * uint(b) + 1u)
//   clamp_float_to_int   i32(x)         =>   int(clamp(x, -2147483648.0f, 2147483520.0f))
//   spell_operators      x % y  (f32)   =>   fmod(x, y)
//
// A constant operand that is known to be safe needs no guard. They see only operators, so
// expand_updates runs first. Each costs a step of a fused rebuild.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/small_stack.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

namespace detail {

inline bool needs_division_guard(const target& host, binary_operator operation, scalar_kind scalar,
                                 node_id divisor) {
  if ((operation != binary_operator::divide && operation != binary_operator::remainder) ||
      !is_integer(scalar) || !host.safety().guard_division) {
    return false;
  }
  return (operation == binary_operator::remainder && scalar == scalar_kind::i32) ||
         !host.is_constant_where(divisor, [](std::int64_t by) { return by != 0 && by != -1; });
}

// A division by a power of two is a shift before the driver sees it.
inline bool needs_hidden_dividend(const target& host, binary_operator operation, scalar_kind scalar,
                                  node_id divisor) {
  return (operation == binary_operator::divide || operation == binary_operator::remainder) &&
         scalar == scalar_kind::u32 && host.needs(workaround::unsigned_division) &&
         !host.is_constant_where(divisor, [](std::int64_t by) { return (by & (by - 1)) == 0; });
}

inline bool needs_shift_mask(const target& host, binary_operator operation, node_id amount) {
  return is_shift(operation) && host.safety().mask_shifts &&
         !host.is_constant_where(amount, [](std::int64_t bits) { return bits >= 0 && bits < 32; });
}

inline bool needs_wrapping(const target& host, binary_operator operation, scalar_kind scalar) {
  return scalar == scalar_kind::i32 && host.safety().wrap_signed &&
         (operation <= binary_operator::multiply || operation == binary_operator::shift_left);
}

constexpr bool is_float_remainder(binary_operator operation, scalar_kind scalar) {
  return operation == binary_operator::remainder && is_float(scalar);
}

// Whether every rewrite here would leave an operator alone.
inline bool is_plain_operation(const target& host, binary_operator operation, scalar_kind scalar,
                               node_id right) {
  return !needs_division_guard(host, operation, scalar, right) &&
         !needs_hidden_dividend(host, operation, scalar, right) &&
         !needs_shift_mask(host, operation, right) && !needs_wrapping(host, operation, scalar) &&
         !is_float_remainder(operation, scalar) && scalar != scalar_kind::boolean;
}

inline scalar_kind scalar_of(const target& host, node_id id) {
  return host.tree().type_of(id).scalar;
}

// A function takes a scalar beside a vector less freely than an operator does.
inline void splat_operands(target& host, node_id id) {
  for (std::size_t slot = 0; slot < host.child_count(id); ++slot) {
    host.convert_operand(id, slot, host.type_of(id));
  }
}

inline node_id make_unsigned_like(target& host, node_id like, std::uint32_t number) {
  return host.make_splat(host.type_of(like), host.tree().constants.integer(ast::u32_type, number));
}

// Computes a signed result from the unsigned values of its operands.
inline void compute_unsigned(target& host, node_id id) {
  const type_id result = host.type_of(id);
  for (std::size_t slot = 0; slot < host.child_count(id); ++slot) {
    host.convert_operand(id, slot, scalar_kind::u32);
  }
  node_id inner = host.relocate(id);
  // A u32 has no negation.
  if (host.tree()[inner].is<ast::unary>()) {
    const node_id operand = host.take(inner, 0);
    inner = host.make_binary(host.make_unsigned(0), binary_operator::subtract, operand);
  }
  host.tree()[inner].type = ast::numeric_type(scalar_kind::u32, host.tree()[result].rows);
  host.overwrite(id, host.build().value(ast::construct{result}, result, {inner}));
}

}  // namespace detail

struct guard_division : detail::lowering {
  static constexpr std::string_view name = "guard-division";

  static void rewrite(const ast::binary& node, const detail::local_at& at) {
    target& host = at.host();
    const scalar_kind scalar = detail::scalar_of(host, at.node());
    if (!detail::needs_division_guard(host, node.operation, scalar, at.child(1))) {
      return;
    }
    if (scalar == scalar_kind::u32) {
      const node_id one = detail::make_unsigned_like(host, at.child(1), 1);
      host.put(at.node(), 1, host.make_intrinsic(builtin_function::max, {at.child(1), one}));
      return;
    }
    detail::splat_operands(host, at.node());
    host.respell(at.node(), node.operation == binary_operator::divide
                                ? recipe{"wgsl::divide($0, $1)", helper::divide}
                                : recipe{"wgsl::remainder($0, $1)", helper::remainder});
  }
};

struct mask_shifts : detail::lowering {
  static constexpr std::string_view name = "mask-shifts";

  static void rewrite(const ast::binary& node, const detail::local_at& at) {
    target& host = at.host();
    if (detail::needs_shift_mask(host, node.operation, at.child(1))) {
      const node_id mask = detail::make_unsigned_like(host, at.child(1), 31);
      host.put(at.node(), 1, host.make_binary(at.child(1), binary_operator::bit_and, mask));
    }
  }
};

struct wrap_signed : detail::lowering {
  static constexpr std::string_view name = "wrap-signed";

  static void rewrite(const ast::binary& node, const detail::local_at& at) {
    wrap(at.host(), at.node(), node.operation);
  }

  static void rewrite(const ast::unary& node, const detail::local_at& at) {
    if (node.operation == unary_operator::negate) {
      wrap(at.host(), at.node(), binary_operator::subtract);
    }
  }

 private:
  static void wrap(target& host, node_id id, binary_operator operation) {
    if (detail::needs_wrapping(host, operation, detail::scalar_of(host, id))) {
      detail::compute_unsigned(host, id);
    }
  }
};

struct clamp_float_to_int : detail::lowering {
  static constexpr std::string_view name = "clamp-float-to-int";

  static void rewrite(const ast::construct& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const ast::type& result = host.tree().type_of(at.node());
    if (result.is_numeric() && is_integer(result.scalar) && host.child_count(at.node()) == 1 &&
        is_float(detail::scalar_of(host, at.child(0))) && host.safety().clamp_float_to_int) {
      host.put(at.node(), 0, clamped(host, at.child(0), result.scalar == scalar_kind::i32));
    }
  }

 private:
  // The limits are the outermost floats that the integer type can hold.
  static node_id clamped(target& host, node_id value, bool to_signed) {
    const scalar_kind from = detail::scalar_of(host, value);
    const auto limit = [&](double of_half, double of_float) {
      const double number = from == scalar_kind::f16 ? of_half : of_float;
      return host.make_splat(host.type_of(value),
                             host.tree().constants.real(ast::numeric_type(from), number));
    };
    const node_id low = to_signed ? limit(-65504.0, -2147483648.0) : limit(0, 0);
    const node_id high = limit(65504.0, to_signed ? 2147483520.0 : 4294967040.0);
    return host.make_intrinsic(builtin_function::clamp, {value, low, high});
  }
};

struct spell_operators : detail::lowering {
  static constexpr std::string_view name = "spell-operators";

  static void rewrite(const ast::binary& node, const detail::local_at& at) {
    target& host = at.host();
    if (detail::is_float_remainder(node.operation, detail::scalar_of(host, at.node()))) {
      detail::splat_operands(host, at.node());
      host.respell(at.node(), {"fmod($0, $1)"});
    } else if (host.type_of(at.node()) == ast::bool_type && !is_comparison(node.operation)) {
      // C++ promotes the operands of `&` and `|` to int.
      host.overwrite(at.node(), host.build().value(ast::construct{ast::bool_type}, ast::bool_type,
                                                   {host.relocate(at.node())}));
    }
  }

  // Metal builds a matrix from columns.
  static void rewrite(const ast::construct& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const ast::type& result = host.tree().type_of(at.node());
    if (result.kind == type_kind::matrix && host.child_count(at.node()) > result.columns) {
      group_columns(host, at.node(), result.element, result.rows);
    }
  }

 private:
  static void group_columns(target& host, node_id matrix, type_id column, std::size_t rows) {
    small_stack<node_id> columns;
    small_stack<node_id> scalars;
    for (std::size_t slot = 0; slot < host.child_count(matrix); ++slot) {
      scalars.push(host.child(matrix, slot));
      if (scalars.size() == rows) {
        columns.push(host.build().value(ast::construct{column}, column, scalars.from(0)));
        scalars.clear();
      }
    }
    host.splice(matrix, 0, host.child_count(matrix), columns.from(0));
  }
};

}  // namespace heddle::msl

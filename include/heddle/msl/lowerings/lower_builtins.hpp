// A local rewrite for the built-in functions that Metal lacks, or defines for fewer operands.
//
//   atomicAdd(p, 1)    =>   atomic_fetch_add_explicit(p, 1, memory_order_relaxed)
//   length(x)  (f32)   =>   abs(x)
//   clamp(x, a, b)     =>   min(max(x, a), b)
//
// A function that differs only in its name stays, and the emitter looks the name up. Costs a step
// of a fused rebuild.
#pragma once

#include <string_view>

#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/lowerings/arithmetic.hpp>

namespace heddle::msl {

struct lower_builtins : detail::lowering {
  static constexpr std::string_view name = "lower-builtins";

  static void rewrite(const ast::intrinsic& node, const detail::local_at& at) {
    const detail::builtin_spelling& usual = detail::spelling_of(node.function);
    if (!lower_by_operands(at.host(), at.node(), node.function) && detail::is_pattern(usual.text)) {
      at.host().respell(at.node(), {usual.text, usual.calls});
    }
  }

 private:
  // Returns false if the usual spelling is still to be applied.
  static bool lower_by_operands(target& host, node_id id, builtin_function function) {
    using enum builtin_function;
    const node_id first = host.child_count(id) == 0 ? node_id{} : host.child(id, 0);
    const ast::type& operand = host.tree().type_of(first);
    const bool is_scalar = operand.kind == type_kind::scalar;
    switch (function) {
      case all:
      case any:
        return is_scalar && replace(host, id, first);
      case length:
        return is_scalar && replace(host, id, host.make_intrinsic(abs, {first}));
      case distance:
        return is_scalar && lower_scalar_distance(host, id);
      case abs:
        return lower_abs(host, id, operand.scalar);
      case sign:
        return is_integer(operand.scalar) && respell(host, id, {"clamp($0, $T(-1), $T(1))"});
      case dot:
        return is_integer(operand.scalar) && lower_integer_dot(host, id);
      case clamp:
        return lower_clamp(host, id);
      case workgroup_uniform_load:
        return host.tree()[operand.element].kind == type_kind::atomic &&
               respell(host, id,
                       {"wgsl::uniform_atomic_load<$T>($0)", helper::uniform_atomic_load});
      case select:
        host.convert_operand(id, 2, ast::numeric_type(scalar_kind::boolean, operand.rows));
        return true;
      case mix:
        detail::splat_operands(host, id);
        return true;
      case tanh:
        return operand.scalar == scalar_kind::f16 && lower_half_tanh(host, id);
      case unpack2x16snorm:
        return host.needs(workaround::unpack_snorm16) &&
               respell(host, id, {"wgsl::unpack_snorm16($0)", helper::unpack_snorm16});
      case unpack2x16unorm:
        return host.needs(workaround::unpack_unorm16) &&
               respell(host, id, {"wgsl::unpack_unorm16($0)", helper::unpack_unorm16});
      case subgroup_min:
      case subgroup_max:
        return host.needs(workaround::nested_subgroup_extremes) && is_extreme(host, first) &&
               replace(host, id, first);
      case subgroup_broadcast:
        return operand.scalar == scalar_kind::f16 && host.needs(workaround::half_broadcast) &&
               compute_in_f32(host, id, {"$T(simd_broadcast($0, ushort($1)))"});
      case quantize_to_f16:
        host.convert_operand(id, 0, scalar_kind::f16);
        return false;
      default:
        return false;
    }
  }

  static bool replace(target& host, node_id id, node_id replacement) {
    host.overwrite(id, replacement);
    return true;
  }

  static bool respell(target& host, node_id id, recipe how) {
    host.respell(id, how);
    return true;
  }

  static bool compute_in_f32(target& host, node_id id, recipe how) {
    host.convert_operand(id, 0, scalar_kind::f32);
    return respell(host, id, how);
  }

  static bool lower_half_tanh(target& host, node_id id) {
    return host.needs(workaround::half_tanh) &&
           compute_in_f32(host, id, {"$T(wgsl::tanh($0))", helper::tanh});
  }

  // Whether this is the least or the greatest value of a subgroup, which all its invocations share.
  static bool is_extreme(target& host, node_id id) {
    constexpr int most_lets = 16;
    for (int count = 0; count < most_lets && host.tree()[id].is<ast::reference>(); ++count) {
      const ast::symbol& named = host.tree()[host.symbol_of(id)];
      id = named.kind == ast::symbol_kind::let ? host.child(named.declaration, 0) : node_id{};
    }
    const auto* inner = host.tree()[id].try_as<ast::intrinsic>();
    return inner != nullptr && (inner->function == builtin_function::subgroup_min ||
                                inner->function == builtin_function::subgroup_max);
  }

  static bool lower_scalar_distance(target& host, node_id id) {
    const node_id difference =
        host.make_binary(host.child(id, 0), binary_operator::subtract, host.child(id, 1));
    return replace(host, id, host.make_intrinsic(builtin_function::abs, {difference}));
  }

  static bool lower_abs(target& host, node_id id, scalar_kind scalar) {
    return scalar == scalar_kind::i32 && host.safety().wrap_signed &&
           respell(host, id, {"wgsl::abs($0)", helper::abs});
  }

  static bool lower_integer_dot(target& host, node_id id) {
    host.respell(id, {"wgsl::dot($0, $1)", helper::dot});
    if (host.type_of(id) == ast::i32_type) {
      detail::compute_unsigned(host, id);
    }
    return true;
  }

  // Metal's is undefined if the limits are the wrong way round, which WGSL refuses for constants.
  static bool lower_clamp(target& host, node_id id) {
    const node_id low = host.child(id, 1);
    const node_id high = host.child(id, 2);
    const bool is_inexact =
        is_float(detail::scalar_of(host, id)) && host.needs(workaround::float_clamp);
    if (host.tree()[low].value && host.tree()[high].value && !is_inexact) {
      return true;
    }
    const node_id raised = host.make_intrinsic(builtin_function::max, {host.child(id, 0), low});
    return replace(host, id, host.make_intrinsic(builtin_function::min, {raised, high}));
  }
};

}  // namespace heddle::msl

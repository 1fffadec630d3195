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
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

struct lower_builtins : detail::local_rewrite {
  static constexpr std::string_view name = "lower-builtins";

  static edit<target> rewrite(const ast::intrinsic& node, const detail::local_at& at) {
    if (const node_id other = make_equivalent(at, node.function)) {
      return at.replace(other);
    }
    const detail::builtin_spelling& usual = detail::spelling_of(node.function);
    if (!respell_by_operands(at.host(), at.node(), node.function) &&
        detail::is_pattern(usual.text)) {
      at.host().respell(at.node(), {usual.text, usual.calls});
    }
    return at.keep();
  }

 private:
  // Returns null if the call stays a call of the same function.
  static node_id make_equivalent(const detail::local_at& at, builtin_function function) {
    using enum builtin_function;
    target& host = at.host();
    const auto is_scalar = [&] {
      return host.tree().type_of(at.child(0)).kind == type_kind::scalar;
    };
    switch (function) {
      case all:
      case any:
        return is_scalar() ? at.take(0) : node_id{};
      case length:
        return is_scalar() ? host.make_intrinsic(abs, {at.take(0)}) : node_id{};
      case distance:
        return is_scalar() ? make_scalar_distance(at) : node_id{};
      case dot:
        return is_integer(host.scalar_of(at.node())) ? make_integer_dot(at) : node_id{};
      case clamp:
        return can_call_clamp(host, at.node()) ? node_id{} : make_clamp(at);
      case subgroup_min:
      case subgroup_max:
        return host.needs(workaround::nested_subgroup_extremes) && is_extreme(host, at.child(0))
                   ? at.take(0)
                   : node_id{};
      default:
        return {};
    }
  }

  // Returns false if the usual spelling is still to be applied.
  static bool respell_by_operands(target& host, node_id id, builtin_function function) {
    using enum builtin_function;
    const node_id first = host.child_count(id) == 0 ? node_id{} : host.child(id, 0);
    const ast::type& operand = host.tree().type_of(first);
    switch (function) {
      case abs:
        return lower_abs(host, id, operand.scalar);
      case sign:
        return is_integer(operand.scalar) && respell(host, id, {"clamp($0, $T(-1), $T(1))"});
      case workgroup_uniform_load:
        return host.tree()[operand.element].kind == type_kind::atomic &&
               respell(host, id,
                       {"wgsl::uniform_atomic_load<$T>($0)", helper::uniform_atomic_load});
      case select:
        host.convert_operand(id, 2, ast::numeric_type(scalar_kind::boolean, operand.rows));
        return true;
      case mix:
        host.splat_operands(id);
        return true;
      case tanh:
        return operand.scalar == scalar_kind::f16 && lower_half_tanh(host, id);
      case unpack2x16snorm:
        return host.needs(workaround::unpack_snorm16) &&
               respell(host, id, {"wgsl::unpack_snorm16($0)", helper::unpack_snorm16});
      case unpack2x16unorm:
        return host.needs(workaround::unpack_unorm16) &&
               respell(host, id, {"wgsl::unpack_unorm16($0)", helper::unpack_unorm16});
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

  static bool respell(target& host, node_id id, metal_form how) {
    host.respell(id, how);
    return true;
  }

  static bool compute_in_f32(target& host, node_id id, metal_form how) {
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

  static node_id make_scalar_distance(const detail::local_at& at) {
    const node_id left = at.take(0);
    const node_id difference = at.host().make_binary(left, binary_operator::subtract, at.take(1));
    return at.host().make_intrinsic(builtin_function::abs, {difference});
  }

  static bool lower_abs(target& host, node_id id, scalar_kind scalar) {
    return host.safety().wrap_signed &&
           ((scalar == scalar_kind::i32 && respell(host, id, {"wgsl::abs($0)", helper::abs})) ||
            (scalar == scalar_kind::i64 &&
             respell(host, id, {"wgsl::long_abs($0)", helper::long_abs})));
  }

  // Unsigned arithmetic wraps.
  static node_id make_integer_dot(const detail::local_at& at) {
    target& host = at.host();
    const node_id sum = host.make_native(
        {"wgsl::dot($0, $1)", helper::dot}, ast::u32_type,
        {host.convert(at.take(0), scalar_kind::u32), host.convert(at.take(1), scalar_kind::u32)});
    return host.convert(sum, host.type_of(at.node()));
  }

  // Metal's is undefined if the limits are the wrong way round, which WGSL refuses for constants.
  static bool can_call_clamp(target& host, node_id id) {
    return host.tree()[host.child(id, 1)].value && host.tree()[host.child(id, 2)].value &&
           !(is_float(host.scalar_of(id)) && host.needs(workaround::float_clamp));
  }

  static node_id make_clamp(const detail::local_at& at) {
    const node_id raised =
        at.host().make_intrinsic(builtin_function::max, {at.take(0), at.take(1)});
    return at.host().make_intrinsic(builtin_function::min, {raised, at.take(2)});
  }
};

}  // namespace heddle::msl

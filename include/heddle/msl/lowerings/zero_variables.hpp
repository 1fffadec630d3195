// Gives variables the zero value that WGSL promises and Metal does not.
//
//   zero_variables          var n: u32;   =>   uint n = 0u;
//   zero_workgroup_memory   var<workgroup> tile: array<f32, 256>;
//                           =>   wgsl::zero<uint>(&tile, sizeof(tile), local_index, 64u);
//                                threadgroup_barrier(mem_flags::mem_threadgroup);
//
// The first is the generic pass, for local and private variables. The
// second clears bytes and not values, so padding and views are zero too, and the invocations share
// the work. It needs bound_resources, and walks nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/lowerings/bind_resources.hpp>
#include <heddle/transform/zero_variables.hpp>

namespace heddle::msl {

struct zero_variables : detail::ordered_lowering {
  static constexpr std::string_view name = "zero-variables";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<unless_waived<initialised_variables>>;

  // The order does not matter, and nor do detached nodes, so it needs no traversal.
  static void run(target& host, diagnostics& /*messages*/) {
    if (!host.safety().zero_variables) {
      return;
    }
    const declaration_zeroer<ast::adapter> zeroer({.outputs = false});
    host.tree().for_each_stored<ast::declaration>(
        [&](node_id id) { zeroer.zero(host.plain(), id); });
  }
};

struct zero_workgroup_memory : detail::lowering {
  static constexpr std::string_view name = "zero-workgroup-memory";
  static constexpr auto needs = properties<bound_resources>;

  static void run(target& host, diagnostics& /*messages*/) {
    if (host.safety().zero_workgroup_memory) {
      detail::for_each_entry_point(host, [&](node_id function) { zero_all(host, function); });
    }
  }

 private:
  static void zero_all(target& host, node_id function) {
    small_stack<node_id> statements;
    for (const entry_variable used : host.variables_of(host.symbol_of(function))) {
      if (host.tree()[used.variable].space == address_space::workgroup) {
        statements.push(zero(host, function, used.variable));
      }
    }
    if (!statements.empty()) {
      const metal_form barrier{detail::spelling_of(builtin_function::workgroup_barrier).text};
      statements.push(host.make_native(barrier, {}, {}, intrinsic_effect::writes_shared));
      host.prepend(host.child(function, 0), statements.from(0));
    }
  }

  static node_id zero(target& host, node_id function, symbol_id variable) {
    const ast::type held = host.tree()[host.symbol_type(variable)];
    const symbol_id length = held.count.override_symbol;
    const bool is_buffer = held.kind == type_kind::buffer;
    const bool has_words = host.layout_of(host.symbol_type(variable)).align >= 4 &&
                           !is_packable(held) && !(is_buffer && length);
    const std::string_view size =
        !length ? "sizeof($0)" : (is_buffer ? "uint($3)" : "uint($3) * sizeof(*$0)");
    const name_id pattern = host.intern("wgsl::zero<", has_words ? "uint" : "uchar", ">(",
                                        decays(held) ? "$0, " : "&$0, ", size, ", $1, $2)");
    const node_id call = host.make_native(
        {host.tree()[pattern], helper::zero}, {},
        {host.make_reference(variable),
         host.input(function, "[[thread_index_in_threadgroup]]", "local_index", ast::u32_type),
         count_invocations(host, function)},
        intrinsic_effect::writes_shared);
    if (length) {
      host.append(call, host.make_reference(length));
    }
    return call;
  }

  static node_id count_invocations(target& host, node_id function) {
    if (const std::uint32_t count = detail::invocation_count(host.signature_of(function))) {
      return host.make_unsigned(count);
    }
    const node_id size = host.input(function, "[[threads_per_threadgroup]]", "workgroup_size",
                                    ast::numeric_type(scalar_kind::u32, 3));
    return host.make_native({"$0.x * $0.y * $0.z"}, ast::u32_type, {size});
  }
};

}  // namespace heddle::msl

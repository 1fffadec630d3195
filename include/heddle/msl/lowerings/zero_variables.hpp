// Gives variables the zero value that WGSL promises and Metal does not.
//
//   zero_variables          var n: u32;   =>   uint n = 0u;
//   zero_workgroup_memory   var<workgroup> tile: array<f32, 256>;
//                           =>   wgsl::zero<uint>(&tile, sizeof(tile), local_index, 64u);
//                                threadgroup_barrier(mem_flags::mem_threadgroup);
//
// The first is a local rewrite, and covers private variables once they are in the context. In the
// second the invocations share the work. It needs bound_resources, and walks nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/lowerings/bind_resources.hpp>

namespace heddle::msl {

struct zero_variables : detail::lowering {
  static constexpr std::string_view name = "zero-variables";

  static void rewrite(const ast::declaration& node, const detail::local_at& at) {
    target& host = at.host();
    if (!at.child(0) && host.tree()[node.symbol].space == address_space::function &&
        host.safety().zero_variables) {
      host.put(at.node(), 0, host.make_zero(node.symbol));
    }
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
    std::vector<node_id> statements;
    for (const entry_variable used : host.entry_variables.get(host.symbol_of(function))) {
      if (host.tree()[used.variable].space == address_space::workgroup) {
        statements.push_back(zero(host, function, used.variable));
      }
    }
    if (!statements.empty()) {
      const recipe barrier{detail::spelling_of(builtin_function::workgroup_barrier).text};
      statements.push_back(host.make_native(barrier, {}, {}, intrinsic_effect::writes_shared));
      host.prepend(host.child(function, 0), statements);
    }
  }

  static node_id zero(target& host, node_id function, symbol_id variable) {
    const ast::type held = host.tree()[host.symbol_type(variable)];
    const symbol_id length = held.count.override_symbol;
    const bool is_buffer = held.kind == type_kind::buffer;
    const bool has_words =
        host.layout_of(host.symbol_type(variable)).align >= 4 && !(is_buffer && length);
    const std::string_view size =
        !length ? "sizeof($0)" : (is_buffer ? "uint($3)" : "uint($3) * sizeof(*$0)");
    const std::string pattern = concat("wgsl::zero<", has_words ? "uint" : "uchar", ">(",
                                       decays(held) ? "$0, " : "&$0, ", size, ", $1, $2)");
    const node_id call = host.make_native(
        {pattern, helper::zero}, {},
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

// Adds a zero that the compiler cannot see through to each unsigned dividend. The driver for Apple
// silicon miscompiles a division when it knows that the dividend is small.
//
//   (x >> 16) % 3   =>   ((x >> 16u) + wgsl::opaque_zero) % 3u
//
// That constant is volatile, and the helper invocations of a fragment shader do not read such
// memory reliably. In a module with a fragment shader the zero is therefore a private variable, and
// fragment shaders take it from the sign of their position.
//
// Needs plain_updates. Costs a rebuild of the operators and calls.
#pragma once

#include <string_view>

#include <heddle/msl/detail/stage_value.hpp>
#include <heddle/msl/lowerings/expand_updates.hpp>

namespace heddle::msl {

struct hide_dividends : detail::ordered_lowering {
  static constexpr std::string_view name = "hide-dividends";
  static constexpr auto needs = properties<plain_updates>;

  static void run(target& host, diagnostics& messages) {
    if (!host.census.unsigned_divisions || !host.needs(workaround::unsigned_division)) {
      return;
    }
    bool has_fragment_shader = false;
    detail::for_each_entry_point(
        host, [&](node_id function) { has_fragment_shader |= is_fragment_shader(host, function); });
    detail::stage_value zero(host, "opaque_zero");
    rebuild(host, host.root(), hider{zero, has_fragment_shader}, messages);
    zero.initialise([&](node_id function) {
      if (!is_fragment_shader(host, function)) {
        return host.make_opaque_zero();
      }
      const type_id position = ast::numeric_type(scalar_kind::f32, 4);
      return host.make_native({"uint(as_type<int>($0.x) >> 31)"}, ast::u32_type,
                              {zero.input(function, builtin_value::position, position)});
    });
  }

 private:
  static bool is_fragment_shader(target& host, node_id function) {
    return host.signature_of(function).stage == shader_stage::fragment;
  }

  struct hider {
    detail::stage_value& zero;
    bool uses_variable;

    void rewrite(const ast::call& node, const detail::edit_at& at) const {
      zero.note_call(at, node.callee);
    }

    // The value of an override is folded when the pipeline is made.
    edit<target> rewrite(const ast::binary& node, const detail::edit_at& at) const {
      target& host = at.host();
      const type_id result = host.type_of(at.node());
      if (!detail::needs_hidden_dividend(host, node.operation, host.tree()[result].scalar,
                                         at.child(1)) ||
          !at.function() || host.is_outlined.get(host.symbol_of(at.function()))) {
        return at.keep();
      }
      const node_id hidden = uses_variable ? zero.read(at.function()) : host.make_opaque_zero();
      const node_id dividend = host.make_binary(at.take(0), binary_operator::add, hidden);
      return at.replace(host.build().value(node, result, {dividend, at.take(1)}));
    }
  };
};

}  // namespace heddle::msl

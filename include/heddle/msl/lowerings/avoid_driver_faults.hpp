// Local rewrites of statements that crash Metal's compiler or that some GPUs misrun.
//
//   guard_switch_returns       case 1: { return; }   =>   if (wgsl::opaque_zero == 0u) { return; }
//   select_boolean_components  flags[i] = b;         =>   wgsl::set_component(&flags, i, b);
//
// Each costs a step of a fused rebuild.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

class guard_switch_returns : public detail::local_rewrite {
 public:
  static constexpr std::string_view name = "guard-switch-returns";

  edit<target> rewrite(const ast::return_statement& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    std::size_t level = at.depth() - 1;
    while (host.tree()[at.ancestor(level)].is<ast::block>()) {
      --level;
    }
    if (!host.tree()[at.ancestor(level)].is<ast::case_clause>()) {
      return at.keep();
    }
    has_guard_ = true;
    const node_id is_zero =
        host.make_binary(host.make_opaque_zero(), binary_operator::equal, host.make_unsigned(0));
    return at.replace(host.make_if(is_zero, at.take_self()));
  }

  void rewrite(const ast::function& /*node*/, const detail::local_at& at) {
    if (std::exchange(has_guard_, false)) {
      at.host().end_with_return(at.node());
    }
  }

 private:
  bool has_guard_ = false;
};

struct select_boolean_components : detail::local_rewrite {
  static constexpr std::string_view name = "select-boolean-components";

  static edit<target> rewrite(const ast::assignment& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const node_id place = at.child(0);
    if (host.type_of(place) != ast::bool_type || !host.tree()[place].is<ast::index_access>() ||
        host.tree().type_of(host.child(place, 0)).kind != type_kind::vector ||
        host.tree()[host.child(place, 1)].value ||
        !host.needs(workaround::boolean_component_stores)) {
      return at.keep();
    }
    const node_id vector = host.build().address(at.take(place, 0));
    const node_id index = host.convert(at.take(place, 1), ast::u32_type);
    return at.replace(host.make_native({"wgsl::set_component($0, $1, $2)", helper::set_component},
                                       {}, {vector, index, at.take(1)}, intrinsic_effect::unknown));
  }
};

}  // namespace heddle::msl

// Ends every loop after 2^64 passes. Metal, like C++, may assume that a loop ends, and on that
// ground remove the guards in and after one that does not.
//
//   while (busy) { ... }   =>   ulong passes = 0;
//                               while (busy) { if (++passes == 0) { break; } ... }
//
// A loop with a counter needs no bound. Needs prepared. Costs a rebuild of the statements.
#pragma once

#include <string_view>
#include <utility>

#include <heddle/msl/detail/counted_loops.hpp>
#include <heddle/msl/lowerings/prepare.hpp>

namespace heddle::msl {

namespace detail {

class loop_bounder : public statement_rewrite {
 public:
  void rewrite(const ast::loop& /*node*/, const edit_at& at) {
    target& host = at.host();
    if (is_counted(host, at.node())) {
      return;
    }
    const type_id wide = host.tree().types.native(host.tree().names.intern("ulong"));
    const symbol_id passes = host.build().local(ast::symbol_kind::variable, "passes", wide);
    at.insert_before(host.make_declaration(passes, host.make_native({"0"}, wide)));
    const node_id is_spent = host.make_native(
        {"++$0 == 0"}, ast::bool_type, {host.make_reference(passes)}, intrinsic_effect::unknown);
    host.prepend(at.child(loop_slot::body), {host.make_if(is_spent, host.make_break())});
    has_new_exit_ = true;
  }

  // Control can now reach the end of a function that only returned from inside a loop.
  void rewrite(const ast::function& /*node*/, const edit_at& at) {
    if (std::exchange(has_new_exit_, false)) {
      at.host().end_with_return(at.node());
    }
  }

 private:
  bool has_new_exit_ = false;
};

}  // namespace detail

struct bound_loops : detail::lowering {
  static constexpr std::string_view name = "bound-loops";
  static constexpr auto needs = properties<prepared>;

  static void run(target& host, diagnostics& messages) {
    if (host.has.uncounted_loops && host.safety().bound_loops) {
      rebuild(host, host.root(), detail::loop_bounder{}, messages);
    }
  }
};

}  // namespace heddle::msl

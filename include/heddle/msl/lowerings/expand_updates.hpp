// Spells out the compound assignments and increments whose operation or store needs lowering, so
// that the lowerings of operators and stores see them.
//
//   m[next()] *= n;   =>   let tmp = next();  m[tmp] = m[tmp] * n;
//
// Needs ordered_effects and laid_out, and establishes plain_updates. Costs a rebuild of the
// updates.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/lay_out_types.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/guarding.hpp>

namespace heddle::msl {

namespace detail {

class update_expander {
 public:
  using at_type = local_cursor<ast::adapter>;

  explicit update_expander(target& host) : host_(host) {}

  void run(diagnostics& messages) {
    rebuild(host_.plain(), host_.root(), *this, messages);
    postponed_.finish(host_.plain(), messages, [&](node_id function, auto& /*ranges*/) {
      rebuild(host_.plain(), function, *this, messages);
    });
  }

  edit<ast::adapter> rewrite(const ast::compound_assignment& update, const at_type& at) {
    return is_plain_update(host_, at.node(), update.operation) ? at.keep()
                                                               : expand(at, update.operation);
  }

  edit<ast::adapter> rewrite(const ast::increment& update, const at_type& at) {
    return is_plain_update(host_, at.node(), update.operation) ? at.keep()
                                                               : expand(at, update.operation);
  }

 private:
  edit<ast::adapter> expand(const at_type& at, binary_operator operation) {
    if (!heddle::detail::is_repeatable(host_.plain(), at.child(0))) {
      return postponed_.postpone(at);
    }
    const node_id place = at.take(0);
    const type_id scalar = ast::numeric_type(host_.scalar_of(place));
    const node_id value = host_.child_count(at.node()) == 2
                              ? at.take(1)
                              : heddle::builder(host_.plain()).literal(scalar, 1);
    const node_id result = host_.make_binary(clone(host_.plain(), place), operation, value);
    return at.replace(host_.make_assignment(place, result));
  }

  target& host_;
  heddle::detail::postponed_guards<ast::adapter> postponed_;
};

}  // namespace detail

struct expand_updates : detail::ordered_lowering {
  static constexpr std::string_view name = "expand-updates";
  static constexpr auto needs = properties<simple_loops, ordered_effects, laid_out>;
  static constexpr auto establishes = properties<plain_updates>;

  static void run(target& host, diagnostics& messages) {
    detail::update_expander(host).run(messages);
  }
};

}  // namespace heddle::msl

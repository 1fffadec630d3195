// Moves the tests and updates of loops into their bodies, where statements can be put before them.
// After ANGLE's SimplifyLoopConditions.
//
//   for (var i = 0; i < f(); i++) {        { var i = 0;
//     body                           =>      loop { if !(i < f()) { break; }
//   }                                               body
//                                                   continuing { i++; } } }
//
// In a language without continuing blocks the update goes after the body. If the body has a
// `continue`, it goes at the top instead, and a flag skips it on the first pass. The test of a
// do-while is placed as an update is.
//
// Establishes simple_loops. Costs one rebuild of the statements.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/factories.hpp>
#include <heddle/transform/detail/statements.hpp>
#include <heddle/transform/separation.hpp>

namespace heddle {

template <class Host>
concept loop_simplifying_host =
    semantics_tier<Host> && editing_tier<Host> && makes_variables<Host> && makes_statements<Host> &&
    makes_branches<Host> && makes_loops<Host>;

namespace detail {

template <class Host>
class loop_simplifier {
 public:
  using node = node_of<Host>;

  // With `marks`, it changes only the loops that have a marked node in their headers.
  constexpr loop_simplifier(Host& host, separation policy, const node_marks<Host>* marks = nullptr)
      : host_(host), policy_(policy), marks_(marks), finder_(host, policy) {}

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (is_loop(kind)) {
      has_continue_.push(false);
    } else if (kind == category::continue_ && !has_continue_.empty()) {
      has_continue_.top() = true;
    }
    return is_expression(kind) ? step::skip : step::descend;
  }

  constexpr edit<Host> rewrite(is<category::loop> /*node*/, const edit_cursor<Host>& at) {
    const bool continues = has_continue_.pop();
    const node loop = at.node();
    if (!needs_simplifying(loop)) {
      return at.keep();
    }
    parts taken{.setup = take_statements(host_, loop, loop_slot::initialiser)};
    taken.test = exit_unless(take_any(host_, loop, loop_slot::condition));
    taken.body = take_any(host_, loop, loop_slot::body);
    if (is_a(host_, at.child(loop_slot::update), category::block)) {
      taken.continuing = host_.take(loop, loop_slot::update);
    } else {
      taken.update = take_statements(host_, loop, loop_slot::update);
    }
    if (host_.language().has_continuing_blocks && !taken.update.empty()) {
      taken.body = scoped(taken.body);
      taken.continuing = host_.make_block(std::exchange(taken.update, {}));
    }
    return at.replace(assemble(taken, continues));
  }

  constexpr edit<Host> rewrite(is<category::do_while> /*node*/, const edit_cursor<Host>& at) {
    const bool continues = has_continue_.pop();
    if (!needs_simplifying(at.node())) {
      return at.keep();
    }
    parts taken{.body = take_any(host_, at.node(), do_while_slot::body)};
    taken.update = {exit_unless(host_.take(at.node(), do_while_slot::condition))};
    return at.replace(assemble(taken, continues));
  }

 private:
  struct parts {
    std::vector<node> setup{};
    node test{};
    node body{};
    std::vector<node> update{};
    node continuing{};
  };

  constexpr bool needs_simplifying(node loop) {
    const bool tests_first = host_.category(loop) == category::loop;
    if (marks_ == nullptr &&
        (policy_ == where_order_matters || (policy_ == separation::side_effects && tests_first))) {
      return finder_.has_effect_in_header(loop);
    }
    for (std::size_t slot = 0; slot < host_.child_count(loop); ++slot) {
      const node part = host_.child(loop, slot);
      if (part && is_loop_header(host_, loop, slot) &&
          (marks_ == nullptr || holds_mark(host_, part, *marks_))) {
        return true;
      }
    }
    return false;
  }

  constexpr node exit_unless(node condition) {
    if (!condition) {
      return {};
    }
    const node negated = host_.make_not(condition);
    return host_.make_branch(negated, block_of(host_, {host_.make_break()}), node{});
  }

  // Keeps the body's declarations from hiding the names in an update that follows it.
  constexpr node scoped(node body) {
    const std::size_t count = is_a(host_, body, category::block) ? host_.child_count(body) : 0;
    for (std::size_t slot = 0; slot < count; ++slot) {
      if (is_declaring(host_.category(host_.child(body, slot)))) {
        return block_of(host_, {body});
      }
    }
    return body;
  }

  constexpr node assemble(parts& taken, bool continues) {
    std::vector<node> opening;
    if (continues && !taken.update.empty()) {
      const auto started = host_.make_flag();
      taken.setup.push_back(host_.make_declaration(started, host_.make_boolean(false)));
      const node update = host_.make_block(std::exchange(taken.update, {}));
      opening.push_back(host_.make_branch(host_.make_reference(started), update, node{}));
      const node flag = host_.make_reference(started);
      opening.push_back(host_.make_assignment(flag, host_.make_boolean(true)));
    }
    if (taken.test) {
      opening.push_back(taken.test);
    }
    node body = taken.update.empty() ? taken.body : scoped(taken.body);
    if (!is_a(host_, body, category::block) || has_annotations(host_, body)) {
      body = block_of(host_, {body});
    }
    host_.splice(body, 0, 0, opening);
    host_.splice(body, host_.child_count(body), 0, taken.update);
    taken.setup.push_back(host_.make_loop(body, taken.continuing));
    return taken.setup.size() == 1 ? taken.setup.front() : host_.make_block(taken.setup);
  }

  Host& host_;
  separation policy_;
  const node_marks<Host>* marks_;
  effect_finder<Host> finder_;
  small_stack<bool> has_continue_;
};

}  // namespace detail

struct simplify_loop_conditions {
  static constexpr std::string_view name = "simplify-loop-conditions";
  static constexpr auto establishes = properties<simple_loops>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  separation policy = separation::everything;

  template <loop_simplifying_host Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    rebuild(host, host.root(), detail::loop_simplifier<Host>(host, policy), messages);
  }
};

}  // namespace heddle

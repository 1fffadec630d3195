// Leaves each statement with one operation, for a pass that puts statements before any operation.
//
//   while a && f(x + 1) { }   =>   loop { var tmp = a;
//                                         if tmp { let tmp_1 = x + 1;  tmp = f(tmp_1); }
//                                         if !tmp { break; } }
//
// It is simplify_loop_conditions and then separate_expressions, both with separation::everything.
//
// Needs what those two need. Establishes flat_code, simple_loops and ordered_effects.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle {

namespace detail {

template <class Host>
struct flatness_checker {
  diagnostics& messages;

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) const {
    if (!at.parent()) {
      return step::descend;
    }
    if (is_loop_header(at.host(), at.parent(), at.slot())) {
      return report(at, "this loop still has a header");
    }
    if (stays_whole(at.host(), at.node())) {
      return step::skip;
    }
    if (chooses_operands(at.host(), at.node())) {
      return report(at, "this expression still chooses or sequences its operands");
    }
    return is_nested_operation(at) ? report(at, "this operation is an operand of another")
                                   : step::descend;
  }

  // No temporary can hold the result of a `?:` that is not copyable.
  static constexpr bool chooses_operands(Host& host, node_of<Host> item) {
    const category kind = host.category(item);
    return kind == category::logical_and || kind == category::logical_or ||
           kind == category::comma || (kind == category::conditional && host.is_copyable(item));
  }

  static constexpr bool is_nested_operation(const cursor<Host>& at) {
    const category above = at.host().category(at.parent());
    const bool is_stored = is_update(above) && at.slot() == 1;
    return is_expression(above) && (is_update(at.host().category(at.node())) ||
                                    (!is_stored && is_operation(at.host(), at.node())));
  }

  constexpr step report(const cursor<Host>& at, const char* problem) const {
    messages.error(at.location(), problem);
    return step::skip;
  }
};

}  // namespace detail

// In a function, no loop has a header, there is no `&&`, `||`, `?:` or comma, and an operation is
// an operand of nothing but the assignment that stores it. Constants, opaque nodes and values that
// cannot be copied, such as textures, are exempt.
struct flat_code {
  static constexpr std::string_view name = "flat code";

  template <semantics_tier Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    for_each_function(host, [&](node_of<Host> function) {
      walk(host, function, detail::flatness_checker<Host>{messages});
    });
  }
};

struct flatten {
  static constexpr std::string_view name = "flatten";
  static constexpr auto establishes = properties<flat_code, simple_loops, ordered_effects>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  template <separating_host Host>
    requires loop_simplifying_host<Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    const std::size_t earlier_errors = messages.error_count();
    simplify_loop_conditions{separation::everything}.run(host, messages);
    if (messages.error_count() == earlier_errors) {
      separate_expressions{separation::everything}.run(host, messages);
    }
  }
};

}  // namespace heddle

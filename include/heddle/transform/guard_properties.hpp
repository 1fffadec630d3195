// The properties that the guards establish. Each checker reports what its guard would still change.
// It knows a guard only by its shape, so it checks passes, and does not judge a shader as safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/transform/detail/hazards.hpp>
#include <heddle/transform/detail/helper_writes.hpp>
#include <heddle/transform/detail/unset_variables.hpp>

namespace heddle {

namespace detail {

template <class Host>
struct subscript_checker {
  value_ranges<Host>& ranges;
  diagnostics& messages;

  void enter(is<category::index> /*node*/, const cursor<Host>& at) const {
    Host& host = at.host();
    const std::optional<std::uint32_t> length = length_indexed_by(host, at.node());
    // Bounds cannot be compared with a length that is not a number.
    const bool may_be_clamped =
        length == 0U &&
        (host.integer_value(at.child(1)) || host.category(at.child(1)) == category::reference ||
         is_call_of(host, at.child(1), builtin_function::min));
    if (length && !may_be_clamped && may_be_out_of_range(host, ranges, at, *length)) {
      messages.error(at.location(), "this subscript may be out of range");
    }
  }
};

template <class Host>
struct arithmetic_checker {
  hazard_finder<Host> finder;
  diagnostics& messages;

  void enter(is<category::binary> /*node*/, const cursor<Host>& at) const {
    const hazards found = finder.of_operator(at);
    report(at, found && !(found.divisor && is_selected_divisor(at)));
  }

  void enter(is<category::compound_assignment> /*node*/, const cursor<Host>& at) const {
    report(at, static_cast<bool>(finder.of_operator(at)));
  }

  void enter(is<category::increment> /*node*/, const cursor<Host>& at) const {
    report(at, static_cast<bool>(finder.of_operator(at)));
  }

  void enter(is<category::unary> /*node*/, const cursor<Host>& at) const {
    report(at, finder.negation_overflows(at));
  }

  void enter(is<category::construct> /*node*/, const cursor<Host>& at) const {
    const scalar_kind to = finder.conversion_target(at.node());
    for (std::size_t slot = 0; is_integer(to) && slot < at.host().child_count(at.node()); ++slot) {
      report(at, finder.may_not_convert(at.child(slot), to));
    }
  }

  // The `return a / select(b, 1, ...)` of the function that divides signed integers.
  static bool is_selected_divisor(const cursor<Host>& at) {
    return is_a(at.host(), at.parent(), category::return_) &&
           (is_a(at.host(), at.child(1), category::conditional) ||
            is_call_of(at.host(), at.child(1), builtin_function::select));
  }

  void report(const cursor<Host>& at, bool is_hazard) const {
    if (is_hazard) {
      messages.error(at.location(), "the result of this operation may be undefined");
    }
  }
};

template <class Host>
struct loop_checker {
  value_ranges<Host>& ranges;
  diagnostics& messages;

  void enter(is<category::loop> /*node*/, const cursor<Host>& at) const { check(at); }
  void enter(is<category::do_while> /*node*/, const cursor<Host>& at) const { check(at); }

  // The `passes -= 1` of a bound, or `passes = passes - 1` on a tree with no `-=`.
  static bool counts_down(Host& host, node_of<Host> statement) {
    if (is_a(host, statement, category::expression_statement)) {
      statement = host.child(statement, 0);
    }
    const bool is_compound = is_a(host, statement, category::compound_assignment);
    const bool is_spelt_out =
        !makes<Host, category::compound_assignment> && is_a(host, statement, category::assignment);
    return (is_compound || is_spelt_out) &&
           is_a(host, host.child(statement, 0), category::reference) &&
           operation_if<binary_operator>(host,
                                         is_compound ? statement : host.child(statement, 1)) ==
               binary_operator::subtract;
  }

  void check(const cursor<Host>& at) const {
    Host& host = at.host();
    const node_of<Host> body = at.child(body_slot(host, at.node()));
    bool ends = ranges.ends(at.node(), at.function());
    const std::size_t count = is_a(host, body, category::block) ? host.child_count(body) : 0;
    for (std::size_t slot = 0; slot < count && !ends; ++slot) {
      ends = counts_down(host, host.child(body, slot));
    }
    if (!ends) {
      messages.error(at.location(), "this loop may not end");
    }
  }
};

}  // namespace detail

// Each subscript that is not part of a constant expression is in range.
struct indices_in_range {
  static constexpr std::string_view name = "indices in range";

  template <types_tier Host>
  static void check(Host& host, diagnostics& messages) {
    value_ranges<Host> ranges(host);
    walk(host, detail::subscript_checker<Host>{ranges, messages});
  }
};

// No operator on integers, and no conversion to them, has operands that a target may leave
// it undefined for.
struct defined_arithmetic {
  static constexpr std::string_view name = "defined arithmetic";

  template <building_tier Host>
  static void check(Host& host, diagnostics& messages, arithmetic_guards wanted = {}) {
    value_ranges<Host> ranges(host);
    walk(host, detail::arithmetic_checker<Host>{{host, ranges, wanted}, messages});
  }
};

// Every loop ends.
struct finite_loops {
  static constexpr std::string_view name = "finite loops";

  template <types_tier Host>
  static void check(Host& host, diagnostics& messages) {
    value_ranges<Host> ranges(host);
    walk(host, detail::loop_checker<Host>{ranges, messages});
  }
};

// No variable is read before it has a value. The checker looks at declarations and locals.
struct initialised_variables {
  static constexpr std::string_view name = "initialised variables";

  template <types_tier Host>
  static void check(Host& host, diagnostics& messages) {
    const auto report = [&](node_of<Host> item) {
      messages.error(location_of(host, item),
                     concat("'", host.name(host.symbol_of(item)), "' may have no value"));
    };
    if (host.language().declares_variables) {
      detail::for_each_unset_declaration(host, report);
      return;
    }
    detail::unset_local_finder<Host> finder(host);
    for_each_function(host, [&](node_of<Host> function) {
      for (const node_of<Host> use : finder.first_unset_uses(function)) {
        if (detail::is_zeroed_whole(host, host.type_of(use))) {
          report(use);
        }
      }
    });
  }
};

// No write to a buffer or a texture takes effect after `discard`, even if the target lets it.
struct masked_writes {
  static constexpr std::string_view name = "masked writes";

  template <types_tier Host>
  static void check(Host& host, diagnostics& messages) {
    for (const node_of<Host> function : detail::functions_of_helpers(host)) {
      walk(host, function, detail::mask_checker<Host>{messages});
    }
  }
};

}  // namespace heddle

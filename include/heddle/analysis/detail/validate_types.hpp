// The checks that operands fit the nodes that use them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/host/soundness.hpp>
#include <heddle/host/typing.hpp>

namespace heddle::detail {

// Each check compares types only if the host can.
template <class Host>
class operand_check {
 public:
  constexpr explicit operand_check(const validation<Host>& state)
      : state_(state), host_(state.host), checks_(state.checks) {
    const auto items = children_of(host_, host_.root());
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
      if (is_a(host_, items[slot], category::function)) {
        functions_[host_.symbol_of(items[slot])] = items[slot];
      }
    }
  }

  constexpr void enter(const cursor<Host>& at, category kind) {
    if (kind == category::function) {
      function_ = host_.symbol_of(at.node());
    }
  }

  HEDDLE_INLINE constexpr void leave(const cursor<Host>& at, category kind) const {
    if constexpr (checks_operators<Host>) {
      if (is_expression(kind) && !host_.operator_fits(at.node())) {
        state_.report(checks_.operators, at, "the operator does not fit this ",
                      kind == category::opaque ? "node" : name_of(kind));
      }
    }
    if (kind == category::call) {
      check_call(at);
    } else if (is_update(kind) || kind == category::address_of) {
      check_place(at, kind);
    }
    if constexpr (compares_types<Host>) {
      check_types(at, kind);
    }
  }

  HEDDLE_INLINE constexpr void visit_operand(const cursor<Host>& at, category kind) const {
    leave(at, kind);
  }

  static constexpr void finish() {}

 private:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr bool has_type_of([[maybe_unused]] node value, [[maybe_unused]] symbol named) const {
    if constexpr (compares_types<Host>) {
      return !named || host_.same_type(host_.type_of(value), host_.symbol_type(named));
    } else {
      return true;
    }
  }

  constexpr void check_call(const cursor<Host>& at) const {
    const symbol callee = host_.symbol_of(at.node());
    if (callee && host_.storage(callee) != storage::function) {
      state_.report(checks_.calls, at, "'", host_.name(callee), "' is not a function");
      return;
    }
    const node function = functions_.get(callee);
    if (!callee || !function) {
      return;
    }
    const std::size_t count = host_.child_count(at.node());
    if (count != host_.parameter_count(function)) {
      state_.report(checks_.calls, at, "'", host_.name(callee), "' takes ",
                    host_.parameter_count(function), " arguments, but this call passes ", count);
      return;
    }
    for (std::size_t index = 0; index < count; ++index) {
      if (!has_type_of(at.child(index), host_.parameter(function, index))) {
        state_.report(checks_.calls, at, "argument ", index + 1, " of '", host_.name(callee),
                      "' does not have the type of its parameter");
      }
    }
    if (!has_type_of(at.node(), callee)) {
      state_.report(checks_.calls, at, "this call does not have the type that '",
                    host_.name(callee), "' returns");
    }
  }

  constexpr void check_place(const cursor<Host>& at, category kind) const {
    node root = at.child(0);
    while (is_access(host_.category(root)) && !state_.malformed.get(root)) {
      root = host_.child(root, 0);
    }
    const category start = host_.category(root);
    if (start == category::literal || is_pure_operator(start)) {
      state_.report(checks_.assignments, at, "this ", name_of(kind), " needs a place, not a value");
    }
    // A host without declarations initialises its constants by assignment.
    if constexpr (semantics_tier<Host>) {
      const symbol named = start == category::reference ? host_.symbol_of(root) : symbol{};
      if (is_update(kind) && named && host_.language().declares_variables &&
          !host_.is_mutable(named) && (root == at.child(0) || !host_.is_pointer(root))) {
        state_.report(checks_.assignments, at, "'", host_.name(named), "' cannot be written");
      }
    }
  }

  HEDDLE_INLINE constexpr void check_types(const cursor<Host>& at, category kind) const {
    switch (kind) {
      case category::logical_and:
      case category::logical_or:
        check_condition(at, 0);
        return check_condition(at, 1);
      case category::branch:
      case category::break_if:
      case category::conditional:
        return check_condition(at, 0);
      case category::loop:
        return check_condition(at, loop_slot::condition);
      case category::do_while:
        return check_condition(at, do_while_slot::condition);
      case category::return_:
        return check_return(at);
      case category::switch_:
        return check_cases(at);
      case category::declaration:
      case category::assignment:
        return check_stored_value(at, kind);
      default:
        return;
    }
  }

  constexpr void check_condition(const cursor<Host>& at, std::size_t slot) const {
    if (at.child(slot) && !host_.is_boolean(host_.type_of(at.child(slot)))) {
      state_.report(checks_.conditions, at, "the condition of this ",
                    name_of(host_.category(at.node())), " is not boolean");
    }
  }

  constexpr void check_stored_value(const cursor<Host>& at, category kind) const {
    const bool fits = kind == category::assignment
                          ? host_.same_type(host_.type_of(at.child(0)), host_.type_of(at.child(1)))
                          : !at.child(0) || has_type_of(at.child(0), host_.symbol_of(at.node()));
    if (!fits) {
      state_.report(checks_.assignments, at, "the value of this ", name_of(kind),
                    " does not have the type of its target");
    }
  }

  constexpr void check_return(const cursor<Host>& at) const {
    if (function_ && !(at.child(0) ? has_type_of(at.child(0), function_)
                                   : host_.is_void(host_.symbol_type(function_)))) {
      state_.report(checks_.returns, at, "this return does not match the result of '",
                    host_.name(function_), "'");
    }
  }

  constexpr void check_cases(const cursor<Host>& at) const {
    side_table<std::int64_t, bool> seen;
    const auto items = children_of(host_, at.node());
    for (std::size_t item = 1; item < items.size(); ++item) {
      const node clause = items[item];
      if (!is_a(host_, clause, category::case_clause) || state_.malformed.get(clause)) {
        continue;
      }
      for (std::size_t slot = 0; slot + 1 < host_.child_count(clause); ++slot) {
        const std::optional<std::int64_t> value = host_.integer_value(host_.child(clause, slot));
        if (value && std::exchange(seen[*value], true)) {
          state_.report(checks_.cases, at, "this switch has the case ", *value, " twice");
        }
      }
    }
  }

  const validation<Host>& state_;
  Host& host_;
  const validate_checks& checks_;
  side_table<symbol, node> functions_;
  symbol function_{};
};

}  // namespace heddle::detail

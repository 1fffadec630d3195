// Gives integer operators and conversions the results that WGSL defines, on a target that leaves
// them undefined.
//
//   a / b  (u32)   =>   a / max(b, 1u)             a << n      =>   a << (n & 31u)
//   a / b  (i32)   =>   divide_i32(a, b)           a * b + 1   =>   i32(u32(a) * u32(b) + 1u)
//   a[f()] /= b    =>   let tmp = f();  a[tmp] = divide_i32(a[tmp], b);
//   i32(x)         =>   i32(clamp(x, -2147483648f, 2147483520f))
//
// It leaves alone constant expressions, and operands that value_ranges proves to be safe.
//
// Needs nothing before it, and establishes defined_arithmetic. Costs a rebuild of the operators.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include <heddle/core/small_stack.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/integer_builder.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle {

// The policy of guard_arithmetic, for a rebuild of your own. Call `finish` after that rebuild: it
// adds the functions that divide to the module.
template <guarding_host Host>
class arithmetic_guard {
 public:
  using node = node_of<Host>;

  static constexpr bool shares_traversal = true;

  arithmetic_guard(Host& host, value_ranges<Host>& ranges, arithmetic_guards wanted = {})
      : host_(host),
        build_(host),
        integers_(host),
        wanted_(wanted),
        finder_(std::in_place, host, ranges, wanted),
        effects_(host) {}

  edit<Host> rewrite(is<category::binary> /*node*/, const local_cursor<Host>& at) {
    const detail::hazards found = finder_->of_operator(at);
    if (!found) [[likely]] {
      return at.keep();
    }
    const binary_operator operation = operator_of(at.node());
    const node left = at.take(0);
    return at.replace(guarded(at, found, operation, left, at.take(1)));
  }

  edit<Host> rewrite(is<category::compound_assignment> /*node*/, const local_cursor<Host>& at) {
    return guard_update(at);
  }

  edit<Host> rewrite(is<category::increment> /*node*/, const local_cursor<Host>& at) {
    return guard_update(at);
  }

  edit<Host> rewrite(is<category::unary> /*node*/, const local_cursor<Host>& at) {
    if (!finder_->negation_overflows(at)) [[likely]] {
      return at.keep();
    }
    const node zero = build_.literal(host_.type_of(at.node()), 0);
    return at.replace(guarded(at, {.overflow = true}, binary_operator::subtract, zero, at.take(0)));
  }

  edit<Host> rewrite(is<category::construct> /*node*/, const local_cursor<Host>& at) {
    const scalar_kind to = finder_->conversion_target(at.node());
    for (std::size_t slot = 0; is_integer(to) && slot < host_.child_count(at.node()); ++slot) {
      if (finder_->may_not_convert(at.child(slot), to)) {
        return clamp_floats(at, to);
      }
    }
    return at.keep();
  }

  void finish(diagnostics& messages) {
    postponed_.finish(host_, messages, [&](node function, value_ranges<Host>& fresh) {
      finder_.emplace(host_, fresh, wanted_);
      is_separated_ = true;
      rebuild(host_, function, *this, messages);
    });
    integers_.finish();
  }

 private:
  binary_operator operator_of(node item) const {
    return *detail::operation_if<binary_operator>(host_, item);
  }

  bool is_signed(node value) const { return !is_unsigned(detail::scalar_of(host_, value)); }

  // A shift count and an unsigned divisor are guarded without a look at the other value.
  node guarded_right(detail::hazards found, node left, node right) const {
    if constexpr (makes_operation<Host, binary_operator::bit_and>) {
      if (found.shift_count) {
        const node mask =
            build_.literal(host_.type_of(right), width_of(detail::scalar_of(host_, left)) - 1);
        return build_.binary(op<binary_operator::bit_and>, right, mask);
      }
    }
    if (found.divisor && !is_signed(right)) {
      return build_.call(op<builtin_function::max>, right, build_.literal(host_.type_of(right), 1));
    }
    return right;
  }

  node guarded(const local_cursor<Host>& at, detail::hazards found, binary_operator operation,
               node left, node right) {
    right = guarded_right(found, left, right);
    if (found.divisor && is_signed(left)) {
      return integers_.signed_division(operation, left, right);
    }
    if (found.overflow) {
      return integers_.wrapping(operation, left, right, [&](node parent, std::size_t slot) {
        return at.take(parent, slot);
      });
    }
    return build_.binary(operation, left, right);
  }

  bool is_value_used(const local_cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    return above != category::expression_statement && !is_statement_slot(above, at.slot()) &&
           !(above == category::loop && at.slot() != loop_slot::condition);
  }

  // Whether `x += v` means the same as `x = x + v`.
  bool can_spell_out(const local_cursor<Host>& at) {
    if (!detail::is_repeatable(host_, at.child(0))) {
      return false;
    }
    if (host_.category(at.node()) == category::increment) {
      return !is_value_used(at);
    }
    return host_.language().compound_assignment_reads_first ||
           !effects_.has_nested_effect(at.node());
  }

  edit<Host> guard_update(const local_cursor<Host>& at) {
    const detail::hazards found = finder_->of_operator(at);
    if (!found) [[likely]] {
      return at.keep();
    }
    const bool needs_old_value = found.overflow || (found.divisor && is_signed(at.child(0)));
    if (needs_old_value && !is_separated_ && !can_spell_out(at)) {
      return postponed_.postpone(at);
    }
    const binary_operator operation = operator_of(at.node());
    const bool is_increment = host_.category(at.node()) == category::increment;
    const node place = at.take(0);
    const node right = is_increment
                           ? build_.literal(build_.numeric_type(detail::scalar_of(host_, place)), 1)
                           : at.take(1);
    if (!needs_old_value) {
      return at.replace(
          host_.make_copy(at.node(), std::array{place, guarded_right(found, place, right)}));
    }
    const node value = guarded(at, found, operation, clone(host_, place), right);
    return at.replace(
        build_.template make<category::assignment>({.type = host_.type_of(place)}, {place, value}));
  }

  edit<Host> clamp_floats(const local_cursor<Host>& at, scalar_kind to) const {
    small_stack<node, 4> arguments;
    for (std::size_t slot = 0; slot < host_.child_count(at.node()); ++slot) {
      const bool needs_clamp = finder_->may_not_convert(at.child(slot), to);
      const node argument = at.take(slot);
      arguments.push(needs_clamp ? clamped(argument, to) : argument);
    }
    return at.replace(host_.make_copy(at.node(), arguments.from(0)));
  }

  node clamped(node value, scalar_kind to) const {
    const auto [low, high] = detail::convertible_floats(detail::scalar_of(host_, value), to);
    const node first = build_.literal(host_.type_of(value), low);
    const node last = build_.literal(host_.type_of(value), high);
    return build_.call(op<builtin_function::clamp>, value, first, last);
  }

  Host& host_;
  builder<Host> build_;
  detail::integer_builder<Host> integers_;
  arithmetic_guards wanted_;
  std::optional<detail::hazard_finder<Host>> finder_;
  detail::effect_finder<Host> effects_;
  detail::postponed_guards<Host> postponed_;
  bool is_separated_ = false;
};

// guard_arithmetic for some operations. It establishes nothing.
struct guard_some_arithmetic {
  static constexpr std::string_view name = "guard-some-arithmetic";
  static constexpr auto invalidates = properties<final_names>;

  arithmetic_guards wanted{};

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages, value_ranges<Host>& ranges) const {
    arithmetic_guard<Host> guard(host, ranges, wanted);
    rebuild(host, host.root(), guard, messages);
    guard.finish(messages);
  }

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    value_ranges<Host> ranges(host);
    run(host, messages, ranges);
  }
};

struct guard_arithmetic {
  static constexpr std::string_view name = "guard-arithmetic";
  static constexpr auto establishes = properties<defined_arithmetic>;
  static constexpr auto invalidates = guard_some_arithmetic::invalidates;

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    guard_some_arithmetic{}.run(host, messages);
  }
};

}  // namespace heddle

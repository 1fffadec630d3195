// Computes what is known before the shader runs, carries it through locals, and drops operands that
// change nothing.
//
//   let n = 4;                          let n = 4;
//   var scale = f32(n) * 0.5;     =>    var scale = 2f;
//   out[n - 1] = x * (scale - 1);       out[3i] = x;
//
// An expression that would be an error as a constant, such as `x / zero`, stays as it is, and no
// float operation is reordered. The declarations that are left unused are for remove_dead_code.
//
// Needs: the Building tier. Guarantees: the same effects in the same order, and the same resources
// for each entry point. Costs: a fixed number of walks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/detail/constant_locals.hpp>
#include <heddle/transform/detail/folding_rules.hpp>
#include <heddle/transform/detail/static_uses.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle {

namespace detail {

// Values rise through the tree without an edit. The first node that has none decides which of its
// operands become literals, so it can refuse those that would make it an invalid constant.
template <class Host>
class constant_propagator {
 public:
  using node = node_of<Host>;

  explicit constant_propagator(Host& host) : host_(host), rules_(host), locals_(host) {}

  void fold(node function, diagnostics& messages) {
    locals_.begin_function(function);
    rebuild(host_, host_.child(function, 0), *this, messages);
  }

  step enter(any_node /*node*/, const cursor<Host>& at) {
    if (stays_whole(host_, at.node())) {
      operands_.push_back(whole_operand(at.node(), at.slot()));
      return step::skip;
    }
    const bool is_place =
        at.parent() && (takes_place(host_, at.parent(), at.slot()) ||
                        (frames_.top().is_place && stays_a_place(host_, at.parent(), at.slot())));
    frames_.push({operands_.size(), is_place});
    locals_.enter(at);
    return step::descend;
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const frame own = frames_.pop();
    const std::span<folded_operand> parts = std::span(operands_).subspan(own.first_operand);
    const bool is_value = is_expression(host_.category(at.node()));
    folded_operand result = is_value ? evaluate(at.node(), parts, own) : folded_operand{};
    const std::size_t none = parts.size();
    const std::size_t kept = result.value ? none : identity_of(at, parts).value_or(none);
    if (kept != none) {
      result = parts[kept];
    } else if (!result.value) {
      place_literals(at, parts);
      result.is_constant = is_constant_over(at.node(), parts);
    }
    locals_.leave(at, stored_by(at.node(), parts));
    operands_.resize(own.first_operand);
    if (is_value) {
      result.slot = at.slot();
      operands_.push_back(result);
    }
    return kept != none ? at.replace(at.take(kept)) : at.keep();
  }

 private:
  struct frame {
    std::size_t first_operand = 0;
    bool is_place = false;
  };

  folded_operand whole_operand(node item, std::size_t slot) const {
    if (host_.category(item) == category::opaque) {
      return {.slot = slot, .has_effect = true};
    }
    // The right side of `false && x` is never evaluated, and may hold what would be an error.
    const bool is_constant = host_.is_constant(item);
    const auto value = rules_.constant_value(is_decided(host_, item) ? host_.child(item, 0) : item);
    return {slot, value, is_constant, value && computes(item)};
  }

  // Whether a constant is more than a name or a value written out.
  bool computes(node constant) const {
    return !for_each_node(host_, constant, [&](node item) {
      const category kind = host_.category(item);
      const bool is_plain = kind == category::literal || kind == category::reference ||
                            kind == category::unary || kind == category::construct;
      return is_plain ? step::descend : step::stop;
    });
  }

  folded_operand evaluate(node item, std::span<const folded_operand> parts, frame own) {
    if (host_.category(item) == category::reference) {
      const auto value = own.is_place ? std::nullopt : locals_.value_of(host_.symbol_of(item));
      return {.value = value, .wants_literal = value && value->shape().is_scalar()};
    }
    const auto value = own.is_place ? std::nullopt : rules_.value_of(item, parts);
    return {.value = value,
            .is_constant = is_constant_over(item, parts),
            .wants_literal = value.has_value(),
            .has_effect = !value && (has_effect(item) ||
                                     std::ranges::any_of(parts, &folded_operand::has_effect))};
  }

  bool has_effect(node item) const {
    const category kind = host_.category(item);
    if (kind != category::intrinsic) {
      return is_update(kind) || kind == category::call || is_memory_operation(kind);
    }
    bool writes_argument = false;
    for (std::size_t slot = 0; slot < host_.child_count(item); ++slot) {
      writes_argument = writes_argument || takes_place(host_, item, slot);
    }
    return writes_argument || host_.effect(item) > intrinsic_effect::reads_shared;
  }

  // Whether a node is a constant expression if all of its operands are.
  bool follows_operands(node item) const {
    const category kind = host_.category(item);
    return is_expression(kind) && kind != category::call && host_.child_count(item) != 0;
  }

  bool is_constant_over(node item, std::span<const folded_operand> parts) const {
    return follows_operands(item) && std::ranges::all_of(parts, &folded_operand::is_constant);
  }

  // `(v + 0)[f()]` reads `v` before the call, and `v[f()]` would read it after.
  std::optional<std::size_t> identity_of(const cursor<Host>& at,
                                         std::span<const folded_operand> parts) const {
    if (!is_expression(host_.category(at.node())) || stays_a_place(host_, at.parent(), at.slot())) {
      return std::nullopt;
    }
    const std::optional<std::size_t> kept = rules_.identity_of(at.node(), parts);
    return kept && !parts[*kept].is_constant ? kept : std::nullopt;
  }

  // An operation that did not fold must not become a constant, since it may be an invalid one.
  bool accepts_constants(const cursor<Host>& at, std::span<const folded_operand> parts) const {
    const bool becomes_constant =
        follows_operands(at.node()) && std::ranges::all_of(parts, [](const folded_operand& own) {
          return own.is_constant || own.value;
        });
    return becomes_constant ? is_stored_aggregate(at) : rules_.accepts_constants(at.node(), parts);
  }

  bool is_stored_aggregate(const cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    return host_.category(at.node()) == category::construct &&
           host_.describe_type(host_.type_of(at.node())).family != type_family::numeric &&
           (!is_expression(above) || above == category::assignment || above == category::call);
  }

  void place_literals(const cursor<Host>& at, std::span<folded_operand> parts) {
    const category kind = host_.category(at.node());
    if (kind == category::expression_statement || kind == category::case_clause ||
        std::ranges::none_of(parts, &folded_operand::wants_literal)) {
      return;
    }
    const bool accepts = accepts_constants(at, parts);
    for (folded_operand& own : parts) {
      const bool may_change = accepts && !stays_a_place(host_, at.node(), own.slot);
      if (own.wants_literal && (own.is_constant || may_change) &&
          !is_statement_slot(kind, own.slot)) {
        const type_of<Host> held = host_.type_of(at.child(own.slot));
        host_.put(at.node(), own.slot, builder(host_).constant(held, own.value->scalars()));
        own.is_constant = true;
      }
    }
  }

  std::optional<numeric::value> stored_by(node item, std::span<const folded_operand> parts) const {
    const category kind = host_.category(item);
    if (kind == category::declaration && parts.empty()) {
      const numeric::shape held = rules_.shape_of(host_.symbol_type(host_.symbol_of(item)));
      return held.exists() && host_.language().variables_start_as_zero
                 ? std::optional(numeric::value(held, {}))
                 : std::nullopt;
    }
    const bool stores_whole =
        kind == category::declaration ||
        (kind == category::assignment && is_a(host_, host_.child(item, 0), category::reference));
    return stores_whole ? parts.back().value : std::nullopt;
  }

  Host& host_;
  folding_rules<Host> rules_;
  constant_locals<Host> locals_;
  small_stack<frame> frames_;
  std::vector<folded_operand> operands_;
};

}  // namespace detail

struct fold_constants {
  static constexpr std::string_view name = "fold-constants";
  static constexpr auto preserves =
      properties<simple_loops, ordered_effects, single_declarators, no_fallthrough>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  template <optimising_host Host>
  void run(Host& host, diagnostics& messages) const {
    detail::static_uses<Host> resources(host);
    detail::constant_propagator<Host> propagator(host);
    for_each_function(host, [&](node_of<Host> function) { propagator.fold(function, messages); });
    resources.restore(messages);
  }
};

}  // namespace heddle

// What one operation comes to, given what is known of its operands.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <heddle/host/types.hpp>
#include <heddle/numeric/operations.hpp>

namespace heddle::detail {

// What is known of an expression. A known value is not in the tree until the parent puts it there.
struct folded_operand {
  std::size_t slot = 0;
  std::optional<numeric::value> value{};
  bool is_constant = false;    // As it stands, a compiler would evaluate it before the shader runs.
  bool wants_literal = false;  // It has a value, and a literal would be simpler.
  bool has_effect = false;
};

template <class Host>
class folding_rules {
 public:
  using node = node_of<Host>;
  using operands = std::span<const folded_operand>;
  using known = std::optional<numeric::value>;

  explicit folding_rules(Host& host) : host_(host) {}

  // The shape of a type of which the tree can make literals. An abstract number must stay abstract,
  // and not every 64-bit integer can pass through the Types tier.
  numeric::shape shape_of(type_of<Host> whole) const {
    const numeric::shape own = numeric::shape_of(host_.describe_type(whole));
    return own.exists() && width_of(own.scalar) < 64 && Host::can_make(own.scalar)
               ? own
               : numeric::shape{};
  }

  known constant_value(node constant) const {
    const numeric::shape own = shape_of(host_.type_of(constant));
    const std::optional<constant_scalars> scalars =
        own.exists() ? host_.constant_value(constant) : std::nullopt;
    return scalars ? valid(numeric::value(own, *scalars)) : std::nullopt;
  }

  // What would be a fault in a constant, such as `x / 0`, is left for the shader to compute: the
  // result at run time differs between languages.
  known value_of(node item, operands parts) {
    const category kind = host_.category(item);
    if (kind == category::index && parts[1].value) {
      return element_of(item, parts);
    }
    if (!std::ranges::all_of(parts,
                             [](const folded_operand& own) { return own.value.has_value(); })) {
      return absorbed(item, parts);
    }
    values_.clear();
    for (const folded_operand& own : parts) {
      values_.push_back(*own.value);
    }
    switch (kind) {
      case category::construct:
        return valid(numeric::construct(shape_of(host_.type_of(item)), values_));
      case category::logical_and:
      case category::logical_or:
        return values_[is_true(values_[0]) == (kind == category::logical_and) ? 1 : 0];
      case category::conditional:
        return values_[is_true(values_[0]) ? 1 : 2];
      case category::swizzle:
      case category::unary:
      case category::binary:
      case category::intrinsic:
        return computed(item);
      default:
        return std::nullopt;
    }
  }

  // The slot of an operand that the whole operation equals, as in `x * 1`.
  std::optional<std::size_t> identity_of(node item, operands parts) const {
    const category kind = host_.category(item);
    if (kind == category::conditional && parts[0].value) {
      return is_true(*parts[0].value) ? 1 : 2;
    }
    for (std::size_t slot = 0; is_infix(kind) && slot < 2; ++slot) {
      if (parts[slot].value && is_neutral(item, slot, *parts[slot].value) &&
          host_.same_type(host_.type_of(item), host_.type_of(host_.child(item, 1 - slot)))) {
        return 1 - slot;
      }
    }
    return std::nullopt;
  }

  // Whether WGSL accepts the known operands as constants beside the others: `x << 32` it does not.
  bool accepts_constants(node item, operands parts) const {
    const category kind = host_.category(item);
    if (kind == category::index) {
      return !parts[1].value || is_in_bounds(host_.child(item, 0), parts[1].value->integer(0));
    }
    if (kind != category::binary && kind != category::compound_assignment &&
        kind != category::intrinsic) {
      return true;
    }
    const operation what = host_.describe_operation(item);
    const scalar_kind scalar = host_.describe_type(host_.type_of(host_.child(item, 0))).scalar;
    const auto value_in = [&](std::size_t slot) {
      return slot < parts.size() ? parts[slot].value : std::nullopt;
    };
    if (const auto* infix = get_if<binary_operator>(&what)) {
      return !numeric::check_operands(*infix, scalar, value_in);
    }
    const auto* function = get_if<builtin_function>(&what);
    const auto is_override = [](const folded_operand& own) {
      return own.is_constant && !own.value;
    };
    return function == nullptr || (family_of(*function) != builtin_family::buffer &&
                                   std::ranges::none_of(parts, is_override) &&
                                   !numeric::check_operands(*function, scalar, value_in));
  }

 private:
  static known valid(const numeric::folded& result) {
    return result && result->shape().exists() ? known(*result) : std::nullopt;
  }

  static bool is_true(const numeric::value& truth) { return truth.bits(0) != 0; }

  static constexpr bool is_infix(category kind) {
    return kind == category::binary || kind == category::logical_and ||
           kind == category::logical_or;
  }

  // Zeros of different signs differ.
  static bool is_all(const numeric::value& given, double wanted) {
    const numeric::value each(given.kind(), wanted);
    for (std::size_t index = 0; index < given.size(); ++index) {
      if (given.bits(index) != each.bits(0)) {
        return false;
      }
    }
    return true;
  }

  static bool has_negative(const numeric::value& given) {
    return std::ranges::any_of(given.scalars(), [](double scalar) { return scalar < 0; });
  }

  std::optional<binary_operator> operator_of(node item) const {
    const operation what = host_.describe_operation(item);
    const auto* infix = get_if<binary_operator>(&what);
    return infix != nullptr ? std::optional(*infix) : std::nullopt;
  }

  // Languages disagree on the sign of a remainder.
  known computed(node item) const {
    const operation what = host_.describe_operation(item);
    const auto* function = get_if<builtin_function>(&what);
    const auto* infix = get_if<binary_operator>(&what);
    if (values_.empty() || (function != nullptr && !can_fold(*function)) ||
        (infix != nullptr && *infix == binary_operator::remainder &&
         std::ranges::any_of(values_, has_negative))) {
      return std::nullopt;
    }
    const numeric::shape result = shape_of(host_.type_of(item));
    return result.exists() ? valid(numeric::fold(what, values_, result)) : std::nullopt;
  }

  known element_of(node item, operands parts) const {
    const node whole = host_.child(item, 0);
    const std::int64_t index = parts[1].value->integer(0);
    if (!(parts[0].value || host_.is_constant(whole)) || !is_in_bounds(whole, index)) {
      return std::nullopt;
    }
    if (parts[0].value) {
      return valid(numeric::part(*parts[0].value, static_cast<std::size_t>(index)));
    }
    const numeric::shape element = shape_of(host_.type_of(item));
    const std::optional<constant_scalars> all =
        element.exists() ? host_.constant_value(whole) : std::nullopt;
    if (!all) {
      return std::nullopt;
    }
    const std::size_t first = all->empty() ? 0 : static_cast<std::size_t>(index) * element.size();
    return valid(numeric::value(element, std::span(*all).subspan(first)));
  }

  // An array with no length is in a buffer, where any subscript is accepted, or is sized by an
  // override, which may turn out smaller.
  bool is_in_bounds(node whole, std::int64_t index) const {
    const type_facts facts = host_.describe_type(host_.type_of(whole));
    if (facts.family == type_family::numeric) {
      return index >= 0 && index < (facts.columns == 1 ? facts.rows : facts.columns);
    }
    const symbol_of<Host> variable = variable_of(host_, whole);
    const bool is_in_buffer = variable && (host_.storage(variable) == storage::device ||
                                           host_.storage(variable) == storage::uniform);
    return index >= 0 && (index < facts.count || (facts.count == 0 && is_in_buffer));
  }

  // `false && x`, and `x * 0` for integers. A float times zero may be -0 or not a number.
  known absorbed(node item, operands parts) const {
    const category kind = host_.category(item);
    for (std::size_t slot = 0; is_infix(kind) && slot < 2; ++slot) {
      const known& own = parts[slot].value;
      const bool skips_other = kind != category::binary && slot == 0;
      if (!own || is_float(own->kind()) || (parts[1 - slot].has_effect && !skips_other) ||
          !is_all(*own, kind == category::logical_or ? 1 : 0)) {
        continue;
      }
      if (kind != category::binary) {
        return own;
      }
      if (operator_of(item) == binary_operator::multiply ||
          operator_of(item) == binary_operator::bit_and) {
        return valid(numeric::construct(shape_of(host_.type_of(item)), {}));
      }
    }
    return std::nullopt;
  }

  // -0 + 0 is 0, so it is -0 that leaves every float as it is.
  bool is_neutral(node item, std::size_t slot, const numeric::value& given) const {
    const category kind = host_.category(item);
    if (kind != category::binary) {
      return is_true(given) == (kind == category::logical_and);
    }
    switch (operator_of(item).value_or(binary_operator::equal)) {
      case binary_operator::add:
        return is_all(given, is_float(given.kind()) ? -0.0 : 0.0);
      case binary_operator::bit_or:
      case binary_operator::bit_xor:
        return is_all(given, 0);
      case binary_operator::subtract:
      case binary_operator::shift_left:
      case binary_operator::shift_right:
        return slot == 1 && is_all(given, 0);
      case binary_operator::multiply:
        return !given.shape().is_matrix() && is_all(given, 1);
      case binary_operator::divide:
        return slot == 1 && is_all(given, 1);
      default:
        return false;
    }
  }

  Host& host_;
  std::vector<numeric::value> values_;
};

}  // namespace heddle::detail

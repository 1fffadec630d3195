// The laws of the Types tier.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/types.hpp>

namespace heddle::detail {

template <class Host>
void check_constant_laws(law_book<Host>& laws, node_of<Host> literal, const type_facts& facts) {
  const std::optional<constant_scalars> scalars = laws.host.constant_value(literal);
  if (facts.family == type_family::numeric &&
      laws.require(scalars.has_value(), "a literal has a constant value")) {
    laws.require(scalars->empty() || scalars->size() == std::size_t{facts.rows} * facts.columns,
                 "a constant has one number for each scalar");
  }
}

template <class Host>
void check_swizzle_laws(law_book<Host>& laws, node_of<Host> item, operations::swizzle swizzle) {
  Host& host = laws.host;
  const type_facts vector = host.describe_type(host.type_of(host.child(item, 0)));
  const type_facts result = host.describe_type(host.type_of(item));
  if (result.family == type_family::numeric &&
      laws.require(swizzle.count == result.rows && swizzle.count <= 4,
                   "a swizzle has as many components as its type")) {
    laws.require(std::ranges::max(std::span(swizzle.components).first(swizzle.count)) < vector.rows,
                 "a swizzle names components that its vector has");
  }
}

template <class Host>
void check_operation_laws(law_book<Host>& laws, node_of<Host> item, category kind) {
  using boost::variant2::get_if;
  using boost::variant2::holds_alternative;
  Host& host = laws.host;
  const operation meaning = host.describe_operation(item);
  const std::size_t count = host.child_count(item);
  if (const auto* member = get_if<operations::member>(&meaning)) {
    const type_of<Host> whole = host.type_of(host.child(item, 0));
    const type_facts facts = host.describe_type(whole);
    laws.require(facts.family != type_family::structure ||
                     (member->index < facts.count &&
                      host.same_type(host.part_type(whole, member->index), host.type_of(item))),
                 "a member has the type of the part that its index names");
  } else if (const auto* swizzle = get_if<operations::swizzle>(&meaning)) {
    check_swizzle_laws(laws, item, *swizzle);
  } else if (holds_alternative<unary_operator>(meaning)) {
    laws.require(count == 1, "a unary operator has one operand");
  } else if (const auto* binary = get_if<binary_operator>(&meaning)) {
    const auto is_logical = [&](node_of<Host> value) {
      return host.describe_type(host.type_of(value)).scalar == scalar_kind::boolean;
    };
    laws.require(count == 2 || kind == category::increment, "a binary operator has two operands");
    laws.require(is_logical(item) == (is_comparison(*binary) || is_logical(host.child(item, 0))),
                 "a comparison yields a boolean, and arithmetic does not");
  }
}

template <class Host>
void check_types_laws(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if (kind == category::function && host.is_entry_point(at.node)) {
    laws.require(host.describe_entry_point(at.node).stage != shader_stage::none,
                 "an entry point has a stage");
  }
  if (!is_expression(kind) || !host.has_value(at.node)) {
    return;
  }
  const type_of<Host> type = host.type_of(at.node);
  const type_facts facts = host.describe_type(type);
  const bool is_numeric = facts.family == type_family::numeric;
  laws.require(host.same_type(type, host.type_of(at.node)), "a type is the same as itself");
  laws.require(!host.is_void(type) && facts.family != type_family::void_, "a value is not void");
  laws.require(!is_numeric || (facts.scalar != scalar_kind::none && facts.rows >= 1 &&
                               facts.rows <= 4 && facts.columns >= 1 && facts.columns <= 4),
               "a numeric type has a scalar, and 1 to 4 rows and columns");
  laws.require(host.is_boolean(type) ==
                   (is_numeric && facts.scalar == scalar_kind::boolean && facts.rows == 1),
               "is_boolean agrees with describe_type");
  laws.require(facts.family == type_family::unsupported ||
                   host.is_pointer(at.node) == is_pointer_or_address(facts.family),
               "is_pointer agrees with describe_type");
  if (kind == category::literal) {
    check_constant_laws(laws, at.node, facts);
  } else if (has_operation(kind)) {
    check_operation_laws(laws, at.node, kind);
  }
}

}  // namespace heddle::detail

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "class_tree/compiler/machine.hpp"

namespace class_tree {

namespace {

// The caller wraps the result, and has checked a divisor.
std::int64_t compute_wide(opcode operation, std::int64_t left, std::int64_t right) {
  switch (operation) {
    case opcode::add:
      return left + right;
    case opcode::subtract:
      return left - right;
    case opcode::multiply:
      return left * right;
    case opcode::divide:
      return left / right;
    case opcode::remainder:
      return left % right;
    case opcode::bit_and:
      return left & right;
    case opcode::bit_or:
      return left | right;
    case opcode::bit_xor:
      return left ^ right;
    case opcode::shift_left:
      return left << (right & 31);
    case opcode::shift_right:
      return left >> (right & 31);
    case opcode::negate:
      return -left;
    case opcode::complement:
      return ~left;
    case opcode::logical_not:
    case opcode::equal:
      return static_cast<std::int64_t>(left == right);
    case opcode::not_equal:
      return static_cast<std::int64_t>(left != right);
    default:
      const bool wants_less = operation == opcode::less || operation == opcode::less_equal;
      const bool allows_equal =
          operation == opcode::less_equal || operation == opcode::greater_equal;
      return static_cast<std::int64_t>(left == right ? allows_equal : (left < right) == wants_less);
  }
}

bool is_place(const expression& item) {
  const expression& base = base_of(item);
  return base.is<variable_reference>() || base.is<dereference>();
}

struct operand_pair {
  const expression* left = nullptr;
  const expression* right = nullptr;
};

// Both are null unless it is a binary or logical operator.
operand_pair operands_of(const expression& item) {
  const auto both = [](const auto& link) {
    return operand_pair{link.left.get(), link.right.get()};
  };
  switch (item.kind()) {
    case node_kind::binary:
      return both(item.as<binary>());
    case node_kind::logical_and:
      return both(item.as<logical_and>());
    case node_kind::logical_or:
      return both(item.as<logical_or>());
    default:
      return {};
  }
}

bool is_chain(const expression& item) {
  return operands_of(item).left != nullptr;
}

}  // namespace

std::int32_t machine::compute(const node& site, opcode operation, std::int32_t left,
                              std::int32_t right) const {
  const bool divides = operation == opcode::divide || operation == opcode::remainder;
  if (divides && right == 0) {
    throw error(site.where, "this divides by zero");
  }
  if (divides && right == -1 && left == std::numeric_limits<std::int32_t>::min()) {
    throw error(site.where, "this division overflows");
  }
  const bool shifts = operation == opcode::shift_left || operation == opcode::shift_right;
  if (shifts && options_.checks_shifts && (right < 0 || right > 31)) {
    throw error(site.where, "this shift count is out of range");
  }
  return static_cast<std::int32_t>(compute_wide(operation, left, right));
}

// Which of `count` operands is evaluated at step `index`.
std::size_t machine::nth(std::size_t index, std::size_t count) const {
  return options_.reverse_operands ? count - 1 - index : index;
}

machine::value machine::evaluate(const expression& item) {
  descend(item);
  value result = is_place(item)   ? load(locate(item), *item.type)
                 : is_chain(item) ? evaluate_chain(item)
                                  : evaluate_operation(item);
  --depth_;
  return result;
}

machine::value machine::evaluate_operation(const expression& item) {
  switch (item.kind()) {
    case node_kind::literal:
      return {{item.as<literal>().value}};
    case node_kind::address_of: {
      const place found = locate(*item.as<address_of>().operand);
      return {{static_cast<std::int32_t>(found.offset), found.target->life, found.target}};
    }
    case node_kind::unary: {
      const auto& prefix = item.as<unary>();
      return {{compute(item, prefix.operation, number(*prefix.operand), 0)}};
    }
    case node_kind::constructor:
      return evaluate_constructor(item.as<constructor>());
    case node_kind::conditional: {
      const auto& choice = item.as<conditional>();
      return evaluate(number(*choice.condition) != 0 ? *choice.if_true : *choice.if_false);
    }
    case node_kind::comma: {
      value last;
      for (const expression_ptr& operand : item.as<comma>().operands) {
        last = evaluate(*operand);
      }
      return last;
    }
    case node_kind::assignment:
      return evaluate_assignment(item.as<assignment>());
    case node_kind::compound_assignment:
      return evaluate_compound(item.as<compound_assignment>());
    case node_kind::increment:
      return evaluate_increment(item.as<increment>());
    case node_kind::call:
      return evaluate_call(item.as<call>());
    case node_kind::builtin_call:
      return evaluate_builtin(item.as<builtin_call>());
    default:
      return evaluate_part(item);
  }
}

// Goes down the left operands in a loop, because a chain can be very long.
machine::value machine::evaluate_chain(const expression& item) {
  std::vector<std::pair<const expression*, cell>> links;
  const expression* first = &item;
  for (; is_chain(*first); first = operands_of(*first).left) {
    const bool is_early = options_.reverse_operands && first->kind() == node_kind::binary;
    links.emplace_back(first, is_early ? evaluate(*operands_of(*first).right)[0] : cell{});
  }
  cell left = evaluate(*first)[0];
  for (; !links.empty(); links.pop_back()) {
    const auto& [link, early] = links.back();
    if (link->kind() == node_kind::binary) {
      const cell right = options_.reverse_operands ? early : evaluate(*operands_of(*link).right)[0];
      // Pointers into different variables are unequal, whatever their offsets.
      const opcode operation = link->as<binary>().operation;
      left = {left.target == right.target ? compute(*link, operation, left.number, right.number)
                                          : compute(*link, operation, 0, 1)};
    } else if ((left.number != 0) == (link->kind() == node_kind::logical_and)) {
      left = evaluate(*operands_of(*link).right)[0];
    }
  }
  return {left};
}

// A member or an element of a value that is not in memory.
machine::value machine::evaluate_part(const expression& item) {
  const std::size_t early = options_.reverse_operands ? offset_in_parent(item) : 0;
  object whole{.cells = evaluate(*whole_of(item))};
  return load({&whole, options_.reverse_operands ? early : offset_in_parent(item)}, *item.type);
}

machine::value machine::evaluate_constructor(const constructor& item) {
  const data_type& type = *item.type;
  value result(type.size);
  for (std::size_t step = 0; step < item.arguments.size(); ++step) {
    const std::size_t index = nth(step, item.arguments.size());
    const value part = evaluate(*item.arguments[index]);
    const std::size_t offset =
        type.fields.empty() ? index * part.size() : type.fields[index].offset;
    std::ranges::copy(part, &result[offset]);
  }
  if (type.kind == type_kind::boolean) {
    result[0].number = result[0].number != 0 ? 1 : 0;
  }
  return result;
}

machine::value machine::evaluate_builtin(const builtin_call& item) {
  std::array<std::int32_t, 3> numbers{};
  for (std::size_t step = 0; step < item.arguments.size(); ++step) {
    const std::size_t index = nth(step, item.arguments.size());
    numbers.at(index) = number(*item.arguments[index]);
  }
  switch (item.function) {
    case builtin::min:
      return {{std::min(numbers[0], numbers[1])}};
    case builtin::max:
      return {{std::max(numbers[0], numbers[1])}};
    case builtin::clamp:
      return {{std::min(std::max(numbers[0], numbers[1]), numbers[2])}};
    default:
      result_.log.emplace_back("barrier");
      return {};
  }
}

std::pair<machine::place, machine::value> machine::evaluate_sides(const expression& target,
                                                                  const expression& source) {
  if (options_.reverse_operands) {
    value operand = evaluate(source);
    return {locate(target), std::move(operand)};
  }
  const place found = locate(target);
  return {found, evaluate(source)};
}

machine::value machine::evaluate_assignment(const assignment& item) {
  const auto [target, operand] = evaluate_sides(*item.place, *item.value);
  store(target, operand);
  return operand;
}

machine::value machine::evaluate_compound(const compound_assignment& item) {
  const auto [target, operand] = evaluate_sides(*item.place, *item.value);
  const std::int32_t before = load(target, *item.place->type)[0].number;
  value after{{compute(item, item.operation, before, operand[0].number)}};
  store(target, after);
  return after;
}

machine::value machine::evaluate_increment(const increment& item) {
  const place target = locate(*item.place);
  const value before = load(target, *item.place->type);
  const value after{{compute(item, item.operation, before[0].number, 1)}};
  store(target, after);
  return item.is_postfix ? before : after;
}

// The place of an `inout` argument is found in its turn. It is copied in when the call starts.
machine::value machine::evaluate_call(const call& item) {
  const entity& function = *item.target;
  const std::size_t count = item.arguments.size();
  std::vector<value> arguments(count);
  std::vector<place> places(count);
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t index = nth(step, count);
    const expression& argument = *item.arguments[index];
    if (function.parameters[index]->mode == parameter_mode::in) {
      arguments[index] = evaluate(argument);
    } else {
      places[index] = locate(argument);
      arguments[index].resize(argument.type->size);
    }
  }
  for (std::size_t index = 0; index < count; ++index) {
    if (function.parameters[index]->mode == parameter_mode::inout) {
      arguments[index] = load(places[index], *function.parameters[index]->type);
    }
  }
  value result = invoke(item, function, arguments);
  for (std::size_t index = 0; index < count; ++index) {
    if (places[index].target != nullptr) {
      store(places[index], arguments[index]);
    }
  }
  return result;
}

}  // namespace class_tree

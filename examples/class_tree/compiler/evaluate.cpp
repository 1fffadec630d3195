#include <algorithm>
#include <utility>

#include "class_tree/compiler/machine.hpp"

namespace class_tree {

namespace {

// Every operation is defined for all operands: it wraps, and dividing by zero divides by one.
std::int64_t compute_wide(opcode operation, std::int64_t left, std::int64_t right) {
  switch (operation) {
    case opcode::add:
      return left + right;
    case opcode::subtract:
      return left - right;
    case opcode::multiply:
      return left * right;
    case opcode::divide:
      return right == 0 ? left : left / right;
    case opcode::remainder:
      return right == 0 ? 0 : left % right;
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

std::int32_t compute(const node& item, std::int32_t left, std::int32_t right) {
  return static_cast<std::int32_t>(compute_wide(item.as<operator_node>().operation, left, right));
}

bool is_place(const node& expression) {
  const node_kind kind = base_of(expression).kind();
  return kind == node_kind::variable_reference || kind == node_kind::dereference;
}

}  // namespace

// Which of `count` operands is evaluated at step `index`.
std::size_t machine::nth(std::size_t index, std::size_t count) const {
  return options_.reverse_operands ? count - 1 - index : index;
}

machine::value machine::evaluate(const node& expression) {
  descend(expression);
  value result = is_place(expression)   ? load(locate(expression), *expression.type)
                 : is_chain(expression) ? evaluate_chain(expression)
                                        : evaluate_operation(expression);
  --depth_;
  return result;
}

machine::value machine::evaluate_operation(const node& expression) {
  const std::vector<node_ptr>& parts = expression.children;
  switch (expression.kind()) {
    case node_kind::literal:
      return {{expression.as<literal>().value}};
    case node_kind::member_access:
    case node_kind::subscript:
      return evaluate_part(expression);
    case node_kind::address_of: {
      const place found = locate(*parts[0]);
      return {{static_cast<std::int32_t>(found.offset), found.target->life, found.target}};
    }
    case node_kind::unary:
      return {{compute(expression, number(*parts[0]), 0)}};
    case node_kind::constructor:
      return evaluate_constructor(expression);
    case node_kind::conditional:
      return evaluate(*parts[number(*parts[0]) != 0 ? 1 : 2]);
    case node_kind::comma:
      std::for_each(parts.begin(), parts.end() - 1, [&](const node_ptr& item) { evaluate(*item); });
      return evaluate(*parts.back());
    case node_kind::call:
      return evaluate_call(expression);
    case node_kind::barrier:
      result_.log.emplace_back("barrier");
      return {};
    default:
      return evaluate_update(expression);
  }
}

// Goes down the left operands in a loop, because a chain can be very long.
machine::value machine::evaluate_chain(const node& expression) {
  std::vector<std::pair<const node*, cell>> links;
  const node* first = &expression;
  for (; is_chain(*first); first = first->children[0].get()) {
    const bool is_early = options_.reverse_operands && first->kind() == node_kind::binary;
    links.emplace_back(first, is_early ? evaluate(*first->children[1])[0] : cell{});
  }
  cell left = evaluate(*first)[0];
  for (; !links.empty(); links.pop_back()) {
    const auto& [link, early] = links.back();
    if (link->kind() == node_kind::binary) {
      const cell right = options_.reverse_operands ? early : evaluate(*link->children[1])[0];
      // Pointers into different variables are unequal, whatever their offsets.
      left = {left.target == right.target ? compute(*link, left.number, right.number)
                                          : compute(*link, 0, 1)};
    } else if ((left.number != 0) == (link->kind() == node_kind::logical_and)) {
      left = evaluate(*link->children[1])[0];
    }
  }
  return {left};
}

// A member or an element of a value that is not in memory.
machine::value machine::evaluate_part(const node& expression) {
  const std::size_t early = options_.reverse_operands ? offset_in_parent(expression) : 0;
  object whole{.cells = evaluate(*expression.children[0])};
  return load({&whole, options_.reverse_operands ? early : offset_in_parent(expression)},
              *expression.type);
}

machine::value machine::evaluate_constructor(const node& expression) {
  const data_type& type = *expression.type;
  value result(type.size);
  for (std::size_t step = 0; step < expression.children.size(); ++step) {
    const std::size_t index = nth(step, expression.children.size());
    const value part = evaluate(*expression.children[index]);
    const std::size_t offset =
        type.fields.empty() ? index * part.size() : type.fields[index].offset;
    std::ranges::copy(part, &result[offset]);
  }
  if (type.kind == type_kind::boolean) {
    result[0].number = result[0].number != 0 ? 1 : 0;
  }
  return result;
}

machine::value machine::evaluate_update(const node& expression) {
  const std::vector<node_ptr>& parts = expression.children;
  place target;
  value operand{{1}};
  for (std::size_t step = 0; step < parts.size(); ++step) {
    if (nth(step, parts.size()) == 0) {
      target = locate(*parts[0]);
    } else {
      operand = evaluate(*parts[1]);
    }
  }
  const value before = load(target, *expression.type);
  if (expression.kind() != node_kind::assignment) {
    operand[0].number = compute(expression, before[0].number, operand[0].number);
  }
  store(target, operand);
  const bool is_postfix =
      expression.kind() == node_kind::increment && expression.as<increment>().is_postfix;
  return is_postfix ? before : operand;
}

// The place of an `inout` argument is found in its turn. It is copied in when the call starts.
machine::value machine::evaluate_call(const node& expression) {
  const entity& function = *target_of(expression);
  const std::size_t count = expression.children.size();
  std::vector<value> arguments(count);
  std::vector<place> places(count);
  for (std::size_t step = 0; step < count; ++step) {
    const std::size_t index = nth(step, count);
    const node& argument = *expression.children[index];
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
  value result = invoke(expression, function, arguments);
  for (std::size_t index = 0; index < count; ++index) {
    if (places[index].target != nullptr) {
      store(places[index], arguments[index]);
    }
  }
  return result;
}

machine::place machine::locate(const node& expression) {
  if (expression.kind() == node_kind::dereference) {
    const cell pointer = evaluate(*expression.children[0])[0];
    if (pointer.target == nullptr) {
      throw error(expression.where, "this pointer is null");
    }
    if (pointer.life != pointer.target->life) {
      throw error(expression.where,
                  "this points to the dead local '" + pointer.target->variable->name + "'");
    }
    return {pointer.target, static_cast<std::size_t>(pointer.number)};
  }
  if (expression.kind() != node_kind::variable_reference) {
    descend(expression);
    const std::size_t early = options_.reverse_operands ? offset_in_parent(expression) : 0;
    place found = locate(*expression.children[0]);
    found.offset += options_.reverse_operands ? early : offset_in_parent(expression);
    --depth_;
    return found;
  }
  const entity& variable = *target_of(expression);
  if (const entity* const instance = variable.instance) {
    return {&objects_[instance], instance->type->fields[variable.field].offset};
  }
  object& found = objects_[&variable];
  if (variable.kind == entity_kind::builtin) {
    found.cells = {{options_.invocation_id}};
  } else if (!found.in_scope) {
    throw error(expression.where, "'" + variable.name + "' is used outside its scope");
  }
  return {&found, 0};
}

std::size_t machine::offset_in_parent(const node& access) {
  const data_type& whole = *access.children[0]->type;
  if (access.kind() == node_kind::member_access) {
    return whole.fields[access.as<member_access>().field].offset;
  }
  const auto index = static_cast<std::size_t>(number(*access.children[1]));
  if (index >= whole.count) {
    throw error(access.where, "this subscript is out of range");
  }
  return index * whole.element->size;
}

machine::value machine::load(place from, const data_type& type) {
  const std::span<const cell> part = std::span(from.target->cells).subspan(from.offset, type.size);
  return {part.begin(), part.end()};
}

void machine::store(place to, const value& stored) {
  std::ranges::copy(stored, &to.target->cells[to.offset]);
  if (to.target->variable->kind == entity_kind::buffer) {
    for (std::size_t index = 0; index < stored.size(); ++index) {
      result_.log.push_back("word " + std::to_string(to.offset + index) + " = " +
                            std::to_string(stored[index].number));
    }
  }
}

}  // namespace class_tree

#include <algorithm>
#include <span>
#include <string>

#include "class_tree/compiler/machine.hpp"

namespace class_tree {

machine::place machine::locate(const expression& item) {
  if (item.kind() == node_kind::dereference) {
    const cell pointer = evaluate(*item.as<dereference>().operand)[0];
    if (pointer.target == nullptr) {
      throw error(item.where, "this pointer is null");
    }
    if (pointer.life != pointer.target->life) {
      throw error(item.where,
                  "this points to the dead local '" + pointer.target->variable->name + "'");
    }
    return {pointer.target, static_cast<std::size_t>(pointer.number)};
  }
  if (item.kind() != node_kind::variable_reference) {
    descend(item);
    const std::size_t early = options_.reverse_operands ? offset_in_parent(item) : 0;
    place found = locate(*whole_of(item));
    found.offset += options_.reverse_operands ? early : offset_in_parent(item);
    --depth_;
    return found;
  }
  const entity& variable = *target_of(item);
  if (const entity* const instance = variable.instance) {
    return {&objects_[instance], instance->type->fields[variable.field].offset};
  }
  object& found = objects_[&variable];
  if (variable.kind == entity_kind::builtin) {
    found.cells = {{options_.invocation_id}};
  } else if (!found.in_scope) {
    throw error(item.where, "'" + variable.name + "' is used outside its scope");
  }
  return {&found, 0};
}

std::size_t machine::offset_in_parent(const expression& access) {
  const data_type& whole = *whole_of(access)->type;
  if (access.kind() == node_kind::member_access) {
    return whole.fields[access.as<member_access>().field].offset;
  }
  const auto index = static_cast<std::size_t>(number(*access.as<subscript>().index));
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

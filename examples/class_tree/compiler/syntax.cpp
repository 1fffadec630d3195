#include "class_tree/compiler/syntax.hpp"

#include <algorithm>
#include <iterator>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

node::~node() {
  while (!children.empty()) {
    const node_ptr last = std::move(children.back());
    children.pop_back();
    if (last) {
      std::ranges::move(last->children, std::back_inserter(children));
      last->children.clear();
    }
  }
}

entity* target_of(const node& item) {
  switch (item.kind()) {
    case node_kind::function_definition:
    case node_kind::type_definition:
    case node_kind::variable_declaration:
    case node_kind::variable_reference:
    case node_kind::call:
      return item.as<named_node>().target;
    default:
      return nullptr;
  }
}

bool is_chain(const node& expression) {
  const node_kind kind = expression.kind();
  return kind == node_kind::binary || kind == node_kind::logical_and ||
         kind == node_kind::logical_or;
}

bool has_valid_operator(const node& item) {
  switch (item.kind()) {
    case node_kind::unary:
      return is_unary(item.as<unary>().operation);
    case node_kind::binary:
      return !is_unary(item.as<binary>().operation);
    case node_kind::compound_assignment:
      return is_arithmetic(item.as<compound_assignment>().operation);
    case node_kind::increment:
      return item.as<increment>().operation <= opcode::subtract;
    default:
      return true;
  }
}

std::vector<entity*> types_named_by(const node& item) {
  std::vector<entity*> named;
  const auto add = [&](const data_type* type) {
    if (type->definition != nullptr) {
      named.push_back(type->definition);
    }
  };
  const entity* const target = target_of(item);
  if (item.kind() == node_kind::constructor) {
    add(item.type);
  } else if (target != nullptr && block_of(*target) != nullptr) {
    named.push_back(block_of(*target));
  } else if (target != nullptr && item.kind() == node_kind::type_definition) {
    std::ranges::for_each(target->type->fields, add, &field::type);
  } else if (target != nullptr && !item.is_expression()) {
    add(target->type);
    std::ranges::for_each(target->parameters, add, &entity::type);
  }
  return named;
}

const node& base_of(const node& expression) {
  const node* base = &expression;
  while (base->kind() == node_kind::member_access || base->kind() == node_kind::subscript) {
    base = base->children[0].get();
  }
  return *base;
}

node_ptr make_literal(const data_type* type, std::int32_t value) {
  auto made = make<literal>(type);
  made->value = value;
  made->is_constant = true;
  return made;
}

node_ptr zero_of(const data_type* type) {
  node_ptr made = make<constructor>(type);
  made->is_constant = true;
  return made;
}

node_ptr refer_to(entity* variable) {
  auto made = make<variable_reference>(variable->type);
  made->target = variable;
  return made;
}

node_ptr declare(entity* variable, node_ptr initialiser) {
  auto made = make<variable_declaration>(nullptr, std::move(initialiser));
  made->target = variable;
  return made;
}

node_ptr make_member(node_ptr object, std::size_t field) {
  const data_type* type = object->type->fields[field].type;
  auto made = make<member_access>(type, std::move(object));
  made->field = field;
  return made;
}

node_ptr make_dereference(node_ptr pointer) {
  const data_type* type = pointer->type->element;
  return make<dereference>(type, std::move(pointer));
}

node_ptr make_unary(opcode operation, node_ptr operand) {
  const data_type* type = operand->type;
  auto made = make<unary>(type, std::move(operand));
  made->operation = operation;
  made->is_constant = made->children[0]->is_constant;
  return made;
}

}  // namespace class_tree

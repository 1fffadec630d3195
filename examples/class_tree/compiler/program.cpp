#include "class_tree/compiler/program.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

namespace class_tree {

error::error(position where, const std::string& message)
    : std::runtime_error(std::to_string(where.line) + ':' + std::to_string(where.column) +
                         ": error: " + message) {}

program::program()
    : root(make<translation_unit>(nullptr)),
      types_{{type_kind::void_, 0}, {type_kind::boolean}, {type_kind::integer}} {}

// A count of 0 makes a pointer.
const data_type* program::array_of(const data_type* element, std::size_t count) {
  const data_type*& known = derived_types_[{element, count}];
  if (known == nullptr) {
    known = &types_.emplace_back(data_type{count == 0 ? type_kind::pointer : type_kind::array,
                                           count == 0 ? 1 : count * element->size, element, count,
                                           element->definition});
  }
  return known;
}

entity* program::add(entity fresh) {
  reserve_name(fresh.name);
  return &entities_.emplace_back(std::move(fresh));
}

entity* program::add_structure(std::string name, std::vector<field> fields) {
  std::size_t size = 0;
  for (field& member : fields) {
    member.offset = std::exchange(size, size + member.type->size);
  }
  entity* const made = add({.kind = entity_kind::structure, .name = std::move(name)});
  made->type = &types_.emplace_back(
      data_type{type_kind::structure, size, nullptr, 0, made, std::move(fields)});
  return made;
}

std::string program::fresh_name(std::string_view stem) {
  const std::string base(stem);
  std::string name = base;
  while (!last_suffix_.try_emplace(name, 0).second) {
    name = base + '_' + std::to_string(++last_suffix_[base]);
  }
  return name;
}

entity* program::add_temporary(std::string_view stem, const data_type* type, bool is_const) {
  if (type->definition != nullptr && std::exchange(type->definition->is_hidden_somewhere, false)) {
    type->definition->name = fresh_name(type->definition->name);
  }
  return add({entity_kind::local, fresh_name(stem), type, is_const});
}

// Takes every local struct out of its function, in the order of the source.
std::vector<node_ptr> program::take_local_types() {
  std::vector<node_ptr> taken;
  std::vector<node*> blocks;
  std::vector<node_ptr*> waiting{&root};
  while (!waiting.empty()) {
    node_ptr& item = *waiting.back();
    waiting.pop_back();
    if (!item || item->is_expression()) {
      continue;
    }
    if (item->kind() == node_kind::block) {
      blocks.push_back(item.get());
    }
    for (std::size_t index = item->children.size(); index != 0; --index) {
      waiting.push_back(&item->children[index - 1]);
    }
    entity* const named = target_of(*item);
    if (named != nullptr && std::exchange(named->is_local_type, false)) {
      named->name = fresh_name(named->name);
      taken.push_back(std::move(item));
    }
  }
  for (node* const owner : blocks) {
    std::erase(owner->children, nullptr);
  }
  return taken;
}

const data_type* program::define_record(std::string_view stem, std::span<entity* const> variables) {
  std::vector<field> fields;
  std::unordered_set<std::string_view> used;
  bool needs_local_types = false;
  for (const entity* variable : variables) {
    const bool clashes = !used.insert(variable->name).second;
    fields.push_back({clashes ? fresh_name(variable->name) : variable->name, variable->type});
    const entity* definition = variable->type->definition;
    needs_local_types = needs_local_types || (definition != nullptr && definition->is_local_type);
  }
  std::vector<node_ptr> later = needs_local_types ? take_local_types() : std::vector<node_ptr>{};
  auto record = make<type_definition>(nullptr);
  record->target = add_structure(fresh_name(stem), std::move(fields));
  const data_type* const type = record->target->type;
  later.push_back(std::move(record));
  for (node_ptr& item : root->children) {
    if (item->kind() == node_kind::function_definition) {
      later.push_back(std::move(item));
    }
  }
  std::erase(root->children, nullptr);
  std::ranges::move(later, std::back_inserter(root->children));
  return type;
}

std::optional<std::int32_t> case_value(const node& expression) {
  const bool negated =
      expression.kind() == node_kind::unary && expression.as<unary>().operation == opcode::negate;
  const node& number = negated ? *expression.children[0] : expression;
  if (number.kind() != node_kind::literal || number.type->kind != type_kind::integer) {
    return std::nullopt;
  }
  return negated ? -number.as<literal>().value : number.as<literal>().value;
}

}  // namespace class_tree

#include "class_tree/compiler/program.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_set>

#include "class_tree/compiler/make.hpp"

namespace class_tree {

namespace {

void take_type_definitions(block& owner, std::vector<statement_ptr>& taken) {
  for (statement_ptr& item : owner.statements) {
    if (item && item->is<type_definition>()) {
      taken.push_back(std::move(item));
    }
  }
  std::erase(owner.statements, nullptr);
}

}  // namespace

error::error(position where, const std::string& message)
    : std::runtime_error(std::to_string(where.line) + ':' + std::to_string(where.column) +
                         ": error: " + message) {}

program::program()
    : root(std::make_unique<translation_unit>()),
      types_{{type_kind::void_, 0}, {type_kind::boolean}, {type_kind::integer}} {
  add({entity_kind::builtin, "invocation_id", int_type()});
}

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

// Takes every local struct out of its function. Each comes after those that it can name.
std::vector<statement_ptr> program::take_local_types() {
  std::vector<statement_ptr> taken;
  std::vector<node*> waiting{root.get()};
  while (!waiting.empty()) {
    node& item = *waiting.back();
    waiting.pop_back();
    if (item.is<block>()) {
      take_type_definitions(item.as<block>(), taken);
    }
    if (!item.is_expression()) {
      std::ranges::reverse_copy(children_of(item), std::back_inserter(waiting));
    }
  }
  for (const statement_ptr& definition : taken) {
    entity& named = *target_of(*definition);
    named.is_local_type = false;
    named.name = fresh_name(named.name);
  }
  return taken;
}

const data_type* program::define_record(std::string_view stem, std::vector<field> fields) {
  std::unordered_set<std::string> used;
  bool needs_local_types = false;
  for (field& member : fields) {
    reserve_name(member.name);
    if (!used.insert(member.name).second) {
      member.name = fresh_name(member.name);
      used.insert(member.name);
    }
    const entity* definition = member.type->definition;
    needs_local_types = needs_local_types || (definition != nullptr && definition->is_local_type);
  }
  std::vector<statement_ptr> later =
      needs_local_types ? take_local_types() : std::vector<statement_ptr>{};
  entity* const record = add_structure(fresh_name(stem), std::move(fields));
  later.push_back(make<type_definition>(record));
  for (statement_ptr& item : root->items) {
    if (item->is<function_definition>()) {
      later.push_back(std::move(item));
    }
  }
  std::erase(root->items, nullptr);
  std::ranges::move(later, std::back_inserter(root->items));
  return record->type;
}

std::optional<std::int32_t> case_value(const expression& label) {
  const bool negated = label.is<unary>() && label.as<unary>().operation == opcode::negate;
  const expression& number = negated ? *label.as<unary>().operand : label;
  if (!number.is<literal>() || number.type->kind != type_kind::integer) {
    return std::nullopt;
  }
  const std::int64_t value = number.as<literal>().value;
  return static_cast<std::int32_t>(negated ? -value : value);
}

}  // namespace class_tree

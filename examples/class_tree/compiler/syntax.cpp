#include "class_tree/compiler/syntax.hpp"

#include <algorithm>

#include <boost/hana/accessors.hpp>
#include <boost/hana/for_each.hpp>
#include <boost/hana/second.hpp>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

namespace {

template <class Child>
void visit_member(std::unique_ptr<Child>& child, const auto& visit) {
  if (child) {
    visit(child);
  }
}

template <class Child>
void visit_member(std::vector<std::unique_ptr<Child>>& list, const auto& visit) {
  for (std::unique_ptr<Child>& child : list) {
    visit_member(child, visit);
  }
}

void visit_member(auto& /*data*/, const auto& /*visit*/) {}

template <class... Classes>
void visit_children_as(node& parent, const auto& visit) {
  const auto visit_members = [&]<class Class>(Class& item) {
    boost::hana::for_each(boost::hana::accessors<Class>(), [&](auto accessor) {
      visit_member(boost::hana::second(accessor)(item), visit);
    });
  };
  const node_kind kind = parent.kind();
  ((kind == Classes::tag ? visit_members(parent.as<Classes>()) : void()), ...);
}

// Calls `visit` with each unique_ptr that holds a child.
void visit_children(node& parent, const auto& visit) {
  visit_children_as<translation_unit, block, function_definition, type_definition,
                    variable_declaration, declaration_list, if_statement, for_statement,
                    while_statement, do_statement, switch_case, switch_statement,
                    expression_statement, return_statement, break_statement, continue_statement,
                    literal, variable_reference, member_access, subscript, address_of, dereference,
                    unary, binary, constructor, logical_and, logical_or, conditional, comma,
                    assignment, compound_assignment, increment, call, builtin_call>(parent, visit);
}

}  // namespace

void destroy_descendants(node& parent) {
  std::vector<std::unique_ptr<node>> waiting;
  const auto take = [&](auto& child) { waiting.push_back(std::move(child)); };
  visit_children(parent, take);
  while (!waiting.empty()) {
    const std::unique_ptr<node> last = std::move(waiting.back());
    waiting.pop_back();
    visit_children(*last, take);
  }
}

std::vector<node*> children_of(node& parent) {
  std::vector<node*> children;
  visit_children(parent, [&](auto& child) { children.push_back(child.get()); });
  return children;
}

entity* target_of(const node& item) {
  switch (item.kind()) {
    case node_kind::function_definition:
      return item.as<function_definition>().target;
    case node_kind::type_definition:
      return item.as<type_definition>().target;
    case node_kind::variable_declaration:
      return item.as<variable_declaration>().target;
    case node_kind::variable_reference:
      return item.as<variable_reference>().target;
    case node_kind::call:
      return item.as<call>().target;
    default:
      return nullptr;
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
    add(item.as<constructor>().type);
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

const expression* whole_of(const expression& part) {
  if (part.is<member_access>()) {
    return part.as<member_access>().object.get();
  }
  return part.is<subscript>() ? part.as<subscript>().array.get() : nullptr;
}

const expression& base_of(const expression& part) {
  const expression* base = &part;
  while (const expression* const whole = whole_of(*base)) {
    base = whole;
  }
  return *base;
}

}  // namespace class_tree

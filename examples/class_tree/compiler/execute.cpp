#include <algorithm>
#include <utility>

#include "class_tree/compiler/machine.hpp"

namespace class_tree {

run_result run(const program& source, const run_options& options) {
  return machine(options).run(source);
}

run_result machine::run(const program& source) {
  execute_all(*source.root);
  const std::vector<node_ptr>& items = source.root->children;
  const auto entry = std::ranges::find_if(items, [](const node_ptr& item) {
    return item->kind() == node_kind::function_definition && target_of(*item)->workgroup_size != 0;
  });
  if (entry == items.end()) {
    throw error({1, 1}, "the program has no entry point");
  }
  std::vector<value> no_arguments;
  invoke(**entry, *target_of(**entry), no_arguments);
  for (const object* global : in_scope_) {
    if (global->variable->kind == entity_kind::buffer && global->variable->binding == 0) {
      for (const cell& word : global->cells) {
        result_.words.push_back(word.number);
      }
    }
  }
  return std::move(result_);
}

// A variable with no initial value is zero, unless it is bound.
void machine::define(const entity& variable, value initial) {
  const bool is_bound = variable.kind >= entity_kind::buffer;
  for (std::size_t index = initial.size(); index < variable.type->size; ++index) {
    initial.push_back({is_bound ? static_cast<std::int32_t>(index) : 0});
  }
  object& made = objects_[&variable];
  made = {&variable, std::move(initial), made.life, true};
  in_scope_.push_back(&made);
}

void machine::leave_scope(std::size_t mark) {
  for (; in_scope_.size() > mark; in_scope_.pop_back()) {
    in_scope_.back()->in_scope = false;
    in_scope_.back()->life += options_.locals == lifetime::scope ? 1 : 0;
  }
}

// The caller takes one off `depth_` when it is done.
void machine::descend(const node& item) {
  constexpr std::size_t depth_limit = 200;
  if (++depth_ > depth_limit) {
    throw error(item.where, "calls and expressions are nested too deeply");
  }
}

machine::flow machine::execute_in_scope(const node* statement) {
  if (statement == nullptr) {
    return flow::next;
  }
  descend(*statement);
  const std::size_t mark = in_scope_.size();
  const flow outcome =
      statement->kind() == node_kind::block ? execute_all(*statement) : execute(*statement);
  leave_scope(mark);
  --depth_;
  return outcome;
}

machine::flow machine::execute_all(const node& list) {
  for (const node_ptr& item : list.children) {
    const bool is_scope =
        item->kind() == node_kind::block || item->kind() == node_kind::for_statement;
    const flow outcome = is_scope ? execute_in_scope(item.get()) : execute(*item);
    if (outcome != flow::next) {
      return outcome;
    }
  }
  return flow::next;
}

machine::flow machine::execute(const node& statement) {
  const auto part = [&](std::size_t index) { return statement.children[index].get(); };
  switch (statement.kind()) {
    case node_kind::function_definition:
      routines_[target_of(statement)].body = part(0);
      return flow::next;
    case node_kind::type_definition:
      if (const entity* const instance = target_of(statement)->instance) {
        define(*instance, {});
      }
      return flow::next;
    case node_kind::variable_declaration:
      define(*target_of(statement), part(0) != nullptr ? evaluate(*part(0)) : value{});
      return flow::next;
    case node_kind::if_statement:
      return execute_if(&statement);
    case node_kind::for_statement:
      if (part(0) != nullptr) {
        execute(*part(0));
      }
      return execute_loop(part(1), part(2), part(3), true);
    case node_kind::do_statement:
      return execute_loop(part(1), part(0), nullptr, false);
    case node_kind::switch_statement:
      return execute_switch(statement);
    case node_kind::expression_statement:
      evaluate(*part(0));
      return flow::next;
    case node_kind::return_statement:
      returned_ = part(0) != nullptr ? evaluate(*part(0)) : value{};
      return flow::returned;
    case node_kind::break_statement:
      return flow::broke;
    case node_kind::continue_statement:
      return flow::continued;
    default:
      return execute_all(statement);
  }
}

machine::flow machine::execute_if(const node* statement) {
  while (statement != nullptr && statement->kind() == node_kind::if_statement) {
    if (number(*statement->children[0]) != 0) {
      return execute_in_scope(statement->children[1].get());
    }
    statement = statement->children[2].get();
  }
  return execute_in_scope(statement);
}

machine::flow machine::execute_loop(const node* condition, const node* body, const node* update,
                                    bool test_first) {
  constexpr std::size_t pass_limit = 10'000'000;
  while (!std::exchange(test_first, true) || condition == nullptr || number(*condition) != 0) {
    if (++loop_passes_ > pass_limit) {
      throw error(body != nullptr ? body->where : position{}, "this loop does not seem to end");
    }
    const flow outcome = execute_in_scope(body);
    if (outcome == flow::broke || outcome == flow::returned) {
      return outcome == flow::broke ? flow::next : outcome;
    }
    if (update != nullptr) {
      evaluate(*update);
    }
  }
  return flow::next;
}

machine::flow machine::execute_switch(const node& statement) {
  const std::int32_t selector = number(*statement.children[0]);
  const auto matches = [&](const node_ptr& clause) {
    return std::any_of(clause->children.begin(), clause->children.end() - 1,
                       [&](const node_ptr& label) { return case_value(*label) == selector; });
  };
  const auto end = statement.children.end();
  auto clause = std::find_if(statement.children.begin() + 1, end, matches);
  if (clause == end) {
    clause = std::find_if(statement.children.begin() + 1, end,
                          [](const node_ptr& item) { return item->as<switch_case>().is_default; });
  }
  flow outcome = flow::next;
  for (; clause != end && outcome == flow::next; ++clause) {
    outcome = execute_in_scope((*clause)->children.back().get());
  }
  return outcome == flow::broke ? flow::next : outcome;
}

// Leaves the parameters' last values in `arguments`.
machine::value machine::invoke(const node& site, const entity& function,
                               std::vector<value>& arguments) {
  routine& callee = routines_[&function];
  if (callee.body == nullptr) {
    std::string& entry = result_.log.emplace_back(function.name);
    for (const value& argument : arguments) {
      entry +=
          argument[0].target != nullptr ? " pointer" : ' ' + std::to_string(argument[0].number);
    }
    return value(function.type->size);
  }
  if (std::exchange(callee.running, true)) {
    throw error(site.where, "'" + function.name + "' is recursive");
  }
  const std::size_t mark = in_scope_.size();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    define(*function.parameters[index], arguments[index]);
  }
  if (execute_in_scope(callee.body) != flow::returned && function.type->size != 0) {
    throw error(site.where, "'" + function.name + "' did not return a value");
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    arguments[index] = objects_[function.parameters[index]].cells;
  }
  leave_scope(mark);
  callee.running = false;
  return std::exchange(returned_, {});
}

}  // namespace class_tree

#include <algorithm>
#include <utility>

#include "class_tree/compiler/machine.hpp"

namespace class_tree {

run_result run(const program& source, const run_options& options) {
  return machine(options).run(source);
}

run_result machine::run(const program& source) {
  execute_all(source.root->items);
  const std::vector<statement_ptr>& items = source.root->items;
  const auto entry = std::ranges::find_if(items, [](const statement_ptr& item) {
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

machine::flow machine::execute_in_scope(const statement* item) {
  if (item == nullptr) {
    return flow::next;
  }
  descend(*item);
  const std::size_t mark = in_scope_.size();
  const flow outcome = execute(*item);
  leave_scope(mark);
  --depth_;
  return outcome;
}

machine::flow machine::execute_all(const std::vector<statement_ptr>& list) {
  for (const statement_ptr& item : list) {
    const bool is_scope = item->is<block>() || item->is<for_statement>();
    const flow outcome = is_scope ? execute_in_scope(item.get()) : execute(*item);
    if (outcome != flow::next) {
      return outcome;
    }
  }
  return flow::next;
}

void machine::declare(const variable_declaration& item) {
  define(*item.target, item.initialiser ? evaluate(*item.initialiser) : value{});
}

machine::flow machine::execute(const statement& item) {
  switch (item.kind()) {
    case node_kind::function_definition:
      routines_[target_of(item)].body = item.as<function_definition>().body.get();
      return flow::next;
    case node_kind::type_definition:
      if (const entity* const instance = target_of(item)->instance) {
        define(*instance, {});
      }
      return flow::next;
    case node_kind::variable_declaration:
      declare(item.as<variable_declaration>());
      return flow::next;
    case node_kind::declaration_list:
      for (const auto& declaration : item.as<declaration_list>().declarations) {
        declare(*declaration);
      }
      return flow::next;
    case node_kind::block:
      return execute_all(item.as<block>().statements);
    case node_kind::if_statement:
      return execute_if(&item);
    case node_kind::for_statement:
      return execute_for(item.as<for_statement>());
    case node_kind::while_statement: {
      const auto& loop = item.as<while_statement>();
      return execute_loop(loop.condition.get(), *loop.body, nullptr, true);
    }
    case node_kind::do_statement: {
      const auto& loop = item.as<do_statement>();
      return execute_loop(loop.condition.get(), *loop.body, nullptr, false);
    }
    case node_kind::switch_statement:
      return execute_switch(item.as<switch_statement>());
    case node_kind::expression_statement:
      evaluate(*item.as<expression_statement>().value);
      return flow::next;
    case node_kind::return_statement: {
      const expression_ptr& result = item.as<return_statement>().value;
      returned_ = result ? evaluate(*result) : value{};
      return flow::returned;
    }
    case node_kind::break_statement:
      return flow::broke;
    case node_kind::continue_statement:
      return flow::continued;
    default:
      throw error(item.where, "this cannot stand as a statement");
  }
}

machine::flow machine::execute_if(const statement* item) {
  while (item != nullptr && item->is<if_statement>()) {
    const auto& arm = item->as<if_statement>();
    if (number(*arm.condition) != 0) {
      return execute_in_scope(arm.if_true.get());
    }
    item = arm.if_false.get();
  }
  return execute_in_scope(item);
}

machine::flow machine::execute_for(const for_statement& loop) {
  if (loop.initialiser) {
    execute(*loop.initialiser);
  }
  return execute_loop(loop.condition.get(), *loop.body, loop.update.get(), true);
}

machine::flow machine::execute_loop(const expression* condition, const statement& body,
                                    const expression* update, bool test_first) {
  while (!std::exchange(test_first, true) || condition == nullptr || number(*condition) != 0) {
    if (++loop_passes_ > options_.loop_budget) {
      throw error(body.where, "this loop does not seem to end");
    }
    const flow outcome = execute_in_scope(&body);
    if (outcome == flow::broke || outcome == flow::returned) {
      return outcome == flow::broke ? flow::next : outcome;
    }
    if (update != nullptr) {
      evaluate(*update);
    }
  }
  return flow::next;
}

machine::flow machine::execute_switch(const switch_statement& item) {
  const std::int32_t selector = number(*item.selector);
  auto clause = std::ranges::find_if(item.cases, [&](const auto& candidate) {
    return std::ranges::any_of(candidate->values, [&](const expression_ptr& label) {
      return case_value(*label) == selector;
    });
  });
  if (clause == item.cases.end()) {
    clause = std::ranges::find_if(item.cases, &switch_case::is_default);
  }
  flow outcome = flow::next;
  for (; clause != item.cases.end() && outcome == flow::next; ++clause) {
    outcome = execute_in_scope((*clause)->body.get());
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

#include <algorithm>
#include <utility>

#include "variant_tree/compiler/machine.hpp"

namespace sl {

error::error(Loc where, const std::string& message)
    : std::runtime_error(std::to_string(where.line) + ':' + std::to_string(where.col) +
                         ": error: " + message) {}

run_result run(const Program& program, const run_options& options) {
  return machine(options).run(program);
}

run_result machine::run(const Program& program) {
  const auto entry = std::ranges::find_if(program.functions, &Function::entry);
  if (entry == program.functions.end() || !(*entry)->params.empty()) {
    throw error({}, "the program needs an entry point that takes nothing");
  }
  for (const Declarator& global : program.globals) {
    declare(global);
  }
  std::vector<value> no_arguments;
  invoke(**entry, no_arguments, {});
  for (const object* global : in_scope_) {
    if (global->variable->storage == Storage::Buffer && global->variable->binding == 0) {
      for (const cell& word : global->cells) {
        result_.words.push_back(bits_of(word.number));
      }
    }
  }
  return std::move(result_);
}

// The caller takes one off `depth_` when it is done.
void machine::descend(Loc where) {
  constexpr std::size_t depth_limit = 1000;
  if (++depth_ > depth_limit) {
    throw error(where, "calls, statements and expressions are nested too deeply");
  }
}

machine::flow machine::execute(const Stmt& item) {
  descend(item.loc);
  statement_ = item.loc;
  const flow outcome =
      v2::visit([this](const auto& node) { return this->execute(node); }, item.node);
  --depth_;
  return outcome;
}

machine::flow machine::execute(const Block& node) {
  const std::size_t mark = in_scope_.size();
  flow outcome = flow::next;
  for (auto item = node.stmts.begin(); item != node.stmts.end() && outcome == flow::next; ++item) {
    outcome = execute(**item);
  }
  leave_scope(mark);
  return outcome;
}

machine::flow machine::execute(const Decl& node) {
  for (const Declarator& variable : node.vars) {
    declare(variable);
  }
  return flow::next;
}

machine::flow machine::execute(const ExprStmt& node) {
  evaluate(*node.expr);
  return flow::next;
}

machine::flow machine::execute(const If& node) {
  if (holds(*node.cond)) {
    return execute(node.then);
  }
  return node.otherwise ? execute(*node.otherwise) : flow::next;
}

machine::flow machine::execute(const For& node) {
  const std::size_t mark = in_scope_.size();
  if (node.init) {
    execute(*node.init);
  }
  const flow outcome = repeat(node.cond.get(), node.body, node.step.get());
  leave_scope(mark);
  return outcome;
}

machine::flow machine::execute(const While& node) {
  return repeat(node.cond.get(), node.body, nullptr);
}

machine::flow machine::repeat(const Expr* condition, const Block& body, const Expr* step) {
  const Loc where = statement_;
  while (condition == nullptr || holds(*condition)) {
    if (++loop_passes_ > options_.loop_budget) {
      throw error(where, "this loop does not seem to end");
    }
    const flow outcome = execute(body);
    if (outcome == flow::broke || outcome == flow::returned) {
      return outcome == flow::broke ? flow::next : outcome;
    }
    if (step != nullptr) {
      evaluate(*step);
    }
  }
  return flow::next;
}

machine::flow machine::execute(const Switch& node) {
  const std::int32_t selector = bits_of(evaluate(*node.selector)[0].number);
  auto clause = std::ranges::find_if(node.cases, [&](const Case& candidate) {
    return std::ranges::count(candidate.labels, selector) != 0;
  });
  if (clause == node.cases.end()) {
    clause = std::ranges::find_if(node.cases, &Case::is_default);
  }
  const flow outcome = clause == node.cases.end() ? flow::next : execute(clause->body);
  return outcome == flow::broke ? flow::next : outcome;
}

machine::flow machine::execute(const Return& node) {
  returned_ = node.value ? evaluate(*node.value) : value{};
  return flow::returned;
}

// Leaves the parameters' last values in `arguments`.
machine::value machine::invoke(const Function& function, std::vector<value>& arguments, Loc where) {
  if (!running_.insert(&function).second) {
    throw error(where, "'" + function.name + "' is recursive");
  }
  const std::size_t mark = in_scope_.size();
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    define(*function.params[index], std::move(arguments[index]));
  }
  if (execute(function.body) != flow::returned && function.ret.base != Base::Void) {
    throw error(where, "'" + function.name + "' did not return a value");
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    arguments[index] = objects_[function.params[index]].cells;
  }
  leave_scope(mark);
  running_.erase(&function);
  return std::exchange(returned_, {});
}

}  // namespace sl

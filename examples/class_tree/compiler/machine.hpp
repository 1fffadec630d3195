// The state of the interpreter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "class_tree/compiler/interpreter.hpp"

namespace class_tree {

class machine {
 public:
  explicit machine(const run_options& options) : options_(options) {}

  run_result run(const program& source);

 private:
  struct object;

  // A scalar, or a pointer, whose `number` is an offset.
  struct cell {
    std::int32_t number = 0;
    std::uint32_t life = 0;
    object* target = nullptr;
  };

  using value = std::vector<cell>;

  // There is no recursion, so each variable has one. `life` counts the times that it has died.
  struct object {
    const entity* variable = nullptr;
    value cells;
    std::uint32_t life = 0;
    bool in_scope = false;
  };

  struct place {
    object* target = nullptr;
    std::size_t offset = 0;
  };

  struct routine {
    const block* body = nullptr;
    bool running = false;
  };

  enum class flow : std::uint8_t { next, broke, continued, returned };

  // execute.cpp
  void define(const entity& variable, value initial);
  void leave_scope(std::size_t mark);
  void descend(const node& item);
  flow execute_in_scope(const statement* item);
  flow execute(const statement& item);
  flow execute_all(const std::vector<statement_ptr>& list);
  void declare(const variable_declaration& item);
  flow execute_if(const statement* item);
  flow execute_for(const for_statement& loop);
  flow execute_loop(const expression* condition, const statement& body, const expression* update,
                    bool test_first);
  flow execute_switch(const switch_statement& item);
  value invoke(const node& site, const entity& function, std::vector<value>& arguments);

  // evaluate.cpp
  std::size_t nth(std::size_t index, std::size_t count) const;
  std::int32_t compute(const node& site, opcode operation, std::int32_t left,
                       std::int32_t right) const;
  std::int32_t number(const expression& item) { return evaluate(item)[0].number; }
  value evaluate(const expression& item);
  value evaluate_operation(const expression& item);
  value evaluate_chain(const expression& item);
  value evaluate_part(const expression& item);
  value evaluate_constructor(const constructor& item);
  value evaluate_builtin(const builtin_call& item);
  std::pair<place, value> evaluate_sides(const expression& target, const expression& source);
  value evaluate_assignment(const assignment& item);
  value evaluate_compound(const compound_assignment& item);
  value evaluate_increment(const increment& item);
  value evaluate_call(const call& item);

  // memory.cpp
  place locate(const expression& item);
  std::size_t offset_in_parent(const expression& access);
  static value load(place from, const data_type& type);
  void store(place to, const value& stored);

  run_options options_;
  std::unordered_map<const entity*, object> objects_;
  std::unordered_map<const entity*, routine> routines_;
  std::vector<object*> in_scope_;
  value returned_;
  run_result result_;
  std::size_t depth_ = 0;
  std::size_t loop_passes_ = 0;
};

}  // namespace class_tree

// The state of the interpreter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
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
    const node* body = nullptr;
    bool running = false;
  };

  enum class flow : std::uint8_t { next, broke, continued, returned };

  // execute.cpp
  void define(const entity& variable, value initial);
  void leave_scope(std::size_t mark);
  void descend(const node& item);
  flow execute_in_scope(const node* statement);
  flow execute(const node& statement);
  flow execute_all(const node& list);
  flow execute_if(const node* statement);
  flow execute_loop(const node* condition, const node* body, const node* update, bool test_first);
  flow execute_switch(const node& statement);
  value invoke(const node& site, const entity& function, std::vector<value>& arguments);

  // evaluate.cpp
  std::size_t nth(std::size_t index, std::size_t count) const;
  std::int32_t number(const node& expression) { return evaluate(expression)[0].number; }
  value evaluate(const node& expression);
  value evaluate_operation(const node& expression);
  value evaluate_chain(const node& expression);
  value evaluate_part(const node& expression);
  value evaluate_constructor(const node& expression);
  value evaluate_update(const node& expression);
  value evaluate_call(const node& expression);
  place locate(const node& expression);
  std::size_t offset_in_parent(const node& access);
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

// The class tree as a subject of the battery.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "battery/behaviour.hpp"
#include "battery/random_program.hpp"
#include "class_tree/adapter.hpp"
#include "class_tree/compiler/interpreter.hpp"

namespace battery {

class class_tree_subject {
 public:
  static constexpr dialect language = dialect::class_tree;

  explicit class_tree_subject(const std::string& source)
      : program_(class_tree::parse(source)), host_(*program_) {}

  class_tree::adapter& host() { return host_; }
  class_tree::program& program() { return *program_; }
  std::string text() const { return class_tree::print(*program_); }

  // Unless it is told otherwise, it runs as Metal would: a pointer to a dead local is a fault.
  behaviour run(operand_order order = operand_order::left_to_right,
                class_tree::lifetime locals = class_tree::lifetime::scope) const {
    auto [words, log] = class_tree::run(*program_, {locals, order == operand_order::right_to_left});
    return {std::move(words), std::move(log)};
  }

  behaviour run_unguarded() const {
    auto [words, log] =
        class_tree::run(*program_, {.checks_shifts = true, .loop_budget = unguarded_loop_budget});
    return {std::move(words), std::move(log)};
  }

 private:
  std::unique_ptr<class_tree::program> program_;
  class_tree::adapter host_;
};

}  // namespace battery

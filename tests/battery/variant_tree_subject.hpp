// The variant tree as a subject of the battery.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "battery/behaviour.hpp"
#include "battery/random_program.hpp"
#include "battery/variant_conversion.hpp"
#include "variant_tree/adapter.hpp"
#include "variant_tree/compiler/interpreter.hpp"
#include "variant_tree/compiler/printer.hpp"

namespace battery {

class variant_tree_subject {
 public:
  static constexpr dialect language = dialect::variant_tree;

  explicit variant_tree_subject(const std::string& source)
      : variant_tree_subject(parse_variant_tree(source)) {}

  explicit variant_tree_subject(sl::Program built)
      : program_(std::make_unique<sl::Program>(std::move(built))), host_(*program_) {}

  variant_tree::adapter& host() { return host_; }
  sl::Program& program() { return *program_; }
  std::string text() const { return sl::print(*program_); }

  behaviour run(operand_order order = operand_order::left_to_right) const {
    auto [words, log] = sl::run(*program_, {order == operand_order::right_to_left});
    return {std::move(words), std::move(log)};
  }

  behaviour run_unguarded() const {
    auto [words, log] = sl::run(*program_, {.loop_budget = unguarded_loop_budget});
    return {std::move(words), std::move(log)};
  }

 private:
  std::unique_ptr<sl::Program> program_;
  variant_tree::adapter host_;
};

}  // namespace battery

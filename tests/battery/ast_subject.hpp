// The reference AST as a subject of the battery.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

#include <heddle/ast/adapter.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

#include "battery/ast_interpreter.hpp"
#include "battery/random_program.hpp"

namespace battery {

class ast_subject {
 public:
  static constexpr dialect language = dialect::wgsl;

  explicit ast_subject(std::string source) : source_(std::move(source)) {
    heddle::diagnostics messages;
    heddle::wgsl::read(source_, tree_, messages);
    throw_if_any(messages);
  }

  ast_subject(const ast_subject&) = delete;

  heddle::ast::adapter& host() { return host_; }
  heddle::ast::module& tree() { return tree_; }

  behaviour run(operand_order order = operand_order::left_to_right) const {
    return interpret(tree_, order);
  }

  behaviour run_unguarded() const {
    return interpret(tree_, operand_order::left_to_right, target::unguarded);
  }

  std::string text() const {
    heddle::diagnostics messages;
    std::string printed = heddle::wgsl::emit(tree_, messages);
    throw_if_any(messages);
    return printed;
  }

 private:
  static void throw_if_any(const heddle::diagnostics& messages) {
    if (messages.has_errors()) {
      std::ostringstream stream;
      stream << messages;
      throw std::runtime_error(stream.str());
    }
  }

  std::string source_;
  heddle::ast::module tree_;
  heddle::ast::adapter host_{tree_};
};

}  // namespace battery

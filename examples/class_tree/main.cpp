// Runs a program in the class tree's language, or lowers it and prints it.
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <string_view>

#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/emitter.hpp>

#include "class_tree/compiler/interpreter.hpp"
#include "class_tree/lower.hpp"

namespace {

std::string translate(std::string_view command, class_tree::program& source, std::string_view text,
                      heddle::diagnostics& messages) {
  if (command == "lower") {
    return class_tree::lower(source, messages) ? class_tree::print(source) : "";
  }
  heddle::ast::module tree;
  if (!class_tree::lower_into(source, tree, messages, text)) {
    return "";
  }
  if (command == "wgsl") {
    return heddle::wgsl::emit(tree, messages);
  }
  const heddle::msl::result metal = heddle::msl::translate(tree);
  messages.append(metal.diagnostics);
  return metal.text;
}

int perform(std::string_view command, std::string_view text) {
  const auto source = class_tree::parse(text);
  if (command == "run") {
    for (const std::string& effect : class_tree::run(*source).log) {
      std::cout << effect << '\n';
    }
    return 0;
  }
  heddle::diagnostics messages;
  const std::string output = translate(command, *source, text, messages);
  std::cerr << messages;
  std::cout << (messages.has_errors() ? "" : output);
  return messages.has_errors() ? 1 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view command = argc == 3 ? argv[1] : "";
  if (command != "run" && command != "lower" && command != "wgsl" && command != "msl") {
    std::cerr << "usage: class_tree run|lower|wgsl|msl FILE\n";
    return 2;
  }
  const std::ifstream file(argv[2]);
  std::ostringstream text;
  if (!(text << file.rdbuf())) {
    std::cerr << argv[2] << ": cannot be read, or is empty\n";
    return 2;
  }
  try {
    return perform(command, text.str());
  } catch (const class_tree::error& mistake) {
    std::cerr << mistake.what() << '\n';
    return 1;
  }
}

// How the parts of one node are written.
#pragma once

#include <string>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

std::string spelling(opcode operation);
std::string spelling(const literal& number);
int precedence_of(const node& item);
std::string storage_word(const entity& named);

// All that stands before a variable's name.
std::string specifiers(const entity& named);

}  // namespace class_tree

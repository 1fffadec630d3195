// Prints a program as C-like text. It recurses, as the tree's own destructors do.
#pragma once

#include <string>

#include "variant_tree/compiler/ast.hpp"

namespace sl {

std::string print(const Program& program);
std::string print(const Expr& expression);
std::string print(const Type& type);

}  // namespace sl

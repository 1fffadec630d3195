// The reference AST's answers to what rename and prune unused ask for.
#pragma once

#include <heddle/ast/adapter/collectives.hpp>

namespace heddle::ast {

class naming_adapter : public collective_adapter {
 public:
  using collective_adapter::collective_adapter;
};

}  // namespace heddle::ast

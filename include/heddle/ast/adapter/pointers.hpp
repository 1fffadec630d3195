// The reference AST's answers to what ptr to ref and ref to ptr ask for.
#pragma once

#include <heddle/ast/adapter/contexts.hpp>

namespace heddle::ast {

class pointer_adapter : public context_adapter {
 public:
  using context_adapter::context_adapter;
};

}  // namespace heddle::ast

// The reference AST's answers to what the uniformity analysis asks for.
#pragma once

#include <heddle/ast/adapter/pointers.hpp>

namespace heddle::ast {

class collective_adapter : public pointer_adapter {
 public:
  using pointer_adapter::pointer_adapter;
};

}  // namespace heddle::ast

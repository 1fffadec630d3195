// The host that generic passes see in a module of the reference AST:
//
//   heddle::ast::adapter host{module};
//   heddle::walk(host, policy);
//
// Each file in adapter/ adds some tiers to the one before it.
#pragma once

#include <heddle/ast/adapter/names.hpp>

namespace heddle::ast {

class adapter : public naming_adapter {
 public:
  using naming_adapter::naming_adapter;
};

}  // namespace heddle::ast

// The state of the conversion from a class tree to a variant tree.
#pragma once

#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

#include "class_tree/compiler/program.hpp"
#include "variant_tree/compiler/build.hpp"

namespace battery::conversion {

using namespace class_tree;

[[noreturn]] inline void refuse(const node& item, const std::string& what) {
  throw error(item.where, "the variant tree cannot hold " + what);
}

class converter {
 public:
  sl::Program run(const program& source);

 private:
  // declarations.cpp
  sl::Type type_of(const node& item, const data_type& type);
  sl::Symbol* symbol_of(const node& item, const entity& named);
  void add_type(const type_definition& item);
  void add_function(const function_definition& item);
  std::vector<sl::Declarator> declarators(const statement& item);

  // statements.cpp
  sl::Block block_of(std::span<const statement_ptr> items);
  sl::Block body_of(const statement_ptr& item);
  sl::StmtP unplaced(const statement& item);
  sl::StmtP convert_switch(const switch_statement& item);

  // expressions.cpp
  std::vector<sl::ExprP> convert_all(const std::vector<expression_ptr>& items);
  sl::ExprP unplaced(const expression& item);
  sl::ExprP convert_unary(const unary& item);
  sl::ExprP convert_binary(const binary& item);
  sl::ExprP convert_increment(const increment& item);

  // Converts a node that may be null, and gives the result its position. The limit is there because
  // a variant tree is destroyed by recursion.
  template <class Node>
  auto convert(const std::unique_ptr<Node>& item)
      -> std::conditional_t<std::same_as<Node, statement>, sl::StmtP, sl::ExprP> {
    constexpr int depth_limit = 500;
    if (!item) {
      return nullptr;
    }
    if (++depth_ > depth_limit) {
      refuse(*item, "nesting as deep as this");
    }
    auto made = unplaced(*item);
    made->loc = {static_cast<int>(item->where.line), static_cast<int>(item->where.column)};
    --depth_;
    return made;
  }

  sl::Program result_;
  std::unordered_map<const entity*, sl::Symbol*> symbols_;
  std::unordered_map<const entity*, sl::Function*> functions_;
  std::unordered_map<const entity*, sl::Type> structs_;
  int depth_ = 0;
};

}  // namespace battery::conversion

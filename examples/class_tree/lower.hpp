// Takes a program to the reference AST, from which either emitter can print it.
#pragma once

#include <string_view>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>

#include "class_tree/adapter.hpp"

namespace class_tree {

// Edits the program's own tree. Globals move into a context because one `thread` pointer can point
// to a global or a local, which WGSL keeps in different address spaces.
inline bool lower(program& source, heddle::diagnostics& messages) {
  constexpr auto passes = heddle::pipeline(
      heddle::uniformity{}, heddle::thread_context{heddle::threading::invocation_variables},
      heddle::preserve_lifetimes{heddle::preservation::outliving},
      heddle::simplify_loop_conditions{heddle::where_order_matters},
      heddle::separate_expressions{heddle::where_order_matters});
  adapter host(source);
  return passes.run(host, messages);
}

// With the program's text, which must outlive the module, the emitters' messages have locations.
inline bool lower_into(program& source, heddle::ast::module& tree, heddle::diagnostics& messages,
                       std::string_view text = {}) {
  adapter host(source);
  return lower(source, messages) && heddle::ast::import(host, tree, messages, {.source = text});
}

}  // namespace class_tree

// Checks and lowers the sample program on its own tree, and prints it and its MSL.
#include <iostream>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

#include "variant_tree/adapter.hpp"
#include "variant_tree/compiler/printer.hpp"
#include "variant_tree/compiler/sample.hpp"

int main() {
  constexpr auto lower =
      heddle::pipeline(heddle::validate{}, heddle::uniformity{}, heddle::preserve_lifetimes{},
                       heddle::simplify_loop_conditions{heddle::where_order_matters},
                       heddle::separate_expressions{heddle::where_order_matters});
  sl::Program program = sl::sample_program();
  variant_tree::adapter host(program);
  heddle::ast::module imported;
  heddle::diagnostics messages;
  if (!lower.run(host, messages) || !heddle::ast::import(host, imported, messages)) {
    std::cerr << messages;
    return 1;
  }
  const heddle::msl::result metal = heddle::msl::translate(imported);
  std::cerr << metal.diagnostics;
  std::cout << sl::print(program) << '\n' << metal.text;
  return metal.diagnostics.has_errors() ? 1 : 0;
}

// Brings a GLSL shader into the reference AST, from where it can be written as MSL or WGSL.
//
// Needs: a linked vertex, fragment or compute shader.
// Guarantees: the module means the same, or there is a located error.
// Costs: ast::import, and the steps in import/, which edit glslang's tree in place. The tree is of
// no further use.
#pragma once

#include <cstddef>
#include <set>
#include <vector>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/import/builtin_variables.hpp>
#include <heddle/adapters/glslang/import/check_qualifiers.hpp>
#include <heddle/adapters/glslang/import/constant_names.hpp>
#include <heddle/adapters/glslang/import/handle_types.hpp>
#include <heddle/adapters/glslang/import/large_arrays.hpp>
#include <heddle/adapters/glslang/import/long_values.hpp>
#include <heddle/adapters/glslang/import/resource_arrays.hpp>
#include <heddle/adapters/glslang/import/specialisation.hpp>
#include <heddle/adapters/glslang/import/statements.hpp>
#include <heddle/ast/apply_overrides.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle::glsl {

namespace detail {

// Returns how deep the tree is.
inline std::size_t rewrite_locally(const editor& edit) {
  builtin_variable_rewriter variables(edit);
  statement_rewriter statements(edit);
  constant_namer constants(edit);
  const std::size_t depth = edit.replace_nodes(
      edit.host.root(), [&](TIntermNode* item, TIntermNode* parent, std::size_t slot) {
        const category kind = edit.host.category(item);
        if (kind == category::literal) {
          TIntermNode* const pieces = spell_out_long_constant(edit, item);
          return pieces != nullptr ? pieces : constants.replacement(item, parent);
        }
        if (kind == category::dereference) {
          return select_through_reference(edit, item);
        }
        TIntermNode* const other = variables.replacement(item, kind, parent, slot);
        return other != nullptr ? other : statements.replacement(item, kind, parent, slot);
      });
  variables.finish();
  return depth;
}

inline bool prepare(const editor& edit, std::vector<ast::override_value>& overrides) {
  constexpr pipeline separate(simplify_loop_conditions{where_order_matters},
                              separate_expressions{where_order_matters});
  prune_unused{}.run(edit.host, edit.messages);
  qualifier_checker(edit).run();
  if (edit.messages.has_errors()) {
    return false;
  }
  overrides = specialiser(edit).run();
  // The import orders operands itself, but would nest each link of a long chain in the last.
  constexpr std::size_t long_chain = 32;
  const bool has_long_chain = rewrite_locally(edit) > long_chain;
  handle_inference(edit).run();
  unsize_large_arrays(edit);
  resource_splitter splitter(edit);
  const bool splits = splitter.is_needed();
  if (!edit.messages.has_errors() && (has_long_chain || splits) &&
      separate.run(edit.host, edit.messages) && splits) {
    splitter.run();
  }
  return !edit.messages.has_errors();
}

}  // namespace detail

// Replaces what `module` holds. Returns false after an error.
inline bool import(adapter& host, ast::module& module, diagnostics& messages,
                   const import_options& options = {}) {
  const pool_scope scope(host.unit());
  diagnostics found;
  std::vector<ast::override_value> overrides;
  std::set<ast::extension> extensions;
  module.clear();
  const bool succeeded =
      detail::prepare({host, options, found, extensions}, overrides) &&
      ast::import(host, module, found,
                  {.source = options.source,
                   .beyond_wgsl = options.target == target::metal,
                   .sampler_offset = detail::sampler_binding_offset}) &&
      (overrides.empty() ||
       ast::set_overrides(module, overrides, ast::override_defaults::keep, found));
  for (const ast::extension needed : extensions) {
    module.enable(needed);
  }
  messages.append(found);
  return succeeded;
}

}  // namespace heddle::glsl

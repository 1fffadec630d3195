// Folds constants, and in the same walk notes which of the other lowerings the module needs.
//
//   const scale = 2;                         const scale = 2.0f;
//   const unused = 3;                  =>    fn f(x: f32) -> f32 { return x * scale + 0.5f; }
//   fn f(x: f32) -> f32 { return x * scale + 1.0 / 2; }
//
// Establishes prepared. Costs one walk, which does not enter constant expressions.
#pragma once

#include <string_view>
#include <vector>

#include <heddle/core/fuse.hpp>
#include <heddle/msl/detail/constant_folder.hpp>
#include <heddle/msl/detail/surveyor.hpp>

namespace heddle::msl {

// No abstract type is left, and `target::has` describes the module.
struct prepared {
  static constexpr std::string_view name = "prepared";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this value is still abstract",
                   [](target& in, node_id id) { return in.tree().type_of(id).is_abstract(); });
  }
};

struct prepare : detail::lowering {
  static constexpr std::string_view name = "prepare";
  static constexpr auto establishes = properties<prepared>;

  static void run(target& host, diagnostics& messages) {
    detail::constant_folder folder(host, messages);
    detail::surveyor survey(host, messages);
    walk(host, fuse(folder, survey));
    folder.finish();
    survey.finish();
    declare_result_types(host);
  }

 private:
  // WGSL predeclares the results of frexp, modf and atomicCompareExchangeWeak. Metal does not.
  static void declare_result_types(target& host) {
    ast::module& tree = host.tree();
    std::vector<node_id> declarations;
    for (std::size_t index = ast::detail::numeric_types.size(); index < tree.types.size();
         ++index) {
      const type_id id(index);
      if (tree[id].structure && tree.types.structure_of(id).predeclared &&
          !tree[id].is_abstract()) {
        const symbol_id named = tree.types.structure_of(id).symbol;
        const std::string_view spelling = host.name(named);
        tree[named].name = tree.names.fresh(spelling.substr(spelling.find_first_not_of('_')));
        tree[named].declaration = host.build().statement(ast::type_declaration{named});
        declarations.push_back(tree[named].declaration);
      }
    }
    host.prepend(host.root(), declarations);
  }
};

}  // namespace heddle::msl

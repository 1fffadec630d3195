// Folds constants, takes the census, and refuses what Metal cannot say.
//
//   const scale = 2;                         const scale = 2.0f;
//   const unused = 3;                  =>    fn f(x: f32) -> f32 { return x * scale + 0.5f; }
//   fn f(x: f32) -> f32 { return x * scale + 1.0 / 2; }
//
// Establishes prepared. Costs a scan of the nodes, and builds the sweep index.
#pragma once

#include <string_view>

#include <heddle/core/scan.hpp>
#include <heddle/msl/detail/constant_keeper.hpp>

namespace heddle::msl {

struct prepare : detail::lowering {
  static constexpr std::string_view name = "prepare";
  static constexpr auto establishes = properties<prepared>;

  static void run(target& host, diagnostics& messages) {
    detail::constant_folder folder(host);
    scan(host, folder);
    detail::constant_keeper(host, messages).run(folder.has_names());
    detail::census_taker(host).run();
    walk(host, refuser{messages});
    declare_result_types(host);
  }

 private:
  struct refuser {
    diagnostics& messages;

    void enter(const ast::load& /*node*/, const cursor<target>& at) const { refuse(at); }
    void enter(const ast::store& /*node*/, const cursor<target>& at) const { refuse(at); }
    void enter(const ast::load_element& /*node*/, const cursor<target>& at) const { refuse(at); }
    void enter(const ast::store_element& /*node*/, const cursor<target>& at) const { refuse(at); }

    void refuse(const cursor<target>& at) const {
      messages.error(at.location(),
                     "explicit loads and stores are not supported: run ptr-to-ref first");
    }

    void enter(const ast::address_of& /*node*/, const cursor<target>& at) const {
      const target& host = at.host();
      const node_id place = at.child(0);
      if (is_access(host.category(place)) &&
          host.tree().type_of(host.child(place, 0)).kind == type_kind::vector) {
        messages.error(host.location(place),
                       "taking the address of a component of a vector is not supported in Metal");
      }
    }
  };

  // WGSL predeclares the results of frexp, modf and atomicCompareExchangeWeak. Metal does not.
  static void declare_result_types(target& host) {
    ast::module& tree = host.tree();
    small_stack<node_id> declarations;
    for (std::size_t index = ast::detail::numeric_types.size(); index < tree.types.size();
         ++index) {
      const type_id id(index);
      if (tree[id].structure && tree.types.structure_of(id).predeclared &&
          !tree[id].is_abstract()) {
        const symbol_id named = tree.types.structure_of(id).symbol;
        const std::string_view spelling = host.name(named);
        tree[named].name = tree.names.fresh(spelling.substr(spelling.find_first_not_of('_')));
        tree[named].declaration = host.build().statement(ast::type_declaration{named});
        declarations.push(tree[named].declaration);
      }
    }
    host.prepend(host.root(), declarations.from(0));
  }
};

}  // namespace heddle::msl

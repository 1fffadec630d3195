// Turns what cannot stand at Metal's program scope into functions, and its uses into calls.
//
//   const flip = mat2x2f(0, 1, 1, 0);   =>   float2x2 flip() { return float2x2(...); }
//   override share = 64u / tile;        =>   uint share() { ... return 64u / max(tile, 1u); }
//
// The constructor of a matrix is a call, and some GPUs misread a table of halves. Needs
// declared_constants, and establishes plain_program_scope. Costs a rebuild if there is any.
#pragma once

#include <string_view>
#include <utility>

#include <heddle/msl/lowerings/declare_function_constants.hpp>

namespace heddle::msl {

struct call_computed_globals : detail::lowering {
  static constexpr std::string_view name = "call-computed-globals";
  static constexpr auto needs = properties<declared_constants, laid_out>;
  static constexpr auto establishes = properties<plain_program_scope>;

  static void run(target& host, diagnostics& messages) {
    bool has_any = false;
    detail::for_each_global(host, [&](symbol_id id) {
      has_any = has_any || host.computing_functions.get(id) || needs_function(host, id);
    });
    if (has_any) {
      rebuild(host, host.root(), caller{}, messages);
    }
  }

 private:
  static bool needs_function(const target& host, symbol_id id) {
    const ast::symbol& named = host.tree()[id];
    const ast::type& held = host.tree()[named.type];
    return named.kind == ast::symbol_kind::constant && named.at_module_scope &&
           (host.layout_of(named.type).has_matrix ||
            (held.has_f16 && !held.is_numeric() && host.needs(workaround::half_tables)));
  }

  struct caller {
    static edit<target> rewrite(const ast::declaration& node, const detail::edit_at& at) {
      target& host = at.host();
      const bool is_new = needs_function(host, node.symbol);
      if (is_new) {
        const symbol_id made = host.add_function_of(host.name(node.symbol), at.take(0));
        host.computing_functions[node.symbol] = made;
      }
      const symbol_id function = host.computing_functions.get(node.symbol);
      if (!function) {
        return at.keep();
      }
      std::swap(host.tree()[function].name, host.tree()[node.symbol].name);
      // An override stays, unprinted, because types and workgroup sizes may name it.
      return is_new ? at.replace(host.tree()[function].declaration) : at.keep();
    }

    static edit<target> rewrite(const ast::reference& node, const detail::edit_at& at) {
      target& host = at.host();
      const symbol_id function = host.computing_functions.get(node.symbol);
      return function ? at.replace(host.build().value(ast::call{function}, host.type_of(at.node())))
                      : at.keep();
    }
  };
};

}  // namespace heddle::msl

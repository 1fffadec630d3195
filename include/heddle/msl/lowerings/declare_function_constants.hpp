// Turns the overrides that are left into function constants.
//
//   @id(3) override gain = 0.5;
//   =>   constant float gain_given [[function_constant(3)]];
//        constant float gain = is_function_constant_defined(gain_given) ? gain_given : 0.5f;
//
// The index is the `@id`, or else the lowest that is free. Needs bound_resources, and establishes
// declared_constants. Costs a scan of the module's declarations.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/msl/lowerings/bind_resources.hpp>

namespace heddle::msl {

struct declare_function_constants : detail::lowering {
  static constexpr std::string_view name = "declare-function-constants";
  static constexpr auto needs = properties<bound_resources>;
  static constexpr auto establishes = properties<declared_constants>;

  static void run(target& host, diagnostics& /*messages*/) {
    ast::module& tree = host.tree();
    std::vector<symbol_id> overrides;
    std::vector<std::uint32_t> taken;
    detail::for_each_global(host, [&](symbol_id id) {
      if (tree[id].kind == ast::symbol_kind::override_ && !host.is_size_expression.get(id)) {
        overrides.push_back(id);
        if (const auto index = tree[tree[id].attributes].id) {
          taken.push_back(*index);
        }
      }
    });
    std::ranges::sort(taken);
    std::uint32_t next = 0;
    std::vector<node_id> declarations;
    for (const symbol_id id : overrides) {
      while (std::ranges::binary_search(taken, next)) {
        ++next;
      }
      const auto index = tree[tree[id].attributes].id;
      declare(host, id, index ? *index : next++, declarations);
    }
    host.prepend(host.root(), declarations);
  }

 private:
  static void declare(target& host, symbol_id id, std::uint32_t index,
                      std::vector<node_id>& declarations) {
    ast::module& tree = host.tree();
    const type_id held = tree[id].type;
    const node_id fallback = host.child(tree[id].declaration, 0);
    const symbol_id function = host.computing_functions.get(id);
    const bool has_default = fallback || function;
    host.output().function_constants.push_back({.name = std::string(host.name(id)),
                                                .index = index,
                                                .type = tree[held].scalar,
                                                .has_default = has_default});
    symbol_id given = id;
    if (has_default) {
      given = host.add_global({.kind = ast::symbol_kind::override_, .type = held},
                              concat(host.name(id), "_given"));
      declarations.push_back(tree[given].declaration);
      const node_id value = host.make_reference(given);
      const node_id is_given = host.make_native({"is_function_constant_defined($0)"},
                                                ast::bool_type, {host.make_reference(given)});
      if (function) {
        const node_id exit = host.build().statement(ast::return_statement{}, {value});
        host.prepend(host.child(tree[function].declaration, 0), {host.make_if(is_given, exit)});
      } else {
        const node_id choice =
            host.build().value(ast::conditional{}, held, {is_given, value, fallback});
        host.put(tree[id].declaration, 0, choice);
      }
    }
    host.decorations[given] = host.intern("[[function_constant(", index, ")]]");
  }
};

}  // namespace heddle::msl

// Makes variables start as zero: locals, `out` parameters, globals, outputs and workgroup memory.
//
//   var n: u32;                             var n: u32 = 0u;
//   var<workgroup> tile: array<f32, 256>;   for (var i = invocation; i < 256u; i = i + 64u) {
//                                     =>      tile[i] = 0f; }
//                                           workgroupBarrier();
//
// A tree with no declarations does not say where a local's scope starts. There, each local that may
// be read before it is written is set to zero at the top of its function.
//
// Needs nothing before it, and establishes initialised_variables. Costs a walk of the declarations,
// and a call graph if there is workgroup memory.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/transform/detail/entry_zeroer.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle {

// The part of zero_variables that gives initialisers to declarations, for a rebuild of your own.
template <guarding_host Host>
class declaration_zeroer {
 public:
  static constexpr bool shares_traversal = true;

  explicit declaration_zeroer(zeroed_kinds wanted = {}) : wanted_(wanted) {}

  // The literal goes in without a new declaration, so a fused rewrite does not see it.
  void rewrite(is<category::declaration> /*node*/, const local_cursor<Host>& at) const {
    zero(at.host(), at.node());
  }

  void zero(Host& host, node_of<Host> declaration) const {
    if (!detail::is_unset_declaration(host, declaration)) [[likely]] {
      return;
    }
    const symbol_of<Host> variable = host.symbol_of(declaration);
    if (is_wanted(host.storage(variable))) {
      host.put(declaration, 0, builder<Host>(host).zero(host.symbol_type(variable)));
    }
  }

 private:
  bool is_wanted(storage where) const {
    if (where == storage::local) {
      return wanted_.locals;
    }
    return where == storage::output ? wanted_.outputs : wanted_.globals;
  }

  zeroed_kinds wanted_;
};

namespace detail {

// Sets `out` parameters, and locals that have no declaration, at the top of each function.
template <class Host>
void zero_function_variables(Host& host, diagnostics& messages) {
  const builder<Host> build(host);
  zero_writer<Host> writer(host, messages);
  unset_local_finder<Host> finder(host);
  for_each_function(host, [&](node_of<Host> function) {
    std::vector<node_of<Host>> statements;
    for (std::size_t index = 0; index < host.parameter_count(function); ++index) {
      if (passing_of(host, function, index) == passing::out) {
        writer.zero(build.reference(host.parameter(function, index)), statements);
      }
    }
    if constexpr (!static_language<Host>.declares_variables) {
      for (const node_of<Host> use : finder.first_unset_uses(function)) {
        writer.zero(build.reference(host.symbol_of(use)), statements);
      }
    }
    build.prepend(host.child(function, 0), statements);
  });
}

}  // namespace detail

// zero_variables for some kinds of variable. It establishes nothing.
struct zero_some_variables {
  static constexpr std::string_view name = "zero-some-variables";
  static constexpr auto preserves = properties<defined_arithmetic, indices_in_range>;
  static constexpr auto invalidates = properties<final_names>;

  zeroed_kinds wanted{};

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    const language rules = host.language();
    if (rules.declares_variables) {
      rebuild(host, host.root(), declaration_zeroer<Host>(wanted), messages);
    }
    if (wanted.locals && (rules.has_output_parameters || !rules.declares_variables)) {
      detail::zero_function_variables(host, messages);
    }
    detail::entry_zeroer<Host>(host, wanted, messages).run();
  }
};

struct zero_variables {
  static constexpr std::string_view name = "zero-variables";
  static constexpr auto establishes = properties<initialised_variables>;
  static constexpr auto preserves = zero_some_variables::preserves;
  static constexpr auto invalidates = zero_some_variables::invalidates;

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    zero_some_variables{}.run(host, messages);
  }
};

}  // namespace heddle

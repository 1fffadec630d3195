// Makes a row of the table of passes. One row serves the reference AST and, if the pass's concepts
// allow it, glslang's tree:
//
//   entry<heddle::prune_unused>("Remove what no entry point uses")
//
// Each file of this folder lists a few passes, so that a change to one rebuilds only its own file.
#pragma once

#include <span>
#include <string_view>

#include <boost/hana/for_each.hpp>

#include <heddle/ast/adapter.hpp>
#include <heddle/transform/flatten.hpp>
#include <heddle/transform/guard_properties.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/pointer_form.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

#ifdef HEDDLEC_READS_GLSL
#include <heddle/adapters/glslang.hpp>
#endif

#include "../passes.hpp"

namespace heddlec {

inline constexpr auto known_properties =
    heddle::properties<heddle::simple_loops, heddle::ordered_effects, heddle::no_dangling_pointers,
                       heddle::pointer_form, heddle::flat_code, heddle::indices_in_range,
                       heddle::defined_arithmetic, heddle::finite_loops,
                       heddle::initialised_variables, heddle::masked_writes,
                       heddle::single_declarators, heddle::no_fallthrough, heddle::single_exit>;

// Calls `visit(property, bit)` for each.
template <class Visit>
constexpr void for_each_property(Visit visit) {
  property_set bit = 1;
  boost::hana::for_each(known_properties, [&](auto property) {
    visit(property, bit);
    bit *= 2;
  });
}

template <class Properties>
constexpr property_set bits_of(Properties listed) {
  property_set bits = 0;
  for_each_property([&](auto property, property_set bit) {
    bits |= boost::hana::contains(listed, property) ? bit : 0;
  });
  return bits;
}

constexpr property_set bits_of(heddle::all_properties_t /*all*/) {
  return bits_of(known_properties);
}

template <class Pass>
Pass with_defaults(const settings& /*asked*/) {
  return {};
}

// `Make` gives the pass its options from the settings.
template <class Pass, Pass (*Make)(const settings&) = with_defaults<Pass>>
constexpr named_pass entry(std::string_view summary, form takes = form::references,
                           form leaves = form::either) {
  const auto run = [](heddle::ast::module& tree, const settings& asked,
                      heddle::diagnostics& messages) {
    heddle::ast::adapter host{tree};
    Make(asked).run(host, messages);
  };
  named_pass result{
      .name = Pass::name, .summary = summary, .run = run, .takes = takes, .leaves = leaves};
#ifdef HEDDLEC_READS_GLSL
  if constexpr (requires(Pass pass, heddle::glsl::adapter& host, heddle::diagnostics& messages) {
                  pass.run(host, messages);
                }) {
    result.run_on_glslang = [](heddle::glsl::adapter& host, const settings& asked,
                               heddle::diagnostics& messages) { Make(asked).run(host, messages); };
  }
#endif
  if constexpr (requires { Pass::needs; }) {
    result.needs = bits_of(Pass::needs);
  }
  if constexpr (requires { Pass::establishes; }) {
    result.establishes = bits_of(Pass::establishes);
  }
  if constexpr (requires { Pass::preserves; }) {
    result.preserves = bits_of(Pass::preserves);
  }
  return result;
}

}  // namespace heddlec

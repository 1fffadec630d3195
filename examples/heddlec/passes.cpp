#include "passes.hpp"

#include <array>
#include <vector>

#include <boost/hana/for_each.hpp>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/ast/apply_overrides.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>
#include <heddle/transform/rename.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>

#include "files.hpp"

namespace heddlec {
namespace {

namespace ast = heddle::ast;
using heddle::diagnostics;

constexpr auto known_properties =
    heddle::properties<heddle::simple_loops, heddle::ordered_effects, heddle::no_dangling_pointers,
                       heddle::pointer_form>;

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

// A pass takes its options from the settings here, or else has its defaults.
template <class Pass>
void run_pass(Pass pass, ast::adapter& host, const settings& /*asked*/, diagnostics& messages) {
  pass.run(host, messages);
}

void run_pass(heddle::uniformity /*pass*/, ast::adapter& host, const settings& asked,
              diagnostics& messages) {
  const std::vector<heddle::uniformity_violation> found = heddle::uniformity_violations(host);
  for (const heddle::uniformity_violation& violation : found) {
    heddle::report(violation, messages);
  }
  if (!asked.uniformity_graph.empty()) {
    write_file(asked.uniformity_graph, heddle::to_graphviz(found));
  }
}

void run_pass(heddle::prune_unused pass, ast::adapter& host, const settings& asked,
              diagnostics& messages) {
  pass.entry_point = asked.compile.entry_point;
  pass.run(host, messages);
}

// WGSL has no struct that holds a pointer, so only private variables can move.
void run_pass(heddle::thread_context pass, ast::adapter& host, const settings& /*asked*/,
              diagnostics& messages) {
  pass.policy = heddle::threading::invocation_variables;
  pass.run(host, messages);
}

void run_pass(ast::apply_overrides pass, ast::adapter& host, const settings& asked,
              diagnostics& messages) {
  for (const auto& [name, value] : asked.compile.overrides) {
    pass.values.push_back({name, value});
  }
  pass.defaults = ast::override_defaults::keep;
  pass.run(host, messages);
}

template <class Pass>
constexpr named_pass entry(std::string_view summary, form takes = form::references,
                           form leaves = form::either) {
  const auto run = [](ast::module& tree, const settings& asked, diagnostics& messages) {
    ast::adapter host{tree};
    run_pass(Pass{}, host, asked, messages);
  };
  named_pass result{Pass::name, summary, run, 0, 0, 0, takes, leaves};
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

constexpr std::array passes{
    entry<heddle::validate>("Check that the tree is sound", form::either),
    entry<heddle::uniformity>("Check that collective operations are in uniform control flow"),
    entry<ast::apply_overrides>("Make constants of the overrides that --override fixes"),
    entry<heddle::simplify_loop_conditions>(
        "Move the tests and updates of loops into their bodies"),
    entry<heddle::separate_expressions>("Give each operation a statement of its own"),
    entry<heddle::thread_context>("Move private variables into a struct that calls pass on"),
    entry<heddle::preserve_lifetimes>("Move locals whose address is taken into such a struct"),
    entry<heddle::ref_to_ptr>("Turn places into pointers, with loads and stores", form::references,
                              form::pointers),
    entry<heddle::ptr_to_ref>("Turn pointer form back into places", form::pointers,
                              form::references),
    entry<heddle::prune_unused>("Remove what no entry point uses", form::either),
    entry<heddle::rename<>>("Rename declarations that clash or capture a name", form::either)};

}  // namespace

std::span<const named_pass> all_passes() {
  return passes;
}

void check_tree(ast::module& tree, property_set held, diagnostics& messages) {
  ast::adapter host{tree};
  heddle::validate{}.run(host, messages);
  for_each_property([&](auto property, property_set bit) {
    if ((held & bit) != 0 && !messages.has_errors()) {
      decltype(property)::type::check(host, messages);
    }
  });
}

}  // namespace heddlec

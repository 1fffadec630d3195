// The passes that fix, remove or rename a module's declarations.
#include <array>

#include <heddle/ast/apply_overrides.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/rename.hpp>

#include "entry.hpp"

namespace heddlec {
namespace {

heddle::ast::apply_overrides with_values(const settings& asked) {
  heddle::ast::apply_overrides pass;
  for (const auto& [name, value] : asked.compile.overrides) {
    pass.values.push_back({name, value});
  }
  pass.defaults = heddle::ast::override_defaults::keep;
  return pass;
}

heddle::prune_unused with_entry_point(const settings& asked) {
  return {.entry_point = asked.compile.entry_point};
}

constexpr std::array on_declarations{
    entry<heddle::ast::apply_overrides, with_values>(
        "Make constants of the overrides that --override fixes"),
    entry<heddle::prune_unused, with_entry_point>("Remove what no entry point uses", form::either),
    entry<heddle::rename<>>("Rename declarations that clash or capture a name", form::either)};

}  // namespace

std::span<const named_pass> declaration_passes() {
  return on_declarations;
}

}  // namespace heddlec

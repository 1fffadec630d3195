// Makes an adapter from a table that describes your structs (described/table.hpp):
//
//   using host = heddle::described_tree<shader_tree>;                // walk, rebuild, your passes
//   using adapter = heddle::described_adapter<shader_tree, meaning>;  // and every one of Heddle's
//
// `meaning` is a struct that says what no table can know: what your symbols and types are. The
// adapter derives from it, and makes it from the root if it cannot be made from nothing. A pass
// that needs a member which it lacks does not compile. docs/reference/described-trees.md lists the
// members.
#pragma once

#include <concepts>
#include <type_traits>
#include <utility>

#include <boost/hana/adapt_struct.hpp>
#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/described/detail/described_building.hpp>
#include <heddle/adapters/described/detail/described_pointers.hpp>
#include <heddle/adapters/described/table.hpp>
#include <heddle/host/derived_answers.hpp>
#include <heddle/host/derived_factories.hpp>

namespace heddle {

template <const auto& Table>
using root_of = typename std::remove_cvref_t<decltype(Table)>::root;

template <class Root, const auto& Table>
concept root_for = table::tree_description<decltype(Table)> &&
                   std::same_as<std::remove_const_t<Root>, root_of<Table>>;

// The Tree and Roles tiers, and Editing unless `Root` is const.
template <const auto& Table, root_for<Table> Root = root_of<Table>>
class described_tree : public detail::table_access<Table, Root> {
 public:
  constexpr explicit described_tree(Root& root) : detail::table_access<Table, Root>(root) {}
};

template <class Meaning>
concept symbol_meaning = std::is_class_v<Meaning> && std::copyable<typename Meaning::type>;

// Every tier. With a const `Root` it has those that the analyses need.
template <const auto& Table, symbol_meaning Meaning, root_for<Table> Root = root_of<Table>>
class described_adapter : public detail::described_pointers<with_derived_factories<
                              with_derived_answers<detail::described_building<Table, Meaning>>>> {
 public:
  constexpr explicit described_adapter(Root& root) : described_adapter::described_pointers(root) {}

  constexpr described_adapter(Root& root, Meaning meaning)
      : described_adapter::described_pointers(root, std::move(meaning)) {}
};

template <const auto& Table, symbol_meaning Meaning>
class described_adapter<Table, Meaning, const root_of<Table>>
    : public with_derived_answers<detail::described_symbols<Table, Meaning, const root_of<Table>>> {
 public:
  constexpr explicit described_adapter(const root_of<Table>& root)
      : described_adapter::with_derived_answers(root) {}

  constexpr described_adapter(const root_of<Table>& root, Meaning meaning)
      : described_adapter::with_derived_answers(root, std::move(meaning)) {}
};

}  // namespace heddle

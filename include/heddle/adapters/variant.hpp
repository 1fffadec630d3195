// Walks and rebuilds a tree of variants of Hana-reflected structs, with no table and no adapter
// code:
//
//   struct expression;
//   struct number { BOOST_HANA_DEFINE_STRUCT(number, (int, value)); };
//   struct sum { BOOST_HANA_DEFINE_STRUCT(sum, (std::vector<expression>, terms)); };
//   struct expression : std::variant<number, sum> { using variant::variant; };
//
//   heddle::variant_adapter host{tree};
//
// A child is a node that a member holds by value or in a smart pointer, inside any optionals,
// vectors, arrays and tuples. Slots count children in the order of the members. A plain pointer is
// not a child. A struct that wraps a variant is one node with its alternative. For Heddle's own
// passes, give the tree a table: see described.hpp.
#pragma once

#include <cstddef>
#include <type_traits>

#include <heddle/adapters/described/detail/reflected_layout.hpp>
#include <heddle/adapters/described/detail/tree_editor.hpp>

namespace heddle {

namespace detail {

template <class Family>
using has_alternatives = std::bool_constant<variant_like<unwrapped_type<Family>>>;

template <class Root>
using first_variant = mp11::mp_front<mp11::mp_push_back<
    mp11::mp_filter<has_alternatives, typename reflected_layout<Root>::families>, Root>>;

}  // namespace detail

// Nodes that are taken out and never put back last as long as the adapter. A node that is held by
// value gets a new handle whenever it is moved. With a const `Root`, the tree can only be read.
//
// `insert_before` goes to the nearest list of `Statement`, by default the first variant from the
// root.
template <class Root, class Statement = detail::first_variant<std::remove_const_t<Root>>>
  requires detail::reflected_node<std::remove_const_t<Root>>
class variant_adapter
    : public detail::tree_access<detail::reflected_layout<std::remove_const_t<Root>>, Root> {
  using base = detail::tree_access<detail::reflected_layout<std::remove_const_t<Root>>, Root>;

 public:
  using typename base::node;

  constexpr explicit variant_adapter(Root& root) : base(root) {}

  constexpr node take_root() { return this->detach(this->whole()); }

  constexpr bool put_root(node replacement) {
    return this->try_refill(this->whole(), replacement) || this->refuse();
  }

  constexpr bool holds_statement(node item, std::size_t slot) const {
    bool holds = false;
    this->find_member(item, [&]<class Slots>(Slots member, std::size_t first) {
      if constexpr (Slots::form == detail::slot_form::list) {
        holds = slot - first < member.size() &&
                std::is_same_v<detail::reflected_held<typename Slots::member_type::value_type>,
                               Statement>;
      }
      return holds;
    });
    return holds;
  }
};

}  // namespace heddle

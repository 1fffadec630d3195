// What a host can tell `validate` beyond its tiers. All of it is optional, as is
// `for_each_mention` in names.hpp, which brings the checks on structs.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include <heddle/core/diagnostics.hpp>
#include <heddle/host/symbols.hpp>

namespace heddle {

// The children that a node must have: `fixed` slots, of which those with a bit in `nullable` may
// be null, and then any number more if it has a list.
struct child_shape {
  std::uint8_t fixed = 0;
  std::uint8_t nullable = 0;
  bool has_list = false;

  constexpr bool fits(std::size_t count) const {
    return count == fixed || (has_list && count > fixed);
  }

  constexpr bool allows_null(std::size_t slot) const {
    return slot < fixed && ((static_cast<unsigned>(nullable) >> slot) & 1U) != 0;
  }
};

// The slots that category.hpp lists. A clause's body is its last slot, which `validate` knows.
constexpr child_shape shape_of(category kind) {
  switch (kind) {
    case category::type_declaration:
    case category::break_:
    case category::continue_:
    case category::discard:
    case category::literal:
    case category::reference:
      return {};
    case category::function:
    case category::declaration:
    case category::return_:
      return {.fixed = 1, .nullable = 0b1};
    case category::branch:
      return {.fixed = 3, .nullable = 0b110};
    case category::loop:
      return {.fixed = 4, .nullable = 0b1111};
    case category::do_while:
      return {.fixed = 2, .nullable = 0b1};
    case category::switch_:
    case category::case_clause:
    case category::comma:
      return {.fixed = 1, .has_list = true};
    case category::index:
    case category::binary:
    case category::logical_and:
    case category::logical_or:
    case category::assignment:
    case category::compound_assignment:
    case category::store:
    case category::load_element:
      return {.fixed = 2};
    case category::conditional:
    case category::store_element:
      return {.fixed = 3};
    case category::opaque:
      return {.has_list = true};
    default:
      return first_list_slot(kind) == 0 ? child_shape{.has_list = true} : child_shape{.fixed = 1};
  }
}

// Where a field of an interface block without an instance name is.
template <nullable_handle Symbol>
struct block_field {
  Symbol block{};
  std::size_t index = 0;
};

// References name the fields of such a block directly, and a type declaration declares the block.
// `block_field_of(symbol)` has a null block for any other symbol, and `field_name(block, index)` is
// empty past the last field.
template <class Host>
concept has_nameless_blocks =
    symbols_tier<Host> &&
    (detail::offers_member<members::block_field_of, Host, symbol_of<Host>> ||
     detail::offers_member<members::field_name, Host, symbol_of<Host>, std::size_t>) &&
    detail::must_offer<members::block_field_of, Host, symbol_of<Host>> &&
    detail::must_offer<members::field_name, Host, symbol_of<Host>, std::size_t>;

// `uses(symbol)` is a range of the reference nodes that name the symbol.
template <class Host>
concept lists_uses =
    symbols_tier<Host> && detail::offers_member<members::uses, Host, symbol_of<Host>>;

// `check_types(root, messages)` reports each node of a subtree whose type is not what the
// language's rules give for its operands. It is called only on a tree that has passed every other
// check.
template <class Host>
concept checks_types =
    detail::offers_member<members::check_types, Host, node_of<Host>, diagnostics&>;

}  // namespace heddle

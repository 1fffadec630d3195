// What `rename` and `prune_unused` ask of a host. Only `set_name` is required, by `rename`.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include <heddle/host/symbols.hpp>

namespace heddle {

// `set_name` copies the text, and every use of the symbol has the new name from then on.
template <class Host>
concept renames_symbols =
    symbols_tier<Host> &&
    detail::offers_member<members::set_name, Host, symbol_of<Host>, std::string_view>;

// Optional: the members of the struct that a type declaration declares, by `member_count(node)`,
// `member_name(node, index)` and `set_member_name(node, index, text)`.
template <class Host>
concept renames_members =
    (detail::offers_member<members::member_count, Host, node_of<Host>> ||
     detail::offers_member<members::member_name, Host, node_of<Host>, std::size_t>) &&
    detail::must_offer<members::member_count, Host, node_of<Host>> &&
    detail::must_offer<members::member_name, Host, node_of<Host>, std::size_t> &&
    detail::must_offer<members::set_member_name, Host, node_of<Host>, std::size_t,
                       std::string_view>;

// Optional: `for_each_mention(node, f)` calls `f(symbol)` for what the text of this one node names
// besides `symbol_of(node)`: the struct of a declaration, a parameter, a member or a constructor,
// or the constant that sizes an array. Without it, types are never pruned or seen to be captured.
template <class Host>
concept lists_mentions = detail::offers_member<members::for_each_mention, Host, node_of<Host>,
                                               void (*)(symbol_of<Host>)>;

// Optional, for a language in which a declaration may hide a built-in type or function.
// `is_builtin_name(text)` tells one, and `for_each_builtin_name(node, f)` calls `f(name)` for those
// in the text of this one node.
template <class Host>
concept lists_builtin_names =
    (detail::offers_member<members::is_builtin_name, Host, std::string_view> ||
     detail::offers_member<members::for_each_builtin_name, Host, node_of<Host>,
                           void (*)(std::string_view)>) &&
    detail::must_offer<members::is_builtin_name, Host, std::string_view> &&
    detail::must_offer<members::for_each_builtin_name, Host, node_of<Host>,
                       void (*)(std::string_view)>;

// Optional: `has_public_name(symbol)`, for a variable or constant that is found by name from
// outside the shader. An entry point always is.
template <symbols_tier Host>
constexpr bool has_public_name([[maybe_unused]] Host& host,
                               [[maybe_unused]] symbol_of<Host> symbol) {
  if constexpr (detail::offers_member<members::has_public_name, Host, symbol_of<Host>>) {
    return host.has_public_name(symbol);
  } else {
    return false;
  }
}

// Optional: `name_key(symbol)`, a handle that is equal where names are, saves hashing their text.
template <symbols_tier Host>
constexpr auto name_key_of(Host& host, symbol_of<Host> symbol) {
  if constexpr (!lists_builtin_names<Host> && requires { host.name_key(symbol); }) {
    return host.name_key(symbol);
  } else {
    return std::string_view(host.name(symbol));
  }
}

// Optional: `is_name_taken(text)`, true at least for the name of every symbol, saves listing them.
template <class Host>
concept knows_taken_names = requires(Host& host, std::string_view text) {
  { host.is_name_taken(text) } -> std::convertible_to<bool>;
};

// Calls `visit(symbol)` for each symbol that the text of one node uses.
template <symbols_tier Host, std::invocable<symbol_of<Host>> Visit>
constexpr void for_each_use(Host& host, node_of<Host> node, Visit visit) {
  const category kind = host.category(node);
  if (kind == category::reference || kind == category::call) {
    if (const symbol_of<Host> used = host.symbol_of(node)) {
      visit(used);
    }
  }
  if constexpr (lists_mentions<Host>) {
    host.for_each_mention(node, visit);
  }
}

}  // namespace heddle

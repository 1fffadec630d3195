// What the core asks of a host: the Tree and Editing tiers, and their optional parts.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/mp11/list.hpp>

#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/optional_member.hpp>
#include <heddle/core/scratch.hpp>

namespace heddle {

namespace members {
HEDDLE_ADAPTER_MEMBER(location, source_location);
HEDDLE_ADAPTER_MEMBER(list_at, void);
HEDDLE_ADAPTER_MEMBER(holds_statement, bool);
HEDDLE_ADAPTER_MEMBER(can_hoist_from, bool);
HEDDLE_ADAPTER_MEMBER(take_root, void);
HEDDLE_ADAPTER_MEMBER(put_root, void);
HEDDLE_ADAPTER_MEMBER(refused_edit, std::string_view);
}  // namespace members

template <class Host>
using node_of = typename std::remove_cvref_t<Host>::node;

// A cheap name for a node that owns nothing, such as a pointer or an index. The default is null.
template <class Handle>
concept nullable_handle = std::regular<Handle> && std::is_trivially_destructible_v<Handle> &&
                          std::constructible_from<bool, Handle>;

// The Tree tier. A slot whose optional child is absent holds null.
template <class Host>
concept tree_tier =
    nullable_handle<node_of<Host>> && requires(Host& host, node_of<Host> node, std::size_t slot) {
      { host.root() } -> std::convertible_to<node_of<Host>>;
      { host.child_count(node) } -> std::convertible_to<std::size_t>;
      { host.child(node, slot) } -> std::convertible_to<node_of<Host>>;
    };

// The memory that the host lends to passes, or null.
template <tree_tier Host>
constexpr scratch* scratch_of([[maybe_unused]] Host& host) {
  if constexpr (requires {
                  { host.scratch() } -> std::same_as<scratch*>;
                }) {
    return host.scratch();
  } else {
    return nullptr;
  }
}

// The node types that hooks can be overloaded on.
template <class... Kinds>
struct kind_list {};

// Optional. `visit(node, f)` calls `f` once, with the node as a const reference to one of `kinds`.
template <class Host>
concept has_kinds = tree_tier<Host> && requires { typename std::remove_cvref_t<Host>::kinds; };

namespace detail {

template <class Host>
inline constexpr std::size_t kind_count = boost::mp11::mp_size<typename Host::kinds>::value;

}  // namespace detail

// Optional. Every node has a category: an enumerator, counted from 0 up to `opaque`.
template <class Host>
concept has_categories = tree_tier<Host> && requires(Host& host, node_of<Host> node) {
  decltype(host.category(node))::opaque;
};

namespace detail {

// False for an adapter that derives from `Base`, and gives its nodes other kinds, categories or
// children. What `Base` knows of the tree is then of no use.
template <class Host, class Base>
concept has_tree_of = std::same_as<typename Host::kinds, typename Base::kinds> && !requires {
  requires !std::same_as<decltype(&Host::category), decltype(&Base::category)>;
} && !requires {
  requires !std::same_as<decltype(&Host::child_count), decltype(&Base::child_count)>;
} && !requires { requires !std::same_as<decltype(&Host::child), decltype(&Base::child)>; };

}  // namespace detail

// Optional; see sweep_index.hpp.
template <class Host>
concept can_sweep = detail::has_tree_of<Host, typename Host::swept_host>;

// A host that can say, at compile time, whether a node of one of its `kinds` may have a category.
template <class Host>
concept relates_kinds_to_categories = !has_categories<Host> || requires(Host& host) {
  { Host::kind_has_category(0, host.category(node_of<Host>{})) } -> std::same_as<bool>;
};

// The Editing tier. `take` detaches a child, which the adapter keeps alive, and returns it. `put`
// attaches a detached or new node, or null, in place of what the slot holds. `splice` replaces
// `count` slots of one list. None of them changes the handle of the parent. `put`, `splice` and
// `put_root` may return bool: false means that the slot cannot hold that, and nothing has changed.
template <class Host>
concept editing_tier =
    tree_tier<Host> && requires(Host& host, node_of<Host> node, std::size_t slot, std::size_t count,
                                std::span<const node_of<Host>> nodes) {
      { host.take(node, slot) } -> std::convertible_to<node_of<Host>>;
      host.put(node, slot, node);
      host.splice(node, slot, count, nodes);
    };

// Optional, with `take_root()`: a rebuild of the whole tree can replace its root.
template <class Host>
concept replaces_root = (detail::offers_member<members::put_root, Host, node_of<Host>> ||
                         detail::offers_member<members::take_root, Host>) &&
                        detail::must_offer<members::put_root, Host, node_of<Host>> &&
                        detail::must_offer<members::take_root, Host>;

template <class Host>
concept has_locations = detail::offers_member<members::location, Host, node_of<Host>>;

template <class Host>
concept finds_lists = detail::offers_member<members::list_at, Host, node_of<Host>, std::size_t>;

template <class Host>
concept finds_statements =
    detail::offers_member<members::holds_statement, Host, node_of<Host>, std::size_t>;

// Optional, for a host whose edits can fail: `refused_edit()` names what it had no place for since
// the last call, such as "loop", or is empty. A pass that took no notice fails all the same.
template <class Host>
constexpr std::string_view refused_edit([[maybe_unused]] Host& host) {
  if constexpr (detail::offers_member<members::refused_edit, Host>) {
    return host.refused_edit();
  } else {
    return {};
  }
}

namespace detail {

template <class Edit>
constexpr bool is_accepted(Edit edit) {
  if constexpr (std::is_same_v<decltype(edit()), bool>) {
    return edit();
  } else {
    edit();
    return true;
  }
}

}  // namespace detail

// The host's edits, each with its answer, which is true from a host that gives none.
template <editing_tier Host>
constexpr bool try_put(Host& host, node_of<Host> parent, std::size_t slot, node_of<Host> node) {
  return detail::is_accepted([&] { return host.put(parent, slot, node); });
}

template <editing_tier Host>
constexpr bool try_splice(Host& host, node_of<Host> parent, std::size_t slot, std::size_t count,
                          std::span<const node_of<Host>> nodes) {
  return detail::is_accepted([&] { return host.splice(parent, slot, count, nodes); });
}

template <replaces_root Host>
constexpr bool try_put_root(Host& host, node_of<Host> node) {
  return detail::is_accepted([&] { return host.put_root(node); });
}

// Where a node is in the source, if the host knows.
template <tree_tier Host>
constexpr source_location location_of([[maybe_unused]] Host& host,
                                      [[maybe_unused]] node_of<Host> node) {
  if constexpr (has_locations<Host>) {
    return node ? host.location(node) : source_location{};
  } else {
    return {};
  }
}

namespace detail {

template <class Host>
struct indexed_children {
  Host* host = nullptr;
  node_of<Host> parent{};
  std::size_t count = 0;

  constexpr std::size_t size() const { return count; }
  constexpr node_of<Host> operator[](std::size_t slot) const { return host->child(parent, slot); }
};

}  // namespace detail

// A node's children, with `size()` and `[slot]`. A host that finds all of them more cheaply than
// one at a time can offer `children(node)`. That view must survive edits to other slots and nodes.
// If telling a node's kind is dear, `children(node, kind)` takes what `visit` gave as well.
template <tree_tier Host>
HEDDLE_INLINE constexpr auto children_of(Host& host, node_of<Host> node) {
  if constexpr (requires { host.children(node); }) {
    return host.children(node);
  } else {
    return detail::indexed_children<Host>{&host, node, host.child_count(node)};
  }
}

namespace detail {

// Stands in for the node where no hook asks for its type.
struct unknown_kind {};

// A host that must look up a node's type to find its children, and can be spared a second look.
template <class Host>
concept finds_children_by_kind =
    requires(Host& host, node_of<Host> node) { host.children(node, unknown_kind{}); };

// What a traversal keeps of a node's children. A host whose view would need a pointer to the host
// can leave that out: `child_list(node, kind)` has `size()`, and `child(list, slot)` reads it.
template <class Host, class Kind = unknown_kind>
HEDDLE_INLINE constexpr auto child_list_of(Host& host, node_of<Host> node,
                                           [[maybe_unused]] const Kind& kind = {}) {
  if constexpr (requires { host.child_list(node, kind); }) {
    return host.child_list(node, kind);
  } else if constexpr (finds_children_by_kind<Host> && !std::is_same_v<Kind, unknown_kind>) {
    return host.children(node, kind);
  } else {
    return children_of(host, node);
  }
}

template <class Host>
using child_list = decltype(child_list_of(std::declval<Host&>(), node_of<Host>{}));

template <class Host>
HEDDLE_INLINE constexpr node_of<Host> child_in([[maybe_unused]] Host& host,
                                               const child_list<Host>& list, std::size_t slot) {
  if constexpr (requires { list[slot]; }) {
    return list[slot];
  } else {
    return host.child(list, slot);
  }
}

}  // namespace detail

// A run of slots that `splice` can lengthen or shorten.
struct slot_range {
  std::size_t first = 0;
  std::size_t count = 0;
};

// The list that a slot is in; `count` is 0 if it is in none. A host with categories need not say.
template <tree_tier Host>
constexpr slot_range list_at(Host& host, node_of<Host> parent, std::size_t slot) {
  if constexpr (finds_lists<Host>) {
    return host.list_at(parent, slot);
  } else if constexpr (has_categories<Host>) {
    const std::size_t first = first_list_slot(host.category(parent));
    return slot < first ? slot_range{} : slot_range{first, host.child_count(parent) - first};
  } else {
    return {0, host.child_count(parent)};
  }
}

// Whether other statements can be put before what a slot holds. By default, in any list.
template <tree_tier Host>
constexpr bool holds_statement(Host& host, node_of<Host> parent, std::size_t slot) {
  if constexpr (finds_statements<Host>) {
    return host.holds_statement(parent, slot);
  } else if constexpr (has_categories<Host>) {
    return is_statement_slot(host.category(parent), slot);
  } else {
    return list_at(host, parent, slot).count != 0;
  }
}

// Whether code can move from a slot to just before the parent, and still run exactly when it did.
template <tree_tier Host>
constexpr bool can_hoist_from([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> parent,
                              [[maybe_unused]] std::size_t slot) {
  if constexpr (detail::offers_member<members::can_hoist_from, Host, node_of<Host>, std::size_t>) {
    return host.can_hoist_from(parent, slot);
  } else if constexpr (requires { is_unconditional_slot(host.category(parent), slot); }) {
    return is_unconditional_slot(host.category(parent), slot);
  } else {
    return true;
  }
}

}  // namespace heddle

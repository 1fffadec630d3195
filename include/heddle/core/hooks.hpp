// Chooses the hook for a node. A hook's first parameter says what it matches:
//
//   void enter(const my::call&);                    one of the host's own node types
//   void enter(heddle::is<category::call>);         a category, on any host
//   void enter(heddle::any_node);                   whatever is left
//
// One hook runs for a node: the first of these three that matches. A cursor may follow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

// What `enter` may return. After `skip`, the node's children and its other hooks are left out.
enum class step : std::uint8_t { descend, skip, stop };

template <auto Category>
  requires std::is_enum_v<decltype(Category)>
struct is {};

struct any_node {};

namespace detail {

// A phase is a hook's name as a type. `decoy` collides with a policy's member of that name, which
// finds the member even if it is overloaded or a template.
#define HEDDLE_PHASE(hook)                                                             \
  struct hook##_phase {                                                                \
    struct decoy {                                                                     \
      void hook();                                                                     \
    };                                                                                 \
    template <class Policy>                                                            \
    struct collision : Policy, decoy {};                                               \
    template <class Policy>                                                            \
    static constexpr bool named_in = !requires { &collision<Policy>::hook; };          \
    template <class Policy>                                                            \
    struct with_fallback : Policy {                                                    \
      using Policy::hook;                                                              \
      decoy hook(...);                                                                 \
    };                                                                                 \
    template <class Policy, class... Arguments>                                        \
    HEDDLE_INLINE static constexpr auto call(Policy& policy, Arguments&&... arguments) \
        -> decltype(policy.hook(std::forward<Arguments>(arguments)...)) {              \
      return policy.hook(std::forward<Arguments>(arguments)...);                       \
    }                                                                                  \
  }

HEDDLE_PHASE(enter);
HEDDLE_PHASE(between);
HEDDLE_PHASE(leave);
HEDDLE_PHASE(rewrite);
#undef HEDDLE_PHASE

template <class Phase, class Policy, class... Arguments>
concept callable_hook = requires(Policy& policy, Arguments&&... arguments) {
  Phase::call(policy, std::forward<Arguments>(arguments)...);
};

template <class Phase, class Policy, class Selector, class Cursor>
concept matches = callable_hook<Phase, Policy, const Selector&, const Cursor&> ||
                  callable_hook<Phase, Policy, const Selector&>;

template <class Phase, class Policy, class Selector, class Cursor>
HEDDLE_INLINE constexpr decltype(auto) call_hook(Policy& policy, const Selector& selector,
                                                 const Cursor& at) {
  if constexpr (callable_hook<Phase, Policy, const Selector&, const Cursor&>) {
    return Phase::call(policy, selector, at);
  } else {
    return Phase::call(policy, selector);
  }
}

template <class Phase, class Policy, class Selector, class Cursor>
using hook_result = decltype(call_hook<Phase>(
    std::declval<Policy&>(), std::declval<const Selector&>(), std::declval<const Cursor&>()));

template <class Host>
constexpr auto kinds_of() {
  if constexpr (has_kinds<Host>) {
    return typename Host::kinds{};
  } else {
    return kind_list<>{};
  }
}

template <class Host>
constexpr auto categories_of() {
  if constexpr (has_categories<Host>) {
    using category = decltype(std::declval<Host&>().category(node_of<Host>{}));
    return []<std::size_t... Index>(std::index_sequence<Index...>) {
      return kind_list<is<static_cast<category>(Index)>...>{};
    }(std::make_index_sequence<static_cast<std::size_t>(category::opaque) + 1>{});
  } else {
    return kind_list<>{};
  }
}

template <class Phase, class Policy, class Cursor, class... Selectors>
constexpr bool matches_any(kind_list<Selectors...> /*selectors*/) {
  return (matches<Phase, Policy, Selectors, Cursor> || ...);
}

template <class Policy>
concept fused_policy = requires { typename Policy::fused_policies; };

template <class Phase, class Policy>
constexpr bool has_hook() {
  if constexpr (fused_policy<Policy>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return (has_hook<Phase, Parts>() || ...);
    }(typename Policy::fused_policies{});
  } else {
    return Phase::template named_in<Policy>;
  }
}

template <class Phase, class Policy, class Cursor>
constexpr bool has_kind_hook() {
  if constexpr (fused_policy<Policy>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return (has_kind_hook<Phase, Parts, Cursor>() || ...);
    }(typename Policy::fused_policies{});
  } else if constexpr (has_hook<Phase, Policy>()) {
    return matches_any<Phase, Policy, Cursor>(kinds_of<typename Cursor::host_type>());
  } else {
    return false;
  }
}

// Runs the hook for `selector`, if there is one. A hook that returns nothing leaves `result`.
template <class Phase, class Policy, class Selector, class Cursor, class Result>
HEDDLE_INLINE constexpr bool try_hook(Policy& policy, const Selector& selector, const Cursor& at,
                                      Result& result) {
  if constexpr (!matches<Phase, Policy, Selector, Cursor>) {
    return false;
  } else if constexpr (std::is_void_v<hook_result<Phase, Policy, Selector, Cursor>>) {
    call_hook<Phase>(policy, selector, at);
    return true;
  } else {
    static_assert(std::is_convertible_v<hook_result<Phase, Policy, Selector, Cursor>, Result>,
                  "heddle: a hook returns the wrong type: enter, between and leave return void or "
                  "heddle::step, and rewrite returns void or an edit");
    result = Result(call_hook<Phase>(policy, selector, at));
    return true;
  }
}

template <class Phase, class Policy, class Cursor, class Result, auto... Category>
HEDDLE_INLINE constexpr bool try_categories(Policy& policy, const Cursor& at, Result& result,
                                            kind_list<is<Category>...> categories) {
  if constexpr (matches_any<Phase, Policy, Cursor>(decltype(categories){})) {
    const auto actual = at.host().category(at.node());
    return ((actual == Category && try_hook<Phase>(policy, is<Category>{}, at, result)) || ...);
  } else {
    return false;
  }
}

// Stands in for the node where no hook asks for its type.
struct unknown_kind {};

// A host that must look up a node's type to find its children, and can be spared a second look.
template <class Host>
concept finds_children_by_kind =
    requires(Host& host, node_of<Host> node) { host.children(node, any_node{}); };

template <class Phase, class Policy, class Kind, class Cursor, class Result>
HEDDLE_INLINE constexpr void fire_on(Policy& policy, const Kind& node, const Cursor& at,
                                     Result& result) {
  if constexpr (!has_hook<Phase, Policy>()) {
    return;
  } else if constexpr (fused_policy<Policy>) {
    policy.template fire<Phase>(node, at, result);
  } else if constexpr (!std::is_same_v<Kind, unknown_kind> &&
                       matches<Phase, Policy, Kind, Cursor>) {
    try_hook<Phase>(policy, node, at, result);
  } else if (!try_categories<Phase>(policy, at, result,
                                    categories_of<typename Cursor::host_type>())) {
    try_hook<Phase>(policy, any_node{}, at, result);
  }
}

// Whether a policy has a hook for one of the host's node types.
template <class Phase, class Policy, class Kind, class Cursor>
constexpr bool hooks_kind() {
  if constexpr (fused_policy<Policy>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return (hooks_kind<Phase, Parts, Kind, Cursor>() || ...);
    }(typename Policy::fused_policies{});
  } else {
    return matches<Phase, Policy, Kind, Cursor>;
  }
}

// Calls `function` once: with the node as its own type if a hook asks for that, and otherwise with
// `unknown_kind`, so that the types which no hook names share one copy of the code.
template <class Phase, class Policy, class Cursor, class Function>
HEDDLE_INLINE constexpr void with_kind([[maybe_unused]] const Cursor& at,
                                       const Function& function) {
  bool found = false;
  if constexpr (has_kind_hook<Phase, Policy, Cursor>()) {
    at.host().visit(at.node(),
                    [&]<class Kind>([[maybe_unused]] const Kind& node) HEDDLE_INLINE_LAMBDA {
                      if constexpr (hooks_kind<Phase, Policy, Kind, Cursor>() ||
                                    finds_children_by_kind<typename Cursor::host_type>) {
                        function(node);
                        found = true;
                      }
                    });
  }
  if (!found) {
    function(unknown_kind{});
  }
}

// Runs a policy's hook for the cursor's node.
template <class Phase, class Result = step, class Policy, class Cursor>
HEDDLE_INLINE constexpr Result fire(Policy& policy, const Cursor& at) {
  Result result{};
  with_kind<Phase, Policy>(
      at, [&](const auto& kind) HEDDLE_INLINE_LAMBDA { fire_on<Phase>(policy, kind, at, result); });
  return result;
}

}  // namespace detail

// A class with at least one hook. It must not be final, because hooks are found by deriving.
template <class Policy>
concept hook_policy =
    std::is_class_v<std::remove_cvref_t<Policy>> && !std::is_final_v<std::remove_cvref_t<Policy>>;

}  // namespace heddle

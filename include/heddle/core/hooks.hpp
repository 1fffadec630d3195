// Chooses the hook for a node. A hook's first parameter says what it matches:
//
//   void enter(const my::call&);                    one of the host's own node types
//   void enter(heddle::is<category::call>);         a category, on any host
//   void enter(heddle::any_node);                   whatever is left
//
// One hook runs for a node: the first of these three that matches. A cursor may follow.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <boost/mp11/algorithm.hpp>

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
    using pointer_in = decltype(&Policy::hook);                                        \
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

// The first parameter of a hook that is neither overloaded nor a template.
template <class Result, class First, class... Rest>
std::remove_cvref_t<First>* first_parameter(Result (*)(First, Rest...));
template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First>* first_parameter(Result (Class::*)(First, Rest...));
template <class Result, class Class, class First, class... Rest>
std::remove_cvref_t<First>* first_parameter(Result (Class::*)(First, Rest...) const);

template <class Phase, class Policy>
using sole_selector = std::remove_pointer_t<decltype(first_parameter(
    std::declval<typename Phase::template pointer_in<Policy>>()))>;

template <class Selector>
inline constexpr bool is_category_selector = false;
template <auto Category>
inline constexpr bool is_category_selector<is<Category>> = true;

template <class Phase, class Policy>
concept only_for_any_node = std::same_as<sole_selector<Phase, Policy>, any_node>;

template <class Phase, class Policy>
concept only_for_a_category = is_category_selector<sole_selector<Phase, Policy>>;

// The selectors that are worth trying on a policy. Trying each is most of the cost of compiling a
// traversal, and most policies have one hook of a name.
template <class Phase, class Policy, class Host>
constexpr auto kinds_for() {
  if constexpr (only_for_any_node<Phase, Policy> || only_for_a_category<Phase, Policy>) {
    return kind_list<>{};
  } else {
    return kinds_of<Host>();
  }
}

template <class Phase, class Policy, class Host>
constexpr auto categories_for() {
  if constexpr (only_for_a_category<Phase, Policy>) {
    using selector = sole_selector<Phase, Policy>;
    constexpr bool exists =
        boost::mp11::mp_contains<decltype(categories_of<Host>()), selector>::value;
    return std::conditional_t<exists, kind_list<selector>, kind_list<>>{};
  } else if constexpr (requires { typename sole_selector<Phase, Policy>; }) {
    return kind_list<>{};
  } else {
    return categories_of<Host>();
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
    return matches_any<Phase, Policy, Cursor>(
        kinds_for<Phase, Policy, typename Cursor::host_type>());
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
                                    categories_for<Phase, Policy, typename Cursor::host_type>())) {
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

// Finds a node's type by its number, on a host with a sweep index.
struct kind_dispatch {
  // Returns false if no hook asks for the node's type.
  template <class Phase, class Policy, class Cursor, class Function, class... Kinds,
            std::size_t... Index>
  HEDDLE_INLINE static constexpr bool call(const Cursor& at, const Function& function,
                                           kind_list<Kinds...> /*kinds*/,
                                           std::index_sequence<Index...> /*indices*/) {
    const std::size_t kind =
        at.known_kind_ != Cursor::no_kind ? at.known_kind_ : at.host().kind_index(at.node());
    return (
        call_if<Kinds, hooks_kind<Phase, Policy, Kinds, Cursor>()>(kind == Index, at, function) ||
        ...);
  }

  template <class Kind, bool IsHooked, class Cursor, class Function>
  HEDDLE_INLINE static constexpr bool call_if(bool is_kind, [[maybe_unused]] const Cursor& at,
                                              [[maybe_unused]] const Function& function) {
    if constexpr (IsHooked) {
      if (is_kind) [[likely]] {
        function(at.host().template as<Kind>(at.node()));
      }
    }
    return IsHooked && is_kind;
  }

  // For when a hook may have changed the node.
  template <class Cursor>
  static constexpr Cursor afresh(Cursor at) {
    at.known_kind_ = Cursor::no_kind;
    return at;
  }
};

// Calls `function` once: with the node as its own type if a hook asks for that, and otherwise with
// `unknown_kind`, so that the types which no hook names share one copy of the code.
template <class Phase, class Policy, class Cursor, class Function>
HEDDLE_INLINE constexpr void with_kind([[maybe_unused]] const Cursor& at,
                                       const Function& function) {
  bool found = false;
  using host = typename Cursor::host_type;
  if constexpr (has_kind_hook<Phase, Policy, Cursor>() && can_sweep<host>) {
    found = kind_dispatch::call<Phase, Policy>(at, function, typename host::kinds{},
                                               std::make_index_sequence<kind_count<host>>{});
  } else if constexpr (has_kind_hook<Phase, Policy, Cursor>()) {
    at.host().visit(
        at.node(), [&]<class Kind>([[maybe_unused]] const Kind& node) HEDDLE_INLINE_LAMBDA {
          if constexpr (hooks_kind<Phase, Policy, Kind, Cursor>() || finds_children_by_kind<host>) {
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

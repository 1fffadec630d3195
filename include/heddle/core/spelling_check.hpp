// Turns a near miss of a hook's name, or of a set of properties, into a compile error. C++ cannot
// list the members of a class, so these are the likely misses; declared.hpp catches every one.
#pragma once

#include <concepts>
#include <type_traits>

#include <heddle/core/hooks.hpp>
#include <heddle/core/properties.hpp>

namespace heddle::detail {

// clang-format off
// None of these is a word, so none is likely to name anything else.
#define HEDDLE_MISSPELT_HOOKS(each) \
  each(Enter) each(entre) each(entr) each(ente) each(enetr) each(etner) each(neter) each(entter) \
  each(enterr) each(Between) each(betwen) each(beween) each(betwene) each(beetween) \
  each(betweeen) each(bewteen) each(Leave) each(leav) each(leve) each(laeve) each(levae) \
  each(leaev) each(lave) each(elave) each(leavee) each(Rewrite) each(reWrite) each(re_write) \
  each(rewrit) each(rewite) each(rewirte) each(rewrtie) each(rewriet) each(rerwite) \
  each(rewritte) each(rewrte) each(rwrite)

// A member of one of these names is a miss only if it holds properties.
#define HEDDLE_MISSPELT_SETS(each) \
  each(need) each(Needs) each(needed) each(neds) each(nedds) each(neeeds) each(nees) each(neesd) \
  each(needs_) each(require) each(requires_) each(required) each(requirements) each(depends) \
  each(uses) each(expects) each(preconditions) each(establish) each(Establishes) \
  each(established) each(establishs) each(estabishes) each(establises) each(estalbishes) \
  each(etablishes) each(establishes_) each(provides) each(ensures) each(guarantees) \
  each(produces) each(postconditions) each(preserve) each(Preserves) each(preserved) \
  each(perserves) each(presevres) each(preservs) each(preserves_) each(keeps) each(maintains) \
  each(invalidate) each(Invalidates) each(invalidated) each(invalidates_) each(breaks)
// clang-format on

// Each member collides with a policy's member of the same name, whatever its sort and access.
struct suspect_names {
#define HEDDLE_DECLARE(name) void name();
  HEDDLE_MISSPELT_HOOKS(HEDDLE_DECLARE)
#undef HEDDLE_DECLARE
  void on_enter();
  void on_between();
  void on_leave();
  void on_exit();
  void on_rewrite();
  void needs();
  void establishes();
  void preserves();
  void invalidates();
};

template <class Policy>
struct with_suspect_names : Policy, suspect_names {};

#define HEDDLE_HAS(name) (!requires { &with_suspect_names<Policy>::name; })

template <class Policy>
constexpr bool has_misspelt_hook() {
#define HEDDLE_OR_HAS(name) || HEDDLE_HAS(name)
  // Beside the hook itself, `on_enter` may well be its helper.
  return (HEDDLE_HAS(on_enter) && !has_hook<enter_phase, Policy>()) ||
         (HEDDLE_HAS(on_between) && !has_hook<between_phase, Policy>()) ||
         ((HEDDLE_HAS(on_leave) || HEDDLE_HAS(on_exit)) && !has_hook<leave_phase, Policy>()) ||
         (HEDDLE_HAS(on_rewrite) && !has_hook<rewrite_phase, Policy>())
             HEDDLE_MISSPELT_HOOKS(HEDDLE_OR_HAS);
#undef HEDDLE_OR_HAS
}

template <class Policy>
constexpr bool has_misspelt_set() {
  bool found = false;
#define HEDDLE_TRY(name) \
  found = found || requires { requires property_set<decltype(Policy::name)>; };
  HEDDLE_MISSPELT_SETS(HEDDLE_TRY)
#undef HEDDLE_TRY
  return found;
}

// The name is right, but the pipeline would not see it.
template <class Policy>
constexpr bool has_misdeclared_set() {
#define HEDDLE_IS_NO_SET(name) (HEDDLE_HAS(name) && !requires { listed_in(*&Policy::name); })
  return HEDDLE_IS_NO_SET(needs) || HEDDLE_IS_NO_SET(establishes) ||
         HEDDLE_IS_NO_SET(invalidates) ||
         (HEDDLE_IS_NO_SET(preserves) && !requires { all_properties_t(*&Policy::preserves); });
#undef HEDDLE_IS_NO_SET
}

#undef HEDDLE_HAS
#undef HEDDLE_MISSPELT_SETS
#undef HEDDLE_MISSPELT_HOOKS

template <class Policy>
constexpr void check_hook_names() {
  if constexpr (fused_policy<Policy>) {
    []<class... Parts>(kind_list<Parts...>) {
      (check_hook_names<Parts>(), ...);
    }(typename Policy::fused_policies{});
  } else {
    static_assert(!has_misspelt_hook<std::remove_const_t<Policy>>(),
                  "heddle: a hook's name is misspelt: the hooks are enter, between, leave and "
                  "rewrite");
  }
}

template <class Pass>
constexpr void check_property_names() {
  if constexpr (fused_policy<Pass>) {
    []<class... Parts>(kind_list<Parts...>) {
      (check_property_names<Parts>(), ...);
    }(typename Pass::fused_policies{});
  } else {
    static_assert(!has_misspelt_set<Pass>(),
                  "heddle: a set of properties has a misspelt name: the names are needs, "
                  "establishes, preserves and invalidates");
    static_assert(!has_misdeclared_set<std::remove_const_t<Pass>>(),
                  "heddle: needs, establishes, preserves and invalidates must be public, and "
                  "declared as `static constexpr auto needs = heddle::properties<...>`");
  }
}

}  // namespace heddle::detail

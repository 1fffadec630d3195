// The rules in which source languages differ. They are apart from how a host stores its tree: an
// adapter names one of these, or its own, in `language()`.
#pragma once

#include <type_traits>

namespace heddle {

struct language {
  // Control passes from the end of one case into the next.
  bool cases_fall_through = true;
  // A loop's update can be a block, which sees the body's declarations and may end in `break if`.
  bool has_continuing_blocks = false;
  // `x += f()` reads `x` before it calls `f`.
  bool compound_assignment_reads_first = false;
  // A name at module scope is visible above its declaration.
  bool module_scope_is_unordered = false;
  // `discard` ends the invocation. Otherwise it goes on as a helper.
  bool discard_terminates = true;
  // An `else` can be another branch with no block around it.
  bool has_else_if = false;
  // A parameter can be `out`, `inout` or a reference. The adapter then needs `passing`.
  bool has_output_parameters = true;
  // `i++` is an expression. The adapter then needs `is_postfix`.
  bool increments_have_values = true;
  // A variable with no initialiser is zero. Otherwise it is undefined.
  bool variables_start_as_zero = false;
  // A pointer cannot be stored in a variable or returned. The adapter then needs `pointee`.
  bool pointers_are_transient = false;
  // Each variable has a declaration node. Otherwise it is known only by its references.
  bool declares_variables = true;
  // Each use of a struct is printed by name, with no inference or alias to stand in for it.
  bool spells_mentions = false;
  // The length of an array or the size of a workgroup can be left to the pipeline or to a buffer.
  // An adapter with the Building tier then needs the members in sizes.hpp.
  bool has_computed_sizes = false;
  // A pointer can be made from a number, and so may point into any buffer.
  bool has_buffer_addresses = false;
};

inline constexpr language wgsl_language{.cases_fall_through = false,
                                        .has_continuing_blocks = true,
                                        .compound_assignment_reads_first = true,
                                        .module_scope_is_unordered = true,
                                        .discard_terminates = false,
                                        .has_else_if = true,
                                        .has_output_parameters = false,
                                        .increments_have_values = false,
                                        .variables_start_as_zero = true,
                                        .pointers_are_transient = true,
                                        .has_computed_sizes = true};

inline constexpr language glsl_language{.has_else_if = true};

// A host whose `language()` is static and constexpr.
template <class Host>
concept has_constant_language =
    requires { typename std::bool_constant<std::remove_cvref_t<Host>::language().has_else_if>; };

// What is known of a host's language at compile time. It decides which members the adapter needs.
// A language that is chosen at run time needs those of the default one.
template <class Host>
inline constexpr language static_language{};

template <has_constant_language Host>
inline constexpr language static_language<Host> = std::remove_cvref_t<Host>::language();

}  // namespace heddle

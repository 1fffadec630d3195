// The rules in which source languages differ. They are apart from how a host stores its tree: an
// adapter names one of these, or its own, in `language()`.
#pragma once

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
};

inline constexpr language wgsl_language{.cases_fall_through = false,
                                        .has_continuing_blocks = true,
                                        .compound_assignment_reads_first = true,
                                        .module_scope_is_unordered = true,
                                        .discard_terminates = false};

inline constexpr language glsl_language{};

}  // namespace heddle

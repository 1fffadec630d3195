// What a built-in function does besides computing its result, and where it may be called.
#pragma once

#include <cstdint>

#include <heddle/core/enum_set.hpp>
#include <heddle/host/interface.hpp>

namespace heddle {

enum class builtin_family : std::uint8_t {
  value,  // Computed from the arguments alone.
  buffer,
  derivative,
  texture_derivative,  // Samples with implicit derivatives.
  texture_read,
  texture_query,
  texture_write,
  atomic,
  barrier,
  fragment_query,
  subgroup,
  quad
};

// What an intrinsic, or a call of a function with no body, does besides computing its result and
// writing its `out` arguments. Shared memory is buffers, textures and workgroup variables.
enum class intrinsic_effect : std::uint8_t {
  none,
  reads_shared,   // A texture read.
  collective,     // Its result depends on which invocations run it: a derivative.
  writes_shared,  // An atomic, a barrier, a texture write.
  unknown         // Reads and writes everything.
};

enum class collective : std::uint8_t {
  none,          // The result follows from the arguments.
  constant,      // The result is the same whatever the arguments hold: the length of a buffer.
  varying,       // Needs nothing, but the result varies: an atomic.
  barrier,       // Needs uniform control flow, whatever the diagnostic filters say.
  uniform_load,  // A barrier whose first argument must be uniform.
  derivative,    // Needs uniform control flow, and the result varies.
  subgroup_reduction,  // Needs uniform control flow in the subgroup, which shares the result.
  subgroup_exchange,   // The same, but each invocation gets its own result.
  subgroup_shift       // An exchange whose second argument must be uniform in the subgroup.
};

constexpr bool may_write(intrinsic_effect effect) {
  return effect >= intrinsic_effect::writes_shared;
}

constexpr bool needs_uniformity(collective kind) {
  return kind > collective::varying;
}

constexpr bool is_subgroup_collective(collective kind) {
  return kind >= collective::subgroup_reduction;
}

namespace builtins {

using stages = enum_set<shader_stage>;

inline constexpr stages every_stage{shader_stage::vertex, shader_stage::fragment,
                                    shader_stage::compute};
inline constexpr stages not_vertex{shader_stage::fragment, shader_stage::compute};
inline constexpr stages only_fragment{shader_stage::fragment};
inline constexpr stages only_compute{shader_stage::compute};

struct traits {
  builtin_family family{};
  intrinsic_effect effect{};
  heddle::collective collective{};
  builtins::stages stages = every_stage;
  bool folds = false;    // A call whose arguments are constant is a constant.
  bool must_use = true;  // A call cannot stand as a statement.
};

inline constexpr traits pure{.family = builtin_family::value, .folds = true};
inline constexpr traits buffer_query{.family = builtin_family::buffer};
inline constexpr traits texture_query{.family = builtin_family::texture_query};
inline constexpr traits texture_read{.family = builtin_family::texture_read,
                                     .effect = intrinsic_effect::reads_shared};

constexpr traits cooperates(builtin_family family, collective kind, stages allowed) {
  return {family, intrinsic_effect::collective, kind, allowed};
}

inline constexpr traits derivative =
    cooperates(builtin_family::derivative, collective::derivative, only_fragment);
inline constexpr traits implicit_sample =
    cooperates(builtin_family::texture_derivative, collective::derivative, only_fragment);
inline constexpr traits reduction =
    cooperates(builtin_family::subgroup, collective::subgroup_reduction, not_vertex);
inline constexpr traits exchange =
    cooperates(builtin_family::subgroup, collective::subgroup_exchange, not_vertex);
inline constexpr traits shift =
    cooperates(builtin_family::subgroup, collective::subgroup_shift, not_vertex);
inline constexpr traits quad =
    cooperates(builtin_family::quad, collective::subgroup_exchange, not_vertex);

constexpr traits writes(builtin_family family, collective kind, stages allowed) {
  return {.family = family,
          .effect = intrinsic_effect::writes_shared,
          .collective = kind,
          .stages = allowed,
          .must_use = kind == collective::uniform_load};
}

inline constexpr traits texture_write =
    writes(builtin_family::texture_write, collective::none, not_vertex);
inline constexpr traits atomic = writes(builtin_family::atomic, collective::varying, not_vertex);
inline constexpr traits barrier =
    writes(builtin_family::barrier, collective::barrier, only_compute);
inline constexpr traits uniform_load =
    writes(builtin_family::barrier, collective::uniform_load, only_compute);

}  // namespace builtins

}  // namespace heddle

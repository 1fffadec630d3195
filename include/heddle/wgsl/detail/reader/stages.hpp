// What only some shader stages may do, and the check that each entry point keeps to it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include <heddle/ast/typing/stages.hpp>
#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr stage_set all_but(builtins::stages allowed) {
  using enum shader_stage;
  stage_set others = 0;
  for (const shader_stage stage : {vertex, fragment, compute}) {
    if (!allowed.contains(stage)) {
      others |= only(stage);
    }
  }
  return others;
}

inline constexpr stage_set stages_without_discard = all_but(ast::typing::stages_with_discard);

// For each built-in function, the stages that lack it.
inline constexpr auto stages_without_builtin = [] {
  std::array<stage_set, builtins::function_count> table{};
  for (std::size_t index = 0; index < table.size(); ++index) {
    table[index] = all_but(builtins::table[index].traits.stages);
  }
  return table;
}();

inline stage_set stages_that_forbid(const ast::module& tree, const ast::symbol& variable) {
  return all_but(ast::typing::stages_with(tree, variable));
}

// Notes that the current function contains `cause`, a built-in's name or `discard`.
inline void forbid_stages(context& in, stage_set stages, token cause) {
  global& function = in.globals[in.current];
  for (std::size_t stage = 1; (stages & ~function.forbidden_stages) != 0; ++stage) {
    const stage_set member = only(static_cast<shader_stage>(stage));
    if ((stages & ~function.forbidden_stages & member) != 0) {
      function.forbidden_by[stage] = cause;
      function.forbidden_stages |= member;
    }
  }
}

inline shader_stage stage_of(const context& in, const global& declared) {
  return declared.keyword == token_kind::fn ? in.tree.signature_of(declared.symbol).stage
                                            : shader_stage::none;
}

// Follows the calls from the entry point down to what its stage forbids.
HEDDLE_COLD inline void report_forbidden(context& in, const global& entry, shader_stage stage) {
  constexpr std::size_t most_notes = 16;
  std::array<use, most_notes> path{};
  std::size_t length = 0;
  const global* user = &entry;
  token cause = user->forbidden_by[static_cast<std::size_t>(stage)];
  while (!is_word(cause.kind())) {
    const auto uses = in.uses[user->body_uses];
    const use link = *std::find_if(uses.begin(), uses.end(), [&](use each) {
      return (in.globals[each.target].forbidden_stages & only(stage)) != 0;
    });
    user = &in.globals[link.target];
    if (user->keyword == token_kind::var) {
      cause = token(token_kind::var, link.offset, user->name.name().index());
    } else {
      cause = user->forbidden_by[static_cast<std::size_t>(stage)];
      path[std::min(length++, most_notes - 1)] = link;
    }
  }
  std::string_view reason;
  if (cause.kind() == token_kind::var) {
    const bool is_shared = in.tree[user->symbol].space == address_space::workgroup;
    reason = is_shared ? ", because it is workgroup memory" : ", because it can be written";
  }
  in.fail(cause.offset(), cause.name(), " cannot be used in a ", stage, " shader", reason);
  for (length = std::min(length, most_notes); length != 0; --length) {
    const use link = path[length - 1];
    in.note(link.offset, in.globals[link.target].name.name(), " is called here");
  }
  in.note(entry.name.offset(), entry.name.name(), " is the ", stage, " entry point");
}

// Needs `order` to have callees first.
inline void check_stages(context& in) {
  for (const global_id id : in.order) {
    global& user = in.globals[id];
    for (const use link : in.uses[user.body_uses]) {
      user.forbidden_stages |= in.globals[link.target].forbidden_stages;
    }
    const shader_stage stage = stage_of(in, user);
    if ((user.forbidden_stages & only(stage)) != 0 && !in.has_given_up()) {
      report_forbidden(in, user, stage);
    }
  }
}

}  // namespace heddle::wgsl::detail::parsing

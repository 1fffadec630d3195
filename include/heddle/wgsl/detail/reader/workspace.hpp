// What the reader works with: the tokens, the names in scope and the module-scope declarations.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <boost/core/noinit_adaptor.hpp>

#include <heddle/ast/handles.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/wgsl/detail/reader/token.hpp>
#include <heddle/wgsl/detail/reader/words.hpp>

namespace heddle::wgsl::detail::parsing {

using global_id = handle<struct global_tag>;
using local_id = handle<struct local_tag>;

// Everything that one identifier can stand for. A local hides a global, which hides the word.
struct name_entry {
  local_id local{};
  global_id global{};
  meaning predeclared{};
};

struct local {
  ast::name_id name{};
  ast::symbol_id symbol{};  // Null if its declaration has an error.
  local_id hidden{};
  std::uint32_t offset = 0;
  // In a `continuing` block: where a `continue` jumps over the declaration.
  std::uint32_t bypassed_at = ast::no_offset;
};

// A set of shader stages.
using stage_set = std::uint8_t;

constexpr stage_set only(shader_stage stage) {
  return static_cast<stage_set>(1U << static_cast<unsigned>(stage));
}

// Where one module-scope declaration names another.
struct use {
  global_id target{};
  std::uint32_t offset = 0;
};

struct global {
  token_kind keyword{};
  token name{};  // For `const_assert`, the keyword.
  // The declaration without any function body, as indices of tokens.
  std::uint32_t first_token = 0;
  std::uint32_t end_token = 0;

  parsing::meaning meaning{word_kind::broken};
  ast::symbol_id symbol{};
  slice<use> header_uses{};
  slice<use> body_uses{};
  global_id last_user{};
  stage_set forbidden_stages = 0;

  // Of a function.
  std::array<token, 4> forbidden_by{};  // For each stage, the first thing in the body, if any.
  std::uint32_t body_token = 0;
  ast::node_id first_node{};            // Its nodes run from this to its declaration.
  slice<ast::node_id> pointer_nodes{};  // Its calls that pass a pointer, and its pointer lets.
  bool takes_pointers = false;
};

// A number and where it is written. Sorting these brings repeats together.
struct numbered {
  std::int64_t number = 0;
  std::uint32_t offset = 0;

  friend constexpr auto operator<=>(const numbered&, const numbered&) = default;
};

// A `diagnostic` directive or attribute.
struct diagnostic_control {
  std::pair<ast::name_id, ast::name_id> rule{};
  std::uint32_t offset = 0;
  severity level{};

  friend constexpr auto operator<=>(const diagnostic_control&, const diagnostic_control&) = default;
};

// A `<` that a later `>` may turn into the start of a template list.
struct template_candidate {
  std::uint32_t token = 0;
  std::int64_t depth = 0;
};

using candidate_stack = small_stack<template_candidate, 8>;

struct ordering_step {
  global_id declaration{};
  std::uint32_t next_use = 0;
};

enum class ordering_mark : std::uint8_t { unseen, open, placed };

// Making room in it writes nothing, so memory that no token needs is never touched.
using token_list = std::vector<token, boost::noinit_adaptor<std::allocator<token>>>;

// All that the reader allocates, so that the next shader can use it again.
struct workspace {
  std::string text;  // The source and a few NULs, so that no scan tests for the end.
  token_list tokens;
  candidate_stack candidates;
  small_stack<std::uint32_t> outer_closers;  // Each `}` that returns to module scope.
  arena<ast::name_id, name_entry> names;
  arena<local_id, local> locals;
  arena<global_id, global> globals;
  pool<use> uses;
  pool<ast::node_id> pointer_nodes;
  small_stack<global_id, 128> order;
  small_stack<ordering_step, 8> ordering_stack;
  small_stack<ordering_mark, 128> ordering_marks;

  // Stacks of the children and the switch values that wait for their parent.
  small_stack<ast::node_id, 128> pending;
  small_stack<ast::node_id, 128> selectors;

  // Lists that are filled and checked with nothing else in between.
  small_stack<ast::member> members;
  small_stack<ast::symbol_id> parameters;
  small_stack<numbered> numbers;
  small_stack<diagnostic_control, 8> controls;

  side_table<ast::structure_id, std::uint32_t> longest_arrays;

  void clear() {
    candidates.clear();
    outer_closers.clear();
    names.clear();
    locals.clear();
    globals.clear();
    uses.clear();
    pointer_nodes.clear();
    pending.clear();
    selectors.clear();
    longest_arrays.clear();
  }
};

}  // namespace heddle::wgsl::detail::parsing

// The steps of reading a module, and the definitions of wgsl/reader.hpp.
//
// There is no untyped syntax tree. After the lexer, an outline finds the module-scope declarations
// and orders them. Each is then parsed straight into typed nodes: first all but the function
// bodies, and then the bodies, which need only their callees' signatures. The rules that span
// functions come last.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <tuple>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/aliasing.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/directives.hpp>
#include <heddle/wgsl/detail/reader/globals.hpp>
#include <heddle/wgsl/detail/reader/lexer.hpp>
#include <heddle/wgsl/detail/reader/outline.hpp>
#include <heddle/wgsl/detail/reader/resources.hpp>
#include <heddle/wgsl/detail/reader/stages.hpp>
#include <heddle/wgsl/reader.hpp>

namespace heddle::wgsl {

namespace detail::parsing {

// Beyond this, allocating again costs nothing beside the work, and later passes can use the room.
inline constexpr std::size_t largest_source_to_keep_memory_for = std::size_t{4} << 20U;

// Room for a typical shader with this many tokens, and for the nodes that passes add to it. A table
// that grows needs its memory twice over, while room that is never touched costs none.
inline void reserve_tables(context& in, std::size_t tokens) {
  in.tree.nodes.reserve(tokens * 5 / 4);
  in.tree.child_lists.reserve(tokens * 5 / 4);
  in.tree.constants.reserve(tokens / 4);
  in.tree.symbols.reserve(in.names.size());
  in.globals.reserve(32);
}

inline void resolve_declarations(context& in) {
  for (const global_id id : in.order) {
    if (!in.has_given_up()) {
      resolve_header(in, id);
    }
  }
  in.in_function = true;
  for (std::size_t index = 1; index <= in.globals.size() && !in.has_given_up(); ++index) {
    if (in.globals[global_id(index)].meaning.kind == word_kind::function) {
      resolve_body(in, global_id(index));
    }
  }
}

inline ast::node_id make_root(context& in, ast::filters_id filters) {
  in.pending.clear();
  for (const global_id id : in.order) {
    if (const ast::symbol_id symbol = in.globals[id].symbol) {
      in.pending.push(in.tree[symbol].declaration);
    }
  }
  return in.adopt_pending({.payload = ast::module_root{filters}, .source_offset = 0}, 0);
}

inline ast::node_id read_module(context& in, std::string_view source) {
  const std::uint32_t token_count = tokenise(in, source);
  if (token_count == 0) {
    return {};
  }
  reserve_tables(in, token_count);
  ast::filters_id filters;
  if (!parse_directives(in, filters) || !find_declarations(in) || !order_declarations(in)) {
    return {};
  }
  resolve_declarations(in);
  // The bodies have added their uses, so this puts callees first and finds any recursion.
  if (in.has_failed() || !order_declarations(in)) {
    return {};
  }
  check_override_ids(in);
  check_stages(in);
  check_bindings(in);
  alias_analysis(in).run();
  return in.has_failed() ? ast::node_id{} : make_root(in, filters);
}

// Declarations are not parsed in source order, but their messages should come in it.
inline void sort_messages(diagnostics& messages, std::size_t first) {
  if (messages.size() - first < 2) {
    return;
  }
  const auto key = [](const diagnostic& each) {
    return std::tie(each.location.line, each.location.column, each.message);
  };
  std::sort(
      &messages[first], &messages[0] + messages.size(),
      [&](const diagnostic& left, const diagnostic& right) { return key(left) < key(right); });
}

}  // namespace detail::parsing

HEDDLE_API reader::reader() = default;
HEDDLE_API reader::reader(reader&& other) noexcept = default;
HEDDLE_API reader& reader::operator=(reader&& other) noexcept = default;
HEDDLE_API reader::~reader() = default;

HEDDLE_API bool reader::read(std::string_view source, ast::module& tree, diagnostics& messages,
                             const limits& bounds) {
  using namespace detail::parsing;
  const std::size_t first_message = messages.size();
  tree.clear();
  tree.source = source_map(source);
  // The context holds the memory while it works, which spares each access a step.
  std::unique_ptr<workspace> memory =
      memory_ ? std::move(memory_) : std::make_unique_for_overwrite<workspace>();
  memory->clear();
  context in(std::move(*memory), tree, messages, bounds);
  tree.is_compact = true;
  tree.root = read_module(in, source);
  tree.is_compact = tree.is_compact && tree.root;
  if (source.size() <= largest_source_to_keep_memory_for) {
    *memory = std::move(static_cast<workspace&>(in));
    memory_ = std::move(memory);
  }
  sort_messages(messages, first_message);
  return static_cast<bool>(tree.root);
}

}  // namespace heddle::wgsl

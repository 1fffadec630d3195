// Parses the module-scope declarations that the outline has found.
#pragma once

#include <cstdint>

#include <heddle/wgsl/detail/reader/attributes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/functions.hpp>
#include <heddle/wgsl/detail/reader/structures.hpp>
#include <heddle/wgsl/detail/reader/variables.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr attribute_site site_of(token_kind keyword) {
  using enum attribute;
  switch (keyword) {
    case token_kind::fn:
      return {"a function", set_of(vertex, fragment, compute, workgroup_size, subgroup_size,
                                   must_use, diagnostic)};
    case token_kind::var:
      return {"a variable", set_of(group, binding)};
    case token_kind::override_:
      return {"an override", set_of(id)};
    default:
      return {"this kind of declaration"};
  }
}

constexpr bool is_resource(address_space space) {
  return space == address_space::uniform || space == address_space::storage ||
         space == address_space::handle;
}

inline bool check_binding(context& in, const attribute_list& list, const ast::symbol& variable) {
  if (is_resource(variable.space)) {
    return (list.has(attribute::group) && list.has(attribute::binding)) ||
           in.fail(variable.source_offset, variable.name, " needs both @group and @binding");
  }
  return list.present == 0 || in.fail(variable.source_offset, "a variable in the '", variable.space,
                                      "' address space cannot have @group or @binding");
}

inline ast::symbol_id parse_global_value(context& in, const attribute_list& list) {
  ast::symbol declared{.attributes = keep_attributes(in, list)};
  const ast::symbol_id symbol = parse_declaration(in, declared);
  if (!symbol || !in.expect(token_kind::semicolon)) {
    return {};
  }
  if (declared.kind != ast::symbol_kind::variable) {
    return symbol;
  }
  in.globals[in.current].forbidden_stages = stages_that_forbid(in.tree, declared);
  return check_binding(in, list, declared) ? symbol : ast::symbol_id{};
}

inline ast::type_id parse_alias(context& in) {
  in.cursor += 2;
  const ast::type_id type = in.expect(token_kind::equal) ? parse_type(in) : ast::type_id{};
  return type && in.expect(token_kind::semicolon) ? type : ast::type_id{};
}

// Returns what the declared name stands for, with a value of 0 if that is not known.
inline meaning parse_header(context& in, token_kind keyword, ast::symbol_id& symbol) {
  attribute_list list;
  if (!parse_attributes(in, site_of(keyword), list)) {
    return {};
  }
  switch (keyword) {
    case token_kind::fn:
      symbol = parse_signature(in, list);
      return {word_kind::function, symbol.index()};
    case token_kind::struct_:
      symbol = parse_structure(in);
      return {word_kind::type, in.tree[symbol].type.index()};
    case token_kind::alias:
      return {word_kind::type, parse_alias(in).index()};
    case token_kind::const_assert:
      if (parse_assertion(in)) {
        in.expect(token_kind::semicolon);
      }
      return {};
    default:
      symbol = parse_global_value(in, list);
      return {word_kind::value, symbol.index()};
  }
}

// Forgets whatever an error in the last declaration left behind.
inline void start_declaration(context& in, global_id id, std::uint32_t first_token) {
  in.current = id;
  in.current_uses = {.first = in.uses.size()};
  in.cursor = &in.tokens[first_token];
  in.lost = false;
  in.pending.clear();
  in.typing.exchange_skipping(0);
}

// All of a declaration but a function's body. Whatever it uses must have been resolved.
inline void resolve_header(context& in, global_id id) {
  start_declaration(in, id, in.globals[id].first_token);
  ast::symbol_id symbol;
  const meaning result = parse_header(in, in.globals[id].keyword, symbol);
  global& declared = in.globals[id];
  declared.meaning = result.value == 0 ? meaning{word_kind::broken} : result;
  declared.symbol = symbol;
  declared.header_uses = in.current_uses;
  declared.body_token = in.position();
}

inline void resolve_body(context& in, global_id id) {
  start_declaration(in, id, in.globals[id].body_token);
  in.globals[id].first_node = in.tree.nodes.next_key();
  in.globals[id].pointer_nodes.first = in.pointer_nodes.size();
  parse_body(in, in.globals[id].name, in.globals[id].symbol);
  in.globals[id].body_uses = in.current_uses;
}

}  // namespace heddle::wgsl::detail::parsing

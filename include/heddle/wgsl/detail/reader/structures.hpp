// Parses the declaration of a struct.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <heddle/wgsl/detail/reader/attributes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/interface.hpp>
#include <heddle/wgsl/detail/reader/type_specifiers.hpp>

namespace heddle::wgsl::detail::parsing {

inline constexpr attribute_site member_site{
    "a struct member",
    io_attributes | set_of(attribute::blend_source, attribute::align, attribute::size)};

// With these rules kept, every struct meets the layout constraints of every address space.
inline bool check_member_layout(context& in, const attribute_list& list, ast::type_id id) {
  const ast::type& type = in.tree[id];
  if (list.values.align && *list.values.align < type.align) {
    return in.fail(list.offset_of(attribute::align), "@align must be a multiple of ", type.align,
                   ", the alignment of ", id);
  }
  if (list.values.size && type.has_runtime_size) {
    return in.fail(list.offset_of(attribute::size), "a runtime-sized array cannot have @size");
  }
  return !list.values.size || *list.values.size >= type.size ||
         in.fail(list.offset_of(attribute::size), "@size must be at least ", type.size,
                 ", the size of ", id);
}

// Appends to `members`.
inline bool parse_member(context& in) {
  attribute_list list;
  if (!parse_attributes(in, member_site, list)) {
    return false;
  }
  const token name = in.peek();
  if (!in.accept(token_kind::identifier)) {
    return in.expected("the name of a member");
  }
  const ast::type_id id = in.expect(token_kind::colon) ? parse_type(in) : ast::type_id{};
  if (!id) {
    return false;
  }
  const ast::type& type = in.tree[id];
  if (!is_plain(type) || type.has_override_size || (type.has_runtime_size && type.structure)) {
    return in.fail(name.offset(), "a struct member cannot have the type ", id);
  }
  in.members.push({.name = name.name(),
                   .type = id,
                   .attributes = keep_attributes(in, list),
                   .align = list.values.align.value_or(0),
                   .size = list.values.size.value_or(0),
                   .source_offset = name.offset()});
  return list.present == 0 ||
         (check_member_layout(in, list, id) && check_io_attributes(in, list, id));
}

// The members' names are declared in a scope of their own, which finds any repeat.
inline bool check_members(context& in) {
  const scope names(in);
  for (const ast::member& member : in.members) {
    if (!declare_local(in, member.name, {}, member.source_offset)) {
      return false;
    }
    if (in.tree[member.type].has_runtime_size && &member != &in.members.top()) {
      return in.fail(member.source_offset, "only the last member can be a runtime-sized array");
    }
  }
  return check_member_locations(in, in.members);
}

// Starts at the keyword.
inline ast::symbol_id parse_structure(context& in) {
  ++in.cursor;
  const token name = in.take();
  if (!in.expect(token_kind::open_brace)) {
    return {};
  }
  in.members.clear();
  std::uint32_t longest = 0;
  do {
    if (in.members.size() == in.bounds.struct_members) {
      return in.fail(in.offset(), "a struct cannot have more than ", in.bounds.struct_members,
                     " members");
    }
    if (!parse_member(in)) {
      return {};
    }
    longest = std::max(longest, longest_array(in, in.members.top().type));
  } while (in.list_continues(token_kind::close_brace));
  if (!in.accept(token_kind::close_brace)) {
    return in.expected("',' or '}'");
  }
  if (!check_members(in)) {
    return {};
  }
  const ast::symbol_id symbol = in.tree.symbols.add({.kind = ast::symbol_kind::structure,
                                                     .at_module_scope = true,
                                                     .name = name.name(),
                                                     .source_offset = name.offset()});
  const ast::type_id type = in.tree.types.add_structure(symbol, in.members);
  in.longest_arrays[in.tree[type].structure] = longest;
  in.tree[symbol].type = type;
  in.tree[symbol].declaration =
      in.tree.add({.payload = ast::type_declaration{symbol}, .source_offset = name.offset()});
  return check_composite(in, type, name.offset()) ? symbol : ast::symbol_id{};
}

}  // namespace heddle::wgsl::detail::parsing

// Finds the module-scope declarations without parsing them, and puts them in dependency order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>

namespace heddle::wgsl::detail::parsing {

// Where a scan for the end of a declaration has gone as far as it can.
inline constexpr token_set header_enders = [] {
  using enum token_kind;
  return token_set{semicolon, open_brace, close_brace, end,   fn,          struct_,
                   var,       const_,     override_,   alias, const_assert};
}();

// Steps over a bracketed list, if the cursor is at one.
inline bool skip_list(context& in, token_kind opener, token_kind closer) {
  for (std::size_t depth = in.accept(opener) ? 1 : 0; depth != 0; ++in.cursor) {
    if (header_enders.has(in.peek())) {
      return in.expected(closer);
    }
    depth += in.at(opener) ? 1 : 0;
    depth -= in.at(closer) ? 1 : 0;
  }
  return true;
}

inline bool skip_attributes(context& in) {
  while (in.accept(token_kind::at)) {
    if (!is_word(in.peek().kind())) {
      return in.expected("the name of an attribute");
    }
    ++in.cursor;
    if (!skip_list(in, token_kind::open_paren, token_kind::close_paren)) {
      return false;
    }
  }
  return true;
}

inline bool check_declaration_keyword(context& in) {
  using enum token_kind;
  switch (in.peek().kind()) {
    case fn:
    case struct_:
    case var:
    case const_:
    case override_:
    case alias:
    case const_assert:
      return true;
    case enable:
    case requires_:
    case diagnostic:
      return in.fail_syntax("a directive must come before every declaration");
    case let:
      return in.fail_syntax("'let' is only allowed in a function; use 'const' at module scope");
    default:
      return in.expected("a declaration");
  }
}

// Steps to the start of the next declaration. `closers` are those that are still ahead.
inline bool skip_to_end(context& in, global& found, std::span<const std::uint32_t>& closers) {
  using enum token_kind;
  const bool has_braces = found.keyword == fn || found.keyword == struct_;
  while (!header_enders.has(in.peek())) {
    ++in.cursor;
  }
  found.end_token = in.position();
  if (!in.expect(has_braces ? open_brace : semicolon)) {
    return false;
  }
  if (has_braces) {
    found.end_token = found.keyword == struct_ ? closers.front() : found.end_token;
    in.cursor = &in.tokens[closers.front() + 1];
    closers = closers.subspan(1);
  }
  return true;
}

inline bool find_declaration(context& in, std::span<const std::uint32_t>& closers) {
  using enum token_kind;
  global found{.first_token = in.position()};
  if (!skip_attributes(in) || !check_declaration_keyword(in)) {
    return false;
  }
  found.name = in.take();
  found.keyword = found.name.kind();
  if (found.keyword == var && !skip_list(in, template_start, template_end)) {
    return false;
  }
  if (found.keyword != const_assert) {
    found.name = in.peek();
    if (!in.expect(identifier)) {
      return false;
    }
    const ast::name_id name = found.name.name();
    if (const global_id first = in.names[name].global) {
      return fail_redeclared(in, name, found.name.offset(), in.globals[first].name.offset());
    }
    in.names[name].global = in.globals.next_key();
  }
  return skip_to_end(in, in.globals[in.globals.add(found)], closers);
}

// The arguments of these attributes are not looked up in any scope.
inline bool takes_fixed_names(std::string_view attribute) {
  return attribute == "builtin" || attribute == "interpolate" || attribute == "diagnostic";
}

// Outside a function body no name is local, so the tokens alone show what a declaration needs.
inline void find_header_uses(context& in, global& user) {
  using enum token_kind;
  const token* const last = &in.tokens[user.end_token];
  for (const token* next = &in.tokens[user.first_token]; next < last; ++next) {
    if (next->kind() == identifier) {
      const global_id target = in.names[next->name()].global;
      if (target && next->offset() != user.name.offset() && next[1].kind() != colon &&
          next[-1].kind() != period) {
        in.uses.append(user.header_uses, {target, next->offset()});
      }
    } else if (next->kind() == at) {
      ++next;
      if (is_word(next->kind()) && takes_fixed_names(in.tree[next->name()])) {
        next = std::find_if(next, last, [](token each) { return each.kind() == close_paren; });
      }
    }
  }
}

inline bool find_declarations(context& in) {
  std::span<const std::uint32_t> closers = in.outer_closers;
  while (!in.at(token_kind::end)) {
    if (!in.accept(token_kind::semicolon) && !find_declaration(in, closers)) {
      return false;
    }
  }
  for (global& each : in.globals) {
    find_header_uses(in, each);
  }
  return true;
}

inline std::uint32_t use_count(const global& user) {
  return user.header_uses.count + user.body_uses.count;
}

inline use use_at(const context& in, const global& user, std::uint32_t index) {
  const std::uint32_t in_header = user.header_uses.count;
  return in.uses.at(index < in_header ? user.header_uses.first + index
                                      : user.body_uses.first + index - in_header);
}

// The stack holds a path that has just come back to `first`.
HEDDLE_COLD inline failure fail_cycle(context& in, global_id first) {
  constexpr std::ptrdiff_t most_notes = 16;
  const token name = in.globals[first].name;
  in.fail(name.offset(), name.name(),
          in.globals[first].keyword == token_kind::fn ? " is recursive, which WGSL does not allow"
                                                      : " is defined in terms of itself");
  auto step = std::find_if(in.ordering_stack.begin(), in.ordering_stack.end(),
                           [&](ordering_step each) { return each.declaration == first; });
  const auto last = step + std::min(most_notes, in.ordering_stack.end() - step);
  for (; step != last; ++step) {
    const global& user = in.globals[step->declaration];
    const use link = use_at(in, user, step->next_use - 1);
    in.note(link.offset, user.name.name(), " uses ", in.globals[link.target].name.name(), " here");
  }
  return {};
}

// Appends to `order` all that `root` needs and that is not there yet, and then `root`.
inline bool place_in_order(context& in, global_id root) {
  in.ordering_stack.clear();
  in.ordering_stack.push({root});
  in.ordering_marks[root.index()] = ordering_mark::open;
  while (!in.ordering_stack.empty()) {
    ordering_step& top = in.ordering_stack.top();
    const global& user = in.globals[top.declaration];
    if (top.next_use == use_count(user)) {
      in.ordering_marks[top.declaration.index()] = ordering_mark::placed;
      in.order.push(top.declaration);
      in.ordering_stack.pop();
      continue;
    }
    const global_id needed = use_at(in, user, top.next_use++).target;
    ordering_mark& mark = in.ordering_marks[needed.index()];
    if (mark == ordering_mark::open) {
      return fail_cycle(in, needed);
    }
    if (mark == ordering_mark::unseen) {
      mark = ordering_mark::open;
      in.ordering_stack.push({needed});
    }
  }
  return true;
}

// Source order, but each declaration after those that it is known to use so far.
inline bool order_declarations(context& in) {
  in.order.clear();
  in.ordering_marks.clear();
  in.ordering_marks.resize(in.globals.size() + 1);
  for (std::size_t index = 1; index <= in.globals.size(); ++index) {
    if (in.ordering_marks[index] == ordering_mark::unseen &&
        !place_in_order(in, global_id(index))) {
      return false;
    }
  }
  return true;
}

}  // namespace heddle::wgsl::detail::parsing

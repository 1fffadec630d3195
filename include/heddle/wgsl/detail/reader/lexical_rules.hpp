// The checks that the lexer makes only once for a source or a word, or only on what is unusual.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/bytes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/dialects.hpp>
#include <heddle/wgsl/reader.hpp>

namespace heddle::wgsl::detail::parsing {

inline std::uint32_t offset_in_text(const context& in, const char* at) {
  return static_cast<std::uint32_t>(at - in.text.data());
}

// The text starts as if after a `;`.
inline token_kind kind_before(const context& in, const token* next) {
  return next == in.tokens.data() ? token_kind::semicolon : next[-1].kind();
}

inline bool starts_declaration(const context& in, const token* next) {
  const token_kind before = kind_before(in, next);
  return before == token_kind::semicolon || before == token_kind::close_brace;
}

inline bool check_start(context& in, std::string_view source) {
  if (source.size() > std::min(in.bounds.source_bytes, ast::no_offset - 1)) {
    in.messages.error({1, 1}, concat("the source is larger than the limit of ",
                                     in.bounds.source_bytes, " bytes"));
    return false;
  }
  const bool alternates = source.size() >= 4 && (source[0] == 0) != (source[1] == 0) &&
                          (source[0] == 0 ? source[2] : source[3]) == 0;
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") || alternates) {
    return in.fail(0, "the source is UTF-16, but WGSL must be UTF-8");
  }
  if (without_byte_order_mark(source).size() != source.size()) {
    return in.fail(0, "the source starts with a byte-order mark, which WGSL does not allow");
  }
  return true;
}

// Returns whether reading can go on. The name is then read as any other, so it is reported once.
HEDDLE_COLD inline bool refuse_word(context& in, ast::name_id name, std::uint32_t offset,
                                    bool is_first) {
  if (name.index() > token::largest_payload) {
    return in.fail(offset, "the source has more than ", token::largest_payload, " names");
  }
  if (is_first && in.tree[name] == "import") {
    return in.fail(offset, import_explanation);
  }
  if (in.names[name].predeclared.kind == word_kind::reserved) {
    in.fail(offset, name, " is a reserved word");
  } else {
    in.fail(offset, "a name cannot start with two underscores, as ", name, " does");
  }
  return !in.has_given_up();
}

// Makes the token of the word in `in.text` that starts at `first` and goes on at least to `known`.
// Returns its end, or null if reading cannot go on.
HEDDLE_NOINLINE inline const char* read_word(context& in, const char* first, const char* known,
                                             token* made, bool at_module_scope) {
  const char* after = skip_alphanumerics(known);
  if (!is_ascii(*after)) [[unlikely]] {
    after = skip_unicode_word(after);
  }
  const std::string_view text(first, after);
  const ast::name_key key = ast::name_key::of_padded(text);
  ast::name_id name = in.tree.names.find(text, key);
  if (!name) {
    name = in.tree.names.add(text, key);
    const meaning predeclared = words.find(text, key);
    in.names.add({.predeclared = predeclared});
    const bool is_allowed = name.index() <= token::largest_payload &&
                            predeclared.kind != word_kind::reserved &&
                            (first[0] != '_' || first[1] != '_');
    if (!is_allowed && !refuse_word(in, name, offset_in_text(in, first),
                                    at_module_scope && starts_declaration(in, made))) {
      return nullptr;
    }
  }
  const meaning found = in.names[name].predeclared;
  *made = token(found.kind == word_kind::keyword ? found.as<token_kind>() : token_kind::identifier,
                offset_in_text(in, first), name.index());
  return after;
}

// `at` is in `in.text`, at something that starts no token.
HEDDLE_COLD inline void refuse_character(context& in, const char* at) {
  const std::uint32_t offset = offset_in_text(in, at);
  const code_point found = character_at(at);
  if (found.size == 0) {
    in.fail(offset, *at == '\0' ? "the source contains a NUL character"
                                : "the source is not valid UTF-8 here");
  } else if (*at == '#') {
    in.fail(offset, explain_directive(at));
  } else {
    in.fail(offset, "unexpected character ", std::string_view(describe_character(found.value)));
  }
}

}  // namespace heddle::wgsl::detail::parsing

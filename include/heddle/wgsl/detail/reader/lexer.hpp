// Turns the source into tokens in one pass. On the way it checks the encoding, interns each word,
// discovers template lists and matches the braces at module scope.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/dialects.hpp>
#include <heddle/wgsl/detail/reader/numbers.hpp>
#include <heddle/wgsl/detail/reader/unicode.hpp>
#include <heddle/wgsl/reader.hpp>

namespace heddle::wgsl::detail::parsing {

// What the lexer does on meeting a byte between tokens.
enum class byte_class : std::uint8_t {
  letter,
  digit,
  blank,
  single,     // Always a token by itself.
  operator_,  // May be doubled, or followed by `=`.
  opener,     // `(` and `[`.
  closer,     // `)` and `]`.
  separator,  // `;` and `:`.
  open_brace,
  close_brace,
  period,
  slash,
  less,
  greater,
  other
};

// The tokens that start with one byte. `end` stands for none.
struct byte_entry {
  byte_class action = byte_class::other;
  token_kind alone = token_kind::end;
  token_kind doubled = token_kind::end;
  token_kind with_equal = token_kind::end;
};

inline constexpr auto byte_entries = [] {
  std::array<byte_entry, 256> table{};
  const auto classify = [&](std::string_view bytes, byte_class action) {
    for (const char byte : bytes) {
      table[static_cast<std::uint8_t>(byte)].action = action;
    }
  };
  classify("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", byte_class::letter);
  classify("0123456789", byte_class::digit);
  classify(" \t\n\v\f\r", byte_class::blank);
  classify(",@~", byte_class::single);
  classify("+-*%&|^=!", byte_class::operator_);
  classify("([", byte_class::opener);
  classify(")]", byte_class::closer);
  classify(";:", byte_class::separator);
  classify("{", byte_class::open_brace);
  classify("}", byte_class::close_brace);
  classify(".", byte_class::period);
  classify("/", byte_class::slash);
  classify("<", byte_class::less);
  classify(">", byte_class::greater);
  for (std::uint8_t index = 0; token_kind{index} < token_kind::template_start; ++index) {
    const std::string_view text = name_of(token_kind{index});
    byte_entry& entry = table[static_cast<std::uint8_t>(text[0])];
    if (text.size() == 1) {
      entry.alone = token_kind{index};
    } else if (text.size() == 2 && text[1] == '=') {
      entry.with_equal = token_kind{index};
    } else if (text.size() == 2 && text[1] == text[0]) {
      entry.doubled = token_kind{index};
    }
  }
  return table;
}();

// Each step takes the first byte that it is to read, and returns the one after what it read. It
// returns null to stop, at the end of the text or at an error.
class lexer {
 public:
  explicit lexer(context& in) : in_(in) {}

  bool run(std::string_view source) {
    if (!check_start(source)) {
      return false;
    }
    in_.text.reserve(source.size() + padding);
    in_.text.assign(source).append(padding, '\0');
    in_.tokens.reserve(source.size() / 2 + token_step);
    next_ = in_.tokens.data();
    room_end_ = next_ + in_.tokens.size();
    in_.tree.names.reserve(source.size() / 64 + 64);
    first_ = in_.text.data();
    end_ = first_ + source.size();
    for (const char* at = first_; at != nullptr;) {
      at = step(at);
    }
    in_.cursor = in_.tokens.data();
    return finished_;
  }

  std::uint32_t token_count() const {
    return static_cast<std::uint32_t>(next_ - in_.tokens.data());
  }

 private:
  using enum token_kind;

  static constexpr std::string_view indent = "    ";
  static constexpr std::size_t token_step = 256;
  static constexpr std::size_t padding = ast::name_key::word_size;

  static const byte_entry& entry_of(char byte) {
    return byte_entries[static_cast<std::uint8_t>(byte)];
  }

  static bool is_alphanumeric(char byte) { return entry_of(byte).action <= byte_class::digit; }
  static bool is_ascii(char byte) { return static_cast<std::uint8_t>(byte) < 0x80; }

  bool check_start(std::string_view source) {
    if (source.size() > std::min(in_.bounds.source_bytes, ast::no_offset - 1)) {
      in_.messages.error({1, 1}, concat("the source is larger than the limit of ",
                                        in_.bounds.source_bytes, " bytes"));
      return false;
    }
    const bool alternates = source.size() >= 4 && (source[0] == 0) != (source[1] == 0) &&
                            (source[0] == 0 ? source[2] : source[3]) == 0;
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF") || alternates) {
      return in_.fail(0, "the source is UTF-16, but WGSL must be UTF-8");
    }
    if (without_byte_order_mark(source).size() != source.size()) {
      return in_.fail(0, "the source starts with a byte-order mark, which WGSL does not allow");
    }
    return true;
  }

  std::uint32_t offset_of(const char* at) const { return static_cast<std::uint32_t>(at - first_); }

  const char* add(token_kind kind, const char* at, std::size_t size, std::uint32_t payload = 0) {
    *next_++ = token(kind, offset_of(at), payload);
    return at + size;
  }

  // Grows in small steps, so that memory which no token needs is never touched.
  [[gnu::noinline]] void make_room() {
    const std::size_t count = in_.tokens.size();
    in_.tokens.resize(count + token_step);
    next_ = &in_.tokens[count];
    room_end_ = in_.tokens.data() + in_.tokens.size();
  }

  template <class... Parts>
  const char* stop(const char* at, Parts... message) {
    in_.fail(offset_of(at), message...);
    return nullptr;
  }

  // Adds at most one token.
  [[gnu::always_inline]] const char* step(const char* at) {
    if (next_ == room_end_) [[unlikely]] {
      make_room();
    }
    if (*at == ' ') {
      ++at;
    }
    const byte_entry& entry = entry_of(*at);
    switch (entry.action) {
      case byte_class::letter:
        return word(at, at + 1);
      case byte_class::digit:
        return number(at);
      case byte_class::blank:
        return blanks(at + 1);
      case byte_class::single:
        break;
      case byte_class::operator_:
        return operator_token(at);
      case byte_class::opener:
        ++depth_;
        break;
      case byte_class::closer:
        drop_candidates_at_this_depth();
        depth_ -= depth_ == 0 ? 0 : 1;
        break;
      case byte_class::separator:
        end_expression();
        break;
      case byte_class::open_brace:
        enter_braces(at);
        break;
      case byte_class::close_brace:
        leave_braces();
        break;
      case byte_class::period:
        return is_digit(at[1]) ? number(at) : add(period, at, 1);
      case byte_class::slash:
        return comment_or_division(at);
      case byte_class::less:
        return less_than(at);
      case byte_class::greater:
        return greater_than(at);
      case byte_class::other:
        return unusual(at);
    }
    return add(entry.alone, at, 1);
  }

  static const char* blanks(const char* at) {
    while (std::memcmp(at, indent.data(), indent.size()) == 0) {
      at += indent.size();
    }
    while (*at == ' ') {
      ++at;
    }
    return at;
  }

  [[gnu::always_inline]] const char* word(const char* first, const char* at) {
    while (is_alphanumeric(*at)) {
      ++at;
    }
    if (!is_ascii(*at)) [[unlikely]] {
      at = rest_of_unicode_word(at);
    }
    const std::string_view text(first, at);
    const ast::name_key key = ast::name_key::of_padded(text);
    ast::name_id name = in_.tree.names.find(text, key);
    if (!name) {
      name = meet_word(text, key);
      if (!name) {
        return nullptr;
      }
    }
    const meaning known = in_.names[name].predeclared;
    return add(known.kind == word_kind::keyword ? known.as<token_kind>() : identifier, first,
               text.size(), name.index());
  }

  [[gnu::noinline]] static const char* rest_of_unicode_word(const char* at) {
    while (true) {
      if (is_alphanumeric(*at)) {
        ++at;
        continue;
      }
      const code_point next = is_ascii(*at) ? code_point{} : decode_utf8(at);
      if (role_in_identifier(next.value) == identifier_role::none) {
        return at;
      }
      at += next.size;
    }
  }

  bool is_between_declarations() const {
    return brace_depth_ == 0 &&
           (token_count() == 0 || next_[-1].kind() == semicolon || next_[-1].kind() == close_brace);
  }

  // A forbidden name is reported once, and then read as any other.
  [[gnu::noinline]] ast::name_id meet_word(std::string_view text, ast::name_key key) {
    const ast::name_id name = in_.tree.names.add(text, key);
    const meaning predeclared = words.find(text, key);
    const std::uint32_t offset = offset_of(&text.front());
    in_.names.add({.predeclared = predeclared});
    if (name.index() > token::largest_payload) {
      return in_.fail(offset, "the source has more than ", token::largest_payload, " names");
    }
    if (predeclared.kind == word_kind::reserved) {
      if (text == "import" && is_between_declarations()) {
        return in_.fail(offset, import_explanation);
      }
      in_.fail(offset, name, " is a reserved word");
    } else if (text[0] == '_' && text.substr(1).starts_with('_')) {
      in_.fail(offset, "a name cannot start with two underscores, as ", name, " does");
    } else {
      return name;
    }
    return in_.has_given_up() ? ast::name_id{} : name;
  }

  const char* number(const char* at) {
    const number_shape shape =
        has_hex_prefix(at) ? scan_number<true>(at + 2) : scan_number<false>(at);
    const auto length = static_cast<std::uint32_t>(shape.end - at);
    if (shape.has_leading_zero) {
      return stop(at, "a whole number cannot start with 0");
    }
    if (length > token::largest_payload) {
      return stop(at, "this number has more than ", token::largest_payload, " digits");
    }
    return add(shape.is_real ? real : integer, at, length, length);
  }

  [[gnu::always_inline]] const char* operator_token(const char* at) {
    const byte_entry& entry = entry_of(*at);
    token_kind kind = entry.alone;
    if (at[1] == '=') {
      kind = entry.with_equal;
    } else if (at[1] == at[0] && entry.doubled != end) {
      kind = entry.doubled;
    } else if (at[1] == '>' && kind == minus) {
      kind = arrow;
    }
    if (kind == equal || is_compound_assignment(kind)) {
      end_expression();
    } else if (kind == and_and || kind == or_or) {
      drop_candidates_at_this_depth();
    }
    return add(kind, at, kind == entry.alone ? 1 : 2);
  }

  [[gnu::always_inline]] const char* less_than(const char* at) {
    if (at[1] == '<' && at[2] == '=') {
      end_expression();
      return add(shift_left_equal, at, 3);
    }
    if (at[1] == '<' || at[1] == '=') {
      return add(at[1] == '<' ? shift_left : less_equal, at, 2);
    }
    const token_kind before = token_count() == 0 ? end : next_[-1].kind();
    if (before == identifier || before == var) {
      in_.candidates.push_back({token_count(), depth_});
    }
    return add(less, at, 1);
  }

  [[gnu::always_inline]] const char* greater_than(const char* at) {
    if (!in_.candidates.empty() && in_.candidates.back().depth == depth_) {
      token& opener = in_.tokens[in_.candidates.back().token];
      opener = token(template_start, opener.offset());
      in_.candidates.pop_back();
      return add(template_end, at, 1);
    }
    if (at[1] == '>') {
      return at[2] == '=' ? add(shift_right_equal, at, 3) : add(shift_right, at, 2);
    }
    return at[1] == '=' ? add(greater_equal, at, 2) : add(greater, at, 1);
  }

  void drop_candidates_at_this_depth() {
    while (!in_.candidates.empty() && in_.candidates.back().depth >= depth_) {
      in_.candidates.pop_back();
    }
  }

  void end_expression() {
    depth_ = 0;
    in_.candidates.clear();
  }

  void enter_braces(const char* at) {
    end_expression();
    if (brace_depth_++ == 0) {
      outer_opener_ = at;
    }
  }

  void leave_braces() {
    if (brace_depth_ == 1) {
      in_.outer_closers.push_back(token_count());
    }
    brace_depth_ -= brace_depth_ == 0 ? 0 : 1;
  }

  const char* comment_or_division(const char* at) {
    if (at[1] == '/') {
      return line_comment(at + 2);
    }
    return at[1] == '*' ? block_comment(at) : operator_token(at);
  }

  static bool is_plain(char byte) { return static_cast<signed char>(byte) > '\r'; }

  // The size is 0 at a NUL and at invalid UTF-8, which `unusual` explains.
  static code_point character(const char* at) {
    if (is_ascii(*at)) {
      return {static_cast<std::uint8_t>(*at), *at == '\0' ? 0U : 1U};
    }
    return decode_utf8(at);
  }

  static const char* line_comment(const char* at) {
    while (true) {
      while (is_plain(*at)) {
        ++at;
      }
      const code_point next = character(at);
      if (next.size == 0 || is_line_break(next.value)) {
        return at;
      }
      at += next.size;
    }
  }

  const char* block_comment(const char* first) {
    const char* at = first + 2;
    for (std::size_t open = 1; open != 0;) {
      while (is_plain(*at) && *at != '*' && *at != '/') {
        ++at;
      }
      if (at[0] == '*' && at[1] == '/') {
        --open;
        at += 2;
      } else if (at[0] == '/' && at[1] == '*') {
        ++open;
        at += 2;
      } else if (character(at).size != 0) {
        at += character(at).size;
      } else {
        return at == end_ ? stop(first, "this comment is never closed") : at;
      }
    }
    return at;
  }

  [[gnu::noinline]] const char* unusual(const char* at) {
    if (at == end_) {
      add(end, at, 0);
      finished_ = brace_depth_ == 0;
      return finished_ ? nullptr : stop(outer_opener_, "this '{' is never closed");
    }
    const code_point next = character(at);
    if (next.size == 0) {
      return stop(at, *at == '\0' ? "the source contains a NUL character"
                                  : "the source is not valid UTF-8 here");
    }
    if (is_line_break(next.value) || is_direction_mark(next.value)) {
      return at + next.size;
    }
    if (role_in_identifier(next.value) == identifier_role::starts) {
      return word(at, at + next.size);
    }
    if (*at == '#') {
      return stop(at, explain_directive({at, end_}));
    }
    return stop(at, "unexpected character ", std::string_view(describe_character(next.value)));
  }

  context& in_;
  const char* first_ = nullptr;
  const char* end_ = nullptr;
  token* next_ = nullptr;
  token* room_end_ = nullptr;
  const char* outer_opener_ = nullptr;
  std::uint32_t depth_ = 0;  // Of parentheses and brackets.
  std::uint32_t brace_depth_ = 0;
  bool finished_ = false;
};

}  // namespace heddle::wgsl::detail::parsing

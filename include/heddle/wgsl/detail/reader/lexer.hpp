// Turns the source into tokens in one pass. On the way it checks the encoding, interns each word,
// discovers template lists and matches the braces at module scope.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/bytes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/lexical_rules.hpp>
#include <heddle/wgsl/detail/reader/numbers.hpp>
#include <heddle/wgsl/detail/reader/recent_words.hpp>
#include <heddle/wgsl/detail/reader/template_lists.hpp>

namespace heddle::wgsl::detail::parsing {

// Each step takes the first byte that it is to read, and returns the one after what it read. After
// an error it returns a place past the end of the text.
//
// Every member is inlined into one loop, so that the state can stay in registers.
class lexer {
 public:
  HEDDLE_INLINE lexer(context& in, recent_words& recent)
      : in_(in),
        recent_(recent),
        first_(in.text.data()),
        next_(in.tokens.data()),
        templates_(in.candidates) {}

  // Returns the number of tokens, with those of the end; or 0 after an error.
  HEDDLE_INLINE std::uint32_t run() {
    const char* at = first_;
    while (at < text_end()) {
      const char* const stretch_end = at + std::min(stretch, text_end() - at);
      make_room(stretch_end - at);
      do {
        at = step(at);
      } while (at < stretch_end);
    }
    if (at == text_end() && brace_depth_ != 0) {
      at = stop(outer_opener_, "this '{' is never closed");
    }
    if (at != text_end()) {
      return 0;
    }
    // The parser may look one token ahead.
    make_room(2);
    add(end, at, 0);
    add(end, at, 0);
    return token_count();
  }

 private:
  using enum token_kind;

  // A byte makes at most one token, so room is made once for this many.
  static constexpr std::ptrdiff_t stretch = 4096;

  HEDDLE_INLINE const char* text_end() const {
    return in_.text.data() + in_.text.size() - text_padding;
  }

  HEDDLE_INLINE const char* stopped() const { return text_end() + 1; }

  HEDDLE_INLINE std::uint32_t offset_of(const char* at) const {
    return static_cast<std::uint32_t>(at - first_);
  }

  HEDDLE_INLINE std::uint32_t token_count() const {
    return static_cast<std::uint32_t>(next_ - in_.tokens.data());
  }

  HEDDLE_INLINE void make_room(std::ptrdiff_t more) {
    const std::size_t count = token_count();
    in_.tokens.resize(count + static_cast<std::size_t>(more));
    next_ = &in_.tokens[count];
  }

  HEDDLE_INLINE const char* add(token_kind kind, const char* at, std::size_t size,
                                std::uint32_t payload = 0) {
    *next_++ = token(kind, offset_of(at), payload);
    return at + size;
  }

  template <class... Parts>
  HEDDLE_INLINE const char* stop(const char* at, Parts... message) {
    in_.fail(offset_of(at), message...);
    return stopped();
  }

  // Adds at most one token.
  HEDDLE_INLINE const char* step(const char* at) {
    if (*at == ' ') {
      ++at;
    }
    const byte_entry& entry = entry_of(*at);
    if (entry.action == byte_class::letter) {
      return word(at);
    }
    switch (entry.action) {
      case byte_class::digit:
        return number(at);
      case byte_class::blank:
        return skip_spaces(at + 1);
      case byte_class::single:
        break;
      case byte_class::operator_:
        return operator_token(at);
      case byte_class::opener:
        templates_.open_bracket();
        break;
      case byte_class::closer:
        templates_.close_bracket();
        break;
      case byte_class::separator:
        templates_.end_expression();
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
      default:
        return unusual(at);
    }
    return add(entry.alone, at, 1);
  }

  HEDDLE_INLINE const char* word(const char* first) {
    const std::size_t size = short_word_size(first);
    if (size == 0) {
      return any_word(first, is_all_ascii(group_at(first)) ? first + sizeof(byte_group) : first);
    }
    const byte_group letters = group_at(first, size);
    recent_words::entry& recent = recent_.entry_for(letters);
    if (recent.letters == letters) [[likely]] {
      *next_++ = recent.word.moved_to(offset_of(first));
      return first + size;
    }
    const char* const after = any_word(first, is_all_ascii(letters) ? first + size : first);
    if (after == first + size) {
      recent = {letters, next_[-1]};
    }
    return after;
  }

  // The bytes up to `known` are part of the word.
  HEDDLE_INLINE const char* any_word(const char* first, const char* known) {
    const char* const after = read_word(in_, first, known, next_++, brace_depth_ == 0);
    return after == nullptr ? stopped() : after;
  }

  HEDDLE_INLINE const char* number(const char* at) {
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

  HEDDLE_INLINE const char* operator_token(const char* at) {
    const byte_entry& entry = entry_of(*at);
    if (at[1] == '=') {
      if (is_compound_assignment(entry.with_equal)) {
        templates_.end_expression();
      }
      return add(entry.with_equal, at, 2);
    }
    if (at[1] == at[0] && entry.doubled != end) {
      if (entry.doubled == and_and || entry.doubled == or_or) {
        templates_.drop_candidates_at_this_depth();
      }
      return add(entry.doubled, at, 2);
    }
    if (*at == '=') {
      templates_.end_expression();
    }
    return *at == '-' && at[1] == '>' ? add(arrow, at, 2) : add(entry.alone, at, 1);
  }

  HEDDLE_INLINE const char* less_than(const char* at) {
    if (at[1] == '<' && at[2] == '=') {
      templates_.end_expression();
      return add(shift_left_equal, at, 3);
    }
    if (at[1] == '<' || at[1] == '=') {
      return add(at[1] == '<' ? shift_left : less_equal, at, 2);
    }
    const token_kind before = kind_before(in_, next_);
    if (before == identifier || before == var) {
      templates_.add_candidate(token_count());
    }
    return add(less, at, 1);
  }

  HEDDLE_INLINE const char* greater_than(const char* at) {
    if (templates_.can_close()) {
      token& opener = in_.tokens[templates_.close()];
      opener = token(template_start, opener.offset());
      return add(template_end, at, 1);
    }
    if (at[1] == '>') {
      return at[2] == '=' ? add(shift_right_equal, at, 3) : add(shift_right, at, 2);
    }
    return at[1] == '=' ? add(greater_equal, at, 2) : add(greater, at, 1);
  }

  HEDDLE_INLINE void enter_braces(const char* at) {
    templates_.end_expression();
    if (brace_depth_++ == 0) {
      outer_opener_ = at;
    }
  }

  HEDDLE_INLINE void leave_braces() {
    if (brace_depth_ == 1) {
      in_.outer_closers.push(token_count());
    }
    brace_depth_ -= brace_depth_ == 0 ? 0 : 1;
  }

  // A comment ends early at what is no character, and the next step reports that.
  HEDDLE_INLINE const char* comment_or_division(const char* at) {
    if (at[1] == '/') {
      return skip_line_comment(at + 2);
    }
    if (at[1] != '*') {
      return operator_token(at);
    }
    const comment_end after = skip_block_comment(at + 2);
    return after.is_closed || after.at != text_end() ? after.at
                                                     : stop(at, "this comment is never closed");
  }

  HEDDLE_INLINE const char* unusual(const char* at) {
    if (at == text_end()) {
      return at;
    }
    const code_point next = character_at(at);
    if (next.size != 0 && (is_line_break(next.value) || is_direction_mark(next.value))) {
      return at + next.size;
    }
    if (next.size != 0 && role_in_identifier(next.value) == identifier_role::starts) {
      return any_word(at, at);
    }
    refuse_character(in_, at);
    return stopped();
  }

  context& in_;
  recent_words& recent_;
  const char* first_;
  token* next_;
  template_lists templates_;
  const char* outer_opener_ = nullptr;
  std::uint32_t brace_depth_ = 0;
};

// Returns the number of tokens, or 0 after an error that ends the reading.
HEDDLE_NOINLINE inline std::uint32_t tokenise(context& in, std::string_view source) {
  if (!check_start(in, source)) {
    return 0;
  }
  in.text.reserve(source.size() + text_padding);
  in.text.assign(source).append(text_padding, '\0');
  in.tokens.reserve(std::min<std::size_t>(source.size() + 2, source.size() / 2 + 8192));
  in.tree.names.reserve(source.size() / 64 + 64);
  recent_words recent;
  const std::uint32_t count = lexer(in, recent).run();
  in.cursor = in.tokens.data();
  return count;
}

}  // namespace heddle::wgsl::detail::parsing

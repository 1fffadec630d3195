// The text that an emitter appends to.
#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>

namespace heddle::ast::text {

// A character, a string literal, or a string.
template <class Part>
concept piece = std::same_as<Part, char> || std::convertible_to<const Part&, std::string_view>;

class buffer {
 public:
  buffer() = default;
  buffer(const buffer&) = delete;
  buffer& operator=(const buffer&) = delete;

  // Appends every piece, after one test for room.
  template <piece... Pieces>
  HEDDLE_INLINE void write(const Pieces&... pieces) {
    char* next = room((size_of(pieces) + ...));
    ((next = copy(next, pieces)), ...);
    next_ = next;
  }

  template <std::integral Integer>
  void integer(Integer value, int base = 10) {
    constexpr std::size_t longest = 24;
    char* const first = room(longest);
    if (static_cast<std::make_unsigned_t<Integer>>(value) < 10) {
      *first = static_cast<char>('0' + value);
      next_ = first + 1;
    } else {
      next_ = std::to_chars(first, first + longest, value, base).ptr;
    }
  }

  // Ends the line and indents the next. Indentation has a limit, so that the size of the text
  // follows that of the tree however deep it is.
  void new_line() {
    constexpr std::size_t step = 16;
    const std::size_t width = std::min(indent_width * indentation_, widest_indent);
    char* const first = room(1 + widest_indent);
    *first = '\n';
    std::memset(first + 1, ' ', step);
    if (width > step) {
      std::memset(first + 1, ' ', widest_indent);
    }
    next_ = first + 1 + width;
  }

  void indent() { ++indentation_; }
  void outdent() { --indentation_; }
  std::size_t indentation() const { return indentation_; }
  void set_indentation(std::size_t levels) { indentation_ = levels; }

  std::size_t size() const { return static_cast<std::size_t>(next_ - storage_.data()); }
  std::string_view view() const { return {storage_.data(), size()}; }
  char last() const { return size() == 0 ? '\0' : next_[-1]; }

  void reserve(std::size_t count) { room(count); }

  // Forgets the text from `kept` on, and keeps the memory.
  void truncate(std::size_t kept) { next_ = storage_.data() + kept; }

  // Starts again, in the memory of a text that is no longer wanted.
  void adopt(std::string storage) {
    storage_ = std::move(storage);
    next_ = storage_.data();
    limit_ = next_ + storage_.size();
  }

  // Gives the text away, with its memory.
  std::string take() {
    const std::size_t kept = size();
    std::string text = std::move(storage_);
    text.resize(kept);
    adopt({});
    return text;
  }

 private:
  static constexpr std::size_t indent_width = 2;
  static constexpr std::size_t widest_indent = 96;

  HEDDLE_INLINE char* room(std::size_t count) {
    if (static_cast<std::size_t>(limit_ - next_) < count) [[unlikely]] {
      grow(count);
    }
    return next_;
  }

  // A string fills what it grows by, so it grows a page at a time within a capacity that doubles.
  HEDDLE_NOINLINE void grow(std::size_t count) {
    constexpr std::size_t page = 1024;
    const std::size_t used = size();
    storage_.reserve(std::max(storage_.capacity(), 4 * page));
    storage_.resize(used + count + page);
    next_ = storage_.data() + used;
    limit_ = storage_.data() + storage_.size();
  }

  static constexpr std::size_t size_of(char /*character*/) { return 1; }
  static constexpr std::size_t size_of(std::string_view text) { return text.size(); }

  template <std::size_t Size>
  static constexpr std::size_t size_of(const char (& /*literal*/)[Size]) {
    return Size - 1;
  }

  static char* copy(char* next, char character) {
    *next = character;
    return next + 1;
  }

  template <std::size_t Size>
  static char* copy(char* next, const char (&literal)[Size]) {
    std::memcpy(next, literal, Size - 1);
    return next + Size - 1;
  }

  // Copies the first and the last `Size` bytes, which may overlap.
  template <std::size_t Size>
  static void copy_ends(char* next, std::string_view text) {
    std::memcpy(next, text.data(), Size);
    std::memcpy(next + text.size() - Size, text.data() + text.size() - Size, Size);
  }

  // Most pieces are so short that a call of `memcpy` would cost more than the copy.
  static char* copy(char* next, std::string_view text) {
    const std::size_t size = text.size();
    if (size < 4) {
      if (size >= 2) {
        copy_ends<2>(next, text);
      } else if (size == 1) {
        *next = text[0];
      }
    } else if (size <= 8) {
      copy_ends<4>(next, text);
    } else if (size <= 16) {
      copy_ends<8>(next, text);
    } else {
      std::memcpy(next, text.data(), size);
    }
    return next + size;
  }

  std::string storage_;
  char* next_ = storage_.data();
  char* limit_ = next_;
  std::size_t indentation_ = 0;
};

}  // namespace heddle::ast::text

// Turns byte offsets in UTF-8 text into lines and columns.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/core/diagnostics.hpp>

namespace heddle {

// The size in bytes of the line break that starts `text`, or 0. These are Unicode's mandatory
// breaks: LF, VT, FF, CR, CR LF, NEL, LS and PS.
constexpr std::size_t line_break_size(std::string_view text) {
  if (text.starts_with("\r\n") || text.starts_with("\xC2\x85")) {
    return 2;
  }
  if (text.starts_with("\xE2\x80\xA8") || text.starts_with("\xE2\x80\xA9")) {
    return 3;
  }
  return !text.empty() && text[0] >= '\n' && text[0] <= '\r' ? 1 : 0;
}

constexpr bool starts_code_point(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

// In a text that joins a shader and the files that it includes: where the lines of one file start.
struct source_part {
  std::string file;
  std::uint32_t joined_line = 1;
  std::uint32_t own_line = 1;  // The number that this line has in its file.
};

// Where the user wrote something. `file` is empty if the text has no parts.
struct source_origin {
  std::string_view file;
  source_location location;
};

// Views text that someone else owns. It is indexed on the first question, so a compile with no
// message pays nothing. Each later question costs a search, however long the lines are.
class source_map {
 public:
  source_map() = default;
  explicit source_map(std::string_view text, std::span<const source_part> parts = {})
      : text_(text), parts_(parts) {}

  std::string_view text() const { return text_; }

  source_origin origin(source_location where) const {
    const auto next = std::ranges::upper_bound(parts_, where.line, {}, &source_part::joined_line);
    if (next == parts_.begin()) {
      return {{}, where};
    }
    return {next[-1].file, {where.line - next[-1].joined_line + next[-1].own_line, where.column}};
  }

  source_location locate(std::size_t offset) const {
    if (offset > text_.size()) {
      return {};
    }
    index_lines();
    if (code_points_at_stride_.empty()) {
      index_code_points();
    }
    const auto next = std::ranges::upper_bound(lines_, offset, {}, &extent::start);
    const std::uint32_t column =
        code_points_before(offset) - code_points_before(next[-1].start) + 1;
    return {static_cast<std::uint32_t>(next - lines_.begin()), column};
  }

  // The text of a line without its break, or nothing if there is no such line.
  std::string_view line(std::uint32_t number) const {
    index_lines();
    if (number == 0 || number > lines_.size()) {
      return {};
    }
    const extent found = lines_[number - 1];
    return text_.substr(found.start, found.end - found.start);
  }

 private:
  static constexpr std::size_t stride = 256;

  struct extent {
    std::uint32_t start;
    std::uint32_t end;
  };

  // The next byte that is a control character up to CR, or not ASCII, or else the end.
  std::size_t next_possible_break(std::size_t at) const {
    constexpr std::uint64_t ones = 0x0101010101010101U;
    for (std::uint64_t word = 0; at + sizeof word <= text_.size(); at += sizeof word) {
      std::memcpy(&word, text_.data() + at, sizeof word);
      if ((((word - ones * ('\r' + 1)) | word) & ones * 0x80U) != 0) {
        break;
      }
    }
    while (at < text_.size() && static_cast<signed char>(text_[at]) > '\r') {
      ++at;
    }
    return at;
  }

  void index_lines() const {
    if (lines_.empty()) [[unlikely]] {
      find_lines();
    }
  }

  void find_lines() const {
    lines_.reserve(text_.size() / 16 + 1);
    std::uint32_t start = 0;
    for (std::size_t at = 0; (at = next_possible_break(at)) != text_.size();) {
      const std::size_t size = text_[at] == '\n' ? 1 : line_break_size(text_.substr(at));
      if (size != 0) {
        lines_.push_back({start, static_cast<std::uint32_t>(at)});
        start = static_cast<std::uint32_t>(at + size);
      }
      at += std::max<std::size_t>(size, 1);
    }
    lines_.push_back({start, static_cast<std::uint32_t>(text_.size())});
  }

  void index_code_points() const {
    std::uint32_t total = 0;
    for (std::size_t offset = 0; offset <= text_.size(); offset += stride) {
      code_points_at_stride_.push_back(total);
      total += count_code_points(text_.substr(offset, stride));
    }
  }

  std::uint32_t code_points_before(std::size_t offset) const {
    const std::size_t rest = offset % stride;
    return code_points_at_stride_[offset / stride] +
           count_code_points(text_.substr(offset - rest, rest));
  }

  static std::uint32_t count_code_points(std::string_view text) {
    return static_cast<std::uint32_t>(std::count_if(text.begin(), text.end(), starts_code_point));
  }

  std::string_view text_;
  std::span<const source_part> parts_;
  mutable std::vector<extent> lines_;
  mutable std::vector<std::uint32_t> code_points_at_stride_;
};

}  // namespace heddle

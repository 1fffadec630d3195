// Diagnostics for people, with the source line and a caret, and for programs, as JSON.
//
//   blur.wgsl:3:11: error: unknown name 'radus'
//       3 |   let r = radus;
//         |           ^
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/core/characters.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/display_width.hpp>
#include <heddle/core/json.hpp>
#include <heddle/core/source_map.hpp>

namespace heddle {

struct render_options {
  std::string_view file_name = "shader";
  bool colour = false;  // With ANSI escapes.
};

namespace detail {

class diagnostic_renderer {
 public:
  diagnostic_renderer(const source_map& source, const render_options& options)
      : source_(source), options_(options) {}

  std::string render(const diagnostics& all) {
    for (const diagnostic& entry : all) {
      message(entry.location, name_of(entry.level), style_of(entry.level), entry.message);
      for (const note& extra : entry.notes) {
        message(extra.location, "note", style_of(severity::info), extra.message);
      }
    }
    return std::move(text_);
  }

 private:
  // The most characters of a line that are shown, and of those the most before the caret.
  static constexpr std::uint32_t window = 120;
  static constexpr std::uint32_t lead = 80;

  static constexpr std::string_view style_of(severity level) {
    if (level == severity::error) {
      return "1;31";
    }
    return level == severity::warning ? "1;35" : "1;36";
  }

  void style(std::string_view code) { text_ += options_.colour ? concat("\x1B[", code, 'm') : ""; }

  // Appends text in a form that cannot steer a terminal, and returns its width.
  std::size_t show(std::string_view text) {
    constexpr std::size_t tab_width = 4;
    std::size_t width = 0;
    while (!text.empty()) {
      const character next = take_character(text);
      if (next.code == '\t') {
        text_.append(tab_width, ' ');
        width += tab_width;
      } else {
        const character shown = is_control(next.code) ? replacement_character : next;
        text_ += shown.bytes;
        width += display_width(shown.code);
      }
    }
    return width;
  }

  void message(source_location where, std::string_view label, std::string_view label_style,
               std::string_view words) {
    const auto [file, own] = source_.origin(where);
    style("1");
    show(file.empty() ? options_.file_name : file);
    text_ += where.line == 0 ? ": " : concat(':', own.line, ':', own.column, ": ");
    style(label_style);
    text_ += concat(label, ": ");
    style("0");
    show(words);
    text_ += '\n';
    if (const std::string_view line = source_.line(where.line); !line.empty()) {
      excerpt(line, where);
    }
  }

  // A search, because a minified shader is one long line and may have many messages.
  std::size_t offset_in(std::string_view line, std::uint32_t column) const {
    const auto start = static_cast<std::size_t>(line.data() - source_.text().data());
    std::size_t low = 0;
    std::size_t high = line.size();
    while (low < high) {
      const std::size_t middle = low + (high - low) / 2;
      if (source_.locate(start + middle + 1).column <= column) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void excerpt(std::string_view line, source_location where) {
    const bool is_long = offset_in(line, window + 1) != line.size();
    const std::uint32_t first_column = is_long && where.column > lead ? where.column - lead : 1;
    const std::size_t first = first_column == 1 ? 0 : offset_in(line, first_column);
    const std::size_t caret = offset_in(line, where.column);
    // Bytes that are not UTF-8 may have no columns, so there is a limit in bytes too.
    const std::size_t end =
        std::min(offset_in(line, first_column + window), caret + std::size_t{4} * window);
    const std::string number = std::to_string(source_.origin(where).location.line);
    const std::size_t gutter = std::max<std::size_t>(number.size(), 5);
    text_ += concat(std::string(gutter - number.size(), ' '), number, " | ");
    std::size_t width = show(first == 0 ? "" : "...");
    width += show(line.substr(first, caret - first));
    show(line.substr(caret, end - caret));
    text_ += end == line.size() ? "\n" : "...\n";
    text_ += concat(std::string(gutter, ' '), " | ", std::string(width, ' '));
    style("1;32");
    text_ += '^';
    style("0");
    text_ += '\n';
  }

  const source_map& source_;
  const render_options& options_;
  std::string text_;
};

inline void write_message(json_writer& out, source_location where, std::string_view message) {
  const auto known = [&](std::uint32_t number) {
    return where.line == 0 ? std::nullopt : std::optional(number);
  };
  out.field("line", known(where.line));
  out.field("column", known(where.column));
  out.field("message", message);
}

}  // namespace detail

// Long lines are clipped around the caret, and control characters are shown as U+FFFD.
inline std::string render(const diagnostics& all, const source_map& source,
                          const render_options& options = {}) {
  return detail::diagnostic_renderer(source, options).render(all);
}

// `to_json(diagnostics)` is an array of `{severity, line, column, message, notes}`.
inline void write_json(json_writer& out, const note& extra) {
  detail::write_message(out, extra.location, extra.message);
}

inline void write_json(json_writer& out, const diagnostic& entry) {
  out.field("severity", entry.level);
  detail::write_message(out, entry.location, entry.message);
  out.field("notes", entry.notes);
}

}  // namespace heddle

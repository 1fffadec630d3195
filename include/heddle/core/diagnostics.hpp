// Located messages. Every reader and pass reports through one list of these.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/core/enum_names.hpp>

namespace heddle {

enum class severity : std::uint8_t { off, info, warning, error };

constexpr auto names_of(severity /*tag*/) {
  return spellings({"off", "info", "warning", "error"});
}

// Lines and columns count from 1, and columns count code points. Line 0 means "unknown".
struct source_location {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend constexpr bool operator==(source_location, source_location) = default;
};

struct note {
  source_location location;
  std::string message;
};

struct diagnostic {
  severity level = severity::error;
  source_location location;
  std::string message;
  std::vector<note> notes;

  constexpr diagnostic& add_note(source_location where, std::string_view text) {
    notes.push_back({where, std::string(text)});
    return *this;
  }
};

// Messages are passed as views: in a constant expression, GCC 12 cannot pass a string by value or
// choose one with `?:`.
class diagnostics {
 public:
  // The reference lasts until the next report.
  constexpr diagnostic& report(severity level, source_location where, std::string_view message) {
    error_count_ += level == severity::error ? 1 : 0;
    return entries_.emplace_back(diagnostic{level, where, std::string(message), {}});
  }

  constexpr diagnostic& error(source_location where, std::string_view message) {
    return report(severity::error, where, message);
  }

  constexpr void append(const diagnostics& others) {
    entries_.insert(entries_.end(), others.begin(), others.end());
    error_count_ += others.error_count_;
  }

  constexpr bool has_errors() const { return error_count_ != 0; }
  constexpr std::size_t error_count() const { return error_count_; }

  constexpr bool empty() const { return entries_.empty(); }
  constexpr std::size_t size() const { return entries_.size(); }
  constexpr diagnostic& operator[](std::size_t index) { return entries_[index]; }
  constexpr const diagnostic& operator[](std::size_t index) const { return entries_[index]; }
  constexpr std::vector<diagnostic>::const_iterator begin() const { return entries_.begin(); }
  constexpr std::vector<diagnostic>::const_iterator end() const { return entries_.end(); }

  constexpr void clear() {
    entries_.clear();
    error_count_ = 0;
  }

 private:
  std::vector<diagnostic> entries_;
  std::size_t error_count_ = 0;
};

// Writes `LINE:COLUMN: error: message` lines. For source lines and carets, see render.hpp.
template <class Traits>
  requires std::same_as<typename Traits::char_type, char>
auto& operator<<(std::basic_ostream<char, Traits>& stream, const diagnostics& all) {
  const auto write = [&](source_location where, std::string_view label, const std::string& text) {
    if (where.line != 0) {
      stream << where.line << ':' << where.column << ": ";
    }
    stream << label << ": " << text << '\n';
  };
  for (const diagnostic& entry : all) {
    write(entry.location, name_of(entry.level), entry.message);
    for (const note& extra : entry.notes) {
      write(extra.location, "note", extra.message);
    }
  }
  return stream;
}

// What a rebuild or a pipeline returns: true unless it reported an error.
class [[nodiscard]] outcome {
 public:
  constexpr outcome() = default;
  constexpr explicit outcome(heddle::diagnostics all) : diagnostics_(std::move(all)) {}

  constexpr explicit operator bool() const { return !diagnostics_.has_errors(); }
  constexpr const heddle::diagnostics& diagnostics() const { return diagnostics_; }

 private:
  heddle::diagnostics diagnostics_;
};

namespace detail {

// std::to_string is not constexpr.
template <std::integral Number>
constexpr void append_number(std::string& text, Number number) {
  if (std::cmp_less(number, 0)) {
    text += '-';
  }
  const auto first = static_cast<std::ptrdiff_t>(text.size());
  do {
    const auto digit = static_cast<int>(number % 10);
    text += static_cast<char>('0' + (digit < 0 ? -digit : digit));
    number /= 10;
  } while (number != 0);
  std::reverse(text.begin() + first, text.end());
}

}  // namespace detail

// Joins the parts of a message: `concat("no member '", name, "' at index ", index)`.
template <class... Parts>
  requires((std::integral<Parts> || std::convertible_to<const Parts&, std::string_view>) && ...)
constexpr std::string concat(const Parts&... parts) {
  std::string text;
  const auto add = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      detail::append_number(text, +part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
  return text;
}

}  // namespace heddle

// Located messages. Every reader and pass reports through one list of these.
#pragma once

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

  constexpr diagnostic& add_note(source_location where, std::string text) {
    notes.push_back({where, std::move(text)});
    return *this;
  }
};

class diagnostics {
 public:
  // The reference lasts until the next report.
  constexpr diagnostic& report(severity level, source_location where, std::string message) {
    error_count_ += level == severity::error ? 1 : 0;
    return entries_.emplace_back(diagnostic{level, where, std::move(message), {}});
  }

  constexpr diagnostic& error(source_location where, std::string message) {
    return report(severity::error, where, std::move(message));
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

// Joins the parts of a message: `concat("no member '", name, "' at index ", index)`.
template <class... Parts>
  requires((std::integral<Parts> || std::convertible_to<const Parts&, std::string_view>) && ...)
constexpr std::string concat(const Parts&... parts) {
  std::string text;
  const auto add = [&]<class Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (add(parts), ...);
  return text;
}

}  // namespace heddle

// Writes indented JSON. A type of one's own is written by a `write_json(json_writer&, const T&)`
// beside it, which gives the fields of its object.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <heddle/core/characters.hpp>
#include <heddle/core/enum_names.hpp>

namespace heddle {

class json_writer;

template <class Value>
concept json_object = requires(json_writer& out, const Value& value) { write_json(out, value); };

template <class Value>
concept json_array = !json_object<Value> && !std::convertible_to<const Value&, std::string_view> &&
                     requires(const Value& values) { values.begin() != values.end(); };

class json_writer {
 public:
  template <std::destructible Value>
  void field(std::string_view key, const Value& content) {
    next_item();
    value(key);
    text_ += ": ";
    value(content);
  }

  void value(std::string_view text) {
    text_ += '"';
    while (!text.empty()) {
      escape(take_character(text));
    }
    text_ += '"';
  }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  void value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      text_ += number ? "true" : "false";
    } else if (std::isfinite(static_cast<double>(number))) {
      std::array<char, 32> digits{};
      text_.append(digits.data(), std::to_chars(digits.data(), digits.data() + 32, number).ptr);
    } else {
      text_ += "null";
    }
  }

  // An enumerator with no spelling is null.
  template <named_enum Enum>
  void value(Enum choice) {
    value(name_of(choice).empty() ? std::nullopt : std::optional(name_of(choice)));
  }

  template <std::copyable Value>
  void value(const std::optional<Value>& maybe) {
    if (maybe) {
      value(*maybe);
    } else {
      text_ += "null";
    }
  }

  template <json_object Value>
  void value(const Value& object) {
    open('{');
    write_json(*this, object);
    close('}');
  }

  template <json_array Values>
  void value(const Values& values) {
    open('[');
    for (const auto& element : values) {
      next_item();
      value(element);
    }
    close(']');
  }

  std::string take() { return std::move(text_) + '\n'; }

 private:
  void escape(character next) {
    if (is_control(next.code)) {
      text_ += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) {
        text_ += "0123456789abcdef"[(next.code >> shift) & 15U];
      }
    } else {
      text_ += next.code == '"' || next.code == '\\' ? "\\" : "";
      text_ += next.bytes;
    }
  }

  void new_line() {
    text_ += '\n';
    text_.append(2 * depth_, ' ');
  }

  void next_item() {
    text_ += std::exchange(is_empty_, false) ? "" : ",";
    new_line();
  }

  void open(char bracket) {
    text_ += bracket;
    ++depth_;
    is_empty_ = true;
  }

  void close(char bracket) {
    --depth_;
    if (!std::exchange(is_empty_, false)) {
      new_line();
    }
    text_ += bracket;
  }

  std::string text_;
  std::size_t depth_ = 0;
  bool is_empty_ = true;
};

template <class Value>
  requires json_object<Value> || json_array<Value>
std::string to_json(const Value& value) {
  json_writer out;
  out.value(value);
  return out.take();
}

}  // namespace heddle

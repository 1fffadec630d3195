#include "class_tree/compiler/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

namespace {

constexpr auto keywords = std::to_array<std::string_view>(
    {"barrier",  "bool",    "break", "buffer",  "case",  "clamp",  "compute", "const",
     "continue", "default", "do",    "else",    "false", "for",    "if",      "inout",
     "int",      "max",     "min",   "native",  "out",   "return", "shared",  "struct",
     "switch",   "thread",  "true",  "uniform", "void",  "while"});

constexpr auto long_punctuation = std::to_array<std::string_view>(
    {"<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++",
     "--",  "->",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

token read_token(std::string_view rest, position where) {
  if (is_word_letter(rest[0])) {
    const std::string_view word(rest.begin(), std::ranges::find_if_not(rest, is_word_letter));
    const token_kind name = is_keyword(word) ? token_kind::keyword : token_kind::identifier;
    return {is_digit(rest[0]) ? token_kind::number : name, word, where};
  }
  if (std::string_view("+-*/%&|^~!<>=?:;,.()[]{}").find(rest[0]) == std::string_view::npos) {
    throw error(where, "unexpected character");
  }
  const auto* const found = std::ranges::find_if(
      long_punctuation, [&](std::string_view text) { return rest.starts_with(text); });
  return {token_kind::punctuation, found == long_punctuation.end() ? rest.substr(0, 1) : *found,
          where};
}

}  // namespace

bool is_keyword(std::string_view word) {
  return std::ranges::binary_search(keywords, word);
}

token_stream::token_stream(std::string_view source) {
  position where{1, 1};
  while (!source.empty()) {
    std::size_t size = 1;
    if (source[0] == '\n') {
      where = {where.line + 1, 0};
    } else if (source.starts_with("//")) {
      size = std::min(source.find('\n'), source.size());
    } else if (source[0] != ' ' && source[0] != '\t' && source[0] != '\r') {
      size = tokens_.emplace_back(read_token(source, where)).text.size();
    }
    where.column += static_cast<std::uint32_t>(size);
    source.remove_prefix(size);
  }
  tokens_.push_back({token_kind::end, "", where});
}

const token& token_stream::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool token_stream::accept(std::string_view text) {
  const bool found = at(text);
  next_ += found ? 1 : 0;
  return found;
}

void token_stream::expect(std::string_view text) {
  if (!accept(text)) {
    fail_expecting("'" + std::string(text) + "'");
  }
}

const token& token_stream::expect_identifier() {
  if (peek().kind != token_kind::identifier) {
    fail_expecting("a name");
  }
  return take();
}

std::int32_t token_stream::expect_number() {
  const char* const first = peek().text.data();
  const char* const last = first + peek().text.size();
  std::int32_t value = 0;
  const auto [end, status] = std::from_chars(first, last, value);
  if (status != std::errc{} || end != last) {
    fail_expecting("a decimal number that fits an int");
  }
  take();
  return value;
}

void token_stream::fail_expecting(const std::string& what) const {
  const std::string found =
      peek().kind == token_kind::end ? "the end" : "'" + std::string(peek().text) + "'";
  throw error(peek().where, "expected " + what + ", but found " + found);
}

}  // namespace class_tree

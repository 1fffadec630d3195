// The tokens of a source text, and a place in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "class_tree/compiler/node.hpp"

namespace class_tree {

enum class token_kind : std::uint8_t { identifier, keyword, number, punctuation, end };

struct token {
  token_kind kind = token_kind::end;
  std::string_view text;
  position where;
};

bool is_keyword(std::string_view word);

// Views the source. Whatever is not there when it is expected throws `error`.
class token_stream {
 public:
  explicit token_stream(std::string_view source);

  const token& peek(std::size_t ahead = 0) const;
  const token& take() { return tokens_[peek().kind == token_kind::end ? next_ : next_++]; }
  bool at(std::string_view text) const { return peek().text == text; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const token& expect_identifier();
  std::int32_t expect_number();

  std::size_t mark() const { return next_; }
  void rewind(std::size_t mark) { next_ = mark; }

  [[noreturn]] void fail_expecting(const std::string& what) const;

 private:
  std::vector<token> tokens_;
  std::size_t next_ = 0;
};

}  // namespace class_tree

// Finds where to go on after a statement with an error in its meaning.
#pragma once

#include <cstddef>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>

namespace heddle::wgsl::detail::parsing {

// Stops at `wanted`, or else at a brace and fails. The braces of a function body are balanced.
inline bool skip_to(context& in, token_kind wanted) {
  while (!in.at(wanted) && !in.at(token_kind::open_brace) && !in.at(token_kind::close_brace)) {
    ++in.cursor;
  }
  return in.accept(wanted);
}

inline bool skip_past_block(context& in) {
  if (!skip_to(in, token_kind::open_brace)) {
    return false;
  }
  for (std::size_t depth = 1; depth != 0; ++in.cursor) {
    depth += in.at(token_kind::open_brace) ? 1 : 0;
    depth -= in.at(token_kind::close_brace) ? 1 : 0;
  }
  return true;
}

// Steps over the statement that starts at `first`. Fails if the rest of the body is to be dropped.
HEDDLE_NOINLINE HEDDLE_COLD inline bool skip_statement(context& in, token* first) {
  using enum token_kind;
  if (in.lost || in.has_given_up()) {
    return false;
  }
  in.typing.exchange_skipping(0);
  in.cursor = first;
  const bool has_block = in.at(at) || in.at(open_brace) || in.at(if_) || in.at(switch_) ||
                         in.at(loop) || in.at(for_) || in.at(while_);
  bool has_skipped = has_block ? skip_past_block(in) : skip_to(in, semicolon);
  while (has_skipped && in.at(else_)) {
    has_skipped = skip_past_block(in);
  }
  in.lost = !has_skipped;
  return has_skipped;
}

}  // namespace heddle::wgsl::detail::parsing

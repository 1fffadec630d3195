// What every part of the WGSL printer shares: the text, its layout, names, and refusals.
#pragma once

#include <cstdint>
#include <string_view>

#include <heddle/ast/module.hpp>
#include <heddle/ast/text/tree_buffer.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/detail/emitter/printed_names.hpp>
#include <heddle/wgsl/detail/emitter/type_spellings.hpp>

namespace heddle::wgsl::detail::printing {

class base_printer {
 public:
  base_printer(const ast::module& tree, diagnostics& messages, bool minify)
      : tree_(tree),
        types_(tree, minify),
        names_(tree, types_),
        minify_(minify),
        messages_(messages) {
    names_.settle(minify, messages);
  }

 protected:
  void space() {
    if (!minify_) {
      out_.write(' ');
    }
  }

  void line() {
    if (!minify_) {
      out_.new_line();
    }
  }

  // A mark and the space after it, as in `, ` and `: `.
  void separator(char mark) {
    out_.write(mark);
    space();
  }

  template <ast::text::piece... Pieces>
  void infix(const Pieces&... pieces) {
    if (minify_) {
      out_.write(pieces...);
    } else {
      out_.write(' ', pieces..., ' ');
    }
  }

  void open_brace() {
    out_.write('{');
    out_.indent();
  }

  void close_brace() {
    out_.outdent();
    line();
    out_.write('}');
  }

  // Reports the first few, so that a module in the wrong form does not flood the reader.
  [[gnu::cold]] void refuse(std::uint32_t source_offset, std::string_view what) {
    constexpr int most_refusals = 10;
    if (refusals_++ < most_refusals) {
      messages_.error(tree_.locate(source_offset), concat("not supported in WGSL: ", what));
    }
  }

  const ast::module& tree_;
  type_spellings types_;
  printed_names names_;
  ast::text::tree_buffer out_;
  bool minify_;

 private:
  diagnostics& messages_;
  int refusals_ = 0;
};

}  // namespace heddle::wgsl::detail::printing

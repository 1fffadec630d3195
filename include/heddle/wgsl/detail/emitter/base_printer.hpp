// What every part of the WGSL printer shares: the text, its layout, names, and refusals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <heddle/ast/module.hpp>
#include <heddle/ast/text/tree_buffer.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/detail/emitter/printed_names.hpp>
#include <heddle/wgsl/detail/emitter/type_aliases.hpp>
#include <heddle/wgsl/detail/emitter/type_spellings.hpp>
#include <heddle/wgsl/emitter.hpp>

namespace heddle::wgsl::detail::printing {

class base_printer {
 public:
  base_printer(const ast::module& tree, diagnostics& messages, const emit_options& options)
      : tree_(tree),
        types_(tree, options.minify),
        names_(tree, types_),
        minify_(options.minify),
        limits_(options.limits),
        messages_(messages) {
    names_.choose(options.minify, messages);
  }

 protected:
  void pass_by(std::uint32_t source_offset) {
    nearby_ = source_offset == ast::no_offset ? nearby_ : source_offset;
  }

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

  // No line starts inside brackets, so the indentation can count them along with the braces.
  void open_bracket(char mark, std::uint32_t at) {
    out_.write(mark);
    out_.indent();
    check_brackets(0, at);
  }

  void close_bracket(char mark) {
    out_.outdent();
    out_.write(mark);
  }

  // A browser's parser has one limit for them all, and spends two levels on a statement.
  void check_brackets(std::size_t more, std::uint32_t at) {
    check_limit(out_.indentation() + more + 2, limits_.statement_depth, at,
                "levels of brackets, braces and prefix operators");
  }

  void check_limit(std::size_t count, std::uint32_t most, std::uint32_t at, std::string_view what) {
    if (count > most && !std::exchange(has_passed_limit_, true)) [[unlikely]] {
      refuse(at, concat("more than ", most, ' ', what));
    }
  }

  // Reports the first few, so that a module in the wrong form does not flood the reader.
  HEDDLE_COLD void refuse(std::uint32_t source_offset, std::string_view what) {
    constexpr int most_refusals = 10;
    if (refusals_++ < most_refusals) {
      messages_.error(tree_.locate(source_offset == ast::no_offset ? nearby_ : source_offset),
                      concat("not supported in WGSL: ", what));
    }
  }

  const ast::module& tree_;
  type_spellings types_;
  printed_names names_;
  type_aliases aliases_{names_};
  ast::text::tree_buffer out_;
  bool minify_;
  limits limits_;
  std::uint32_t nearby_ = ast::no_offset;  // Where to report what a pass has made.

 private:
  diagnostics& messages_;
  int refusals_ = 0;
  bool has_passed_limit_ = false;
};

}  // namespace heddle::wgsl::detail::printing

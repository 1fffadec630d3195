// Prints values exactly, as literals and constructors of their own type.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <heddle/ast/text/real.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/emitter/base_printer.hpp>

namespace heddle::wgsl::detail::printing {

class constant_printer : public base_printer {
 public:
  using base_printer::base_printer;

 protected:
  // A null `id` is zero. `at` is where to report a value that WGSL does not have.
  void constant(ast::type_id type, ast::constant_id id, std::uint32_t at) {
    const ast::type& kind = tree_[type];
    if (kind.kind != ast::type_kind::scalar) {
      composite(type, tree_.constants.stored_parts(id), at);
    } else if (kind.scalar == scalar_kind::boolean) {
      out_.write(std::string_view(tree_[id].boolean() ? "true" : "false"));
    } else if (is_integer(kind.scalar)) {
      integer(kind.scalar, tree_[id].integer());
    } else if (std::isfinite(tree_[id].real())) {
      real(kind.scalar, tree_[id].real());
    } else {
      refuse(at, "an infinite or not-a-number constant");
    }
  }

  bool starts_with_minus(ast::constant_id id) const {
    const ast::constant& value = tree_[id];
    const ast::type& kind = tree_[value.type];
    // The sign is the top bit of both a double and an integer.
    return kind.kind == ast::type_kind::scalar && value.integer() < 0 &&
           !is_least(kind.scalar, value.integer());
  }

  // Masks read best in hexadecimal. Returns false, and prints nothing, for any other value.
  bool mask(ast::constant_id id) {
    constexpr std::int64_t least_mask = 128;
    const ast::type& kind = tree_[tree_[id].type];
    if (minify_ || kind.kind != ast::type_kind::scalar || !is_integer(kind.scalar) ||
        tree_[id].integer() < least_mask) {
      return false;
    }
    out_.write("0x");
    out_.integer(tree_[id].integer(), 16);
    suffix(kind.scalar);
    return true;
  }

  // A type without an override expression in it.
  void plain_type(ast::type_id id, std::uint32_t at) {
    spell_or_abbreviate(id, at, [&](ast::symbol_id named) { out_.write(names_.name(named)); });
  }

  template <class PrintSymbol>
  void spell_or_abbreviate(ast::type_id id, std::uint32_t at, PrintSymbol print_symbol) {
    const type_spelling& spelling = types_[id];
    if (!spelling.is_wgsl) {
      refuse_type(id, at);
    }
    check_type(id, at);
    if (aliases_.is_long(spelling)) [[unlikely]] {
      return out_.write(aliases_.name(id));
    }
    check_brackets(static_cast<std::size_t>(std::ranges::count(spelling.text[0], '<')), at);
    spell(spelling, print_symbol);
  }

  template <class PrintSymbol>
  void spell(const type_spelling& spelling, PrintSymbol print_symbol) {
    out_.write(spelling.text[0]);
    for (std::size_t index = 0; index < 2 && spelling.symbols[index]; ++index) {
      print_symbol(spelling.symbols[index]);
      out_.write(spelling.text[index + 1]);
    }
  }

  void check_type(ast::type_id id, std::uint32_t at) {
    if (tree_[id].kind != ast::type_kind::pointer) {
      check_limit(tree_[id].depth, limits_.type_depth, at, "levels of nesting in a type");
    }
  }

 private:
  static constexpr bool is_least(scalar_kind kind, std::int64_t value) {
    return (kind == scalar_kind::i32 && value == std::numeric_limits<std::int32_t>::min()) ||
           (kind == scalar_kind::abstract_int && value == std::numeric_limits<std::int64_t>::min());
  }

  HEDDLE_COLD void refuse_type(ast::type_id id, std::uint32_t at) {
    refuse(at, concat("naming the type '", ast::type_name(tree_, id), "'"));
  }

  void suffix(scalar_kind kind) {
    if (!is_abstract(kind)) {
      out_.write(kind == scalar_kind::f16 ? 'h' : name_of(kind)[0]);
    }
  }

  // A literal has no sign, so the least value of a type has none.
  void integer(scalar_kind kind, std::int64_t value) {
    if (!is_least(kind, value)) {
      out_.integer(value);
      suffix(kind);
    } else if (kind == scalar_kind::i32) {
      out_.write("i32(-2147483648)");
    } else {
      out_.write("(-9223372036854775807");
      infix('-');
      out_.write("1)");
    }
  }

  void real(scalar_kind kind, double value) {
    ast::text::write_real(out_, value, kind);
    if (minify_ && out_.view().ends_with(".0")) {
      out_.truncate(out_.size() - (is_abstract(kind) ? 1 : 2));
    }
    suffix(kind);
  }

  void composite(ast::type_id type, std::span<const ast::constant_id> parts, std::uint32_t at) {
    const ast::type& kind = tree_[type];
    if (is_predeclared_struct(tree_, type) && parts.empty() && !zero_maker(tree_, type).empty()) {
      out_.write(zero_maker(tree_, type), '(');
      constant(tree_.types.part_type(type, 0), {}, at);
      out_.write(')');
      return;
    }
    const bool is_inferred = kind.is_abstract() && !kind.structure;
    if (is_inferred) {
      out_.write(names_.generator_word(type));
    } else {
      plain_type(type, at);
    }
    std::size_t count = tree_.types.part_count(type);
    if (parts.empty() && !is_inferred) {
      count = 0;
    } else if (parts.size() <= 1 && kind.kind == ast::type_kind::vector) {
      count = 1;
    }
    open_bracket('(', at);
    for (std::size_t index = 0; index < count; ++index) {
      if (index != 0) {
        separator(',');
      }
      const ast::constant_id part =
          parts.empty() ? ast::constant_id{} : parts[index % parts.size()];
      constant(tree_.types.part_type(type, index), part, at);
    }
    close_bracket(')');
  }
};

}  // namespace heddle::wgsl::detail::printing

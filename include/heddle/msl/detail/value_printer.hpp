// Prints constants.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>

#include <heddle/ast/text/precedence.hpp>
#include <heddle/ast/text/real.hpp>
#include <heddle/ast/text/tree_buffer.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/msl/detail/type_names.hpp>

namespace heddle::msl::detail {

class value_printer {
 protected:
  // Metal's compiler takes this many levels of braces.
  static constexpr std::size_t deepest_braces = 256;

  explicit value_printer(target& host) : host_(host), tree_(host.tree()), types_(host, uses_) {}

  std::string_view name_of_type(type_id id) { return types_.of(id); }

  void note_braces(std::size_t depth) {
    if (depth > deepest_braces && !too_deep_at_) [[unlikely]] {
      too_deep_at_ = line_offset_;
    }
  }

  HEDDLE_NOINLINE void write_constant(ast::constant_id id,
                                      ast::text::position where = ast::text::anywhere) {
    const ast::constant& value = tree_[id];
    if (tree_[value.type].kind == type_kind::scalar) {
      write_scalar(value, !fits(ast::text::precedence::unary, where));
    } else {
      write_composite(id);
    }
  }

  // Opens the braces or parentheses of a constructor, and returns what closes them.
  char open_constructor(type_id whole) {
    const bool is_numeric = tree_[whole].is_numeric();
    out_.write(name_of_type(whole), is_numeric ? '(' : '{');
    return is_numeric ? ')' : '}';
  }

  // Members are named, because padding may lie between them.
  void open_argument(type_id whole, std::size_t index) {
    if (index != 0) {
      out_.write(", ");
    }
    if (tree_[whole].structure) {
      out_.write('.', tree_[tree_.types.members(whole)[index].name], " = ");
    }
  }

  target& host_;
  const ast::module& tree_;
  ast::text::tree_buffer out_;
  library_uses uses_;
  type_names types_;
  // Source offsets: of the line that is being written, and of the first with too many braces.
  std::uint32_t line_offset_ = ast::no_offset;
  std::optional<std::uint32_t> too_deep_at_;

 private:
  struct open_value {
    ast::constant_id whole;
    std::uint32_t next = 0;
    std::uint32_t count = 0;
    char closer = 0;
  };

  void write_scalar(const ast::constant& value, bool guards_sign) {
    const scalar_kind kind = tree_[value.type].scalar;
    if (kind == scalar_kind::boolean) {
      out_.write(std::string_view(value.boolean() ? "true" : "false"));
    } else if (kind == scalar_kind::u32) {
      out_.integer(static_cast<std::uint32_t>(value.bits));
      out_.write('u');
    } else if (!is_in_wgsl(kind)) [[unlikely]] {
      write_sized_integer(value, kind);
    } else if (guards_sign && value.integer() < 0) {
      out_.write('(');
      write_signed(value, kind);
      out_.write(')');
    } else {
      write_signed(value, kind);
    }
  }

  // No literal is narrower than an int, and none is the least long.
  HEDDLE_COLD void write_sized_integer(const ast::constant& value, scalar_kind kind) {
    if (kind == scalar_kind::u64) {
      out_.integer(value.bits);
      out_.write("ul");
    } else if (value.integer() == std::numeric_limits<std::int64_t>::min()) {
      out_.write("(-9223372036854775807l - 1l)");
    } else {
      out_.write(name_of_type(value.type), '(');
      out_.integer(value.integer());
      out_.write(')');
    }
  }

  void write_signed(const ast::constant& value, scalar_kind kind) {
    if (is_float(kind)) {
      write_real(value.real(), kind);
    } else if (value.integer() == std::numeric_limits<std::int32_t>::min()) {
      // 2147483648 is too large for an int, so its negation would be a long.
      out_.write("(-2147483647 - 1)");
    } else {
      out_.integer(static_cast<std::int32_t>(value.integer()));
    }
  }

  // Only an import has values that are not finite.
  void write_real(double number, scalar_kind kind) {
    if (std::isfinite(number)) [[likely]] {
      ast::text::write_real(out_, number, kind);
      out_.write(kind == scalar_kind::f16 ? 'h' : 'f');
    } else {
      const std::string_view text =
          std::isnan(number) ? "NAN" : (number < 0 ? "-INFINITY" : "INFINITY");
      out_.write(name_of_type(ast::numeric_type(kind)), '(', text, ')');
    }
  }

  // A vector whose components are all the same needs only one.
  std::uint32_t parts_to_write(ast::constant_id id) const {
    const std::span<const ast::constant_id> parts = tree_.constants.stored_parts(id);
    const auto is_first = [&](ast::constant_id part) {
      return tree_[part].bits == tree_[parts[0]].bits;
    };
    if (tree_[tree_[id].type].kind == type_kind::vector && std::ranges::all_of(parts, is_first)) {
      return 1;
    }
    return tree_.types.part_count(tree_[id].type);
  }

  void write_zero(type_id id) {
    const ast::type& held = tree_[id];
    if (held.kind == type_kind::pointer) {
      out_.write("nullptr");
      return;
    }
    const char closer = open_constructor(id);
    if (held.is_numeric()) {
      write_scalar({.type = ast::numeric_type(held.scalar)}, false);
    }
    out_.write(closer);
  }

  HEDDLE_NOINLINE void write_composite(ast::constant_id id) {
    small_stack<open_value, 8> open;
    while (true) {
      const ast::constant& value = tree_[id];
      if (tree_[value.type].kind == type_kind::scalar) {
        write_scalar(value, false);
      } else if (value.part_count == 0) {
        write_zero(value.type);
      } else {
        open.push({id, 0, parts_to_write(id), open_constructor(value.type)});
        note_braces(out_.indentation() + open.size());
      }
      while (!open.empty() && open.top().next == open.top().count) {
        out_.write(open.pop().closer);
      }
      if (open.empty()) {
        return;
      }
      id = open_part(open.top().whole, open.top().next++);
    }
  }

  ast::constant_id open_part(ast::constant_id whole, std::uint32_t index) {
    const type_id owner = tree_[whole].type;
    open_argument(owner, index);
    if (tree_[owner].structure && host_.form(owner, index).is_packed) {
      types_.packed(tree_.types.part_type(owner, index));
      out_.write("packed_");
    }
    const std::span<const ast::constant_id> parts = tree_.constants.stored_parts(whole);
    return parts[parts.size() == 1 ? 0 : index];
  }
};

}  // namespace heddle::msl::detail

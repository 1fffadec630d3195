// Parses types, and the integers that types and attributes take.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>
#include <heddle/wgsl/detail/reader/type_rules.hpp>

namespace heddle::wgsl::detail::parsing {

// Types and expressions contain each other. This is defined in expressions.hpp.
ast::node_id parse_expression(context& in);

inline ast::type_id parse_type(context& in);

// Counts one level of recursion for as long as it lives.
class nesting {
 public:
  explicit nesting(context& in) : in_(in) { ++in.expression_depth; }
  nesting(const nesting&) = delete;
  nesting& operator=(const nesting&) = delete;
  ~nesting() { --in_.expression_depth; }

  bool is_allowed() const {
    return in_.expression_depth - 1 <= in_.bounds.expression_depth ||
           in_.fail_syntax("brackets are nested more than ", in_.bounds.expression_depth,
                           " levels deep");
  }

 private:
  context& in_;
};

// A template argument is an expression, so even a type or an enumerant may be in parentheses.
inline std::uint32_t open_parentheses(context& in) {
  std::uint32_t count = 0;
  while (in.accept(token_kind::open_paren)) {
    ++count;
  }
  return count;
}

inline bool close_parentheses(context& in, std::uint32_t count) {
  while (count != 0 && in.expect(token_kind::close_paren)) {
    --count;
  }
  return count == 0;
}

inline ast::type_id parse_type_argument(context& in) {
  const nesting level(in);
  const std::uint32_t parentheses = open_parentheses(in);
  const ast::type_id type = level.is_allowed() ? parse_type(in) : ast::type_id{};
  return type && close_parentheses(in, parentheses) ? type : ast::type_id{};
}

// Returns 0, which is `none` in each of the enumerations, on failure.
inline std::uint32_t parse_enumerant(context& in, word_kind wanted) {
  const std::uint32_t parentheses = open_parentheses(in);
  if (!in.at(token_kind::identifier)) {
    in.expected(describe(wanted));
    return 0;
  }
  const token name = in.take();
  const meaning found = look_up(in, name);
  if (found.kind != wanted) {
    fail_misused(in, name, found, wanted);
    return 0;
  }
  return close_parentheses(in, parentheses) ? found.value : 0;
}

// The optional access mode that ends the template list of a variable or a pointer.
inline access_mode parse_access(context& in, address_space space) {
  if (!in.list_continues(token_kind::template_end)) {
    return in.expect(token_kind::template_end) ? default_access(space) : access_mode::none;
  }
  const std::uint32_t offset = in.offset();
  const auto access = static_cast<access_mode>(parse_enumerant(in, word_kind::access_mode));
  if (access == access_mode::none) {
    return access;
  }
  if (space != address_space::storage) {
    in.fail(offset, "only the 'storage' address space takes an access mode");
  } else if (access == access_mode::write) {
    in.fail(offset, "the 'storage' address space takes 'read' or 'read_write', not 'write'");
  } else if (in.close_list(token_kind::template_end)) {
    return access;
  }
  return access_mode::none;
}

// A const-expression of type i32 or u32 that is not negative.
inline std::optional<std::uint32_t> parse_natural(context& in, std::string_view what) {
  const node_mark mark(in.tree);
  const std::uint32_t offset = in.offset();
  const ast::node_id expression = parse_expression(in);
  if (!expression || !in.typing.concretize(expression)) {
    return std::nullopt;
  }
  const std::optional<std::int64_t> value = in.typing.constant_integer(expression, what);
  if (!value) {
    return std::nullopt;
  }
  if (*value < 0) {
    in.fail(offset, what, " cannot be negative");
    return std::nullopt;
  }
  mark.roll_back(in.tree);
  return static_cast<std::uint32_t>(*value);
}

// Gives a size such as `n * 2` a nameless override, which is declared before its user.
inline ast::symbol_id declare_size(context& in, ast::node_id expression, std::uint32_t offset) {
  const ast::symbol_id symbol = in.tree.symbols.add({.kind = ast::symbol_kind::override_,
                                                     .at_module_scope = true,
                                                     .type = in.tree[expression].type,
                                                     .source_offset = offset});
  in.tree[symbol].declaration =
      in.tree.add({.payload = ast::declaration{symbol}, .source_offset = offset}, {expression});
  record_use(in, in.globals.add({.keyword = token_kind::override_, .symbol = symbol}), offset);
  return symbol;
}

struct typed_extent {
  ast::extent size{};
  ast::type_id type{};  // As written, so it may be abstract. Null on failure.
};

// A positive const-expression, or an override-expression.
HEDDLE_NOINLINE inline typed_extent parse_extent(context& in, std::string_view what) {
  const node_mark mark(in.tree);
  const std::uint32_t offset = in.offset();
  const std::uint32_t skipping = in.typing.exchange_skipping(0);
  const ast::node_id expression = parse_expression(in);
  typed_extent result{.type = in.tree[expression].type};
  const ast::type_id concrete = expression ? in.typing.concretize(expression) : ast::type_id{};
  in.typing.exchange_skipping(skipping);
  if (!concrete) {
    return {};
  }
  const ast::node& size = in.tree[expression];
  if (!is_concrete_integer(concrete)) {
    return {.type = in.fail(offset, what, " must be an i32 or a u32, not ", result.type)};
  }
  if (size.phase == ast::phase::runtime) {
    return {.type = in.fail(offset, what, " must be a const-expression or an override-expression")};
  }
  if (size.phase == ast::phase::constant) {
    const std::int64_t value = in.tree[size.value].integer();
    if (value <= 0) {
      return {.type = in.fail(offset, what, " must be greater than 0, but is ", value)};
    }
    result.size.value = static_cast<std::uint32_t>(value);
  } else if (const auto* named = size.try_as<ast::reference>()) {
    result.size.override_symbol = named->symbol;
  } else {
    result.size.override_symbol = declare_size(in, expression, offset);
    return result;
  }
  mark.roll_back(in.tree);
  return result;
}

// Each of the next functions starts after the `<` of its template list.

inline ast::type_id parse_numeric_type(context& in, ast::type_id of_f32) {
  const std::uint32_t offset = in.offset();
  const ast::type_id element = parse_type_argument(in);
  if (!element || !in.close_list(token_kind::template_end)) {
    return {};
  }
  const ast::type& shape = in.tree[of_f32];
  const ast::type& part = in.tree[element];
  if (shape.columns != 1 && element != ast::f32_type && element != ast::f16_type) {
    return in.fail(offset, "the elements of a matrix must be f32 or f16, not ", element);
  }
  if (part.kind != ast::type_kind::scalar) {
    return in.fail(offset, "the components of a vector must be scalars, not ", element);
  }
  return ast::numeric_type(part.scalar, shape.rows, shape.columns);
}

inline ast::type_id parse_array_type(context& in, token name) {
  const std::uint32_t offset = in.offset();
  const ast::type_id element = parse_type_argument(in);
  if (!element) {
    return {};
  }
  if (!is_plain(in.tree[element]) || !has_constant_size(in.tree[element])) {
    return in.fail(offset, "the type ", element, " cannot be an element of an array");
  }
  ast::extent count;
  if (in.list_continues(token_kind::template_end)) {
    const typed_extent written = parse_extent(in, "the length of an array");
    if (!written.type) {
      return {};
    }
    count = written.size;
    in.accept(token_kind::comma);
  }
  const ast::type_id array = in.tree.types.array(element, count);
  return in.expect(token_kind::template_end) && check_composite(in, array, name.offset())
             ? array
             : ast::type_id{};
}

HEDDLE_NOINLINE inline ast::type_id parse_atomic_type(context& in) {
  const std::uint32_t offset = in.offset();
  const ast::type_id element = parse_type_argument(in);
  if (!element || !in.close_list(token_kind::template_end)) {
    return {};
  }
  if (!is_concrete_integer(element)) {
    return in.fail(offset, "an atomic must hold an i32 or a u32, not ", element);
  }
  return in.tree.types.atomic(in.tree[element].scalar);
}

HEDDLE_NOINLINE inline ast::type_id parse_pointer_type(context& in) {
  ast::type_description pointer{.kind = ast::type_kind::pointer};
  pointer.space = static_cast<address_space>(parse_enumerant(in, word_kind::address_space));
  if (pointer.space == address_space::none || !in.expect(token_kind::comma)) {
    return {};
  }
  const std::uint32_t offset = in.offset();
  pointer.element = parse_type_argument(in);
  if (!pointer.element) {
    return {};
  }
  pointer.access = parse_access(in, pointer.space);
  if (pointer.access == access_mode::none || !check_storable(in, pointer, true, offset)) {
    return {};
  }
  return in.tree.types.intern(pointer);
}

HEDDLE_NOINLINE inline ast::type_id parse_buffer_type(context& in) {
  const std::uint32_t offset = in.offset();
  const typed_extent written = parse_extent(in, "the size of a buffer");
  if (!written.type || !in.close_list(token_kind::template_end)) {
    return {};
  }
  const std::uint32_t unit = in.tree.enables(ast::extension::f16) ? 2 : 4;
  if (written.size.value % unit != 0) {
    return in.fail(offset, "the size of a buffer must be a multiple of ", unit);
  }
  return in.tree.types.intern({.kind = ast::type_kind::buffer, .count = written.size});
}

constexpr ast::type_description describe_texture(const texture_word& word) {
  return {.kind = ast::type_kind::texture,
          .scalar = scalar_kind::f32,
          .texture = word.kind,
          .dimension = word.dimension};
}

HEDDLE_NOINLINE inline ast::type_id parse_texture_type(context& in, const texture_word& word) {
  ast::type_description texture = describe_texture(word);
  if (word.kind == texture_kind::storage) {
    texture.format = static_cast<texel_format>(parse_enumerant(in, word_kind::texel_format));
    if (texture.format == texel_format::none || !in.expect(token_kind::comma)) {
      return {};
    }
    texture.scalar = channel_type(texture.format);
    texture.access = static_cast<access_mode>(parse_enumerant(in, word_kind::access_mode));
    if (texture.access == access_mode::none) {
      return {};
    }
  } else {
    const std::uint32_t offset = in.offset();
    const ast::type_id sampled = parse_type_argument(in);
    if (!sampled) {
      return {};
    }
    if (sampled != ast::f32_type && !is_concrete_integer(sampled)) {
      return in.fail(offset, "a texture must yield f32, i32 or u32, not ", sampled);
    }
    texture.scalar = in.tree[sampled].scalar;
  }
  return in.close_list(token_kind::template_end) ? in.tree.types.intern(texture) : ast::type_id{};
}

constexpr bool is_generator(const texture_word& word) {
  return word.kind == texture_kind::sampled || word.kind == texture_kind::multisampled ||
         word.kind == texture_kind::storage;
}

inline failure fail_template_list(context& in, token name) {
  return in.fail(name.offset(), name.name(), " does not take a template list");
}

HEDDLE_NOINLINE inline ast::type_id parse_generated_type(context& in, token name, meaning found) {
  switch (found.kind) {
    case word_kind::numeric_generator:
      return parse_numeric_type(in, found.as<ast::type_id>());
    case word_kind::array:
      return parse_array_type(in, name);
    case word_kind::atomic:
      return parse_atomic_type(in);
    case word_kind::pointer:
      return parse_pointer_type(in);
    case word_kind::buffer:
      return parse_buffer_type(in);
    default:
      if (found.kind == word_kind::texture && is_generator(texture_words[found.value])) {
        return parse_texture_type(in, texture_words[found.value]);
      }
      return fail_template_list(in, name);
  }
}

// A type other than a number or a declared one, with no template list.
HEDDLE_NOINLINE inline ast::type_id opaque_type(context& in, token name, meaning found) {
  if (found.kind == word_kind::buffer) {
    return in.tree.types.intern({.kind = ast::type_kind::buffer});
  }
  if (found.kind == word_kind::sampler) {
    return in.tree.types.intern({.kind = found.as<ast::type_kind>()});
  }
  if (found.kind == word_kind::texture && !is_generator(texture_words[found.value])) {
    return in.tree.types.intern(describe_texture(texture_words[found.value]));
  }
  return in.fail(name.offset(), name.name(), " needs a template list to be a type");
}

// The rest of a type whose name has been read.
inline ast::type_id finish_type(context& in, token name, meaning found) {
  if (!found.names_type()) {
    return fail_misused(in, name, found, word_kind::type);
  }
  if (in.accept(token_kind::template_start)) {
    return parse_generated_type(in, name, found);
  }
  if (found.kind != word_kind::type) {
    return opaque_type(in, name, found);
  }
  const auto type = found.as<ast::type_id>();
  if (in.tree[type].has_f16 && !in.require(ast::extension::f16, name.offset(), name.name())) {
    return {};
  }
  return type;
}

inline ast::type_id parse_type(context& in) {
  if (!in.at(token_kind::identifier)) {
    return in.expected("a type");
  }
  const token name = in.take();
  return finish_type(in, name, look_up(in, name));
}

}  // namespace heddle::wgsl::detail::parsing

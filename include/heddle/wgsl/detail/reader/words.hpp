// What a word means before a shader declares anything: keywords, reserved words, and the
// predeclared types, functions and enumerants.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include <heddle/ast/names.hpp>
#include <heddle/ast/types.hpp>
#include <heddle/core/word_index.hpp>
#include <heddle/host/builtin_function.hpp>
#include <heddle/wgsl/detail/reader/token.hpp>

namespace heddle::wgsl::detail::parsing {

// The comment on a kind says what the value of a `meaning` is.
enum class word_kind : std::uint8_t {
  none,
  keyword,  // A token_kind.
  reserved,
  type,               // A type_id.
  numeric_generator,  // The type_id that `vecN` or `matCxR` makes of f32.
  array,
  atomic,
  pointer,
  buffer,
  sampler,        // A type_kind.
  texture,        // An index into `texture_words`.
  builtin,        // A builtin_function.
  address_space,  // An enumerator, as are the next two.
  access_mode,
  texel_format,
  // Only a declaration gives these.
  value,     // A symbol_id.
  function,  // A symbol_id.
  broken     // Its error has been reported.
};

struct meaning {
  word_kind kind{};
  std::uint32_t value = 0;

  template <class Value>
  constexpr Value as() const {
    return static_cast<Value>(value);
  }

  constexpr bool names_type() const {
    return kind >= word_kind::type && kind <= word_kind::texture;
  }
};

struct texture_word {
  std::string_view text;
  texture_kind kind;
  texture_dimension dimension;
};

inline constexpr auto texture_words = [] {
  using enum texture_kind;
  using dimension = texture_dimension;
  return std::to_array<texture_word>({
      {"texture_1d", sampled, dimension::d1},
      {"texture_2d", sampled, dimension::d2},
      {"texture_2d_array", sampled, dimension::d2_array},
      {"texture_3d", sampled, dimension::d3},
      {"texture_cube", sampled, dimension::cube},
      {"texture_cube_array", sampled, dimension::cube_array},
      {"texture_multisampled_2d", multisampled, dimension::d2},
      {"texture_depth_2d", depth, dimension::d2},
      {"texture_depth_2d_array", depth, dimension::d2_array},
      {"texture_depth_cube", depth, dimension::cube},
      {"texture_depth_cube_array", depth, dimension::cube_array},
      {"texture_depth_multisampled_2d", depth_multisampled, dimension::d2},
      {"texture_storage_1d", storage, dimension::d1},
      {"texture_storage_2d", storage, dimension::d2},
      {"texture_storage_2d_array", storage, dimension::d2_array},
      {"texture_storage_3d", storage, dimension::d3},
      {"texture_external", external, dimension::d2},
  });
}();

inline constexpr std::string_view reserved_words =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern "
    "external fallthrough filter final finally friend from fxgroup get goto groupshared highp "
    "impl implements import inline instanceof interface layout lowp macro macro_rules match "
    "mediump meta mod module move mut mutable namespace new nil noexcept noinline "
    "nointerpolation non_coherent noncoherent noperspective null nullptr of operator package "
    "packoffset partition pass patch pixelfragment precise precision premerge priv protected "
    "pub public readonly ref regardless register reinterpret_cast require resource restrict "
    "self set shared sizeof smooth snorm static static_assert static_cast std subroutine super "
    "target template this thread_local throw trait try type typedef typeid typename typeof "
    "union unless unorm unsafe unsized use using varying virtual volatile wgsl where with "
    "writeonly yield ";

// By rows for a vector, and by columns and then rows for a matrix. Each is followed by its aliases.
inline constexpr std::string_view numeric_words =
    "vec2 vec2f vec2h vec2i vec2u vec3 vec3f vec3h vec3i vec3u vec4 vec4f vec4h vec4i vec4u "
    "mat2x2 mat2x2f mat2x2h mat2x3 mat2x3f mat2x3h mat2x4 mat2x4f mat2x4h "
    "mat3x2 mat3x2f mat3x2h mat3x3 mat3x3f mat3x3h mat3x4 mat3x4f mat3x4h "
    "mat4x2 mat4x2f mat4x2h mat4x3 mat4x3f mat4x3h mat4x4 mat4x4f mat4x4h ";

class word_table {
 public:
  struct entry {
    std::string_view text{};
    parsing::meaning meaning{};
  };

  constexpr word_table();

  constexpr meaning find(std::string_view text, const ast::name_key& key) const {
    const std::size_t number = index_.find(
        hash_of(key), [&](std::size_t each) { return entries_[each - 1].text == text; });
    return number == 0 ? meaning{} : entries_[number - 1].meaning;
  }

  constexpr std::span<const entry> entries() const { return {entries_.data(), count_}; }

 private:
  template <class Enum>
  static constexpr auto last_of = static_cast<Enum>(enum_names<Enum>.size() - 1);

  static constexpr std::size_t hash_of(const ast::name_key& key) { return key.hash >> 20U; }

  static constexpr std::string_view take_word(std::string_view& list) {
    const std::string_view word = list.substr(0, list.find(' '));
    list.remove_prefix(word.size() + 1);
    return word;
  }

  constexpr void add(std::string_view text, word_kind kind, std::uint32_t value = 0) {
    entries_[count_++] = {text, {kind, value}};
    index_.add(hash_of(ast::name_key::of(text)), count_);
  }

  template <class Enum>
  constexpr void add_enumerators(word_kind kind, Enum first, Enum last) {
    for (auto value = static_cast<std::uint32_t>(first); value <= static_cast<std::uint32_t>(last);
         ++value) {
      add(enum_names<Enum>[value], kind, value);
    }
  }

  constexpr void add_types() {
    using enum scalar_kind;
    for (const scalar_kind scalar : {boolean, i32, u32, f32, f16}) {
      add(name_of(scalar), word_kind::type, ast::numeric_type(scalar).index());
    }
    for (std::string_view rest = numeric_words; !rest.empty();) {
      add_numeric(take_word(rest));
    }
    for (std::uint32_t index = 0; index < texture_words.size(); ++index) {
      add(texture_words[index].text, word_kind::texture, index);
    }
    add("array", word_kind::array);
    add("atomic", word_kind::atomic);
    add("ptr", word_kind::pointer);
    add("buffer", word_kind::buffer);
    add("sampler", word_kind::sampler, static_cast<std::uint32_t>(ast::type_kind::sampler));
    add("sampler_comparison", word_kind::sampler,
        static_cast<std::uint32_t>(ast::type_kind::comparison_sampler));
  }

  constexpr void add_numeric(std::string_view text) {
    using enum scalar_kind;
    constexpr std::string_view suffixes = "fhiu";
    constexpr std::array scalars{f32, f16, i32, u32};
    const bool is_vector = text[0] == 'v';
    const auto rows = static_cast<std::size_t>(text[is_vector ? 3 : 5] - '0');
    const auto columns = static_cast<std::size_t>(is_vector ? 1 : text[3] - '0');
    const std::size_t suffix = suffixes.find(text.back());
    if (suffix == std::string_view::npos) {
      add(text, word_kind::numeric_generator, ast::numeric_type(f32, rows, columns).index());
    } else {
      add(text, word_kind::type, ast::numeric_type(scalars[suffix], rows, columns).index());
    }
  }

  std::array<entry, 512> entries_{};
  word_index index_;
  std::uint16_t count_ = 0;
};

constexpr word_table::word_table() {
  add_enumerators(word_kind::keyword, token_kind::underscore, token_kind::while_);
  for (std::uint32_t function = 0; function < builtins::function_count; ++function) {
    if (builtins::table[function].is_in_wgsl) {
      add(builtins::table[function].name, word_kind::builtin, function);
    }
  }
  add_enumerators(word_kind::address_space, address_space::function, address_space::immediate);
  add_enumerators(word_kind::access_mode, access_mode::read, access_mode::read_write);
  add_enumerators(word_kind::texel_format, texel_format::rgba8unorm, last_of<texel_format>);
  add_types();
  for (std::string_view rest = reserved_words; !rest.empty();) {
    add(take_word(rest), word_kind::reserved);
  }
}

inline constexpr word_table words;

// The kind is `none` for a word that WGSL leaves free.
constexpr meaning find_word(std::string_view text) {
  return words.find(text, ast::name_key::of(text));
}

}  // namespace heddle::wgsl::detail::parsing

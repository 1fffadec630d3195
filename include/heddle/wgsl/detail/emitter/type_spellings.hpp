// The text of each type, made once and without the names of symbols, which are chosen later.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/adapter/names.hpp>
#include <heddle/ast/module.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/wgsl/detail/emitter/inference.hpp>
#include <heddle/wgsl/detail/reader/words.hpp>

namespace heddle::wgsl::detail::printing {

// `text[0] symbols[0] text[1] symbols[1] text[2]`, as in `array<S, n>`, up to the first null
// symbol.
struct type_spelling {
  std::array<std::string, 3> text{};
  std::array<ast::symbol_id, 2> symbols{};
  bool is_wgsl = true;
};

class type_spellings {
 public:
  type_spellings(const ast::module& tree, bool minify) : tree_(tree), minify_(minify) {
    for (const ast::node_id item : tree.children(tree.root)) {
      ast::for_each_named_type(tree, item, [&](ast::type_id id) { count_sized_use(id); });
      if (const auto* function = tree[item].try_as<ast::function>()) {
        note_name(tree[function->symbol]);
      } else if (const auto* declared = tree[item].try_as<ast::declaration>()) {
        note_name(tree[declared->symbol]);
      } else if (const auto* structure = tree[item].try_as<ast::type_declaration>()) {
        note_name(tree[structure->symbol]);
      }
    }
  }

  // The reference stays valid.
  const type_spelling& operator[](ast::type_id id) {
    const type_spelling*& known = known_[id];
    if (known == nullptr) {
      known = &all_.emplace_back(spell(id));
    }
    return *known;
  }

  // Each `array<f32, n * 2>` in a text is a type of its own, so one that is spelled twice needs an
  // alias. This is the type of that alias, given the nameless override for `n * 2`, or else null.
  ast::type_id aliased_type(ast::symbol_id size) const {
    return sized_.get(size).uses > 1 ? sized_.get(size).type : ast::type_id{};
  }

  // What a type is, even if it has an alias.
  type_spelling definition(ast::type_id id) const {
    type_spelling result;
    std::string text;
    std::size_t count = 0;
    ast::append_type_name(text, tree_, id, [&](ast::symbol_id named) {
      result.text[count] = shorten(text);
      result.symbols[count++] = named;
      text.clear();
    });
    result.text[count] = shorten(text);
    result.is_wgsl = is_wgsl(id);
    return result;
  }

  // What stands around the element of an array or a pointer: `text[0]`, the element, `text[1]`, and
  // then any symbol and `text[2]`.
  type_spelling wrapping(ast::type_id id) const {
    type_spelling result;
    ast::append_opening(result.text[0], tree_[id]);
    ast::append_closing(result.text[2], tree_[id], [&](ast::symbol_id named) {
      result.text[1] = std::exchange(result.text[2], {});
      result.symbols[0] = named;
    });
    for (std::string& text : result.text) {
      text = shorten(text);
    }
    return result;
  }

  // Calls `visit` on each word of a type that is not a symbol's name.
  template <std::invocable<std::string_view> Visit>
  void for_each_word(ast::type_id id, Visit visit) {
    for (std::string_view text : (*this)[id].text) {
      while (!text.empty()) {
        const std::size_t size = std::min(text.find_first_of("<>, "), text.size());
        if (size != 0) {
          visit(text.substr(0, size));
        }
        text.remove_prefix(std::min(size + 1, text.size()));
      }
    }
  }

 private:
  struct sized_type {
    ast::type_id type{};
    std::uint32_t uses = 0;
  };

  static bool is_short_form(std::string_view name) {
    return (name.starts_with("vec") || name.starts_with("mat")) &&
           parsing::find_word(name).kind == parsing::word_kind::type;
  }

  void note_name(const ast::symbol& named) {
    const bool is_public =
        (named.kind == ast::symbol_kind::override_ && !tree_[named.attributes].id) ||
        tree_.signatures[named.signature].stage != shader_stage::none;
    if ((is_public || !minify_) && is_short_form(tree_[named.name])) {
      has_short_forms_ = false;
    }
  }

  ast::type_id pointee_or_self(ast::type_id id) const {
    return tree_[id].kind == ast::type_kind::pointer ? tree_[id].element : id;
  }

  void count_sized_use(ast::type_id id) {
    const ast::type_id stored = pointee_or_self(id);
    const ast::symbol_id size = tree_[stored].count.override_symbol;
    if (size && !tree_[size].name) {
      sized_[size].type = stored;
      ++sized_[size].uses;
    }
  }

  type_spelling spell(ast::type_id id) const {
    const ast::type_id stored = pointee_or_self(id);
    const ast::symbol_id size = tree_[stored].count.override_symbol;
    if (!aliased_type(size)) {
      return definition(id);
    }
    if (stored == id) {
      return {.symbols = {size}};
    }
    return {.text = {shorten("ptr<workgroup, "), ">"}, .symbols = {size}};
  }

  bool is_wgsl(ast::type_id id) const {
    id = pointee_or_self(id);
    while (tree_[id].kind == ast::type_kind::array) {
      id = tree_[id].element;
    }
    const ast::type& leaf = tree_[id];
    return leaf.kind != ast::type_kind::native && leaf.kind != ast::type_kind::pointer &&
           !leaf.is_abstract() && !is_predeclared_struct(tree_, id);
  }

  // `vec3<f32>` becomes `vec3f`, and the minified form loses its spaces.
  std::string shorten(std::string text) const {
    for (const std::string_view scalar : {"<f32>", "<i32>", "<u32>", "<f16>"}) {
      const std::size_t at = text.find(scalar);
      const bool follows_size =
          at != std::string::npos && text[at - 1] >= '2' && text[at - 1] <= '4';
      if (has_short_forms_ && follows_size) {
        text.replace(at, scalar.size(), 1, scalar == "<f16>" ? 'h' : scalar[1]);
      }
    }
    if (minify_) {
      std::erase(text, ' ');
    }
    return text;
  }

  const ast::module& tree_;
  bool minify_;
  // Off if a name at module scope that is to be kept hides one of them.
  bool has_short_forms_ = true;
  side_table<ast::symbol_id, sized_type> sized_;
  side_table<ast::type_id, const type_spelling*> known_;
  std::deque<type_spelling> all_;
};

}  // namespace heddle::wgsl::detail::printing

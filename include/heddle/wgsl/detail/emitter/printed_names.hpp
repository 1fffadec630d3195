// The names under which a module is printed. It is a host for `rename` that keeps new names to
// itself, and so leaves the module as it is.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/adapter/names.hpp>
#include <heddle/transform/rename.hpp>
#include <heddle/wgsl/detail/emitter/inference.hpp>
#include <heddle/wgsl/detail/emitter/type_spellings.hpp>
#include <heddle/wgsl/detail/reader/words.hpp>

namespace heddle::wgsl::detail::printing {

class printed_names : public ast::naming_adapter {
 public:
  // The adapter takes a module that it could edit, but every edit is overridden here.
  printed_names(const ast::module& tree, type_spellings& types)
      : naming_adapter(const_cast<ast::module&>(tree)), types_(types) {
    names_.reserve(tree.symbols.size() + 1);
    names_.emplace_back();
    for (const ast::symbol& named : tree.symbols) {
      const bool is_alias = !named.name && types.aliased_type(symbol(names_.size()));
      names_.push_back(is_alias ? "Sized" : tree[named.name]);
    }
  }

  void choose(bool minify, diagnostics& messages) {
    heddle::rename{.is_reserved = &is_reserved, .shorten = minify}.run(*this, messages);
    for (const node item : tree().children(root())) {
      const symbol id = symbol_of(item);
      const bool is_entry = tree()[item].is<ast::function>() && is_entry_point(item);
      if ((is_entry || has_public_name(id)) && name(id) != naming_adapter::name(id)) {
        messages.error(
            location(item),
            concat("not supported in WGSL: '", naming_adapter::name(id),
                   "' cannot be renamed, because the API finds it by name, and that name "
                   "is reserved or hides something that the shader needs"));
      }
    }
  }

  std::string_view name(symbol id) const { return names_[id.index()]; }
  std::span<const std::string_view> all() const { return names_; }
  void set_name(symbol id, std::string_view text) { names_[id.index()] = kept_.emplace_back(text); }

  // The module's table also has the names of its aliases, which differ from one reading to the
  // next.
  bool is_name_taken(std::string_view text) const = delete;

  bool has_public_name(symbol id) const {
    return tree()[id].name && naming_adapter::has_public_name(id);
  }

  std::string_view member(ast::type_id owner, std::size_t index) const {
    const std::string_view changed = members_.get(member_key(owner, index));
    return changed.empty() ? tree()[tree().types.members(owner)[index].name] : changed;
  }

  std::string_view member_name(node id, std::size_t index) const {
    return member(symbol_type(symbol_of(id)), index);
  }

  void set_member_name(node id, std::size_t index, std::string_view text) {
    members_[member_key(symbol_type(symbol_of(id)), index)] = kept_.emplace_back(text);
  }

  // The `vec3`, `mat2x2` or `array` of a constructor that infers its elements.
  std::string_view generator_word(ast::type_id id) const {
    std::string_view& word = generators_[id];
    if (word.empty()) {
      word = kept_.emplace_back(ast::type_name(tree(), id));
      word = word.substr(0, word.find('<'));
    }
    return word;
  }

  static bool is_builtin_name(std::string_view text) {
    return parsing::find_word(text).kind != parsing::word_kind::none;
  }

  template <std::invocable<symbol> Visit>
  void for_each_mention(node id, Visit visit) const {
    for_each_printed_type(id, [&](ast::type_id printed) {
      for (const symbol named : types_[printed].symbols) {
        if (named) {
          visit(named);
        }
      }
    });
  }

  template <std::invocable<std::string_view> Visit>
  void for_each_builtin_name(node id, Visit visit) const {
    for_each_printed_type(id, [&](ast::type_id printed) { types_.for_each_word(printed, visit); });
    const ast::node& item = tree()[id];
    if (const auto* builtin = item.try_as<ast::intrinsic>()) {
      visit(name_of(builtin->function));
    } else if (item.is<ast::construct>() && !stated_type(tree(), id)) {
      visit(generator_word(item.type));
    } else if (const auto* declared = item.try_as<ast::declaration>()) {
      visit_declaration_words(id, tree()[declared->symbol], visit);
    } else if (const auto* constant = item.try_as<ast::literal>()) {
      visit_constant_words(constant->written, visit);
    }
  }

 private:
  using member_id = handle<struct member_tag>;

  static bool is_reserved(std::string_view text) {
    const parsing::word_kind kind = parsing::find_word(text).kind;
    return kind == parsing::word_kind::keyword || kind == parsing::word_kind::reserved ||
           text == "_" || text.starts_with("__");
  }

  member_id member_key(ast::type_id owner, std::size_t index) const {
    return member_id(tree().types.structure_of(owner).members.first + index);
  }

  template <class Visit>
  void for_each_printed_type(node id, Visit visit_type) const {
    const auto visit = [&](ast::type_id printed) {
      if (printed) {
        visit_type(printed);
      }
    };
    const ast::node& item = tree()[id];
    if (item.is<ast::declaration>()) {
      const symbol declared = symbol_of(id);
      if (tree()[declared].name && states_type(tree(), id)) {
        visit(symbol_type(declared));
      }
    } else if (item.is<ast::construct>()) {
      visit(stated_type(tree(), id));
    } else if (item.is<ast::intrinsic>()) {
      visit(template_argument(tree(), item));
    } else if (const auto* constant = item.try_as<ast::literal>()) {
      for_each_composite(constant->written, visit);
    } else {
      ast::for_each_named_type(tree(), id, visit);
    }
  }

  template <class Visit>
  void for_each_composite(ast::constant_id id, Visit& visit) const {
    const ast::type_id made = tree()[id].type;
    if (tree()[made].kind != ast::type_kind::scalar) {
      visit(made);
      for (const ast::constant_id part : tree().constants.stored_parts(id)) {
        for_each_composite(part, visit);
      }
    }
  }

  template <class Visit>
  void visit_constant_words(ast::constant_id id, Visit& visit) const {
    const ast::constant& value = tree()[id];
    if (value.type == ast::i32_type && value.integer() == INT32_MIN) {
      visit("i32");
    }
    for (const ast::constant_id part : tree().constants.stored_parts(id)) {
      visit_constant_words(part, visit);
    }
    visit_zero_words(value.type, visit);
  }

  template <class Visit>
  void visit_declaration_words(node id, const ast::symbol& named, Visit& visit) const {
    if (named.at_module_scope && named.space != address_space::handle) {
      visit(name_of(named.space));
    }
    if (named.space == address_space::storage) {
      visit(name_of(named.access));
    }
    if (!child(id, 0)) {
      visit_zero_words(named.type, visit);
    }
  }

  template <class Visit>
  void visit_zero_words(ast::type_id zero, Visit& visit) const {
    if (is_predeclared_struct(tree(), zero)) {
      visit(zero_maker(tree(), zero));
      types_.for_each_word(tree().types.part_type(zero, 0), visit);
    }
  }

  type_spellings& types_;
  std::vector<std::string_view> names_;
  side_table<member_id, std::string_view> members_;
  mutable side_table<ast::type_id, std::string_view> generators_;
  mutable std::deque<std::string> kept_;
};

}  // namespace heddle::wgsl::detail::printing

// Prints a module: its directives, structs, variables and functions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <heddle/wgsl/detail/emitter/statement_printer.hpp>
#include <heddle/wgsl/emitter.hpp>

namespace heddle::wgsl::detail::printing {

class module_printer : public statement_printer {
 public:
  using statement_printer::statement_printer;

  std::string print() {
    directives();
    for (const ast::node_id id : tree_.children(tree_.root)) {
      item(id);
    }
    if (out_.size() != 0) {
      out_.write('\n');
    }
    std::string text = finish();
    // An alias may stand anywhere, and only now is it known which are needed.
    while (const ast::type_id abbreviated = aliases_.next_to_define()) {
      alias(aliases_.name(abbreviated), abbreviated, ast::no_offset);
      out_.write('\n');
      text += finish();
    }
    return text;
  }

 private:
  std::string finish() {
    return out_.finish([&](ast::node_id id, std::uint32_t context) { resume(id, context); });
  }

  // Items of one line stand together with others of their kind. A blank line parts the rest.
  enum class paragraph : std::uint8_t { alone, directives, constants, overrides, variables };

  void begin(paragraph kind) {
    if (out_.size() != 0) {
      line();
      if (kind != paragraph_ || kind == paragraph::alone) {
        line();
      }
    }
    paragraph_ = kind;
  }

  void directives() {
    for (std::size_t index = 0; index < tree_.extensions.size(); ++index) {
      if (tree_.extensions[index]) {
        begin(paragraph::directives);
        out_.write("enable ", enum_names<ast::extension>[index], ';');
      }
    }
    const ast::filters_id all = tree_[tree_.root].as<ast::module_root>().filters;
    for_each_filter(all, [&](severity level, std::string_view rule) {
      begin(paragraph::directives);
      out_.write("diagnostic(", name_of(level));
      separator(',');
      out_.write(rule, ");");
    });
  }

  void item(ast::node_id id) {
    const ast::symbol_id declared = names_.symbol_of(id);
    const ast::symbol& named = tree_[declared];
    pass_by(named.source_offset);
    if (tree_[id].is<ast::function>()) {
      function(declared, tree_.child(id, 0));
    } else if (tree_[id].is<ast::type_declaration>()) {
      structure(declared);
    } else if (!tree_[id].is<ast::declaration>()) {
      refuse(tree_[id].source_offset, "a statement outside a function");
    } else if (named.name) {
      begin(paragraph_of(named.kind));
      declaration(id);
      out_.write(';');
    } else if (const ast::type_id sized = types_.aliased_type(declared)) {
      begin(paragraph::alone);
      alias(names_.name(declared), sized, named.source_offset);
    }
  }

  void alias(std::string_view name, ast::type_id meaning, std::uint32_t at) {
    out_.write("alias ", name);
    infix('=');
    type_definition(meaning, at);
    out_.write(';');
  }

  static paragraph paragraph_of(ast::symbol_kind kind) {
    if (kind == ast::symbol_kind::variable) {
      return paragraph::variables;
    }
    return kind == ast::symbol_kind::constant ? paragraph::constants : paragraph::overrides;
  }

  void structure(ast::symbol_id declared) {
    begin(paragraph::alone);
    out_.write("struct ", names_.name(declared));
    space();
    open_brace();
    const std::span<const ast::member> members = tree_.types.members(tree_[declared].type);
    check_structure(tree_[declared].type, members);
    for (std::size_t index = 0; index < members.size(); ++index) {
      line();
      member(members[index], names_.member(tree_[declared].type, index));
      if (!minify_ || index + 1 != members.size()) {
        out_.write(',');
      }
    }
    close_brace();
  }

  // One that a pass has made is reported at its last member.
  void check_structure(ast::type_id whole, std::span<const ast::member> members) {
    const std::uint32_t at = members.empty() ? ast::no_offset : members.back().source_offset;
    check_limit(members.size(), limits_.struct_members, at, "members in a struct");
    check_limit(tree_[whole].size, ast::type::too_large - 1, at, "bytes in a struct");
    check_type(whole, at);
  }

  void member(const ast::member& field, std::string_view name) {
    const ast::type& held = tree_[field.type];
    // A member from another host has its layout, but no attribute that says so.
    if (field.attributes || field.align != held.align || field.size != held.size) {
      heddle::attributes all = tree_[field.attributes];
      all.align = field.align != held.align ? field.align : all.align;
      all.size = field.size != held.size ? field.size : all.size;
      attributes(all);
    }
    out_.write(name);
    separator(':');
    stored_type(field.type, field.source_offset, "a member");
  }

  void stored_type(ast::type_id id, std::uint32_t at, std::string_view role) {
    if (tree_[id].kind == ast::type_kind::pointer || tree_[id].is_handle()) {
      refuse(at, concat(role, " of type '", ast::type_name(tree_, id), "'"));
    }
    type(id, at);
  }

  void function(ast::symbol_id declared, ast::node_id statements) {
    const ast::symbol& named = tree_[declared];
    if (!statements) {
      refuse(named.source_offset, "a function without a body");
    }
    begin(paragraph::alone);
    function_attributes(tree_.signature_of(declared));
    out_.write("fn ", names_.name(declared));
    check_limit(tree_.parameters(declared).size(), limits_.function_parameters, named.source_offset,
                "parameters");
    parameters(tree_.parameters(declared));
    if (named.type) {
      infix("->");
      attributes(named.attributes);
      stored_type(named.type, named.source_offset, "a result");
    }
    space();
    body(statements);
  }

  // Several with attributes take a line each.
  void parameters(std::span<const ast::symbol_id> list) {
    const bool is_tall = !minify_ && list.size() > 1 && tree_[list[0]].attributes;
    out_.write('(');
    out_.indent();
    for (const ast::symbol_id parameter : list) {
      if (is_tall) {
        line();
      } else if (parameter != list[0]) {
        separator(',');
      }
      attributes(tree_[parameter].attributes);
      out_.write(names_.name(parameter));
      separator(':');
      type(tree_[parameter].type, tree_[parameter].source_offset);
      if (is_tall) {
        out_.write(',');
      }
    }
    out_.outdent();
    if (is_tall) {
      line();
    }
    out_.write(')');
  }

  paragraph paragraph_ = paragraph::alone;
};

}  // namespace heddle::wgsl::detail::printing

namespace heddle::wgsl {

HEDDLE_API std::string emit(const ast::module& tree, diagnostics& messages,
                            const emit_options& options) {
  if (!tree.root) {
    return {};
  }
  for (std::size_t index = 0; index < tree.extensions.size(); ++index) {
    if (tree.extensions[index] && !is_in_wgsl(static_cast<ast::extension>(index))) {
      messages.error({}, concat("WGSL cannot express the extension '",
                                enum_names<ast::extension>[index], "', which the import enabled"));
      return {};
    }
  }
  const std::size_t earlier_errors = messages.error_count();
  std::string text = detail::printing::module_printer(tree, messages, options).print();
  if (messages.error_count() != earlier_errors) {
    text.clear();
  }
  return text;
}

}  // namespace heddle::wgsl

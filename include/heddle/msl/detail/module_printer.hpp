// Prints a lowered module: helpers, structs, constants and functions, in that order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/msl/detail/statement_printer.hpp>

namespace heddle::msl::detail {

class module_printer : public statement_printer {
 public:
  explicit module_printer(const target& host) : statement_printer(host) {}

  using statement_printer::is_too_deep;

  // The text is written in the memory of `storage`.
  std::string print(std::string storage) {
    // The output is seldom much longer than the source, so it seldom has to move.
    storage.reserve(tree_.source.text().size() / 4 * 5);
    out_.adopt(std::move(storage));
    out_.write("#include <metal_stdlib>\nusing namespace metal;");
    write_helpers();
    const std::span<const node_id> items = tree_.children(tree_.root);
    write_structs(items);
    write_constants(items);
    for (const node_id item : items) {
      if (tree_[item].is<ast::function>()) {
        write_function(item);
      }
    }
    out_.write('\n');
    return out_.finish([&](node_id id, position where) { resume(id, where); });
  }

 private:
  void write_helpers() {
    if (!host_.uses_helpers()) {
      return;
    }
    out_.write("\n\nnamespace wgsl {");
    for (const helper_definition& definition : helper_definitions) {
      if (host_.uses(definition.name)) {
        out_.write('\n', definition.text);
      }
    }
    out_.write("\n\n}  // namespace wgsl");
  }

  // A type comes after its parts.
  void write_structs(std::span<const node_id> items) {
    std::vector<type_id> declared;
    for (const node_id item : items) {
      if (tree_[item].is<ast::type_declaration>()) {
        declared.push_back(host_.symbol_type(host_.symbol_of(item)));
      }
    }
    std::sort(declared.begin(), declared.end());
    for (const type_id id : declared) {
      out_.write("\n\nstruct ", name_of_type(id), ' ');
      open_braces();
      const std::span<const ast::member> members = tree_.types.members(id);
      for (std::size_t index = 0; index < members.size(); ++index) {
        write_member(members[index], host_.form(id, index));
      }
      close_braces();
      out_.write(';');
    }
  }

  void write_member(const ast::member& field, const member_form& form) {
    const ast::type& held = tree_[field.type];
    // Metal wants a C array for clip distances.
    const bool is_c_array = decays(held) || (form.attribute && held.kind == type_kind::array);
    out_.new_line();
    out_.write(std::string_view(form.is_packed ? "packed_" : ""),
               name_of_type(is_c_array ? held.element : field.type), ' ', tree_[field.name]);
    write_attribute(form.attribute);
    if (is_c_array) {
      write_extent(std::max(held.count.value, 1U));
    }
    out_.write(';');
    if (form.padding_after != 0) {
      out_.new_line();
      out_.write("char ", tree_[form.padding_name]);
      write_extent(form.padding_after);
      out_.write(';');
    }
  }

  void write_extent(std::uint32_t count) {
    out_.write('[');
    out_.integer(count);
    out_.write(']');
  }

  void write_attribute(name_id attribute) {
    if (attribute) {
      out_.write(' ', tree_[attribute]);
    }
  }

  void write_constants(std::span<const node_id> items) {
    bool is_first = true;
    for (const node_id item : items) {
      const symbol_id id = host_.symbol_of(item);
      if (!tree_[item].is<ast::declaration>() || tree_[id].kind == ast::symbol_kind::variable) {
        continue;
      }
      if (std::exchange(is_first, false)) {
        out_.write('\n');
      }
      start_line(tree_[item].source_offset);
      out_.write("constant ", name_of_type(tree_[id].type), ' ', host_.name(id));
      write_attribute(host_.decorations.get(id));
      write_initialiser(tree_.child(item, 0));
      out_.write(';');
    }
  }

  void write_function(node_id definition) {
    const symbol_id id = host_.symbol_of(definition);
    out_.write('\n');
    start_line(tree_[definition].source_offset);
    if (const name_id stage = host_.decorations.get(id)) {
      out_.write(tree_[stage], ' ');
    }
    out_.write(name_of_type(tree_[id].type), ' ', host_.name(id));
    write_parameters(id, host_.is_entry_point(definition));
    const node_id body = tree_.child(definition, 0);
    if (!body) {
      out_.write(';');
      return;
    }
    out_.write(' ');
    open_braces();
    for (const entry_variable used : host_.entry_variables.get(id)) {
      if (!used.attribute) {
        write_workgroup_variable(tree_[used.variable]);
      }
    }
    write_statements(body);
    close_braces();
  }

  // Those of an entry point have a line each.
  void write_parameters(symbol_id function, bool is_entry_point) {
    std::string_view separator = is_entry_point ? "\n    " : "";
    const auto separate = [&] {
      out_.write(std::exchange(separator, is_entry_point ? ",\n    " : ", "));
    };
    out_.write('(');
    for (const entry_variable used : host_.entry_variables.get(function)) {
      if (used.attribute) {
        separate();
        write_resource(tree_[used.variable]);
        write_attribute(used.attribute);
      }
    }
    for (const symbol_id parameter : tree_.parameters(function)) {
      separate();
      out_.write(name_of_type(tree_[parameter].type), ' ', host_.name(parameter));
      write_attribute(host_.decorations.get(parameter));
    }
    out_.write(')');
  }

  void write_resource(const ast::symbol& variable) {
    if (variable.space == address_space::handle) {
      out_.write(name_of_type(variable.type), ' ', tree_[variable.name]);
      return;
    }
    out_.write(space_name(variable.space, variable.access), ' ',
               referent(variable.type, variable.space, is_buffer_space(variable.space)),
               decays(tree_[variable.type]) ? '*' : '&', ' ', tree_[variable.name]);
  }

  void write_workgroup_variable(const ast::symbol& variable) {
    out_.new_line();
    out_.write("threadgroup ", referent(variable.type, variable.space, false), ' ',
               tree_[variable.name]);
    if (tree_[variable.type].kind == type_kind::buffer) {
      write_extent(host_.layout_of(variable.type).size / 16);
    }
    out_.write(';');
  }
};

}  // namespace heddle::msl::detail

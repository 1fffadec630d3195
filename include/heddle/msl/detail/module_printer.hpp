// Prints a lowered module: a preamble, types, constants and functions, in that order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/preamble.hpp>
#include <heddle/msl/detail/statement_printer.hpp>

namespace heddle::msl::detail {

class module_printer : public statement_printer {
 public:
  explicit module_printer(target& host) : statement_printer(host) {}

  // The source offset of a line that has more levels of braces than Metal takes, if there is one.
  std::optional<std::uint32_t> too_deep_at() const { return too_deep_at_; }

  // The text is written in the memory of `storage`.
  std::string print(std::string storage) {
    // The output is seldom much longer than the source, so it seldom has to move.
    storage.reserve(tree_.source.text().size() / 2 * 3);
    out_.adopt(std::move(storage));
    const std::span<const node_id> items = tree_.children(tree_.root);
    write_types(items);
    write_constants(items);
    for (const node_id item : items) {
      if (tree_[item].is<ast::function>()) {
        write_function(item);
      }
    }
    out_.write('\n');
    std::string text = out_.finish([&](node_id id, position where) { resume(id, where); });
    // Only now is it known which of Metal's names the text uses.
    out_.adopt(std::move(host_.preamble));
    write_preamble(host_, uses_, out_);
    host_.preamble = out_.take();
    text.insert(0, host_.preamble);
    return text;
  }

 private:
  // A type comes after its parts.
  void write_types(std::span<const node_id> items) {
    small_stack<type_id, 64> structures;
    for (const node_id item : items) {
      if (tree_[item].is<ast::type_declaration>()) {
        structures.push(host_.symbol_type(host_.symbol_of(item)));
      }
    }
    const auto declared = structures.from(0);
    std::sort(declared.begin(), declared.end());
    for (std::size_t index = numeric_names.size(); index < tree_.types.size(); ++index) {
      const type_id id(index);
      if (tree_[id].structure && std::ranges::binary_search(declared, id)) {
        write_structure(id);
      } else if (has_alias(tree_[id])) {
        write_alias(id, declared);
      }
    }
  }

  // The module's types include those of what has been pruned or folded away.
  void write_alias(type_id array, std::span<const type_id> declared) {
    type_id innermost = array;
    while (tree_[innermost].kind == type_kind::array) {
      innermost = tree_[innermost].element;
    }
    if (!tree_[innermost].structure || std::ranges::binary_search(declared, innermost)) {
      out_.write("\n\nusing ", name_of_type(array), " = ", tree_[types_.spell_array(tree_[array])],
                 ';');
    }
  }

  void write_structure(type_id id) {
    const bool may_alias = host_.has_buffer_views && host_.layout_of(id).in_buffer;
    out_.write("\n\nstruct ", std::string_view(may_alias ? "__attribute__((may_alias)) " : ""),
               name_of_type(id), ' ');
    open_braces();
    const std::span<const ast::member> members = tree_.types.members(id);
    for (std::size_t index = 0; index < members.size(); ++index) {
      write_member(members[index], host_.form(id, index));
    }
    close_braces();
    out_.write(';');
  }

  void write_member(const ast::member& field, const member_form& form) {
    const ast::type& held = tree_[field.type];
    // Metal wants a C array for clip distances.
    const bool is_c_array = decays(held) || (form.attribute && held.kind == type_kind::array);
    out_.new_line();
    const type_id written = is_c_array ? held.element : field.type;
    out_.write(form.is_packed ? types_.packed(written) : name_of_type(written), ' ',
               tree_[field.name]);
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
      if (!tree_[item].is<ast::declaration>() || tree_[id].kind == ast::symbol_kind::variable ||
          host_.computing_functions.get(id)) {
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
    for (const entry_variable used : host_.variables_of(id)) {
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
    for (const entry_variable used : host_.variables_of(function)) {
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
    out_.write(
        space_name(tree_, variable.space, variable.access), ' ',
        types_.referent(variable.type, variable.space, host_.packs_variables(variable.space)),
        decays(tree_[variable.type]) ? '*' : '&', ' ', tree_[variable.name]);
  }

  void write_workgroup_variable(const ast::symbol& variable) {
    out_.new_line();
    out_.write(
        "threadgroup ",
        types_.referent(variable.type, variable.space, host_.packs_variables(variable.space)), ' ',
        tree_[variable.name]);
    if (tree_[variable.type].kind == type_kind::buffer) {
      write_extent(host_.layout_of(variable.type).size / 16);
    }
    out_.write(';');
  }
};

}  // namespace heddle::msl::detail

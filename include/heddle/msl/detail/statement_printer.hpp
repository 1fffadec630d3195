// Prints statements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include <heddle/analysis/detail/conditions.hpp>
#include <heddle/msl/detail/expression_printer.hpp>
#include <heddle/msl/detail/metal_forms.hpp>

namespace heddle::msl::detail {

class statement_printer : public expression_printer {
 protected:
  using expression_printer::expression_printer;

  // Prints what `descend` left for later.
  void resume(node_id id, position where) {
    if (where == as_statements) {
      write_statements(id);
    } else {
      write_expression(id, where);
    }
  }

  // Starts a line for something that is at `source_offset`.
  void start_line(std::uint32_t source_offset) {
    line_offset_ = source_offset == ast::no_offset ? line_offset_ : source_offset;
    if (has_directives_) [[unlikely]] {
      write_directive(source_offset);
    }
    out_.new_line();
  }

  void write_statements(node_id block) {
    if (const auto level = out_.descend(block, as_statements)) {
      for (const node_id statement : tree_.children(block)) {
        start_line(tree_[statement].source_offset);
        write_statement(statement);
      }
    }
  }

  void open_braces() {
    out_.write('{');
    out_.indent();
    note_braces(out_.indentation());
  }

  void close_braces() {
    out_.outdent();
    out_.new_line();
    out_.write('}');
  }

  void write_initialiser(node_id value) {
    if (!value) {
      return;
    }
    const ast::node& item = tree_[value];
    if (item.is<ast::literal>() && !tree_[item.type].is_numeric() &&
        tree_[item.value].part_count == 0) {
      out_.write(" = {}");
    } else {
      out_.write(" = ");
      write_expression(value);
    }
  }

 private:
  // No expression can stand in this position.
  static constexpr position as_statements = 0;

  // The file's name is text of the user's, so it is escaped.
  HEDDLE_NOINLINE void write_directive(std::uint32_t source_offset) {
    const source_location where = tree_.locate(source_offset);
    if (where.line == 0) {
      return;
    }
    const source_origin origin = tree_.source.origin(where);
    out_.write("\n#line ");
    out_.integer(origin.location.line);
    out_.write(" \"");
    const std::string_view file =
        origin.file.empty() ? std::string_view(host_.settings().line_directive_file) : origin.file;
    for (const char letter : file) {
      const auto code = static_cast<unsigned char>(letter);
      if (code < ' ' || letter == '"' || letter == '\\' || letter == '?') {
        const auto digit = [&](unsigned shift) {
          return static_cast<char>('0' + ((code >> shift) & 7U));
        };
        out_.write('\\', digit(6), digit(3), digit(0));
      } else {
        out_.write(letter);
      }
    }
    out_.write('"');
  }

  void write_block(node_id block) {
    if (tree_[block].children.count == 0) {
      out_.write("{}");
      return;
    }
    open_braces();
    write_statements(block);
    close_braces();
  }

  void write_statement(node_id id) {
    switch (tree_[id].kind()) {
      case ast::kind_of<ast::block>:
        return write_block(id);
      case ast::kind_of<ast::branch>:
        return write_branch(id);
      case ast::kind_of<ast::loop>:
        return write_loop(id);
      case ast::kind_of<ast::switch_statement>:
        return write_switch(id);
      case ast::kind_of<ast::return_statement>:
        return write_return(tree_.child(id, 0));
      case ast::kind_of<ast::break_statement>:
        return out_.write("break;");
      case ast::kind_of<ast::continue_statement>:
        return out_.write("continue;");
      // From Metal 2.3 on, this demotes the invocation to a helper, as WGSL asks.
      case ast::kind_of<ast::discard>:
        uses_.add_names_in("discard_fragment");
        return out_.write("discard_fragment();");
      default:
        write_simple(id);
        return out_.write(';');
    }
  }

  // What can also stand in the header of a `for`.
  void write_simple(node_id id) {
    const ast::node& item = tree_[id];
    if (const auto* declared = item.try_as<ast::declaration>()) {
      write_local(tree_[declared->symbol]);
      write_initialiser(tree_.child(id, 0));
    } else if (!item.is<ast::expression_statement>()) {
      write_expression(id);
    } else if (const node_id operand = tree_.child(id, 0); tree_[operand].is<ast::call>()) {
      write_expression(operand);
    } else {
      out_.write("(void)");
      write_expression(operand, ast::text::at_least(precedence::unary));
    }
  }

  // Some member functions of a texture are not const.
  void write_local(const ast::symbol& local) {
    const ast::type& held = tree_[local.type];
    if (local.kind == ast::symbol_kind::variable || held.is_handle()) {
      out_.write(name_of_type(local.type), ' ', tree_[local.name]);
    } else if (held.kind == type_kind::pointer) {
      out_.write(name_of_type(local.type), " const ", tree_[local.name]);
    } else {
      out_.write("const ", name_of_type(local.type), ' ', tree_[local.name]);
    }
  }

  void write_return(node_id value) {
    out_.write("return");
    if (value) {
      out_.write(' ');
      write_expression(value);
    }
    out_.write(';');
  }

  void write_header(std::string_view keyword, node_id expression) {
    out_.write(keyword, " (");
    write_expression(expression);
    out_.write(") ");
  }

  void write_branch(node_id arm) {
    for (; tree_[arm].is<ast::branch>(); arm = tree_.child(arm, branch_slot::otherwise)) {
      write_header("if", tree_.child(arm, branch_slot::condition));
      write_block(tree_.child(arm, branch_slot::then));
      if (!tree_.child(arm, branch_slot::otherwise)) {
        return;
      }
      out_.write(" else ");
    }
    write_block(arm);
  }

  HEDDLE_NOINLINE void write_loop(node_id id) {
    const std::span<const node_id> parts = tree_.children(id);
    if (runs_once(tree_, id)) {
      out_.write("do ");
      write_block(parts[loop_slot::body]);
      out_.write(" while (false);");
      return;
    }
    if (parts[loop_slot::initialiser] || parts[loop_slot::update]) {
      write_for_header(parts);
    } else if (parts[loop_slot::condition]) {
      write_header("while", parts[loop_slot::condition]);
    } else {
      out_.write("while (true) ");
    }
    write_block(parts[loop_slot::body]);
  }

  void write_for_header(std::span<const node_id> parts) {
    out_.write("for (");
    if (parts[loop_slot::initialiser]) {
      write_simple(parts[loop_slot::initialiser]);
    }
    for (const node_id part : {parts[loop_slot::condition], parts[loop_slot::update]}) {
      out_.write(';');
      if (part) {
        out_.write(' ');
        write_simple(part);
      }
    }
    out_.write(") ");
  }

  HEDDLE_NOINLINE void write_switch(node_id id) {
    write_header("switch", tree_.child(id, 0));
    open_braces();
    for (const node_id clause : tree_.children(id).subspan(1)) {
      write_clause(clause);
    }
    close_braces();
  }

  void write_clause(node_id clause) {
    const std::span<const node_id> parts = tree_.children(clause);
    for (const node_id label : parts.first(parts.size() - 1)) {
      out_.new_line();
      out_.write("case ");
      write_expression(label);
      out_.write(':');
    }
    if (tree_[clause].as<ast::case_clause>().is_default) {
      out_.new_line();
      out_.write("default:");
    }
    out_.write(' ');
    open_braces();
    write_statements(parts.back());
    if (!heddle::detail::ends_in_jump(host_, parts.back())) {
      out_.new_line();
      out_.write("break;");
    }
    close_braces();
  }

  bool has_directives_ = !host_.settings().line_directive_file.empty();
};

}  // namespace heddle::msl::detail

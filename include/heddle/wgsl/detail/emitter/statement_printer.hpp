// Prints statements and the declarations of values. A statement starts where the text stands, and
// leaves the line open.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/host/category.hpp>
#include <heddle/wgsl/detail/emitter/attribute_printer.hpp>

namespace heddle::wgsl::detail::printing {

class statement_printer : public attribute_printer {
 public:
  using attribute_printer::attribute_printer;

 protected:
  // Prints what was left for later, given its context.
  void resume(ast::node_id id, std::uint32_t context) {
    if (context < as_statement) {
      return expression(id, context);
    }
    depth_ = context - as_statement;
    statement(id);
  }

  void statement(ast::node_id id) {
    if (const auto level = out_.descend(id, as_statement + depth_)) {
      const nested inside(*this, id);
      switch (tree_[id].kind()) {
        case ast::kind_of<ast::block>:
          return braces(id);
        case ast::kind_of<ast::branch>:
          return branch(id);
        case ast::kind_of<ast::loop>:
          return loop(id);
        case ast::kind_of<ast::switch_statement>:
          return switch_statement(id);
        default:
          simple_statement(id);
          return out_.write(';');
      }
    }
  }

  // Braces around a block's statements, any one statement, or nothing.
  void body(ast::node_id id) {
    const nested inside(*this, id);
    braces(id);
  }

  void declaration(ast::node_id id) {
    const ast::symbol_id declared = tree_[id].as<ast::declaration>().symbol;
    const ast::symbol& named = tree_[declared];
    attributes(named.attributes);
    introducer(named);
    out_.write(names_.name(declared));
    const bool has_type = states_type(tree_, id);
    if (has_type) {
      separator(':');
      type(named.type, tree_[id].source_offset);
    }
    if (const ast::node_id value = tree_.child(id, 0)) {
      infix('=');
      expression(value);
    } else if (!has_type) {
      infix('=');
      constant(named.type, {}, tree_[id].source_offset);
    }
  }

 private:
  // The context of a statement is this plus its depth. Any other is an expression's position.
  static constexpr std::uint32_t as_statement = 1U << 16U;

  // One level of nesting as a browser counts it: a statement and its body are one each.
  class nested {
   public:
    nested(statement_printer& owner, ast::node_id id) : owner_(owner) {
      const std::uint32_t at = owner.tree_[id].source_offset;
      owner.pass_by(at);
      owner.check_limit(++owner.depth_, owner.limits_.statement_depth, at,
                        "levels of statements and their bodies");
    }

    nested(const nested&) = delete;
    nested& operator=(const nested&) = delete;
    ~nested() { --owner_.depth_; }

   private:
    statement_printer& owner_;
  };

  void braces(ast::node_id id) {
    block_filters(id);
    if (!id || (tree_[id].is<ast::block>() && tree_[id].children.count == 0)) {
      return out_.write("{}");
    }
    open_brace();
    contents(id);
    close_brace();
  }

  void block_filters(ast::node_id id) {
    if (const auto* block = tree_[id].try_as<ast::block>(); block != nullptr && block->filters) {
      filters(block->filters);
    }
  }

  void contents(ast::node_id id) {
    const bool is_block = tree_[id].is<ast::block>();
    for (const ast::node_id item : is_block ? tree_.children(id) : std::span(&id, id ? 1 : 0)) {
      line();
      statement(item);
    }
  }

  void introducer(const ast::symbol& named) {
    if (named.kind == ast::symbol_kind::let) {
      out_.write("let ");
    } else if (named.kind == ast::symbol_kind::constant) {
      out_.write("const ");
    } else if (named.kind == ast::symbol_kind::override_) {
      out_.write("override ");
    } else if (named.space == address_space::function || named.space == address_space::handle) {
      out_.write("var ");
    } else {
      out_.write("var<", name_of(named.space));
      if (named.space == address_space::storage) {
        separator(',');
        out_.write(name_of(named.access));
      }
      separator('>');
    }
    if (named.kind == ast::symbol_kind::variable &&
        tree_[named.type].kind == ast::type_kind::pointer) {
      refuse(named.source_offset, "a variable that holds a pointer");
    }
  }

  // One without its semicolon, as in the header of a `for`.
  void simple_statement(ast::node_id id) {
    const ast::node& item = tree_[id];
    const std::span<const ast::node_id> parts = tree_.children(id);
    switch (item.kind()) {
      case ast::kind_of<ast::declaration>:
        return declaration(id);
      case ast::kind_of<ast::assignment>:
        expression(parts[0]);
        infix('=');
        return expression(parts[1]);
      case ast::kind_of<ast::compound_assignment>:
        expression(parts[0]);
        infix(name_of(item.as<ast::compound_assignment>().operation), '=');
        return operand(item.as<ast::compound_assignment>().operation, parts[1], anywhere);
      case ast::kind_of<ast::increment>:
        expression(parts[0], object_position);
        return out_.write(item.as<ast::increment>().operation == binary_operator::add ? "++"
                                                                                      : "--");
      case ast::kind_of<ast::expression_statement>:
        return discarded(parts[0], names_.has_value(parts[0]));
      case ast::kind_of<ast::return_statement>:
        out_.write("return");
        if (parts[0]) {
          out_.write(' ');
          expression(parts[0]);
        }
        return;
      case ast::kind_of<ast::break_if>:
        out_.write("break if ");
        return expression(parts[0]);
      case ast::kind_of<ast::break_statement>:
        return out_.write("break");
      case ast::kind_of<ast::continue_statement>:
        return out_.write("continue");
      case ast::kind_of<ast::discard>:
        return out_.write("discard");
      case ast::kind_of<ast::type_declaration>:
        return refuse(item.source_offset, "a struct that is declared in a function");
      default:
        return discarded(id, must_use(item));
    }
  }

  bool must_use(const ast::node& item) const {
    if (const auto* call = item.try_as<ast::call>()) {
      return tree_.signature_of(call->callee).must_use;
    }
    const auto* builtin = item.try_as<ast::intrinsic>();
    return item.type &&
           (builtin == nullptr || family_of(builtin->function) != builtin_family::atomic);
  }

  void discarded(ast::node_id id, bool is_assigned) {
    if (is_assigned) {
      out_.write('_');
      infix('=');
      expression(id);
    } else if (is_update(names_.category(id))) {
      simple_statement(id);
    } else {
      expression(id);
    }
  }

  void header(std::string_view keyword, ast::node_id value) {
    out_.write(keyword, ' ');
    expression(value);
    space();
  }

  void branch(ast::node_id id) {
    while (true) {
      header("if", tree_.child(id, branch_slot::condition));
      body(tree_.child(id, branch_slot::then));
      id = tree_.child(id, branch_slot::otherwise);
      if (!tree_[id].is<ast::branch>()) {
        break;
      }
      space();
      out_.write("else ");
    }
    if (id) {
      infix("else");
      body(id);
    }
  }

  void loop(ast::node_id id) {
    const ast::node_id first = tree_.child(id, loop_slot::initialiser);
    const ast::node_id update = tree_.child(id, loop_slot::update);
    // A header takes only a simple statement, and `loop` has no header.
    if (!first || !(tree_[update].is<ast::block>() || tree_[first].is<ast::block>())) {
      return loop_from(first, id);
    }
    open_brace();
    contents(first);
    line();
    const nested inside(*this, id);
    loop_from({}, id);
    close_brace();
  }

  void loop_from(ast::node_id first, ast::node_id id) {
    const ast::node_id test = tree_.child(id, loop_slot::condition);
    const ast::node_id update = tree_.child(id, loop_slot::update);
    if (tree_[update].is<ast::block>()) {
      return continuing_loop(test, tree_.child(id, loop_slot::body), update);
    }
    loop_header(first, test, update);
    body(tree_.child(id, loop_slot::body));
  }

  void loop_header(ast::node_id first, ast::node_id test, ast::node_id update) {
    if (!first && !update && test) {
      return header("while", test);
    }
    out_.write(std::string_view(first || update ? "for" : "loop"));
    space();
    if (!first && !update) {
      return;
    }
    out_.write('(');
    if (first) {
      simple_statement(first);
    }
    out_.write(';');
    if (test) {
      space();
      expression(test);
    }
    out_.write(';');
    if (update) {
      space();
      simple_statement(update);
    }
    separator(')');
  }

  void continuing_loop(ast::node_id test, ast::node_id statements, ast::node_id update) {
    loop_header({}, {}, {});
    const nested inside(*this, statements);
    block_filters(statements);
    open_brace();
    if (test) {
      const nested in_branch(*this, test);
      const nested in_body(*this, test);
      const nested in_break(*this, test);
      line();
      out_.write("if !");
      expression(test, ast::text::at_least(precedence::unary));
      space();
      open_brace();
      line();
      out_.write("break;");
      close_brace();
    }
    contents(statements);
    line();
    out_.write("continuing");
    space();
    body(update);
    close_brace();
  }

  void switch_statement(ast::node_id id) {
    header("switch", tree_.child(id, 0));
    open_brace();
    std::size_t selectors = 0;
    for (const ast::node_id clause : tree_.children(id).subspan(1)) {
      line();
      case_clause(clause);
      const bool is_default = tree_[clause].as<ast::case_clause>().is_default;
      selectors += tree_[clause].children.count - (is_default ? 0 : 1);
    }
    check_limit(selectors, limits_.case_selectors, tree_[id].source_offset, "case values");
    close_brace();
  }

  void case_clause(ast::node_id id) {
    const nested inside(*this, id);
    const std::span<const ast::node_id> parts = tree_.children(id);
    const std::size_t values = parts.size() - 1;
    for (std::size_t index = 0; index < values; ++index) {
      index == 0 ? out_.write("case ") : separator(',');
      expression(parts[index]);
    }
    if (tree_[id].as<ast::case_clause>().is_default) {
      if (values != 0) {
        separator(',');
      }
      out_.write("default");
    }
    separator(':');
    body(parts.back());
  }

  std::uint32_t depth_ = 0;
};

}  // namespace heddle::wgsl::detail::printing

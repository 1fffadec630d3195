// Prints a program as source text. Each node expands into pieces on a stack, so nothing recurses.
#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "class_tree/compiler/program.hpp"
#include "class_tree/compiler/spelling.hpp"

namespace class_tree {

namespace {

// Text, or a node. An expression that binds more weakly than `weakest` gets parentheses.
struct piece {
  piece(std::string words) : text(std::move(words)) {}
  piece(const char* words) : text(words) {}
  template <class Node>
  piece(const std::unique_ptr<Node>& child, int weakest_allowed = precedence::comma)
      : item(child.get()), weakest(weakest_allowed) {}

  std::string text;
  const node* item = nullptr;
  int weakest = 0;
};

// Whether it can be written as one `int a, b;`.
bool is_one_declaration(const declaration_list& list) {
  const auto& items = list.declarations;
  return !items.empty() && std::ranges::all_of(items, [&](const auto& item) {
    return specifiers(*item->target) == specifiers(*items[0]->target);
  });
}

class printer {
 public:
  std::string run(const std::unique_ptr<translation_unit>& root) {
    std::vector<piece> waiting{root};
    while (!waiting.empty()) {
      const piece next = std::move(waiting.back());
      waiting.pop_back();
      if (next.item == nullptr) {
        write(next.text);
      } else if (next.item->is_expression()) {
        expand_expression(*next.item, next.weakest);
      } else {
        expand_statement(*next.item);
      }
      waiting.insert(waiting.end(), pieces_.rbegin(), pieces_.rend());
      pieces_.clear();
    }
    return std::move(text_);
  }

 private:
  // Braces set the indentation.
  void write(const std::string& words) {
    for (const char letter : words) {
      indent_ -= letter == '}' ? 2 : 0;
      if (letter != '\n' && text_.ends_with('\n')) {
        text_.append(indent_, ' ');
      }
      indent_ += letter == '{' ? 2 : 0;
      text_ += letter;
    }
  }

  void add(std::initializer_list<piece> more) { pieces_.insert(pieces_.end(), more); }

  template <class Node>
  void add_lines(const std::vector<std::unique_ptr<Node>>& list) {
    for (const std::unique_ptr<Node>& item : list) {
      add({item, "\n"});
    }
  }

  // Every body gets braces, so an `else` cannot attach to the wrong `if`.
  void add_body(const statement_ptr& body) {
    if (body && body->is<block>()) {
      add({body});
    } else {
      add({"{\n", body, body ? "\n}" : "}"});
    }
  }

  void add_list(const std::string& opening, const std::vector<expression_ptr>& list,
                const char* closing) {
    add({opening});
    for (const expression_ptr& item : list) {
      add({&item == list.data() ? "" : ", ", {item, precedence::assignment}});
    }
    add({closing});
  }

  void add_declarator(const variable_declaration& item) {
    add({item.target->name,
         item.initialiser ? " = " : "",
         {item.initialiser, precedence::assignment}});
  }

  void expand_statement(const node& item) {
    switch (item.kind()) {
      case node_kind::function_definition:
        return expand_function(*target_of(item), item.as<function_definition>().body);
      case node_kind::type_definition:
        return expand_type(*target_of(item));
      case node_kind::variable_declaration:
        add({specifiers(*target_of(item))});
        add_declarator(item.as<variable_declaration>());
        return add({";"});
      case node_kind::declaration_list:
        return expand_declarations(item.as<declaration_list>());
      case node_kind::block:
        add({"{\n"});
        add_lines(item.as<block>().statements);
        return add({"}"});
      case node_kind::if_statement:
        return expand_if(item.as<if_statement>());
      case node_kind::for_statement:
        return expand_for(item.as<for_statement>());
      case node_kind::while_statement:
        add({"while (", item.as<while_statement>().condition, ") "});
        return add_body(item.as<while_statement>().body);
      case node_kind::do_statement:
        add({"do "});
        add_body(item.as<do_statement>().body);
        return add({" while (", item.as<do_statement>().condition, ");"});
      case node_kind::switch_statement:
        add({"switch (", item.as<switch_statement>().selector, ") {\n"});
        add_lines(item.as<switch_statement>().cases);
        return add({"}"});
      case node_kind::switch_case:
        return expand_case(item.as<switch_case>());
      case node_kind::expression_statement:
        return add({item.as<expression_statement>().value, ";"});
      case node_kind::return_statement: {
        const expression_ptr& value = item.as<return_statement>().value;
        return add({value ? "return " : "return", value, ";"});
      }
      case node_kind::break_statement:
        return add({"break;"});
      case node_kind::continue_statement:
        return add({"continue;"});
      default:
        return add_lines(item.as<translation_unit>().items);
    }
  }

  void expand_function(const entity& function, const std::unique_ptr<block>& body) {
    if (function.workgroup_size > 1) {
      add({"compute(" + std::to_string(function.workgroup_size) + ") "});
    }
    add({function.workgroup_size == 1 ? "compute " : "", body ? "" : "native ",
         specifiers(function), function.name, "("});
    for (const entity* parameter : function.parameters) {
      add({parameter == function.parameters[0] ? "" : ", ", specifiers(*parameter),
           parameter->name});
    }
    add({body ? ") " : ");", body});
  }

  void expand_type(const entity& named) {
    add({named.instance != nullptr ? storage_word(*named.instance) : "struct ", named.name,
         " {\n"});
    for (const field& member : named.type->fields) {
      add({print(*member.type), " ", member.name, ";\n"});
    }
    add({"};"});
  }

  void expand_declarations(const declaration_list& list) {
    if (!is_one_declaration(list)) {
      return add_lines(list.declarations);
    }
    for (const auto& item : list.declarations) {
      add({item == list.declarations[0] ? specifiers(*item->target) : ", "});
      add_declarator(*item);
    }
    add({";"});
  }

  void expand_if(const if_statement& item) {
    add({"if (", item.condition, ") "});
    add_body(item.if_true);
    if (item.if_false && item.if_false->is<if_statement>()) {
      add({" else ", item.if_false});
    } else if (item.if_false) {
      add({" else "});
      add_body(item.if_false);
    }
  }

  void expand_for(const for_statement& loop) {
    const statement_ptr& start = loop.initialiser;
    const bool starts_outside = start && start->is<declaration_list>() &&
                                !is_one_declaration(start->as<declaration_list>());
    if (starts_outside) {
      add({"{\n", start, "for (;"});
    } else {
      add({"for (", start, start ? "" : ";"});
    }
    add({loop.condition ? " " : "", loop.condition, loop.update ? "; " : ";", loop.update, ") "});
    add_body(loop.body);
    add({starts_outside ? "\n}" : ""});
  }

  void expand_case(const switch_case& clause) {
    for (const expression_ptr& label : clause.values) {
      add({"case ", label, ": "});
    }
    add({clause.is_default ? "default: " : "", clause.body});
  }

  void expand_expression(const node& item, int weakest) {
    const int own = precedence_of(item);
    add({own < weakest ? "(" : ""});
    expand_operator(item, own);
    add({own < weakest ? ")" : ""});
  }

  void add_infix(const auto& link, const std::string& text, int own) {
    add({{link.left, own}, ' ' + text + ' ', {link.right, own + 1}});
  }

  void add_assignment(const auto& update, const std::string& text) {
    add({update.place, ' ' + text + "= ", {update.value, precedence::assignment}});
  }

  void expand_operator(const node& item, int own) {
    switch (item.kind()) {
      case node_kind::address_of:
        return add({"&", {item.as<address_of>().operand, own}});
      case node_kind::dereference:
        return add({"*", {item.as<dereference>().operand, own}});
      case node_kind::unary:
        return add({spelling(item.as<unary>().operation),
                    {item.as<unary>().operand, precedence::postfix}});
      case node_kind::binary:
        return add_infix(item.as<binary>(), spelling(item.as<binary>().operation), own);
      case node_kind::logical_and:
        return add_infix(item.as<logical_and>(), "&&", own);
      case node_kind::logical_or:
        return add_infix(item.as<logical_or>(), "||", own);
      case node_kind::conditional: {
        const auto& choice = item.as<conditional>();
        return add({{choice.condition, own + 1},
                    " ? ",
                    {choice.if_true, own},
                    " : ",
                    {choice.if_false, own}});
      }
      case node_kind::comma:
        return add_list("", item.as<comma>().operands, "");
      case node_kind::assignment:
        return add_assignment(item.as<assignment>(), "");
      case node_kind::compound_assignment: {
        const auto& update = item.as<compound_assignment>();
        return add_assignment(update, spelling(update.operation));
      }
      case node_kind::increment: {
        const auto& step = item.as<increment>();
        const std::string text = spelling(step.operation) + spelling(step.operation);
        return step.is_postfix ? add({{step.place, own}, text}) : add({text, {step.place, own}});
      }
      default:
        return expand_primary(item);
    }
  }

  void expand_primary(const node& item) {
    switch (item.kind()) {
      case node_kind::literal:
        return add({spelling(item.as<literal>())});
      case node_kind::variable_reference:
        return add({target_of(item)->name});
      case node_kind::member_access:
        return expand_member(item.as<member_access>());
      case node_kind::subscript: {
        const auto& access = item.as<subscript>();
        return add({{access.array, precedence::postfix}, "[", access.index, "]"});
      }
      case node_kind::constructor: {
        const auto& made = item.as<constructor>();
        return add_list(print(*made.type) + '(', made.arguments, ")");
      }
      case node_kind::call:
        return add_list(target_of(item)->name + '(', item.as<call>().arguments, ")");
      default: {
        const auto& site = item.as<builtin_call>();
        return add_list(std::string(syntax_of(site.function).name) + '(', site.arguments, ")");
      }
    }
  }

  void expand_member(const member_access& access) {
    const bool is_arrow = access.object->is<dereference>();
    add({{is_arrow ? access.object->as<dereference>().operand : access.object, precedence::postfix},
         is_arrow ? "->" : ".",
         access.object->type->fields[access.field].name});
  }

  std::vector<piece> pieces_;
  std::string text_;
  std::size_t indent_ = 0;
};

}  // namespace

std::string print(const program& source) {
  return printer().run(source.root);
}

}  // namespace class_tree

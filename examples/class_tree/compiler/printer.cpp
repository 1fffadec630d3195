// Prints a program as source text. Each node expands into pieces on a stack, so nothing recurses.
#include <algorithm>
#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

namespace {

// Text, or a node. An expression that binds more weakly than `weakest` gets parentheses.
struct piece {
  piece(std::string words) : text(std::move(words)) {}
  piece(const char* words) : text(words) {}
  piece(const node_ptr& child, int weakest_allowed = precedence::comma)
      : item(child.get()), weakest(weakest_allowed) {}

  std::string text;
  const node* item = nullptr;
  int weakest = 0;
};

std::string spelling(const node& item) {
  return std::string(syntax_of(item.as<operator_node>().operation).text);
}

int precedence_of(const node& item) {
  switch (item.kind()) {
    case node_kind::comma:
      return precedence::comma;
    case node_kind::conditional:
    case node_kind::assignment:
    case node_kind::compound_assignment:
      return precedence::assignment;
    case node_kind::logical_or:
      return precedence::logical_or;
    case node_kind::logical_and:
      return precedence::logical_and;
    case node_kind::binary:
    case node_kind::unary:
      return syntax_of(item.as<operator_node>().operation).precedence;
    case node_kind::address_of:
    case node_kind::dereference:
      return precedence::prefix;
    case node_kind::increment:
      return item.as<increment>().is_postfix ? precedence::postfix : precedence::prefix;
    default:
      return precedence::postfix;
  }
}

std::string storage_word(const entity& named) {
  switch (named.kind) {
    case entity_kind::shared:
      return "shared ";
    case entity_kind::buffer:
      return "buffer(" + std::to_string(named.binding) + ") ";
    case entity_kind::uniform:
      return "uniform(" + std::to_string(named.binding) + ") ";
    default:
      return named.mode == parameter_mode::out     ? "out "
             : named.mode == parameter_mode::inout ? "inout "
                                                   : "";
  }
}

// All that stands before a variable's name.
std::string specifiers(const entity& named) {
  return storage_word(named) + (named.is_const ? "const " : "") + print(*named.type) + ' ';
}

// Whether it can be written as one `int a, b;`.
bool is_one_declaration(const node& list) {
  return !list.children.empty() && std::ranges::all_of(list.children, [&](const node_ptr& item) {
    return item->kind() == node_kind::variable_declaration &&
           specifiers(*target_of(*item)) == specifiers(*target_of(*list.children[0]));
  });
}

class printer {
 public:
  std::string run(const node_ptr& root) {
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

  void add_lines(const node& owner, std::size_t first = 0) {
    for (std::size_t index = first; index < owner.children.size(); ++index) {
      add({owner.children[index], "\n"});
    }
  }

  // Every body gets braces, so an `else` cannot attach to the wrong `if`.
  void add_body(const node_ptr& body) {
    if (body && body->kind() == node_kind::block) {
      add({body});
    } else {
      add({"{\n", body, body ? "\n}" : "}"});
    }
  }

  void add_list(const std::string& opening, const node& owner, const char* closing) {
    add({opening});
    for (const node_ptr& item : owner.children) {
      add({&item == owner.children.data() ? "" : ", ", {item, precedence::assignment}});
    }
    add({closing});
  }

  void add_declarator(const node& item) {
    const node_ptr& value = item.children[0];
    add({target_of(item)->name, value ? " = " : "", {value, precedence::assignment}});
  }

  void expand_statement(const node& item) {
    const std::vector<node_ptr>& parts = item.children;
    switch (item.kind()) {
      case node_kind::function_definition:
        return expand_function(*target_of(item), parts[0]);
      case node_kind::type_definition:
        return expand_type(*target_of(item));
      case node_kind::variable_declaration:
        add({specifiers(*target_of(item))});
        add_declarator(item);
        return add({";"});
      case node_kind::declaration_list:
        return expand_declarations(item);
      case node_kind::block:
        add({"{\n"});
        add_lines(item);
        return add({"}"});
      case node_kind::if_statement:
        return expand_if(parts);
      case node_kind::for_statement:
        return expand_for(parts);
      case node_kind::do_statement:
        add({"do "});
        add_body(parts[0]);
        return add({" while (", parts[1], ");"});
      case node_kind::switch_statement:
        add({"switch (", parts[0], ") {\n"});
        add_lines(item, 1);
        return add({"}"});
      case node_kind::switch_case:
        for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
          add({"case ", parts[index], ": "});
        }
        add({item.as<switch_case>().is_default ? "default: " : ""});
        return add_body(parts.back());
      case node_kind::expression_statement:
        return add({parts[0], ";"});
      case node_kind::return_statement:
        return add({parts[0] ? "return " : "return", parts[0], ";"});
      case node_kind::break_statement:
        return add({"break;"});
      case node_kind::continue_statement:
        return add({"continue;"});
      default:
        return add_lines(item);
    }
  }

  void expand_function(const entity& function, const node_ptr& body) {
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

  void expand_declarations(const node& list) {
    if (!is_one_declaration(list)) {
      return add_lines(list);
    }
    for (const node_ptr& item : list.children) {
      add({item == list.children[0] ? specifiers(*target_of(*item)) : ", "});
      add_declarator(*item);
    }
    add({";"});
  }

  void expand_if(const std::vector<node_ptr>& parts) {
    add({"if (", parts[0], ") "});
    add_body(parts[1]);
    if (parts[2] && parts[2]->kind() == node_kind::if_statement) {
      add({" else ", parts[2]});
    } else if (parts[2]) {
      add({" else "});
      add_body(parts[2]);
    }
  }

  void expand_for(const std::vector<node_ptr>& parts) {
    const node_ptr& start = parts[0];
    const bool starts_outside =
        start && start->kind() == node_kind::declaration_list && !is_one_declaration(*start);
    if (starts_outside) {
      add({"{\n", start, "for (;"});
    } else if (!start && parts[1] && !parts[3]) {
      add({"while (", parts[1], ") "});
      return add_body(parts[2]);
    } else {
      add({"for (", start, start ? "" : ";"});
    }
    add({parts[1] ? " " : "", parts[1], parts[3] ? "; " : ";", parts[3], ") "});
    add_body(parts[2]);
    add({starts_outside ? "\n}" : ""});
  }

  void expand_expression(const node& item, int weakest) {
    const int own = precedence_of(item);
    add({own < weakest ? "(" : ""});
    expand_operator(item, own);
    add({own < weakest ? ")" : ""});
  }

  void expand_operator(const node& item, int own) {
    const std::vector<node_ptr>& parts = item.children;
    switch (item.kind()) {
      case node_kind::address_of:
        return add({"&", {parts[0], own}});
      case node_kind::dereference:
        return add({"*", {parts[0], own}});
      case node_kind::unary:
        return add({spelling(item), {parts[0], precedence::postfix}});
      case node_kind::binary:
        return add({{parts[0], own}, ' ' + spelling(item) + ' ', {parts[1], own + 1}});
      case node_kind::logical_and:
        return add({{parts[0], own}, " && ", {parts[1], own + 1}});
      case node_kind::logical_or:
        return add({{parts[0], own}, " || ", {parts[1], own + 1}});
      case node_kind::conditional:
        return add({{parts[0], own + 1}, " ? ", {parts[1], own}, " : ", {parts[2], own}});
      case node_kind::comma:
        return add_list("", item, "");
      case node_kind::assignment:
        return add({parts[0], " = ", {parts[1], own}});
      case node_kind::compound_assignment:
        return add({parts[0], ' ' + spelling(item) + "= ", {parts[1], own}});
      case node_kind::increment:
        return item.as<increment>().is_postfix
                   ? add({{parts[0], own}, spelling(item), spelling(item)})
                   : add({spelling(item), spelling(item), {parts[0], own}});
      default:
        return expand_primary(item);
    }
  }

  void expand_primary(const node& item) {
    const std::vector<node_ptr>& parts = item.children;
    switch (item.kind()) {
      case node_kind::literal:
        if (item.type->kind == type_kind::boolean) {
          return add({item.as<literal>().value != 0 ? "true" : "false"});
        }
        return add({std::to_string(item.as<literal>().value)});
      case node_kind::variable_reference:
        return add({target_of(item)->name});
      case node_kind::member_access: {
        const bool is_arrow = parts[0]->kind() == node_kind::dereference;
        return add({{is_arrow ? parts[0]->children[0] : parts[0], precedence::postfix},
                    is_arrow ? "->" : ".",
                    parts[0]->type->fields[item.as<member_access>().field].name});
      }
      case node_kind::subscript:
        return add({{parts[0], precedence::postfix}, "[", parts[1], "]"});
      case node_kind::constructor:
        return add_list(print(*item.type) + '(', item, ")");
      case node_kind::call:
        return add_list(target_of(item)->name + '(', item, ")");
      default:
        return add({"barrier()"});
    }
  }

  std::vector<piece> pieces_;
  std::string text_;
  std::size_t indent_ = 0;
};

}  // namespace

std::string print(const program& source) {
  return printer().run(source.root);
}

std::string print(const data_type& type) {
  std::string suffixes;
  const data_type* base = &type;
  for (; base->element != nullptr; base = base->element) {
    suffixes.insert(0, base->count == 0 ? "*" : '[' + std::to_string(base->count) + ']');
  }
  const std::string space = suffixes.find('*') == std::string::npos ? "" : "thread ";
  switch (base->kind) {
    case type_kind::void_:
      return "void";
    case type_kind::boolean:
      return space + "bool" + suffixes;
    case type_kind::integer:
      return space + "int" + suffixes;
    default:
      return space + base->definition->name + suffixes;
  }
}

}  // namespace class_tree

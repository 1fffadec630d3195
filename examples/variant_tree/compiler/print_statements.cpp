#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "variant_tree/compiler/printer.hpp"

namespace sl {

namespace {

std::string storage_word(const Symbol& symbol) {
  switch (symbol.storage) {
    case Storage::Const:
      return "const ";
    case Storage::InOut:
      return "inout ";
    case Storage::Shared:
      return "shared ";
    case Storage::Uniform:
      return "uniform(" + std::to_string(symbol.binding) + ") ";
    case Storage::Buffer:
      return "buffer(" + std::to_string(symbol.binding) + ") ";
    case Storage::ThreadId:
      return "builtin ";
    default:
      return "";
  }
}

// All that stands before a variable's name.
std::string specifiers(const Symbol& symbol) {
  return storage_word(symbol) + print(symbol.type) + ' ';
}

std::string declarator_text(const Declarator& variable) {
  return variable.sym->name + (variable.init ? " = " + print(*variable.init) : "");
}

// Whether it is not one that the header of a `for` can hold.
bool stands_apart(const Stmt& start) {
  const Decl* const list = v2::get_if<Decl>(&start.node);
  if (list == nullptr) {
    return !v2::holds_alternative<ExprStmt>(start.node);
  }
  return std::ranges::any_of(list->vars, [&](const Declarator& variable) {
    return specifiers(*variable.sym) != specifiers(*list->vars[0].sym);
  });
}

class statement_printer {
 public:
  std::string run(const Program& program) {
    for (const auto& record : program.structs) {
      write_struct(*record);
    }
    for (const Declarator& global : program.globals) {
      text_ += specifiers(*global.sym) + declarator_text(global) + ";\n";
    }
    for (const auto& function : program.functions) {
      write_function(*function);
    }
    return std::move(text_);
  }

 private:
  void new_line() { text_.append("\n").append(2 * depth_, ' '); }

  void open() {
    text_ += '{';
    ++depth_;
  }

  void close() {
    --depth_;
    new_line();
    text_ += '}';
  }

  void write_struct(const StructDef& record) {
    text_ += "struct " + record.sym.name + " {\n";
    for (const auto& [name, type] : record.fields) {
      text_ += "  " + print(type) + ' ' + name + ";\n";
    }
    text_ += "};\n";
  }

  void write_function(const Function& function) {
    text_ += (function.entry ? "compute " : "") + print(function.ret) + ' ' + function.name + '(';
    for (const Symbol* parameter : function.params) {
      text_ +=
          (parameter == function.params[0] ? "" : ", ") + specifiers(*parameter) + parameter->name;
    }
    text_ += ") ";
    write(function.body);
    new_line();
  }

  void write(const Stmt& statement) {
    v2::visit([this](const auto& node) { this->write(node); }, statement.node);
  }

  void write(const Block& node) {
    open();
    for (const StmtP& statement : node.stmts) {
      new_line();
      write(*statement);
    }
    close();
  }

  // A declarator whose specifiers differ from the last one's starts a new declaration.
  void write(const Decl& node) {
    std::string last;
    for (const Declarator& variable : node.vars) {
      const std::string own = specifiers(*variable.sym);
      text_ += own == last ? ", " : (last.empty() ? "" : "; ") + own;
      text_ += declarator_text(variable);
      last = own;
    }
    text_ += ';';
  }

  void write(const If& node) {
    text_ += "if (" + print(*node.cond) + ") ";
    write(node.then);
    if (!node.otherwise) {
      return;
    }
    text_ += " else ";
    const std::vector<StmtP>& rest = node.otherwise->stmts;
    if (rest.size() == 1 && v2::holds_alternative<If>(rest[0]->node)) {
      write(*rest[0]);
    } else {
      write(*node.otherwise);
    }
  }

  void write(const For& node) {
    if (!node.init || !stands_apart(*node.init)) {
      return write_for(node.init.get(), node);
    }
    open();
    new_line();
    write(*node.init);
    new_line();
    write_for(nullptr, node);
    close();
  }

  void write_for(const Stmt* start, const For& node) {
    text_ += "for (";
    if (start != nullptr) {
      write(*start);
    } else {
      text_ += ';';
    }
    text_ += node.cond ? ' ' + print(*node.cond) + ';' : ";";
    text_ += node.step ? ' ' + print(*node.step) + ") " : ") ";
    write(node.body);
  }

  void write(const While& node) {
    text_ += "while (" + print(*node.cond) + ") ";
    write(node.body);
  }

  // Each case gets a `break`, so that the text means the same in C.
  void write(const Switch& node) {
    text_ += "switch (" + print(*node.selector) + ") ";
    open();
    for (const Case& clause : node.cases) {
      new_line();
      for (const int label : clause.labels) {
        text_ += "case " + std::to_string(label) + ": ";
      }
      text_ += clause.is_default ? "default: " : "";
      write(clause.body);
      text_ += " break;";
    }
    close();
  }

  void write(const ExprStmt& node) { text_ += print(*node.expr) + ';'; }
  void write(const Return& node) {
    text_ += node.value ? "return " + print(*node.value) + ';' : "return;";
  }
  void write(const Break& /*node*/) { text_ += "break;"; }
  void write(const Continue& /*node*/) { text_ += "continue;"; }

  std::string text_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string print(const Program& program) {
  return statement_printer().run(program);
}

}  // namespace sl

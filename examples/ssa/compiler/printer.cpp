// Writes the text form.
#include <algorithm>
#include <bit>
#include <limits>
#include <locale>
#include <sstream>

#include "ssa/compiler/ir.hpp"

namespace ssa {

namespace {

class printer {
 public:
  printer() {
    out_.imbue(std::locale::classic());
    out_.precision(std::numeric_limits<float>::max_digits10);
  }

  std::string run(const module& program) {
    for (const type* const structure : program.structures()) {
      out_ << "struct " << structure->name;
      for (const type::field& field : structure->fields) {
        out_ << (&field == structure->fields.data() ? " { " : ", ") << field.name << ": "
             << spelling(*field.of);
      }
      out_ << " }\n";
    }
    open_.push_back({program.root()});
    while (!open_.empty()) {
      frame& top = open_.back();
      if (top.next == top.owner->nested.size()) {
        close();
      } else if (const instruction* const item = top.owner->nested[top.next++]) {
        open(*item, top);
      }
    }
    return out_.str();
  }

 private:
  struct frame {
    const instruction* owner = nullptr;
    std::size_t next = 0;
  };

  // Without a limit, the text would grow with the square of the depth.
  static constexpr std::size_t max_indent = 32;

  static bool has_braces(opcode code) { return code == opcode::block || code == opcode::switch_; }

  void indent() { out_ << std::string(2 * std::min(depth_, max_indent), ' '); }

  void open(const instruction& item, frame parent) {
    if (item.code != opcode::block) {
      indent();
      item.code == opcode::function ? print_signature(item) : print_instruction(item);
    } else if (parent.next == 2) {
      out_ << (parent.owner->code == opcode::if_ ? " else" : " continuing");
    }
    if (has_braces(item.code)) {
      out_ << " {\n";
      ++depth_;
    }
    open_.push_back({&item});
  }

  void close() {
    const opcode code = open_.back().owner->code;
    open_.pop_back();
    if (has_braces(code)) {
      --depth_;
      indent();
      out_ << '}';
    }
    if (code != opcode::block && code != opcode::module) {
      out_ << '\n';
    }
  }

  void print_signature(const instruction& function) {
    out_ << (function.is_entry_point ? "@compute fn %" : "fn %") << function.result->name << '(';
    for (const value* const parameter : function.parameters) {
      out_ << (parameter == function.parameters[0] ? "%" : ", %") << parameter->name << ": "
           << spelling(*parameter->type);
    }
    out_ << ')';
    if (function.result->type->kind != type_kind::none) {
      out_ << ": " << spelling(*function.result->type);
    }
  }

  void print_instruction(const instruction& item) {
    if (item.code == opcode::var && item.result->type->space == space::storage) {
      out_ << "@binding " << item.binding << ' ';
    }
    if (item.result != nullptr) {
      out_ << '%' << item.result->name << ": " << spelling(*item.result->type) << " = ";
    }
    out_ << (item.is_default ? "default" : spelling(item.code));
    const char* separator = " ";
    if (item.callee != nullptr) {
      out_ << std::exchange(separator, ", ") << '%' << item.callee->name;
    }
    for (const operand* const given : item.operands) {
      out_ << std::exchange(separator, ", ");
      print_value(*given->used);
    }
  }

  void print_value(const value& used) {
    if (!used.bits) {
      out_ << '%' << used.name;
    } else if (used.type->kind == type_kind::boolean) {
      out_ << (*used.bits != 0 ? "true" : "false");
    } else if (used.type->kind == type_kind::i32) {
      out_ << static_cast<std::int32_t>(*used.bits) << 'i';
    } else if (used.type->kind == type_kind::u32) {
      out_ << *used.bits << 'u';
    } else {
      out_ << std::bit_cast<float>(*used.bits) << 'f';
    }
  }

  std::ostringstream out_;
  std::vector<frame> open_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string print(const module& program) {
  return printer().run(program);
}

}  // namespace ssa

#include "ssa/compiler/ir.hpp"

#include <algorithm>
#include <utility>

namespace ssa {

std::string_view spelling(opcode code) {
  constexpr std::string_view names[] = {
      "module",     "fn",          "block",      "if",        "loop",         "switch",
      "case",       "return",      "break",      "continue",  "break_if",     "var",
      "let",        "access",      "load",       "store",     "load_element", "store_element",
      "address_of", "dereference", "call",       "construct", "select",       "min",
      "max",        "neg",         "complement", "not",       "add",          "sub",
      "mul",        "div",         "rem",        "and",       "or",           "xor",
      "shl",        "shr",         "eq",         "ne",        "lt",           "le",
      "gt",         "ge"};
  return names[static_cast<std::size_t>(code)];
}

std::string_view spelling(space where) {
  constexpr std::string_view names[] = {"function", "private", "storage"};
  return names[static_cast<std::size_t>(where)];
}

std::string spelling(const type& described) {
  constexpr std::string_view names[] = {"void", "bool", "i32", "u32", "f32"};
  const std::string count = std::to_string(described.count);
  switch (described.kind) {
    case type_kind::vector:
      return "vec" + count + "<" + spelling(*described.element) + ">";
    case type_kind::array:
      return "array<" + spelling(*described.element) + ", " + count + ">";
    case type_kind::structure:
      return described.name;
    case type_kind::pointer:
    case type_kind::reference:
      return (described.kind == type_kind::pointer ? "ptr<" : "ref<") +
             std::string(spelling(described.space)) + ", " + spelling(*described.element) + ">";
    default:
      return std::string(names[static_cast<std::size_t>(described.kind)]);
  }
}

void operand::point_at(value* target) {
  if (used != nullptr) {
    used->uses.back()->use_index = use_index;
    used->uses[use_index] = used->uses.back();
    used->uses.pop_back();
  }
  used = target;
  if (used != nullptr) {
    use_index = used->uses.size();
    used->uses.push_back(this);
  }
}

const type* module::make_type(type_kind kind, const type* element, std::uint32_t count,
                              space where) {
  const type*& known = interned_[{kind, element, count, where}];
  if (known == nullptr) {
    type& made = types_.emplace_back(type{kind, element, count, where});
    made.words = count == 0 ? 1 : element->words * count;
    made.depth = element == nullptr ? 0 : element->depth + 1;
    known = &made;
  }
  return known;
}

const type* module::make_structure(std::string name, std::vector<type::field> fields) {
  type& made = types_.emplace_back(type{.kind = type_kind::structure,
                                        .count = static_cast<std::uint32_t>(fields.size()),
                                        .name = std::move(name),
                                        .fields = std::move(fields),
                                        .words = 0});
  for (const type::field& member : made.fields) {
    made.words += member.of->words;
    made.depth = std::max(made.depth, member.of->depth + 1);
  }
  return structures_.emplace_back(&made);
}

value* module::make_value(std::string name, const type* of, instruction* definition) {
  names_.try_emplace(name, 0);
  return &values_.emplace_back(value{std::move(name), of, definition});
}

value* module::make_constant(type_kind kind, std::uint32_t bits) {
  return &values_.emplace_back(value{.type = make_type(kind), .bits = bits});
}

operand* module::make_operand(value* used, position where) {
  operand& made = operands_.emplace_back(operand{{true, where}});
  made.point_at(used);
  return &made;
}

instruction* module::make_instruction(opcode code, position where) {
  return &instructions_.emplace_back(instruction{{false, where}, code});
}

std::string module::fresh_name(std::string_view stem) {
  std::string name(stem);
  std::size_t& suffix = names_[name];
  do {
    name = std::string(stem) + "." + std::to_string(++suffix);
  } while (names_.contains(name));
  return name;
}

void erase(instruction* unwanted) {
  std::vector<instruction*> waiting{unwanted};
  while (!waiting.empty()) {
    const instruction* const next = waiting.back();
    waiting.pop_back();
    if (next == nullptr) {
      continue;
    }
    for (operand* const use : next->operands) {
      if (use != nullptr) {
        use->point_at(nullptr);
      }
    }
    waiting.insert(waiting.end(), next->nested.begin(), next->nested.end());
  }
}

}  // namespace ssa

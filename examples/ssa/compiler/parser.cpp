// Reads the text form. It resolves names and checks types. Whether each definition dominates its
// uses, and whether each jump has a target, is for a validator to say.
#include <bit>
#include <charconv>
#include <locale>
#include <sstream>
#include <utility>

#include "ssa/compiler/ir.hpp"
#include "ssa/compiler/scanner.hpp"

namespace ssa {

namespace {

template <class Integer>
std::optional<Integer> integer_in(std::string_view text) {
  Integer number = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
  return end == text.data() + text.size() && problem == std::errc{} ? std::optional(number)
                                                                    : std::nullopt;
}

std::optional<std::uint32_t> float_bits_in(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  float number = 0;
  return stream >> number && stream.eof() ? std::optional(std::bit_cast<std::uint32_t>(number))
                                          : std::nullopt;
}

class parser {
 public:
  explicit parser(std::string_view text) : in_(text) {
    for (const type_kind kind :
         {type_kind::boolean, type_kind::i32, type_kind::u32, type_kind::f32}) {
      types_[spelling(*program_.make_type(kind))] = program_.make_type(kind);
    }
  }

  module run() {
    open_.push_back(program_.root());
    while (!in_.peek().empty() || open_.size() != 1) {
      if (open_.size() == 1) {
        parse_item();
      } else if (in_.accept("}")) {
        close();
      } else if (open_.back()->code == opcode::switch_) {
        parse_case();
      } else {
        parse_instruction();
      }
    }
    return std::move(program_);
  }

 private:
  static constexpr std::uint32_t max_type_depth = 32;
  static constexpr std::uint64_t max_type_words = 1U << 20U;

  using names = std::map<std::string, value*, std::less<>>;

  std::uint32_t parse_count() {
    const auto count = integer_in<std::uint32_t>(in_.peek());
    if (!count) {
      in_.fail("expected a number");
    }
    in_.next();
    return *count;
  }

  space parse_space() {
    for (const space where : {space::function, space::private_, space::storage}) {
      if (in_.accept(spelling(where))) {
        return where;
      }
    }
    in_.fail("expected function, private or storage");
  }

  const type* within_limits(const type* made) const {
    if (made->depth > max_type_depth || made->words > max_type_words) {
      in_.fail("this type is too deep or too large");
    }
    return made;
  }

  // Only the result of an instruction, at depth 0, may be a reference.
  const type* parse_type(std::uint32_t depth = 1) {
    if (const auto named = types_.find(in_.peek()); named != types_.end()) {
      in_.next();
      return named->second;
    }
    const std::string_view word = in_.peek();
    const bool is_vector = word == "vec2" || word == "vec3" || word == "vec4";
    const bool is_address = word == "ptr" || (word == "ref" && depth == 0);
    if ((!is_vector && !is_address && word != "array") || depth > max_type_depth) {
      in_.fail(depth > max_type_depth ? "this type is too deep" : "expected a type");
    }
    in_.next();
    in_.expect("<");
    const type* const made = is_address ? parse_address(word, depth)
                                        : parse_sequence(is_vector ? word.back() - '0' : 0, depth);
    in_.expect(">");
    return within_limits(made);
  }

  const type* parse_address(std::string_view word, std::uint32_t depth) {
    const space where = parse_space();
    in_.expect(",");
    const type_kind kind = word == "ptr" ? type_kind::pointer : type_kind::reference;
    return program_.make_type(kind, parse_type(depth + 1), 0, where);
  }

  // A vector, or with no components an array.
  const type* parse_sequence(int components, std::uint32_t depth) {
    const type* const element = parse_type(depth + 1);
    if (components != 0) {
      if (!element->is_scalar()) {
        in_.fail("a vector holds scalars");
      }
      return program_.make_type(type_kind::vector, element, static_cast<std::uint32_t>(components));
    }
    in_.expect(",");
    const std::uint32_t count = parse_count();
    if (count == 0) {
      in_.fail("an array has at least one element");
    }
    return program_.make_type(type_kind::array, element, count);
  }

  void parse_structure() {
    const std::string name(in_.next());
    std::vector<type::field> fields;
    in_.expect("{");
    do {
      std::string field(in_.next());
      in_.expect(":");
      fields.push_back({std::move(field), parse_type()});
    } while (in_.accept(","));
    if (!types_.emplace(name, within_limits(program_.make_structure(name, std::move(fields))))
             .second) {
      in_.fail("'" + name + "' is defined twice");
    }
    in_.expect("}");
  }

  std::string parse_new_name() {
    const std::string_view name = in_.peek().substr(in_.peek().empty() ? 0 : 1);
    if (!in_.peek().starts_with('%') || name.empty()) {
      in_.fail("expected a name such as %x");
    }
    if (scopes_.back().contains(name)) {
      in_.fail("'%" + std::string(name) + "' is defined twice");
    }
    in_.next();
    return std::string(name);
  }

  value* define(const std::string& name, const type* of, instruction* definition) {
    value*& latest = latest_[name];
    scopes_.back()[name] = latest;
    return latest = program_.make_value(name, of, definition);
  }

  // A name that hid no other stays known to the end of the function, for the validator to judge.
  void end_scope() {
    for (const auto& [name, hidden] : scopes_.back()) {
      if (hidden != nullptr) {
        latest_[name] = hidden;
      } else {
        ended_.push_back(name);
      }
    }
    scopes_.pop_back();
  }

  value* parse_name(bool is_function) {
    const std::string_view name = in_.peek().substr(in_.peek().empty() ? 0 : 1);
    const auto found = latest_.find(name);
    const instruction* const definition =
        found == latest_.end() ? nullptr : found->second->definition;
    if (found == latest_.end() || definition == function_ ||
        is_function != (definition != nullptr && definition->code == opcode::function)) {
      in_.fail(is_function ? "expected an earlier function" : "expected an earlier value");
    }
    in_.next();
    return found->second;
  }

  value* parse_constant() {
    const std::string_view text = in_.peek();
    const std::string_view digits = text.substr(0, text.size() - 1);
    type_kind kind = type_kind::boolean;
    std::optional<std::uint32_t> bits;
    if (text == "true" || text == "false") {
      bits = text == "true" ? 1 : 0;
    } else if (text.ends_with('i')) {
      kind = type_kind::i32;
      bits = integer_in<std::int32_t>(digits);
    } else if (text.ends_with('u')) {
      kind = type_kind::u32;
      bits = integer_in<std::uint32_t>(digits);
    } else if (text.ends_with('f')) {
      kind = type_kind::f32;
      bits = float_bits_in(digits);
    }
    if (!bits) {
      in_.fail("expected a value such as %x, 1i, 2u, 0.5f or true");
    }
    in_.next();
    return program_.make_constant(kind, *bits);
  }

  // An instruction's operands start on its own line.
  void parse_operands(instruction& user) {
    if (in_.where().line != user.where.line || in_.peek() == "{" || in_.peek() == "}" ||
        in_.peek().empty()) {
      return;
    }
    do {
      const position where = in_.where();
      value* const used = in_.peek().starts_with('%') ? parse_name(false) : parse_constant();
      user.operands.push_back(program_.make_operand(used, where));
    } while (in_.accept(","));
  }

  instruction* append(opcode code) {
    return open_.back()->nested.emplace_back(program_.make_instruction(code, in_.where()));
  }

  // A function's block shares the scope of its parameters, and a continuing block that of its body.
  void open_block() {
    const instruction& owner = *open_.back();
    if (owner.code != opcode::function && (owner.code != opcode::loop || owner.nested.empty())) {
      scopes_.emplace_back();
    }
    instruction* const block = append(opcode::block);
    in_.expect("{");
    open_.push_back(block);
  }

  void close() {
    const bool was_block = open_.back()->code == opcode::block;
    open_.pop_back();
    instruction& owner = *open_.back();
    const bool has_two = owner.code == opcode::if_ || owner.code == opcode::loop;
    const bool goes_on = was_block && has_two && owner.nested.size() == 1 &&
                         in_.accept(owner.code == opcode::if_ ? "else" : "continuing");
    if (was_block && (!goes_on || owner.code == opcode::if_)) {
      end_scope();
    }
    if (goes_on) {
      open_block();
    } else if (was_block) {
      owner.nested.resize(has_two ? 2 : 1);
      open_.pop_back();
    }
  }

  void parse_item() {
    for (const std::string& name : std::exchange(ended_, {})) {
      latest_.erase(name);
    }
    function_ = program_.root();
    if (in_.accept("struct")) {
      parse_structure();
    } else if (in_.peek() == "@compute" || in_.peek() == "fn") {
      parse_function();
    } else {
      parse_instruction();
    }
  }

  void parse_function() {
    function_ = append(opcode::function);
    function_->is_entry_point = in_.accept("@compute");
    in_.expect("fn");
    const std::string name = parse_new_name();
    function_->result = define(name, program_.make_type(type_kind::none), function_);
    scopes_.emplace_back();
    in_.expect("(");
    while (!function_->is_entry_point && in_.peek() != ")") {
      if (!function_->parameters.empty()) {
        in_.expect(",");
      }
      const std::string parameter = parse_new_name();
      in_.expect(":");
      function_->parameters.push_back(define(parameter, parse_type(), nullptr));
    }
    in_.expect(")");
    if (!function_->is_entry_point && in_.accept(":")) {
      function_->result->type = parse_type();
    }
    open_.push_back(function_);
    open_block();
  }

  void parse_case() {
    const type* const selector = open_.back()->operands[0]->used->type;
    instruction* const label = append(opcode::case_);
    label->is_default = in_.accept("default");
    if (!label->is_default) {
      in_.expect("case");
      do {
        label->operands.push_back(program_.make_operand(parse_constant(), label->where));
        if (label->operands.back()->used->type != selector) {
          throw error(label->where, "a case needs constants of the type of the selector");
        }
      } while (in_.accept(","));
    }
    open_.push_back(label);
    open_block();
  }

  opcode parse_opcode() {
    for (auto code = static_cast<int>(opcode::if_); code <= static_cast<int>(opcode::greater_equal);
         ++code) {
      if (code != static_cast<int>(opcode::case_) &&
          in_.accept(spelling(static_cast<opcode>(code)))) {
        return static_cast<opcode>(code);
      }
    }
    in_.fail(in_.peek().empty() ? "expected '}'" : "expected an instruction");
  }

  void parse_instruction() {
    instruction& made = *append(opcode::let);
    const bool is_bound = in_.accept("@binding");
    made.binding = is_bound ? parse_count() : 0;
    const std::string name = in_.peek().starts_with('%') ? parse_new_name() : "";
    const type* const stated = !name.empty() && in_.accept(":") ? parse_type(0) : nullptr;
    if (!name.empty()) {
      in_.expect("=");
    }
    made.code = parse_opcode();
    if (made.code == opcode::call) {
      made.callee = parse_name(true);
      in_.accept(",");
    }
    parse_operands(made);
    const type* const result =
        made.code == opcode::return_ ? check_return(made) : check_types(program_, made, stated);
    if (name.empty() != (result->kind == type_kind::none)) {
      throw error(made.where,
                  name.empty() ? "this result needs a name" : "there is no result to name");
    }
    check_placement(made, result, is_bound);
    if (made.code == opcode::access && !made.operands[0]->used->type->held().fields.empty()) {
      made.field = made.operands[1]->used->bits;
    }
    if (!name.empty()) {
      made.result = define(name, result, &made);
    }
    if (made.code <= opcode::switch_) {
      open_.push_back(&made);
      made.code == opcode::switch_ ? in_.expect("{") : open_block();
    }
  }

  const type* check_return(const instruction& made) {
    const type* const none = program_.make_type(type_kind::none);
    const type* const given = made.operands.empty() ? none : made.operands[0]->used->type;
    if (function_->result == nullptr || made.operands.size() > 1 ||
        given != function_->result->type) {
      throw error(made.where, "this return does not match its function");
    }
    return none;
  }

  void check_placement(const instruction& made, const type* result, bool is_bound) const {
    const bool is_variable = made.code == opcode::var;
    const bool is_storage = is_variable && result->space == space::storage;
    const bool is_global = is_variable && result->space != space::function;
    const bool is_initialised = !made.operands.empty();
    if (is_global != (open_.size() == 1)) {
      throw error(made.where,
                  "private and storage variables, and nothing else, go outside functions");
    }
    if (is_bound != is_storage) {
      throw error(made.where, "storage variables, and nothing else, have a @binding");
    }
    if (is_global && is_initialised && (is_storage || !made.operands[0]->used->bits)) {
      throw error(made.where,
                  "only a private variable has an initialiser here, and only a constant");
    }
  }

  scanner in_;
  module program_;
  std::map<std::string, const type*, std::less<>> types_;
  names latest_;
  std::vector<names> scopes_{1};  // What each name of an open scope hides, or null.
  std::vector<std::string> ended_;
  instruction* function_ = nullptr;  // The module, between functions.
  std::vector<instruction*> open_;
};

}  // namespace

module parse(std::string_view text) {
  return parser(text).run();
}

}  // namespace ssa

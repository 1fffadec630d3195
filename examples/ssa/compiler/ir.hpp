// A block-structured SSA IR. Memory is reached only through pointers, loads and stores.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ssa {

struct position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

// What the parser and the interpreter throw.
struct error : std::runtime_error {
  error(position at, const std::string& message) : std::runtime_error(message), where(at) {}
  position where;
};

enum class space : std::uint8_t { function, private_, storage };

// A reference is a pointer that WGSL would write without `*`. The IR has none until it is raised.
enum class type_kind : std::uint8_t {
  none,
  boolean,
  i32,
  u32,
  f32,
  vector,
  array,
  structure,
  pointer,
  reference
};

// Equal types are one object.
struct type {
  struct field {
    std::string name;
    const type* of = nullptr;
  };

  type_kind kind{};
  const type* element = nullptr;
  std::uint32_t count = 0;  // Of components, elements or fields.
  ssa::space space{};
  std::string name{};
  std::vector<field> fields{};
  std::uint64_t words = 1;  // A scalar or a pointer takes one.
  std::uint32_t depth = 0;

  bool is_address() const { return kind >= type_kind::pointer; }
  bool is_scalar() const { return kind >= type_kind::boolean && kind <= type_kind::f32; }
  const type& held() const { return is_address() ? *element : *this; }
  type_kind scalar() const { return kind == type_kind::vector ? element->kind : kind; }
  const type* part(std::size_t index) const { return fields.empty() ? element : fields[index].of; }
};

enum class opcode : std::uint8_t {
  // These hold other instructions.
  module,
  function,
  block,
  if_,      // Its blocks: then, else or null.
  loop,     // Its blocks: body, continuing or null.
  switch_,  // It holds cases, and
  case_,    // each of those holds a block.

  return_,
  break_,
  continue_,
  break_if,

  var,
  let,
  access,
  load,
  store,
  load_element,
  store_element,
  address_of,
  dereference,
  call,
  construct,
  select,
  min,
  max,

  negate,
  complement,
  not_,

  add,
  subtract,
  multiply,
  divide,
  remainder,
  and_,
  or_,
  xor_,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal
};

std::string_view spelling(opcode code);
std::string_view spelling(space where);
std::string spelling(const type& described);

struct instruction;
struct operand;

// A constant, a parameter, a function, or the result of an instruction.
struct value {
  std::string name{};
  const ssa::type* type = nullptr;  // For a function, that of its result.
  instruction* definition = nullptr;
  std::optional<std::uint32_t> bits{};  // Of a constant, which is always a scalar.
  std::vector<operand*> uses{};
};

// What instructions and operands have in common.
struct object {
  bool is_operand = false;
  position where{};
};

struct operand : object {
  value* used = nullptr;
  std::size_t use_index = 0;  // Where it is in `used->uses`.

  // Keeps the use lists right. Null removes the use.
  void point_at(value* target);
};

struct instruction : object {
  opcode code{};
  value* result = nullptr;
  std::vector<operand*> operands{};
  std::vector<instruction*> nested{};

  value* callee = nullptr;
  std::optional<std::uint32_t> field{};  // Of an access to a struct: its constant index.
  std::vector<value*> parameters{};      // Of a function.
  bool is_entry_point = false;
  bool is_default = false;    // Of a case.
  std::uint32_t binding = 0;  // Of a storage variable.
};

// Owns everything in one program, so nothing is freed recursively.
class module {
 public:
  module() :root_(make_instruction(opcode::module)) {}
  module(module&&) noexcept = default;
  module(const module&) = delete;

  instruction* root() const { return root_; }
  const std::vector<const type*>& structures() const { return structures_; }

  const type* make_type(type_kind kind, const type* element = nullptr, std::uint32_t count = 0,
                        space where = {});
  const type* make_structure(std::string name, std::vector<type::field> fields);

  value* make_value(std::string name, const type* of, instruction* definition = nullptr);
  value* make_constant(type_kind kind, std::uint32_t bits);
  operand* make_operand(value* used, position where = {});
  instruction* make_instruction(opcode code, position where = {});

  // A name that no value has had.
  std::string fresh_name(std::string_view stem);

 private:
  std::deque<type> types_;
  std::map<std::tuple<type_kind, const type*, std::uint32_t, space>, const type*> interned_;
  std::vector<const type*> structures_;
  std::deque<value> values_;
  std::deque<operand> operands_;
  std::deque<instruction> instructions_;
  std::map<std::string, std::size_t> names_;  // With the last suffix that was tried for each.
  instruction* root_;
};

// Removes the uses in an instruction that is leaving the program, and in all that it holds.
void erase(instruction* unwanted);

// The type of an instruction's result. Throws if the operands do not fit. `stated` is the type
// that the text gives, if any, which `var` and `construct` need.
const type* check_types(module& program, const instruction& checked, const type* stated);

module parse(std::string_view text);
std::string print(const module& program);

struct run_result {
  std::vector<std::uint32_t> words;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> writes;  // Of each word, in order.

  friend bool operator==(const run_result&, const run_result&) = default;
};

// Runs the first entry point. Word `i` of the storage variable at binding 0 starts as `i`.
run_result interpret(const module& program);

}  // namespace ssa

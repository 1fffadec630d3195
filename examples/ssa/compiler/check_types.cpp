// The type rule of each instruction.
#include <algorithm>

#include "ssa/compiler/ir.hpp"

namespace ssa {

namespace {

class type_checker {
 public:
  type_checker(module& program, const instruction& checked, const type* stated)
      : program_(program), checked_(checked), stated_(stated) {}

  const type* result() {
    if (checked_.code >= opcode::negate) {
      return checked_.code >= opcode::add ? of_binary() : of_unary();
    }
    switch (checked_.code) {
      case opcode::if_:
      case opcode::break_if:
        require(count() == 1 && given(0)->kind == type_kind::boolean, "one bool");
        return none();
      case opcode::switch_:
        require(count() == 1 && is_integer(given(0)->kind), "one integer");
        return none();
      case opcode::var:
        require(stated_ != nullptr && stated_->is_address(), "a stated pointer type");
        require(count() == 0 || (count() == 1 && given(0) == stated_->element),
                "no operand, or one of the type that it stores");
        return stated_;
      case opcode::let:
        require(count() == 1 && given(0)->kind != type_kind::reference, "a value or a pointer");
        return given(0);
      case opcode::access:
        return of_access();
      case opcode::call:
        return of_call();
      case opcode::construct:
        return of_construct();
      case opcode::select:
        require(count() == 3 && given(0) == given(1) && is_plain(0) &&
                    given(2)->kind == type_kind::boolean,
                "two scalars or vectors of one type, and a bool");
        return given(0);
      case opcode::min:
      case opcode::max:
        return of_binary();
      default:
        require(checked_.code >= opcode::load || count() == 0, "no operand");
        return checked_.code >= opcode::load ? of_memory_operation() : none();
    }
  }

 private:
  static bool is_integer(type_kind kind) {
    return kind == type_kind::i32 || kind == type_kind::u32;
  }

  std::size_t count() const { return checked_.operands.size(); }
  const type* given(std::size_t index) const { return checked_.operands[index]->used->type; }
  const type* none() const { return program_.make_type(type_kind::none); }

  bool is_plain(std::size_t index) const {
    return given(index)->is_scalar() || given(index)->kind == type_kind::vector;
  }

  void require(bool holds, const char* what) const {
    if (!holds) {
      throw error(checked_.where, "'" + std::string(spelling(checked_.code)) + "' needs " + what);
    }
  }

  const type* like(const type* shape, type_kind scalar) const {
    const type* const component = program_.make_type(scalar);
    return shape->is_scalar() ? component
                              : program_.make_type(type_kind::vector, component, shape->count);
  }

  const type* of_unary() const {
    require(count() == 1 && is_plain(0), "one scalar or vector");
    const type_kind scalar = given(0)->scalar();
    require((scalar == type_kind::boolean) == (checked_.code == opcode::not_) &&
                (checked_.code != opcode::complement || is_integer(scalar)),
            "an operand of another type");
    return given(0);
  }

  const type* of_binary() const {
    require(count() == 2 && given(0) == given(1) && is_plain(0),
            "two scalars or vectors of one type");
    const opcode code = checked_.code;
    const type_kind scalar = given(0)->scalar();
    const bool is_logical = code >= opcode::and_ && code <= opcode::xor_;
    const bool equates = code == opcode::equal || code == opcode::not_equal;
    require(scalar != type_kind::boolean || is_logical || equates, "numbers");
    require(scalar != type_kind::f32 || code < opcode::and_ || code >= opcode::equal, "integers");
    return code >= opcode::equal ? like(given(0), type_kind::boolean) : given(0);
  }

  const type* of_access() const {
    require(count() == 2 && is_integer(given(1)->kind), "an object and an integer");
    const type* const object = given(0);
    const type* const whole = &object->held();
    const std::optional<std::uint32_t> index = checked_.operands[1]->used->bits;
    require(whole->count != 0, "a vector, an array or a struct");
    require(index ? *index < whole->count : whole->fields.empty(), "a constant index in range");
    const type* const part = whole->part(index.value_or(0));
    return object->is_address() ? program_.make_type(object->kind, part, 0, object->space) : part;
  }

  const type* of_memory_operation() const {
    const opcode code = checked_.code;
    require(count() != 0 && given(0)->is_address(), "a pointer first");
    const type* held = given(0)->element;
    if (code == opcode::address_of || code == opcode::dereference) {
      const type_kind kind = code == opcode::address_of ? type_kind::pointer : type_kind::reference;
      require(count() == 1 && given(0)->kind != kind, "one operand of the other form");
      return program_.make_type(kind, held, 0, given(0)->space);
    }
    const bool has_index = code >= opcode::load_element;
    const bool stores = code == opcode::store || code == opcode::store_element;
    require(count() == 1U + has_index + stores, "another number of operands");
    if (has_index) {
      require(held->kind == type_kind::vector && is_integer(given(1)->kind),
              "a vector and an index");
      held = held->element;
    }
    require(!stores || given(count() - 1) == held, "a value of the type that is stored");
    return stores ? none() : held;
  }

  const type* of_call() const {
    const auto fits = [](const operand* argument, const value* parameter) {
      return argument->used->type == parameter->type;
    };
    require(std::ranges::equal(checked_.operands, checked_.callee->definition->parameters, fits),
            "arguments of the types of the parameters");
    return checked_.callee->type;
  }

  // Zero, a conversion of one scalar, or every part.
  const type* of_construct() const {
    require(stated_ != nullptr && !stated_->is_address() && stated_ != none(), "a stated type");
    if (count() != 0 && stated_->is_scalar()) {
      require(count() == 1 && given(0)->is_scalar(), "one scalar");
    } else if (count() != 0) {
      require(count() == stated_->count, "every part or none");
      for (std::size_t index = 0; index < count(); ++index) {
        require(given(index) == stated_->part(index), "operands of the types of the parts");
      }
    }
    return stated_;
  }

  module& program_;
  const instruction& checked_;
  const type* stated_;
};

}  // namespace

const type* check_types(module& program, const instruction& checked, const type* stated) {
  const type* const result = type_checker(program, checked, stated).result();
  if (stated != nullptr && stated != result) {
    throw error(checked.where, "the result is " + spelling(*result) + ", not " + spelling(*stated));
  }
  return result;
}

}  // namespace ssa

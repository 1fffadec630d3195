// A whole program: its tree, and the types and named things that the tree points to.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "class_tree/compiler/syntax.hpp"

namespace class_tree {

// A mistake in a source text, or a fault of a running program.
struct error : std::runtime_error {
  error(position where, const std::string& message);
};

enum class type_kind : std::uint8_t { void_, boolean, integer, array, structure, pointer };

struct field {
  std::string name;
  const data_type* type = nullptr;
  std::size_t offset = 0;
};

// Equal types are one object. Sizes and offsets count scalars and pointers.
struct data_type {
  type_kind kind{};
  std::size_t size = 1;
  const data_type* element = nullptr;  // Of an array or a pointer.
  std::size_t count = 0;               // Of an array.
  entity* definition = nullptr;        // Of a struct, or of the one under an array or a pointer.
  std::vector<field> fields{};
};

enum class entity_kind : std::uint8_t {
  local,
  parameter,
  global,  // One for each invocation.
  builtin,
  shared,
  buffer,
  uniform,
  function,
  structure
};

enum class parameter_mode : std::uint8_t { in, out, inout };

struct entity {
  entity_kind kind{};
  std::string name;
  const data_type* type = nullptr;  // What a variable holds, a function returns or a struct is.
  bool is_const = false;
  parameter_mode mode{};
  std::uint32_t binding = 0;  // Of a buffer or a uniform.

  std::vector<entity*> parameters{};
  std::uint32_t workgroup_size = 0;  // Not 0 for an entry point.

  // An interface block and its fields point to the variable, never named, that holds them all.
  entity* instance = nullptr;
  std::size_t field = 0;

  bool is_local_type = false;
  bool is_hidden_somewhere = false;

  bool is_bound() const { return kind == entity_kind::buffer || kind == entity_kind::uniform; }

  bool is_writable() const {
    return !is_const && kind != entity_kind::builtin && kind != entity_kind::uniform;
  }
};

// The interface block that a variable is a field of, or null.
inline entity* block_of(const entity& named) {
  const bool is_field = named.instance != nullptr && named.kind != entity_kind::structure;
  return is_field ? named.instance->type->definition : nullptr;
}

class program {
 public:
  program();

  const data_type* void_type() const { return &types_[0]; }
  const data_type* bool_type() const { return &types_[1]; }
  const data_type* int_type() const { return &types_[2]; }
  const data_type* pointer_to(const data_type* target) { return array_of(target, 0); }
  const data_type* array_of(const data_type* element, std::size_t count);

  entity* invocation_id() { return &entities_.front(); }
  entity* add(entity fresh);
  entity* add_structure(std::string name, std::vector<field> fields);

  // A name that nothing else in the program has.
  std::string fresh_name(std::string_view stem);
  void reserve_name(const std::string& name) { last_suffix_.try_emplace(name, 0); }
  void rename(entity& named, std::string_view name) { reserve_name(named.name = name); }

  // A local with a fresh name, which can be declared wherever a value of its type can occur.
  entity* add_temporary(std::string_view stem, const data_type* type, bool is_const);

  // Defines a struct ahead of every function, with a fresh name made from `stem`. A field
  // whose name an earlier one has is renamed.
  const data_type* define_record(std::string_view stem, std::vector<field> fields);

  std::unique_ptr<translation_unit> root;

 private:
  std::vector<statement_ptr> take_local_types();

  std::deque<data_type> types_;
  std::deque<entity> entities_;
  std::map<std::pair<const data_type*, std::size_t>, const data_type*> derived_types_;
  std::unordered_map<std::string, std::size_t> last_suffix_;
};

// The value of a case: a number, perhaps negated.
std::optional<std::int32_t> case_value(const expression& label);

// Throws `error`.
std::unique_ptr<program> parse(std::string_view source);

std::string print(const program& source);
std::string print(const data_type& type);

}  // namespace class_tree

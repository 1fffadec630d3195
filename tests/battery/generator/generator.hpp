// The state of the random program generator. Text is joined from braced lists, because C++
// evaluates those in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "battery/random_program.hpp"

namespace battery {

// A `box` is a struct that holds a pointer, and a `handle` is a pointer to a pointer.
enum class kind : std::uint8_t {
  none,
  integer,
  boolean,
  array,
  structure,
  vector,
  pointer,
  box,
  handle
};

enum class mode : std::uint8_t { value, inout, out };

// The most that a function may do. Functions that do little test that passes notice it.
enum class reach : std::uint8_t { locals, globals, buffer };

struct variable {
  std::string name;
  kind type = kind::integer;
  bool writable = true;
  bool global = false;
  bool may_be_hidden = true;
  std::size_t root = 0;  // Variables that may alias have the same one.
};

struct parameter {
  kind type = kind::integer;
  mode passing = mode::value;
};

struct function {
  std::string name;
  kind result = kind::none;
  std::vector<parameter> parameters{};
  reach effects = reach::locals;
  int cost = 1;
};

struct place {
  std::string text;
  std::size_t root = 0;
};

enum class purpose : std::uint8_t { read, write, address };

std::string join(std::initializer_list<std::string_view> parts);

class generator {
 public:
  generator(dialect language, std::uint32_t seed) : language_(language), random_(seed) {}

  std::string program();

 private:
  // Where a statement may jump to, and how often it runs.
  struct surroundings {
    int depth = 0;
    int repeats = 1;
    bool may_break = false;
    bool may_continue = false;
    bool may_return = false;
  };

  bool is_wgsl() const { return language_ == dialect::wgsl; }
  bool is_glsl() const { return language_ == dialect::glsl; }
  bool is_variant() const { return language_ == dialect::variant_tree; }
  bool has_comma() const { return !is_wgsl() && !is_variant(); }
  bool escapes() const { return language_ == dialect::class_tree_escaping; }
  bool has_vectors() const { return is_wgsl() || is_glsl(); }

  std::size_t below(std::size_t limit) { return random_() % limit; }
  bool chance(std::size_t percent) { return below(100) < percent; }
  std::string number(std::size_t limit) { return std::to_string(below(limit)); }

  template <class Value>
  Value one_of(std::initializer_list<Value> choices) {
    return choices.begin()[below(choices.size())];
  }

  // expressions.cpp
  std::string type_name(kind type) const;
  std::vector<variable> visible() const;
  bool can_supply(const variable& named, kind type, purpose use) const;
  std::optional<place> find_place(kind type, purpose use, int depth);
  std::string path_to(const variable& named, kind type, int depth);
  std::string bounded(const std::string& value, std::string_view mask = "3");
  std::string subscript(int depth);
  std::string expression(kind type, int depth);
  std::string leaf(kind type, int depth);
  std::string constructor(kind type, int depth);
  std::string integer_operation(int depth);
  std::string variant_operation(int depth);
  std::string boolean_operation(int depth);
  std::string choice(kind type, int depth);
  std::string update(kind type, int depth);
  std::string side_effect(int depth);
  place pointer_to_place(int depth);
  std::optional<std::string> call(kind result, int depth);
  std::optional<std::string> argument(parameter formal, int depth);

  // statements.cpp
  std::string fresh_name();
  std::string declaration(kind type, const std::string& name, const std::string& value,
                          bool writable = true) const;
  kind variable_kind();
  std::string declare(kind type);
  std::string declare_then_set(kind type);
  std::string statements(std::size_t count);
  std::string block(const std::string& opening = "");
  std::string body();
  std::string statement();
  std::string simple_statement();
  std::string jump();
  std::string branch_chain();
  std::string switch_statement();
  std::string loop();
  std::string counted_loop(const std::string& counter);
  std::string continuing_loop(const std::string& counter);
  std::string loop_test(const std::string& counting);

  // program.cpp
  void add_variable(variable named);
  std::string prelude();
  parameter random_parameter(bool is_last);
  std::string parameter_text(parameter formal, const std::string& name) const;
  std::string define_function();
  std::string summary(const variable& named) const;
  std::string main_body();

  dialect language_;
  std::mt19937 random_;
  std::vector<variable> variables_;
  std::vector<function> functions_;
  function current_;
  surroundings here_;
  std::size_t scope_start_ = 0;
  std::size_t name_count_ = 0;
  std::size_t root_count_ = 0;
  std::vector<std::size_t> lent_roots_;  // Of the pointer and out arguments of the current call.
};

}  // namespace battery

#include <cstdlib>
#include <utility>

#include "battery/generator/generator.hpp"

namespace battery {

namespace {

// `note` folds its argument into word 0, which so records the order of the calls.
constexpr std::string_view wgsl_prelude = R"(struct Pair { first: i32, rest: array<i32, 4> }
@group(0) @binding(0) var<storage, read_write> words: array<i32, 64>;
var<private> g0: i32 = 1;
var<private> g1: i32;
var<private> table: array<i32, 4> = array<i32, 4>(2, 3, 5, 7);
var<private> pair: Pair;
fn note(x: i32) -> i32 { words[0] = words[0] * 31 + x + 1; return x; }
fn mark(x: i32) { note(x); }
fn advance() -> i32 { g0 += 1; return g0; }
fn bump(x: ptr<function, i32>) -> i32 { *x += 1; return *x; }
)";

constexpr std::string_view c_prelude = R"(buffer Results { int[64] words; };
struct Pair { int first; int[4] rest; };
int g0 = 1, g1 = 0;
int[4] table = int[4](2, 3, 5, 7);
Pair pair = Pair(0, int[4](0, 0, 0, 0));
int note(const int x) { words[0] = words[0] * 31 + x + 1; return x; }
void mark(const int x) { note(x); }
int advance() { return ++g0; }
int bump(inout int x) { return ++x; }
)";

// `x & 3`, for a tree with no bitwise operators.
constexpr std::string_view variant_prelude =
    R"(int wrap(int x) { x -= x / 4 * 4; return x < 0 ? x + 4 : x; }
)";

}  // namespace

std::string join(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) {
    text += part;
  }
  return text;
}

void generator::add_variable(variable named) {
  named.root = ++root_count_;
  variables_.push_back(std::move(named));
}

std::string generator::prelude() {
  add_variable({.name = "pair", .type = kind::structure, .global = true});
  add_variable({.name = "table", .type = kind::array, .global = true});
  add_variable({.name = "g1", .global = true});
  add_variable({.name = "g0", .global = true});
  const parameter lent = is_wgsl() ? parameter{kind::pointer} : parameter{.passing = mode::inout};
  functions_ = {{"note", kind::integer, {parameter{}}, reach::buffer},
                {"mark", kind::none, {parameter{}}, reach::buffer},
                {"advance", kind::integer, {}, reach::globals},
                {"bump", kind::integer, {lent}, reach::locals}};
  if (!escapes()) {
    return "";
  }
  add_variable({.name = "kept", .type = kind::pointer, .global = true, .may_be_hidden = false});
  return "struct Box { thread int* held; };\nthread int* kept;\n";
}

parameter generator::random_parameter(bool is_last) {
  switch (below(8)) {
    case 0:
      return {one_of({kind::array, kind::structure, kind::boolean})};
    case 1:
    case 2:
      return is_glsl() ? parameter{.passing = mode::out} : parameter{kind::pointer};
    case 3:
      if (is_variant()) {
        return {kind::array, mode::inout};
      }
      return is_wgsl() ? parameter{} : parameter{.passing = mode::out};
    case 4:
    case 5:
      // glslang copies an `inout` argument in only after it has evaluated all the arguments.
      if (!is_wgsl() && (is_last || !is_glsl())) {
        return {chance(80) ? kind::integer : kind::structure, mode::inout};
      }
      [[fallthrough]];
    default:
      return {};
  }
}

std::string generator::parameter_text(parameter formal, const std::string& name) const {
  if (is_wgsl()) {
    return join({name, ": ", type_name(formal.type)});
  }
  // glslang reads an argument in its turn only if the parameter is `const`.
  const std::string_view by_value = is_glsl() ? "const in " : "";
  const std::string_view by_copy = formal.passing == mode::out ? "out " : "inout ";
  return join(
      {formal.passing == mode::value ? by_value : by_copy, type_name(formal.type), " ", name});
}

std::string generator::define_function() {
  const kind pointer = escapes() ? kind::pointer : kind::integer;
  current_ = {.name = "f" + std::to_string(functions_.size()),
              .result = one_of({kind::integer, kind::integer, kind::none, kind::boolean,
                                kind::structure, pointer, pointer}),
              .effects = one_of({reach::locals, reach::globals, reach::buffer}),
              .cost = 4};
  here_ = {.depth = 1, .may_return = true};
  scope_start_ = variables_.size();
  std::string list;
  std::string opening;
  for (std::size_t left = below(4); left != 0; --left) {
    const parameter formal = random_parameter(left == 1);
    const std::string name = fresh_name();
    list += join({parameter_text(formal, name), left == 1 ? "" : ", "});
    opening += formal.passing == mode::out ? join({name, " = ", number(10), ";\n"}) : "";
    current_.parameters.push_back(formal);
    add_variable({name, formal.type, formal.passing != mode::value || !has_vectors()});
  }
  const std::string own = fresh_name();
  opening += declaration(kind::integer, own, leaf(kind::integer, 0)) + ";\n";
  add_variable({.name = own, .may_be_hidden = false});
  const bool is_void = current_.result == kind::none;
  const std::string text = join(
      {opening, statements(1 + below(3)),
       is_void ? simple_statement() : join({"return ", expression(current_.result, 2), ";\n"})});
  variables_.resize(scope_start_);
  functions_.push_back(current_);
  const std::string result = type_name(current_.result);
  if (is_wgsl()) {
    return join(
        {"fn ", current_.name, "(", list, is_void ? ")" : ") -> ", result, " {\n", text, "}\n"});
  }
  return join({result, " ", current_.name, "(", list, ") {\n", text, "}\n"});
}

// An integer that depends on all of a variable.
std::string generator::summary(const variable& named) const {
  const auto mix = [](const std::string& list) {
    return join({list, "[0] + ", list, "[1] * 3 + ", list, "[2] * 5 + ", list, "[3] * 7"});
  };
  switch (named.type) {
    case kind::boolean:
      return join({type_name(kind::integer), "(", named.name, ")"});
    case kind::array:
    case kind::vector:
      return mix(named.name);
    case kind::structure:
      return join({named.name, ".first * 11 + ", mix(named.name + ".rest")});
    case kind::pointer:
      return "*" + named.name;
    case kind::box:
      return join({"*", named.name, ".held"});
    case kind::handle:
      return "**" + named.name;
    default:
      return named.name;
  }
}

std::string generator::main_body() {
  current_ = {.name = "main", .effects = reach::buffer};
  here_ = {};
  scope_start_ = variables_.size();
  std::string text = escapes() ? "kept = &g1;\n" : "";
  text += declaration(kind::integer, "i", "words[1]") + ";\n";
  add_variable({.name = "i", .may_be_hidden = false});
  text += statements(4 + below(4));
  std::size_t word = 16;
  for (const variable& named : visible()) {
    text += join({"words[", std::to_string(word++), "] = ", summary(named), ";\n"});
  }
  return text;
}

std::string generator::program() {
  std::string text = prelude();
  for (std::size_t left = 1 + below(3); left != 0; --left) {
    text += define_function();
  }
  return program_around(language_, text, main_body());
}

std::string program_around(dialect language, std::string_view functions, std::string_view main) {
  switch (language) {
    case dialect::wgsl:
      return join(
          {wgsl_prelude, functions, "@compute @workgroup_size(1) fn main() {\n", main, "}\n"});
    case dialect::glsl:
      return join({"#version 450\nlayout(local_size_x = 1) in;\nlayout(std430, binding = 0) ",
                   c_prelude, functions, "void main() {\n", main, "}\n"});
    default:
      return join({c_prelude, language == dialect::variant_tree ? variant_prelude : "", functions,
                   "compute void main() {\n", main, "}\n"});
  }
}

std::string random_program(dialect language, std::uint32_t seed) {
  return generator(language, seed).program();
}

std::uint32_t program_count(std::uint32_t sample) {
  const char* const setting = std::getenv("HEDDLE_RANDOM_PROGRAMS");
  return setting != nullptr ? static_cast<std::uint32_t>(std::strtoul(setting, nullptr, 10))
                            : sample;
}

}  // namespace battery

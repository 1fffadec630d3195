#include <utility>

#include "battery/generator/generator.hpp"

namespace battery {

std::string generator::fresh_name() {
  return "v" + std::to_string(++name_count_);
}

// Without its semicolon.
std::string generator::declaration(kind type, const std::string& name, const std::string& value,
                                   bool writable) const {
  const std::string initialiser = value.empty() ? "" : " = " + value;
  if (is_wgsl()) {
    return join({writable ? "var " : "let ", name, ": ", type_name(type), initialiser});
  }
  return join({type_name(type), " ", name, initialiser});
}

kind generator::variable_kind() {
  if (escapes() && chance(35)) {
    return one_of({kind::pointer, kind::pointer, kind::box, kind::handle});
  }
  const kind type = one_of({kind::integer, kind::integer, kind::integer, kind::boolean, kind::array,
                            kind::structure, kind::vector, kind::pointer});
  const bool is_missing =
      type == kind::vector ? !has_vectors() : type == kind::pointer && is_glsl();
  return is_missing ? kind::integer : type;
}

std::string generator::declare(kind type) {
  variable named{.name = fresh_name(), .type = type, .root = ++root_count_};
  const std::vector<variable> outer = visible();
  const variable& hidden = outer[below(outer.size())];
  bool in_this_scope = false;
  for (std::size_t index = scope_start_; index < variables_.size(); ++index) {
    in_this_scope = in_this_scope || variables_[index].name == hidden.name;
  }
  if (chance(25) && hidden.may_be_hidden && !in_this_scope) {
    named.name = hidden.name;
  }
  std::string value;
  if (type == kind::pointer && is_wgsl()) {
    const place target = pointer_to_place(2);
    value = target.text;
    named.root = target.root;
  } else if (type >= kind::pointer || is_glsl() || chance(85)) {
    value = expression(type, 2);
  }
  if (value.empty() && is_variant()) {
    return declare_then_set(type);
  }
  named.writable = !is_wgsl() || value.empty() || (type != kind::pointer && chance(80));
  variables_.push_back(named);
  std::string text = declaration(type, named.name, value, named.writable);
  if (type == kind::integer && !is_wgsl() && chance(25)) {
    const std::string second = fresh_name();
    text += join({", ", second, " = ", expression(type, 2)});
    add_variable({.name = second});
  }
  return text + ";\n";
}

// The variant tree does not zero a variable.
std::string generator::declare_then_set(kind type) {
  const std::string name = fresh_name();
  const std::string value = expression(type, 2);
  add_variable({name, type});
  return join({declaration(type, name, ""), ";\n", name, " = ", value, ";\n"});
}

std::string generator::statements(std::size_t count) {
  std::string text;
  for (; count != 0; --count) {
    text += chance(22) ? declare(variable_kind()) : statement();
  }
  return text;
}

std::string generator::block(const std::string& opening) {
  const std::size_t outer_start = std::exchange(scope_start_, variables_.size());
  ++here_.depth;
  std::string text = join({"{\n", opening, statements(1 + below(3))});
  if (variables_.size() > scope_start_ && current_.effects == reach::buffer) {
    text += join({"note(", summary(variables_.back()), ");\n"});
  }
  --here_.depth;
  variables_.resize(std::exchange(scope_start_, outer_start));
  return text + "}\n";
}

std::string generator::body() {
  return !is_wgsl() && chance(25) ? simple_statement() : block();
}

std::string generator::statement() {
  const std::size_t roll = below(here_.depth < 2 ? 100 : 62);
  if (roll < 50) {
    return simple_statement();
  }
  if (roll < 62) {
    return jump();
  }
  if (roll < 74) {
    return branch_chain();
  }
  if (roll < 81) {
    return switch_statement();
  }
  return roll < 97 ? loop() : block();
}

std::string generator::simple_statement() {
  if (current_.effects == reach::buffer && chance(20)) {
    return join({"words[1 + (", bounded(expression(kind::integer, 2), "7"), ")]",
                 one_of({" = ", " += "}), expression(kind::integer, 2), ";\n"});
  }
  return side_effect(2 + static_cast<int>(below(2))) + ";\n";
}

std::string generator::jump() {
  std::string text;
  if (here_.may_continue && chance(55)) {
    text = "continue;";
  } else if (here_.may_break && chance(70)) {
    text = "break;";
  } else if (here_.may_return) {
    text =
        join({"return ", current_.result == kind::none ? "" : expression(current_.result, 2), ";"});
  } else {
    return simple_statement();
  }
  const bool is_bare = !is_wgsl() && chance(50);
  return join(
      {"if (", expression(kind::boolean, 2), ") ", is_bare ? text : "{ " + text + " }", "\n"});
}

std::string generator::branch_chain() {
  const std::size_t arms = chance(10) ? 5 + below(8) : 1 + below(2);
  const int extra_depth = arms > 2 ? 2 : 0;
  here_.depth += extra_depth;
  std::string text;
  for (std::size_t arm = 0; arm < arms; ++arm) {
    const std::string rare = arms > 2 ? " && " + boolean_operation(0) : "";
    text +=
        join({arm == 0 ? "if (" : "else if (", expression(kind::boolean, 2), rare, ") ", body()});
  }
  text += chance(50) ? "else " + body() : "";
  here_.depth -= extra_depth;
  return text;
}

std::string generator::switch_statement() {
  std::string text = join({"switch (", bounded(expression(kind::integer, 2)), ") {\n"});
  const surroundings outer = here_;
  here_.may_break = true;
  const std::size_t count = 2 + below(2);
  const std::size_t default_index = below(is_wgsl() ? count : count + 1);
  for (std::size_t index = 0; index < count; ++index) {
    const std::string also = index != 0 || chance(70) ? "" : is_wgsl() ? ", 3" : ": case 3";
    text +=
        index == default_index ? "default: " : join({"case ", std::to_string(index), also, ": "});
    text += body();
    text += is_variant() || (!is_wgsl() && chance(55)) ? "break;\n" : "";
  }
  here_ = outer;
  return text + "}\n";
}

// Each loop has a counter that only its own header, or the start of its body, writes.
std::string generator::loop() {
  const surroundings outer = here_;
  here_.repeats *= 3;
  here_.may_break = true;
  here_.may_continue = true;
  const std::string counter = fresh_name();
  const std::size_t outer_count = variables_.size();
  add_variable({.name = counter, .writable = false, .may_be_hidden = false});
  const std::string start = declaration(kind::integer, counter, "0") + ";\n";
  const std::string step = counter + "++";
  const std::string counting = is_wgsl() ? join({"bump(&", counter, ") < 4"}) : step + " < 3";
  std::string text;
  const std::size_t form = below(5);
  // The variant tree has no do-while.
  switch (form == 1 && is_variant() ? 0 : form) {
    case 0:
      text = join({start, "while (", loop_test(counting), ") ", body()});
      break;
    case 1:
      text = start + (is_wgsl() ? continuing_loop(counter)
                                : join({"do ", body(), "while (", loop_test(counting), ");\n"}));
      break;
    case 2:
      text = join({start, is_wgsl() ? "loop " : one_of({"for (;;) ", "while (true) "}),
                   block(join({step, ";\nif (", counter, " > 3) { break; }\n"}))});
      break;
    case 3:
      text = join({start, "for (", side_effect(1), "; ", loop_test(counting), "; ", side_effect(2),
                   ") ", body()});
      break;
    default:
      text = counted_loop(counter);
  }
  variables_.resize(outer_count);
  here_ = outer;
  return text;
}

std::string generator::counted_loop(const std::string& counter) {
  // GLSL puts a loop's header and body in one scope.
  variables_.back().may_be_hidden = !is_glsl();
  const std::string step =
      !has_comma() || chance(50) ? counter + "++" : join({"++", counter, ", ", side_effect(1)});
  std::string start = declaration(kind::integer, counter, "0");
  if (is_variant() && chance(30)) {
    const std::string second = fresh_name();
    start += join({", ", second, " = ", expression(kind::integer, 2)});
    add_variable({.name = second});
  }
  return join({"for (", start, "; ", loop_test(counter + " < 3"), "; ", step, ") ", body()});
}

std::string generator::continuing_loop(const std::string& counter) {
  const std::string seen = fresh_name();
  const std::string opening = declaration(kind::integer, seen, expression(kind::integer, 2));
  add_variable({.name = seen});
  const std::string rest = block();
  here_ = {.depth = here_.depth + 1, .repeats = here_.repeats};
  return join({"loop {\n", opening, ";\n", rest, "continuing {\n", counter, "++;\n", statement(),
               "break if ", counter, " >= 3 || ", expression(kind::boolean, 2), ";\n}\n}\n"});
}

std::string generator::loop_test(const std::string& counting) {
  if (chance(45)) {
    return counting;
  }
  const std::string other =
      join({"(", expression(kind::boolean, 2), " || ", expression(kind::boolean, 1), ")"});
  return chance(50) ? join({"(", counting, ") && ", other}) : join({other, " && (", counting, ")"});
}

}  // namespace battery

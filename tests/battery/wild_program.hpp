// Seeded random programs with wild subscripts, unset variables, zero divisors and endless loops.
// Their numbers stay near the edges of arrays and of `int`, where a wrong bound shows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "battery/generator/generator.hpp"

namespace battery {

// The tame form spells out by hand what the guards should make of the wild one.
enum class temper : std::uint8_t { wild, tame };

class wild_generator {
 public:
  // If `loops_end`, each pass of a loop spends from one budget.
  wild_generator(dialect language, std::uint32_t seed, temper form, bool loops_end)
      : language_(language), random_(seed), is_tame_(form == temper::tame), loops_end_(loops_end) {}

  std::string program() {
    std::string main = declare("fuel", "40") + declare("a", "words[2]") + declare("b", "-words[1]");
    variables_ = {"a", "b"};
    main += statements(7);
    return program_around(language_, is_tame_ ? safe_functions() : "",
                          join({main, "words[1] = a;\nwords[2] = b;\n"}));
  }

 private:
  using text = std::string;

  bool is_wgsl() const { return language_ == dialect::wgsl; }
  bool has_all_operators() const { return language_ != dialect::variant_tree; }
  std::size_t below(std::size_t limit) { return random_() % limit; }
  bool chance(std::size_t percent) { return below(100) < percent; }
  text one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[below(choices.size())];
  }

  text safe_function(std::string_view name, std::string_view body) const {
    return is_wgsl() ? join({"fn ", name, "(x: i32, y: i32) -> i32 { ", body, " }\n"})
                     : join({"int ", name, "(const int x, const int y) { ", body, " }\n"});
  }

  text safe_functions() const {
    const std::string_view if_negative = language_ == dialect::class_tree ? "0" : "y";
    return join({safe_function("at", join({"if (x < 0) { return ", if_negative,
                                           "; } if (y < x) { return y; } return x;"})),
                 safe_function("over",
                               "if (y == 0) { return x; } if (y == -1) { return -x; } "
                               "return x / y;"),
                 safe_function("rest", "if (y == 0) { return 0; } return x - over(x, y) * y;")});
  }

  text declare(const text& name, const text& value) const {
    const text initialiser = value.empty() ? "" : " = " + value;
    return is_wgsl() ? join({"var ", name, ": i32", initialiser, ";\n"})
                     : join({"int ", name, initialiser, ";\n"});
  }

  text variable() {
    return variables_[variables_.size() - 1 - below(1 + below(variables_.size()))];
  }
  text small() { return one_of({"0", "1", "2", "3", "4", "5", "(-1)"}); }

  // Never a constant, which a front end might refuse to divide by or to index with.
  text expression(int depth) {
    if (depth == 0 || chance(25)) {
      return variable();
    }
    const text left = expression(depth - 1);
    switch (below(10)) {
      case 0:
        return element(depth - 1);
      case 1:
        return quotient(left,
                        chance(50) ? one_of({"2", "3", "(-1)", "(-2)"}) : expression(depth - 1));
      case 2:
        return join({"(", left, one_of({" + ", " - ", " * "}), expression(depth - 1), ")"});
      case 3:
        return join({"(-", left, ")"});
      case 4:
        return has_all_operators() ? bit_operation(left) : left;
      case 5:
        if (language_ != dialect::class_tree && language_ != dialect::variant_tree) {
          return join({one_of({"min(", "max("}), left, ", ", small(), ")"});
        }
        [[fallthrough]];
      default:
        return join(
            {"(", left, one_of({" + ", " - ", " * "}), chance(8) ? "2147483645" : small(), ")"});
    }
  }

  text quotient(const text& left, const text& right) {
    const bool is_remainder = chance(50) && has_all_operators();
    return is_tame_ ? join({is_remainder ? "rest(" : "over(", left, ", ", right, ")"})
                    : join({"(", left, is_remainder ? " % " : " / ", right, ")"});
  }

  text bit_operation(const text& left) {
    if (chance(65)) {
      return join({"(", left, one_of({" & ", " & ", " | ", " ^ "}), small(), ")"});
    }
    const text count = join({is_wgsl() ? "u32(" : "(", variable(), is_tame_ ? " & 31)" : ")"});
    return join({"(", left, one_of({" << ", " >> "}), count, ")"});
  }

  text element(int depth) {
    const text subscript = expression(depth);
    return is_tame_ ? join({"table[at(", subscript, ", 3)]"}) : join({"table[", subscript, "]"});
  }

  text comparison(const text& left, const text& right, bool ascends) {
    const bool is_strict = chance(65);
    const text& low = ascends ? left : right;
    const text& high = ascends ? right : left;
    if (!has_all_operators() || chance(30)) {
      return is_strict ? join({"(", low, " < ", high, ")"}) : join({"!(", high, " < ", low, ")"});
    }
    return join({"(", left, ascends ? " <" : " >", is_strict ? " " : "= ", right, ")"});
  }

  text condition() {
    const text named = variable();
    if (chance(45)) {
      const text low = comparison(named, one_of({"0", "(-1)"}), false);
      const text high = comparison(named, one_of({"3", "4"}), true);
      return join({chance(30) ? "(!(" : "((", low, chance(85) ? " && " : " || ", high, "))"});
    }
    const text other = chance(70) ? small() : expression(1);
    return chance(15) ? join({"(", named, " == ", other, ")"})
                      : join({"(", comparison(named, other, chance(50)), ")"});
  }

  text statements(std::size_t count) {
    const std::size_t outer = variables_.size();
    text all;
    for (; count != 0; --count) {
      all += statement();
    }
    variables_.resize(outer);
    return all;
  }

  text block() {
    ++depth_;
    const text inside = statements(1 + below(3));
    --depth_;
    return join({"{\n", inside, "}\n"});
  }

  text statement() {
    const std::size_t roll = below(depth_ < 3 ? 100 : 66);
    if (roll < 26) {
      return join({"note(", element(static_cast<int>(below(3))), ");\n"});
    }
    if (roll < 40) {
      return write();
    }
    if (roll < 54) {
      return new_variable();
    }
    if (roll < 66) {
      const text jump = loops_ == 0 ? "" : one_of({"break;", "continue;", "continue;"});
      return join({"if ", condition(), " { ", jump, " }\n"});
    }
    if (roll < 76) {
      return join({"if ", condition(), " ", block(), chance(40) ? "else " + block() : ""});
    }
    if (roll < 80) {
      const text stop = language_ == dialect::variant_tree || chance(50) ? "break; " : "";
      return join({"switch (", variable(), ") { case 1: ", block(), is_wgsl() ? "" : stop,
                   "default: ", block(), "}\n"});
    }
    return loop();
  }

  text write() {
    const text target = variable();
    switch (below(7)) {
      case 0:
        return join({"note(bump(", is_wgsl() ? "&" : "", target, "));\n"});
      case 1:
        return target + "++;\n";
      case 2:
        return join({element(1), one_of({" += ", " *= ", " = "}), expression(2), ";\n"});
      case 3: {
        const text divisor = expression(1);
        return is_tame_ ? join({target, " = over(", target, ", ", divisor, ");\n"})
                        : join({target, " /= ", divisor, ";\n"});
      }
      default:
        return join(
            {target, one_of({" = ", " = ", " += "}), chance(50) ? small() : expression(2), ";\n"});
    }
  }

  // glslang's tree does not say that a variable is a new one on each pass of a loop.
  text new_variable() {
    const bool is_unset = chance(20) && (loops_ == 0 || language_ != dialect::glsl);
    const text value = is_unset ? (is_tame_ ? "0" : "") : chance(55) ? small() : expression(2);
    variables_.push_back("v" + std::to_string(++name_count_));
    return declare(variables_.back(), value);
  }

  // A counter starts near its bound, so a loop that is sure to end does so soon.
  text loop() {
    const text base = one_of({"", "", "", "", "2147483642 + ", "-2147483647 + "});
    const text counter = "v" + std::to_string(++name_count_);
    const text start = declare(counter, base + small());
    const bool ascends = chance(65);
    const text test = comparison(counter, join({"(", base, small(), ")"}), ascends);
    const text amount = one_of({"1", "1", "1", "2", "3", "0"});
    const text sign = ascends == chance(90) ? "+" : "-";
    const text step = chance(50) ? join({counter, " ", sign, "= ", amount})
                                 : join({counter, " = ", counter, " ", sign, " ", amount});
    variables_.push_back(counter);
    ++loops_;
    const text body =
        join({"fuel -= 1;\n", loops_end_ ? "if (fuel < 0) { break; }\n" : "", block()});
    --loops_;
    variables_.pop_back();
    return loop_of(start, test, step, body);
  }

  text loop_of(const text& start, const text& test, const text& step, const text& body) {
    const text exit = join({"if (!(", test, ")) { break; }\n"});
    switch (below(6)) {
      case 0:
        return join({start, "while (", test, ") {\n", body, step, ";\n}\n"});
      case 1:
        return join({start, "for (;; ", step, ") {\n", exit, body, "}\n"});
      case 2:
        if (is_wgsl()) {
          return join(
              {start, "loop {\n", body, "continuing { ", step, "; break if !(", test, "); }\n}\n"});
        }
        if (has_all_operators()) {
          return join({start, "do {\n", body, step, ";\n} while (", test, ");\n"});
        }
        [[fallthrough]];
      default:
        return join({"for (", start, test, "; ", step, ") {\n", body, "}\n"});
    }
  }

  dialect language_;
  std::mt19937 random_;
  bool is_tame_;
  bool loops_end_;
  std::vector<text> variables_;
  std::size_t name_count_ = 0;
  int depth_ = 0;
  int loops_ = 0;
};

inline std::string wild_program(dialect language, std::uint32_t seed, temper form, bool loops_end) {
  return wild_generator(language, seed, form, loops_end).program();
}

}  // namespace battery

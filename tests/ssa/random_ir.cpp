#include "ssa/random_ir.hpp"

#include <cstddef>
#include <initializer_list>
#include <random>
#include <string_view>
#include <vector>

namespace ssa_tests {

namespace {

class ir_generator {
 public:
  ir_generator(std::uint32_t seed, bool stores_pointers)
      : random_(seed), stores_pointers_(stores_pointers) {}

  std::string program() {
    text_ =
        "struct Mixed { number: i32, lanes: vec4<i32>, row: array<i32, 4> }\n"
        "struct Box { tag: i32, target: ptr<function, i32> }\n"
        "@binding 0 %words: ptr<storage, array<i32, 64>> = var\n"
        "%global: ptr<private, Mixed> = var\n"
        "%seed: ptr<private, i32> = var 7i\n";
    for (const std::size_t count = below(4); functions_ < count; ++functions_) {
      line({"fn %f", std::to_string(functions_), "(%p: ptr<function, i32>, %n: i32): i32 {"});
      function_body({"%p"}, {"%n"});
    }
    is_entry_point_ = true;
    line({"@compute fn %main() {"});
    function_body({}, {});
    return text_;
  }

 private:
  using names = std::vector<std::string>;

  // The values that dominate the next instruction.
  struct scope {
    names integers{};
    names local_pointers{};  // To an i32 in the function space.
    names other_pointers{"%seed"};
    names local_structs{};
    int depth = 0;
    bool may_break = false;
    bool may_continue = false;
    bool may_return = true;
  };

  std::size_t below(std::size_t limit) { return random_() % limit; }
  std::string pick(const names& choices) { return choices[below(choices.size())]; }
  std::string constant(std::size_t limit) { return std::to_string(below(limit)) + "i"; }

  // Braces make C++ evaluate the parts in order.
  void line(std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) {
      text_ += part;
    }
    text_ += '\n';
  }

  std::string define(std::initializer_list<std::string_view> parts, const std::string& type = "") {
    std::string name = "%v" + std::to_string(++values_);
    text_ += name + (type.empty() ? "" : ": " + type) + " = ";
    line(parts);
    return name;
  }

  std::string integer() { return below(5) == 0 ? constant(100) : pick(in_.integers); }
  std::string index(const char* mask) { return define({"and ", integer(), ", ", mask}); }
  std::string condition() {
    return define({pick({"lt ", "ge ", "ne "}), integer(), ", ", integer()});
  }
  std::string some_struct() { return below(3) == 0 ? "%global" : pick(in_.local_structs); }
  std::string pointer() { return pick(below(2) == 0 ? in_.local_pointers : in_.other_pointers); }

  void function_body(const names& pointers, const names& integers) {
    in_ = {.integers = integers, .local_pointers = pointers};
    in_.integers.push_back(define({"load %seed"}));
    declare_integer();
    in_.local_structs.push_back(define({"var"}, "ptr<function, Mixed>"));
    instructions(is_entry_point_ ? 24 : 8);
    for (std::size_t count = 0; count < 4; ++count) {
      publish(define({"load ", pointer()}));
    }
    leave();
    line({"}"});
  }

  void leave() { line({"return ", is_entry_point_ ? "" : integer()}); }

  void declare_integer() {
    in_.local_pointers.push_back(define({"var ", integer()}, "ptr<function, i32>"));
  }

  void publish(const std::string& value) {
    line({"store ", define({"access %words, ", index("63i")}), ", ", value});
  }

  void instructions(std::size_t most) {
    for (std::size_t count = 1 + most / 2 + below(most / 2); count != 0; --count) {
      if (in_.depth < 3 && below(6) == 0) {
        control_flow();
      } else if (stores_pointers_ && below(6) == 0) {
        launder_pointer();
      } else {
        below(2) == 0 ? use_pointer() : use_struct();
      }
    }
  }

  void use_pointer() {
    switch (below(8)) {
      case 0:
        return declare_integer();
      case 1:
        return in_.integers.push_back(define({"load ", pointer()}));
      case 2:
        return line({"store ", pointer(), ", ", integer()});
      case 3:
        return in_.local_pointers.push_back(define({"let ", pick(in_.local_pointers)}));
      case 4:
        return in_.other_pointers.push_back(define({"access %words, ", index("63i")}));
      case 5:
        return publish(integer());
      default:
        return in_.integers.push_back(functions_ != 0 && below(2) == 0 ? call() : arithmetic());
    }
  }

  std::string arithmetic() {
    return define({pick({"add ", "sub ", "mul ", "xor "}), integer(), ", ", integer()});
  }

  std::string call() {
    return define({"call %f", std::to_string(below(functions_)), ", ", pick(in_.local_pointers),
                   ", ", integer()});
  }

  void use_struct() {
    const std::string whole = some_struct();
    names& pointers = whole == "%global" ? in_.other_pointers : in_.local_pointers;
    const auto member = [&](const char* field) { return define({"access ", whole, ", ", field}); };
    switch (below(8)) {
      case 0:
        return pointers.push_back(member("0u"));
      case 1:
        return pointers.push_back(define({"access ", member("2u"), ", ", index("3i")}));
      case 2:
        return line({"store_element ", member("1u"), ", ", index("3i"), ", ", integer()});
      case 3:
        return in_.integers.push_back(define({"load_element ", member("1u"), ", ", constant(4)}));
      case 4:
        return line(
            {"store ", define({"access ", member("1u"), ", ", index("3i")}), ", ", integer()});
      case 5:
        return line({"store ", some_struct(), ", ", define({"load ", whole})});
      case 6:
        return in_.local_structs.push_back(define({"let ", pick(in_.local_structs)}));
      default:
        const std::string part =
            define({"access ", define({"load ", whole}), ", ", pick({"1u", "2u"})});
        return in_.integers.push_back(define({"access ", part, ", ", index("3i")}));
    }
  }

  // Gets a pointer back out of a struct value, a struct in memory, or a variable.
  void launder_pointer() {
    const std::string box = define({"construct 1i, ", pick(in_.local_pointers)}, "Box");
    std::string found = define({"access ", box, ", 1u"});
    if (below(2) == 0) {
      const std::string slot =
          define({"access ", define({"var ", box}, "ptr<function, Box>"), ", 1u"});
      line({"store ", slot, ", ", pick(in_.local_pointers)});
      found = define({"load ", define({"let ", slot})});
    }
    in_.local_pointers.push_back(found);
  }

  template <class Prepare>
  void block(Prepare prepare) {
    const scope outer = in_;
    ++in_.depth;
    prepare();
    instructions(4);
    const std::size_t jump = below(10);
    if (jump == 0 && in_.may_return) {
      leave();
    } else if (jump == 1 && in_.may_break) {
      line({"break"});
    } else if (jump == 2 && in_.may_continue) {
      line({"continue"});
    }
    in_ = outer;
  }

  void control_flow() {
    const std::size_t kind = below(3);
    if (kind == 0) {
      line({"if ", condition(), " {"});
      block([] {});
      line({"} else {"});
      block([] {});
    } else if (kind == 1) {
      line({"switch ", index("3i"), " {"});
      for (const char* label : {"case 0i, 3i {", "default {", "case 1i {"}) {
        line({label});
        block([&] { in_.may_break = true; });
        line({"}"});
      }
    } else {
      loop();
    }
    line({"}"});
  }

  void loop() {
    const std::string counter = define({"var 0i"}, "ptr<function, i32>");
    line({"loop {"});
    const scope outer = in_;
    const std::string pass = in_.integers.emplace_back(define({"load ", counter}));
    use_struct();
    block([&] { in_.may_break = in_.may_continue = true; });
    line({"} continuing {"});
    block([&] { in_.may_break = in_.may_continue = in_.may_return = false; });
    line({"store ", counter, ", ", define({"add ", pass, ", 1i"})});
    line({"break_if ", define({"ge ", pass, ", ", constant(3)})});
    in_ = outer;
  }

  std::mt19937 random_;
  bool stores_pointers_;
  std::string text_;
  scope in_;
  std::size_t values_ = 0;
  std::size_t functions_ = 0;  // Those that are finished, and so can be called.
  bool is_entry_point_ = false;
};

}  // namespace

std::string random_ir(std::uint32_t seed, bool stores_pointers) {
  return ir_generator(seed, stores_pointers).program();
}

}  // namespace ssa_tests

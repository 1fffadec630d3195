#include <algorithm>
#include <array>
#include <utility>

#include "battery/generator/generator.hpp"

namespace battery {

std::string generator::type_name(kind type) const {
  using names = std::array<const char*, 9>;
  constexpr names wgsl{"", "i32", "bool", "array<i32, 4>", "Pair", "vec4i", "ptr<function, i32>"};
  constexpr names c_like{"void",  "int",         "bool", "int[4]",      "Pair",
                         "ivec4", "thread int*", "Box",  "thread int**"};
  return (is_wgsl() ? wgsl : c_like)[static_cast<std::size_t>(type)];
}

std::vector<variable> generator::visible() const {
  std::vector<variable> result;
  for (const variable& named : variables_) {
    std::erase_if(result, [&](const variable& outer) { return outer.name == named.name; });
    result.push_back(named);
  }
  return result;
}

bool generator::can_supply(const variable& named, kind type, purpose use) const {
  const bool indirect = named.type >= kind::pointer && named.type != type;
  if (use != purpose::read) {
    const bool is_shared = named.global || (indirect && escapes());
    if ((!named.writable && !indirect) || (is_shared && current_.effects == reach::locals)) {
      return false;
    }
  }
  if (use == purpose::address) {
    // WGSL refuses aliased pointer arguments, and GLSL does not order the copies back.
    const bool is_lent = std::ranges::find(lent_roots_, named.root) != lent_roots_.end();
    if (named.type == kind::vector || (has_vectors() && is_lent) || (is_wgsl() && named.global)) {
      return false;
    }
  }
  return named.type == type || (type == kind::integer && named.type != kind::boolean) ||
         (type == kind::array && named.type == kind::structure) ||
         (type == kind::pointer && named.type > kind::pointer);
}

std::optional<place> generator::find_place(kind type, purpose use, int depth) {
  std::vector<variable> candidates = visible();
  std::erase_if(candidates, [&](const variable& named) { return !can_supply(named, type, use); });
  if (candidates.empty()) {
    return std::nullopt;
  }
  // Favouring the newest few makes the operands of one expression collide.
  const std::size_t pool =
      chance(50) ? std::min<std::size_t>(candidates.size(), 3) : candidates.size();
  const variable& named = candidates[candidates.size() - 1 - below(pool)];
  return place{path_to(named, type, depth), named.root};
}

std::string generator::path_to(const variable& named, kind type, int depth) {
  if (named.type == type) {
    return named.name;
  }
  switch (named.type) {
    case kind::array:
      return named.name + subscript(depth);
    case kind::vector:
      return named.name + (chance(50) ? subscript(depth) : one_of({".x", ".y", ".w"}));
    case kind::structure:
      if (type == kind::array) {
        return named.name + ".rest";
      }
      return named.name + (chance(50) ? ".first" : ".rest" + subscript(depth));
    case kind::box:
      return type == kind::pointer ? named.name + ".held" : join({"(*", named.name, ".held)"});
    case kind::handle:
      return join({type == kind::pointer ? "(*" : "(**", named.name, ")"});
    default:
      return join({"(*", named.name, ")"});
  }
}

// From 0 to `mask` at most. The variant tree has no `&`.
std::string generator::bounded(const std::string& value, std::string_view mask) {
  if (!is_variant()) {
    return join({value, " & ", mask});
  }
  return chance(70) ? join({"wrap(", value, ")"}) : join({"clamp(", value, ", 0, ", mask, ")"});
}

std::string generator::subscript(int depth) {
  if (depth <= 0 || chance(25)) {
    return join({"[", number(4), "]"});
  }
  return join({"[", bounded(expression(kind::integer, depth - 1)), "]"});
}

std::string generator::expression(kind type, int depth) {
  if (depth <= 0 || type == kind::handle || chance(15)) {
    return leaf(type, depth);
  }
  const std::size_t roll = below(100);
  if (roll < 25) {
    if (const std::optional<std::string> text = call(type, depth - 1)) {
      return *text;
    }
  } else if (roll < 33 && type != kind::pointer) {
    return choice(type, depth - 1);
  } else if (roll < 37 && has_comma()) {
    return join({"(", side_effect(depth - 1), ", ", expression(type, depth - 1), ")"});
  } else if (roll < 52 && !is_wgsl() && (type != kind::pointer || escapes())) {
    return join({"(", update(type, depth - 1), ")"});
  }
  switch (type) {
    case kind::integer:
      return integer_operation(depth - 1);
    case kind::boolean:
      return boolean_operation(depth - 1);
    case kind::pointer:
      return chance(30) && !is_wgsl() ? choice(type, depth - 1) : leaf(type, depth);
    default:
      return constructor(type, depth - 1);
  }
}

std::string generator::leaf(kind type, int depth) {
  if (type == kind::handle) {
    return "&" + find_place(kind::pointer, purpose::read, 0)->text;
  }
  if (type == kind::pointer && (!escapes() || chance(60))) {
    return pointer_to_place(depth).text;
  }
  if (chance(80)) {
    if (const std::optional<place> found = find_place(type, purpose::read, depth)) {
      return found->text;
    }
  }
  if (type == kind::pointer) {
    return pointer_to_place(depth).text;
  }
  if (type == kind::boolean) {
    return chance(25) ? one_of({"true", "false"}) : boolean_operation(0);
  }
  return type == kind::integer ? number(10) : constructor(type, 0);
}

// Every function starts with an integer variable, so there is always a place.
place generator::pointer_to_place(int depth) {
  const std::vector<std::size_t> lent = std::exchange(lent_roots_, {});
  const place target = *find_place(kind::integer, purpose::address, depth);
  lent_roots_ = lent;
  return {"&" + target.text, target.root};
}

std::string generator::constructor(kind type, int depth) {
  if (type == kind::structure) {
    return join(
        {"Pair(", expression(kind::integer, depth), ", ", expression(kind::array, depth - 1), ")"});
  }
  if (type == kind::box) {
    return join({"Box(", expression(kind::pointer, depth), ")"});
  }
  return join({type_name(type), "(", expression(kind::integer, depth), ", ", number(10), ", ",
               expression(kind::integer, depth), ", ", leaf(kind::integer, 0), ")"});
}

std::string generator::integer_operation(int depth) {
  switch (below(14)) {
    case 0:
      return join(
          {is_variant() ? "(- " : one_of({"(- ", "(~"}), expression(kind::integer, depth), ")"});
    case 1:
      return join({"(", expression(kind::integer, depth), " * ", one_of({"3", "5"}), ")"});
    case 2:
      return join({type_name(kind::integer), "(", expression(kind::boolean, depth), ")"});
    case 3:
      return expression(kind::structure, depth) + ".first";
    case 4:
      return "words[0]";
    case 5:
      if (escapes()) {
        return join({"(*", expression(kind::pointer, depth + 1), ")"});
      }
      [[fallthrough]];
    default:
      if (is_variant()) {
        return variant_operation(depth);
      }
      return join({"(", expression(kind::integer, depth),
                   one_of({" + ", " + ", " - ", " ^ ", " | "}), expression(kind::integer, depth),
                   ")"});
  }
}

// In place of the bitwise operators.
std::string generator::variant_operation(int depth) {
  const std::string left = expression(kind::integer, depth);
  const std::string right = expression(kind::integer, depth);
  switch (below(8)) {
    case 0:
      return join({one_of({"min(", "max("}), left, ", ", right, ")"});
    case 1:
      return join({"(", left, " / (1 + ", bounded(right), "))"});
    default:
      return join({"(", left, one_of({" + ", " + ", " - "}), right, ")"});
  }
}

std::string generator::boolean_operation(int depth) {
  if (depth > 0 && chance(45)) {
    const std::string_view link = one_of({" && ", " || "});
    std::string text = expression(kind::boolean, depth);
    for (std::size_t more = 1 + below(2); more != 0; --more) {
      text += join({link, expression(kind::boolean, depth - 1)});
    }
    return join({chance(15) ? "(!(" : "((", text, "))"});
  }
  return join({"((", bounded(expression(kind::integer, depth)), ")",
               one_of({" < ", " >= ", " == ", " != "}), "(",
               bounded(expression(kind::integer, depth - 1)), "))"});
}

std::string generator::choice(kind type, int depth) {
  if (!is_wgsl()) {
    return join({"(", expression(kind::boolean, depth), " ? ", expression(type, depth), " : ",
                 expression(type, depth), ")"});
  }
  if (type != kind::integer) {
    return leaf(type, depth);
  }
  return join({"select(", expression(type, depth), ", ", expression(type, depth), ", ",
               expression(kind::boolean, depth), ")"});
}

// An assignment or an increment, without parentheses.
std::string generator::update(kind type, int depth) {
  const std::optional<place> target = find_place(type, purpose::write, depth);
  if (!target) {
    return (is_wgsl() ? "_ = " : "") + expression(type, depth);
  }
  if (type != kind::integer || chance(35)) {
    return join({target->text, " = ", expression(type, depth)});
  }
  if (chance(55)) {
    return join({target->text, one_of({" += ", " -= ", is_variant() ? " += " : " ^= ", " *= "}),
                 expression(type, depth)});
  }
  const std::string step = one_of({"++", "--"});
  if (is_variant() && step == "--") {
    return step + target->text;
  }
  return is_wgsl() || chance(50) ? target->text + step : step + target->text;
}

// What can stand as a statement or as the update of a `for`.
std::string generator::side_effect(int depth) {
  const std::size_t roll = below(100);
  if (roll < 25) {
    if (const std::optional<std::string> text = call(one_of({kind::none, kind::integer}), depth)) {
      return *text;
    }
  } else if (roll < 32 && !is_wgsl()) {
    const std::optional<std::string> first = call(kind::none, depth - 1);
    const std::optional<std::string> second = call(kind::none, depth - 1);
    if (first && second) {
      return has_comma() && chance(40)
                 ? join({"(", *first, ", ", *second, ")"})
                 : join({expression(kind::boolean, depth), " ? ", *first, " : ", *second});
    }
  } else if (roll < 38) {
    return (is_wgsl() ? "_ = " : "") + expression(one_of({kind::integer, kind::boolean}), depth);
  } else if (roll < 50 && escapes()) {
    return update(kind::pointer, depth);
  }
  return update(chance(80) ? kind::integer : one_of({kind::boolean, kind::array, kind::structure}),
                depth);
}

std::optional<std::string> generator::call(kind result, int depth) {
  constexpr int budget = 150;
  std::vector<function> candidates = functions_;
  std::erase_if(candidates, [&](const function& callee) {
    return callee.result != result || callee.effects > current_.effects ||
           (callee.cost > 1 && current_.cost + callee.cost * here_.repeats > budget);
  });
  if (candidates.empty()) {
    return std::nullopt;
  }
  const function& callee = candidates[below(candidates.size())];
  current_.cost += callee.cost > 1 ? callee.cost * here_.repeats : 0;
  const std::vector<std::size_t> outer = std::exchange(lent_roots_, {});
  std::optional<std::string> text = callee.name + "(";
  for (std::size_t index = 0; text && index < callee.parameters.size(); ++index) {
    const std::optional<std::string> next = argument(callee.parameters[index], depth);
    text = next ? std::optional(join({*text, index == 0 ? "" : ", ", *next})) : std::nullopt;
  }
  lent_roots_ = outer;
  return text ? std::optional(*text + ")") : std::nullopt;
}

std::optional<std::string> generator::argument(parameter formal, int depth) {
  const bool lends_pointer = is_wgsl() && formal.type == kind::pointer;
  if (formal.passing == mode::value && !lends_pointer) {
    return expression(formal.type, depth);
  }
  const std::optional<place> target =
      find_place(lends_pointer ? kind::integer : formal.type, purpose::address, depth);
  if (!target) {
    return std::nullopt;
  }
  lent_roots_.push_back(target->root);
  return (lends_pointer ? "&" : "") + target->text;
}

}  // namespace battery

// Builds what an `operations::formula` spells. A formula is the adapter's text and not the input's,
// so this may recurse.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/ast/import/formula_text.hpp>
#include <heddle/ast/import/operands.hpp>

namespace heddle::ast::detail::importing {

class formula_reader {
 public:
  formula_reader(output& out, operands& values, std::string_view text, type_id result)
      : out_(out), values_(values), text_(text), tokens_(text), result_(result) {}

  // An operand that is used more than once must be stable.
  operand build(std::span<const operand> given, const formula_facts& facts) {
    given_ = given;
    facts_ = &facts;
    operand last = step();
    while (accept(";") && !out_.failed()) {
      emit_step(last);
      last = peek().empty() ? operand{} : step();
    }
    return peek().empty() ? last : malformed();
  }

 private:
  std::string_view peek() const { return tokens_.peek(); }
  std::string_view next() { return tokens_.next(); }
  bool accept(std::string_view token) { return tokens_.accept(token); }

  operand malformed() {
    out_.fail("the adapter's formula '", text_, "' is malformed before '", tokens_.rest(), "'");
    tokens_ = formula_tokens("");
    return {};
  }

  operand closed_by(std::string_view token, const operand& inner) {
    return accept(token) ? inner : malformed();
  }

  void emit_step(const operand& done) {
    if (done.node) {
      const bool has_value = static_cast<bool>(out_.tree[done.node].type);
      out_.emit(has_value ? out_.build.statement(expression_statement{}, {done.node}) : done.node);
    }
  }

  operand step() {
    if (accept("let")) {
      const std::string_view name = next();
      const node_id value = concretise(out_, load(accept("=") ? expression() : malformed()));
      lets_.emplace_back(name, out_.declare(symbol_kind::let, name, out_.tree[value].type, value));
      return {};
    }
    const operand first = expression();
    if (!accept("=")) {
      return first;
    }
    values_.store(first, expression());
    return {};
  }

  node_id load(const operand& given) { return values_.load(given); }

  static int precedence(binary_operator operation) {
    constexpr std::array levels{7, 7, 8, 8, 8, 3, 1, 2, 6, 6, 4, 4, 5, 5, 5, 5};
    return levels[static_cast<std::size_t>(operation)];
  }

  operand expression(int lowest = 0) {
    operand left = prefixed();
    while (peek() != "," && peek() != ")") {
      const std::optional<binary_operator> operation = from_name<binary_operator>(peek());
      if (!operation || precedence(*operation) <= lowest) {
        return left;
      }
      next();
      const node_id first = load(left);
      left = {apply_binary(out_, *operation, first, load(expression(precedence(*operation))))};
    }
    return left;
  }

  operand prefixed() {
    // A built-in function that wants an address takes it by itself.
    accept("&");
    if (const std::optional<unary_operator> operation = from_name<unary_operator>(peek())) {
      next();
      return {apply_unary(out_, *operation, load(prefixed()))};
    }
    operand value = primary();
    while (peek() == "." || peek() == "[") {
      value = next() == "."
                  ? field(value, next())
                  : closed_by("]", values_.element(value, concretise(out_, load(expression()))));
    }
    return value;
  }

  operand field(const operand& whole, std::string_view name) {
    if (name == "sampler" && whole.sampler) {
      return {whole.sampler};
    }
    const type_id type = values_.type_of(whole);
    if (out_.tree[type].kind == type_kind::structure) {
      const auto members = out_.tree.types.members(type);
      const auto found = std::ranges::find(members, out_.tree.names.find(name), &member::name);
      return found == members.end()
                 ? malformed()
                 : values_.part(whole, static_cast<std::size_t>(found - members.begin()));
    }
    operations::swizzle lanes;
    for (const char letter : name) {
      const std::size_t component = std::string_view("xyzw").find(letter);
      if (component >= out_.tree[type].rows || lanes.count == lanes.components.size()) {
        return malformed();
      }
      lanes.components[lanes.count++] = static_cast<std::uint8_t>(component);
    }
    return lanes.count == 0 ? malformed() : values_.swizzle(whole, lanes);
  }

  operand primary() {
    const std::string_view token = next();
    if (token == "(") {
      return closed_by(")", expression());
    }
    if (token == "true" || token == "false") {
      return {make_number(out_, scalar_kind::boolean, token == "true" ? 1 : 0)};
    }
    if (!token.empty() && is_digit(token[0])) {
      return number(token);
    }
    if (accept("(")) {
      return call(token, arguments().from(0));
    }
    if (const std::optional<std::size_t> index = operand_named(token);
        index && *index < given_.size()) {
      return facts_->uses[*index] > 1 ? values_.copy(given_[*index]) : given_[*index];
    }
    const auto found = std::find_if(lets_.rbegin(), lets_.rend(),
                                    [&](const auto& each) { return each.first == token; });
    return found == lets_.rend() ? malformed() : operand{out_.copy(found->second)};
  }

  operand number(std::string_view token) {
    const std::size_t point = token.find('.');
    scalar_kind scalar =
        point == std::string_view::npos ? scalar_kind::abstract_int : scalar_kind::abstract_float;
    if (const auto suffixed = from_name<scalar_kind>(concat(token.back(), "32"))) {
      scalar = *suffixed;
      token.remove_suffix(1);
    }
    double digits = 0;
    double scale = 1;
    for (std::size_t index = 0; index < token.size(); ++index) {
      if (index != point && !is_digit(token[index])) {
        return malformed();
      }
      digits = index == point ? digits : 10 * digits + (token[index] - '0');
      scale *= index > point ? 10 : 1;
    }
    return {make_number(out_, scalar, digits / scale)};
  }

  small_stack<operand> arguments() {
    small_stack<operand> given;
    while (!accept(")") && !out_.failed()) {
      given.push(given.empty() || accept(",") ? expression() : malformed());
    }
    return given;
  }

  operand call(std::string_view name, std::span<const operand> given) {
    if (const std::optional<builtin_function> function = from_name<builtin_function>(name)) {
      return values_.call(*function, given, result_);
    }
    if (name == "bits" && given.size() == 1) {
      const type_id words = shaped(scalar_kind::u32, out_.tree[values_.type_of(given[0])].rows);
      return values_.call(builtin_function::bitcast, given, words);
    }
    std::vector<node_id> loaded = values_.load_each(given);
    if (name == "result") {
      return {construct_value(out_, result_, std::move(loaded))};
    }
    if (const auto scalar = from_name<scalar_kind>(name); scalar && loaded.size() == 1) {
      return {convert(out_, loaded[0], *scalar)};
    }
    if ((name != "vec2" && name != "vec3" && name != "vec4") || loaded.empty()) {
      return malformed();
    }
    const scalar_kind scalar = out_.tree.type_of(concretise(out_, loaded[0])).scalar;
    const auto rows = static_cast<std::size_t>(name.back() - '0');
    return {construct_value(out_, shaped(scalar, rows), std::move(loaded))};
  }

  output& out_;
  operands& values_;
  std::string_view text_;
  formula_tokens tokens_;
  type_id result_;
  std::span<const operand> given_;
  const formula_facts* facts_ = nullptr;
  std::vector<std::pair<std::string_view, node_id>> lets_;
};

}  // namespace heddle::ast::detail::importing

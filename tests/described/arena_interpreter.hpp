// Runs the arena tree as Metal may: operands from right to left, and a local is gone when its
// function returns.
#pragma once

#include <cstddef>
#include <variant>
#include <vector>

#include "described/arena_tree.hpp"

namespace arena_tree {

class interpreter {
 public:
  constexpr explicit interpreter(const program& source)
      : source_(source), memory_(cells_each * (source.names.size() + 1)) {}

  // Returns what the last function does.
  constexpr int run() {
    for (const stmt_id item : source_.items) {
      execute(item);
    }
    return invoke(std::get<function>(at(source_.items.back())).name, {});
  }

 private:
  enum class jump : std::uint8_t { none, leave, give };
  static constexpr std::size_t cells_each = 4;

  constexpr const stmt& at(stmt_id id) const {
    return source_.stmts[static_cast<std::size_t>(id.index)];
  }
  constexpr const expr_kind& at(expr_id id) const {
    return source_.exprs[static_cast<std::size_t>(id)].kind;
  }
  constexpr int& cell(int address) { return memory_[static_cast<std::size_t>(address)]; }
  static constexpr int address_of(name_id name) {
    return static_cast<int>(cells_each * name.index());
  }

  constexpr int invoke(name_id callee, const std::vector<expr_id>& arguments) {
    for (std::size_t index = arguments.size(); index-- > 0;) {
      cell(address_of(source_.names[callee.index()].parameters[index])) =
          value_of(arguments[index]);
    }
    const std::size_t outer = locals_.size();
    for (const stmt_id item : source_.items) {
      if (const auto* own = std::get_if<function>(&at(item));
          own != nullptr && own->name == callee) {
        execute(own->body);
      }
    }
    for (; locals_.size() > outer; locals_.pop_back()) {
      cell(locals_.back()) = -1000;
    }
    return result_;
  }

  constexpr jump execute(stmt_id id) {
    return id.index < 0 ? jump::none
                        : std::visit([&](const auto& own) { return run(own); }, at(id));
  }

  static constexpr jump run(const function& /*own*/) { return jump::none; }
  static constexpr jump run(const leave& /*own*/) { return jump::leave; }
  constexpr jump run(const when& own) {
    return execute(value_of(own.test) != 0 ? own.then : own.otherwise);
  }

  constexpr jump run(const perform& own) {
    value_of(own.effect);
    return jump::none;
  }

  constexpr jump run(const give& own) {
    result_ = value_of(own.value);
    return jump::give;
  }

  constexpr jump run(const declare& own) {
    cell(locals_.emplace_back(address_of(own.name))) =
        own.value != expr_id::none ? value_of(own.value) : 0;
    return jump::none;
  }

  constexpr jump run(const block& own) {
    jump taken = jump::none;
    for (std::size_t index = 0; index < own.items.size() && taken == jump::none; ++index) {
      taken = execute(own.items[index]);
    }
    return taken;
  }

  constexpr jump run(const repeat& own) {
    jump taken = jump::none;
    while (taken == jump::none && value_of(own.test) != 0) {
      taken = execute(own.body);
    }
    return taken == jump::give ? taken : jump::none;
  }

  constexpr int place_of(expr_id id) {
    if (const auto* const part = std::get_if<field>(&at(id))) {
      return place_of(part->object) + static_cast<int>(part->index);
    }
    const auto* const named = std::get_if<use>(&at(id));
    return named != nullptr ? address_of(named->name)
                            : value_of(std::get<prefixed>(at(id)).operand);
  }

  constexpr int value_of(expr_id id) {
    if (const auto* const own = std::get_if<infix>(&at(id))) {
      return value_of(*own);
    }
    if (const auto* const own = std::get_if<call>(&at(id))) {
      return invoke(own->callee, own->arguments);
    }
    if (const auto* const own = std::get_if<prefixed>(&at(id));
        own != nullptr && own->code != prefix::dereference) {
      return own->code == prefix::address ? place_of(own->operand)
                                          : int{value_of(own->operand) == 0};
    }
    if (const auto* const own = std::get_if<number>(&at(id))) {
      return own->value;
    }
    return std::holds_alternative<barrier>(at(id)) ? 0 : cell(place_of(id));
  }

  constexpr int value_of(const infix& own) {
    const int right = value_of(own.right);
    switch (own.code) {
      case opcode::add:
        return value_of(own.left) + right;
      case opcode::multiply:
        return value_of(own.left) * right;
      case opcode::less:
        return value_of(own.left) < right ? 1 : 0;
      default:
        return cell(place_of(own.left)) = right;
    }
  }

  const program& source_;
  std::vector<int> memory_;
  std::vector<int> locals_;
  int result_ = 0;
};

}  // namespace arena_tree

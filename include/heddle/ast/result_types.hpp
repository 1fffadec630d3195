// The predeclared structs that frexp, modf and atomicCompareExchangeWeak return.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include <heddle/ast/module.hpp>

namespace heddle::ast {

// A module has each of these structs at most once, however many of these objects ask for it.
class result_types {
 public:
  explicit result_types(module& tree) : tree_(&tree) {}

  // `operand` is the type of the argument of frexp or modf, or what the atomic holds.
  type_id of(builtin_function function, type_id operand) {
    for (const entry& known : known_) {
      if (known.function == function && known.operand == operand) {
        return known.result;
      }
    }
    const name_id name = tree_->names.intern(name_for(function, (*tree_)[operand]));
    const type_id found = find(name);
    known_.push_back({function, operand, found ? found : declare(name, function, operand)});
    return known_.back().result;
  }

 private:
  struct entry {
    builtin_function function{};
    type_id operand{};
    type_id result{};
  };

  static std::string name_for(builtin_function function, const type& operand) {
    if (function == builtin_function::atomic_compare_exchange_weak) {
      return concat("__atomic_compare_exchange_result_", name_of(operand.scalar));
    }
    const std::string shape = operand.rows == 1 ? "" : concat("vec", operand.rows, '_');
    return concat("__", name_of(function), "_result_", shape,
                  operand.is_abstract() ? "abstract" : name_of(operand.scalar));
  }

  type_id find(name_id name) const {
    for (const symbol& named : tree_->symbols) {
      if (named.name == name && named.kind == symbol_kind::structure) {
        return named.type;
      }
    }
    return {};
  }

  std::array<member, 2> members_for(builtin_function function, type_id operand) const {
    const auto field = [&](std::string_view name, type_id type) {
      return member{.name = tree_->names.intern(name), .type = type};
    };
    if (function == builtin_function::atomic_compare_exchange_weak) {
      return {field("old_value", operand), field("exchanged", bool_type)};
    }
    if (function == builtin_function::modf) {
      return {field("fract", operand), field("whole", operand)};
    }
    const type& real = (*tree_)[operand];
    const scalar_kind exponent = real.is_abstract() ? scalar_kind::abstract_int : scalar_kind::i32;
    return {field("fract", operand), field("exp", numeric_type(exponent, real.rows))};
  }

  type_id declare(name_id name, builtin_function function, type_id operand) const {
    const symbol_id id =
        tree_->symbols.add({.kind = symbol_kind::structure, .at_module_scope = true, .name = name});
    (*tree_)[id].type = tree_->types.add_structure(id, members_for(function, operand), true);
    return (*tree_)[id].type;
  }

  module* tree_;
  std::vector<entry> known_;
};

}  // namespace heddle::ast

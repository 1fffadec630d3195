// Two local rewrites of the test tree.
#pragma once

#include <string_view>

#include <heddle/core/rebuild.hpp>

#include "core/trees.hpp"

namespace trees {

struct cancel_negations {
  static constexpr std::string_view name = "cancel-negations";
  static constexpr bool shares_traversal = true;

  static constexpr heddle::edit<host> rewrite(const negation& /*node*/,
                                              const heddle::local_cursor<host>& at) {
    const bool is_double = at.host().get_if<negation>(at.child(0)) != nullptr;
    return is_double ? at.replace(at.take(at.child(0), 0)) : at.keep();
  }
};

struct fold_sums {
  static constexpr std::string_view name = "fold-sums";
  static constexpr bool shares_traversal = true;

  static constexpr heddle::edit<host> rewrite(const sum& /*node*/,
                                              const heddle::local_cursor<host>& at) {
    const number* left = at.host().get_if<number>(at.child(0));
    const number* right = at.host().get_if<number>(at.child(1));
    if (left == nullptr || right == nullptr) {
      return at.keep();
    }
    return at.replace(at.host().make(number{left->value + right->value}));
  }
};

}  // namespace trees

// A small tree of variants, which also works in constant expressions.
#pragma once

#include <cstddef>
#include <random>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/variant.hpp>

namespace trees {

// std::unique_ptr is not constexpr in C++20.
template <class Value>
class box {
 public:
  using element_type = Value;

  constexpr box() = default;
  constexpr explicit box(Value* value) : value_(value) {}
  constexpr box(box&& other) noexcept : value_(other.release()) {}
  constexpr box& operator=(box&& other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }
  constexpr ~box() { delete value_; }

  constexpr Value* get() const { return value_; }
  constexpr Value* release() { return std::exchange(value_, nullptr); }

 private:
  Value* value_ = nullptr;
};

struct term;

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, value));
};

struct negation {
  BOOST_HANA_DEFINE_STRUCT(negation, (box<term>, operand));
};

struct sum {
  BOOST_HANA_DEFINE_STRUCT(sum, (box<term>, left), (box<term>, right));
};

struct list {
  BOOST_HANA_DEFINE_STRUCT(list, (std::vector<box<term>>, items));
};

struct term : std::variant<number, negation, sum, list> {
  using variant::variant;
};

using host = heddle::variant_adapter<term>;

constexpr box<term> boxed(term value) {
  return box<term>(new term(std::move(value)));
}

constexpr term num(int value) {
  return number{value};
}

constexpr term neg(term operand) {
  return negation{boxed(std::move(operand))};
}

constexpr term add(term left, term right) {
  return sum{boxed(std::move(left)), boxed(std::move(right))};
}

template <class... Terms>
constexpr term all(Terms... items) {
  list result;
  (result.items.push_back(boxed(std::move(items))), ...);
  return result;
}

// Recursive, and so independent of the traversals under test.
inline std::string print(const term* item) {
  if (item == nullptr) {
    return "_";
  }
  if (const auto* leaf = std::get_if<number>(item)) {
    return std::to_string(leaf->value);
  }
  if (const auto* negated = std::get_if<negation>(item)) {
    return "-" + print(negated->operand.get());
  }
  if (const auto* both = std::get_if<sum>(item)) {
    return "(" + print(both->left.get()) + "+" + print(both->right.get()) + ")";
  }
  std::string text;
  for (const box<term>& part : std::get<list>(*item).items) {
    text += (text.empty() ? "" : " ") + print(part.get());
  }
  return "[" + text + "]";
}

inline term random_term(std::mt19937& random, int depth) {
  switch (depth == 0 ? 0 : random() % 5) {
    case 0:
      return num(static_cast<int>(random() % 10));
    case 1:
    case 2:
      return neg(random_term(random, depth - 1));
    case 3: {
      term left = random_term(random, depth - 1);
      return add(std::move(left), random_term(random, depth - 1));
    }
    default: {
      list result;
      for (std::size_t count = random() % 4; count != 0; --count) {
        result.items.push_back(boxed(random_term(random, depth - 1)));
      }
      return result;
    }
  }
}

inline term random_term(unsigned seed) {
  std::mt19937 random(seed);
  term first = random_term(random, 6);
  return all(std::move(first), random_term(random, 6));
}

}  // namespace trees

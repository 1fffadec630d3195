#include <cstddef>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <heddle/core/small_stack.hpp>

#include "support/catch.hpp"

namespace small_stack_test {

// `make` gives the value for a number.
template <class Make>
void compare_with_vector(Make make) {
  using value = decltype(make(0));
  using stack = heddle::small_stack<value, 4>;
  std::mt19937 random(1);
  stack actual;
  std::vector<value> expected;
  for (int step = 0; step < 3000; ++step) {
    const std::size_t count = random() % 12;
    switch (random() % 6) {
      case 0:
        actual.push(make(step));
        expected.push_back(make(step));
        break;
      case 1:
        actual.resize(count);
        expected.resize(count);
        break;
      case 2: {
        const std::vector<value> more(count, make(step));
        actual.append(more);
        expected.insert(expected.end(), more.begin(), more.end());
        break;
      }
      case 3: {
        stack copy(actual);
        actual = stack();
        actual = std::move(copy);
        break;
      }
      case 4: {
        const stack moved(std::move(actual));
        actual = moved;
        break;
      }
      default: {
        const auto is_zero = [](const value& item) { return item == value{}; };
        actual.remove_if(is_zero);
        std::erase_if(expected, is_zero);
      }
    }
    REQUIRE(std::vector<value>(actual.begin(), actual.end()) == expected);
  }
}

TEST_CASE("a small stack holds what a vector does, in its own storage and on the heap") {
  compare_with_vector([](int number) { return number; });
  compare_with_vector([](int number) { return std::string(40, 'x') + std::to_string(number); });
}

}  // namespace small_stack_test

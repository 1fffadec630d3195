#include <string>

#include <heddle/core/scratch.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>

#include "support/catch.hpp"

namespace scratch_test {

using stack = heddle::small_stack<int, 4>;

stack counting_to(int count, heddle::scratch& memory) {
  stack numbers(&memory);
  for (int number = 0; number < count; ++number) {
    numbers.push(number);
  }
  return numbers;
}

TEST_CASE("scratch memory is lent again, but never twice at once") {
  heddle::scratch memory;
  const int* const block = counting_to(1000, memory).begin();
  const stack first = counting_to(1000, memory);
  const stack second = counting_to(1000, memory);
  CHECK(first.begin() == block);
  CHECK(second.begin() != block);
  CHECK(first.top() + second.top() == 2 * 999);
}

TEST_CASE("a table in scratch memory shows nothing of an earlier one") {
  heddle::scratch memory;
  for (const std::string mark : {"a", "b"}) {
    heddle::side_table<int, std::string> table(&memory);
    for (int key = 0; key < 20'000; key += 2) {
      table[key] += mark;
    }
    const heddle::side_table<int, std::string> copy = table;
    table.clear();
    CHECK(table.get(2).empty());
    CHECK(copy.get(3).empty());
    CHECK(copy.get(2) + copy.get(19'998) == mark + mark);
  }
}

}  // namespace scratch_test

#include <array>
#include <vector>

#include <heddle/core/pool.hpp>

#include "support/catch.hpp"

namespace pool_test {

TEST_CASE("a list in a pool grows and shrinks without touching its neighbours") {
  heddle::pool<int> pool;
  auto first = pool.add(std::array{1, 2, 3});
  const auto second = pool.add(std::array{4, 5});
  const auto values = [&](heddle::slice<int> list) {
    return std::vector<int>(pool[list].begin(), pool[list].end());
  };

  pool.splice(first, 1, 1, std::array{7, 8, 9});
  pool.append(first, 6);
  CHECK(values(first) == std::vector{1, 7, 8, 9, 3, 6});
  pool.splice(first, 0, 3, std::array{0});
  CHECK(values(first) == std::vector{0, 9, 3, 6});
  CHECK(values(second) == std::vector{4, 5});
}

}  // namespace pool_test

#include <heddle/core/fuse.hpp>

#include "allocations.hpp"
#include "core/rewrites.hpp"
#include "support/catch.hpp"

namespace allocation_test {

using namespace trees;

// Nothing in it can be cancelled or folded.
term settled_tree(int depth) {
  return depth == 0 ? num(1) : all(add(neg(num(2)), settled_tree(depth - 1)), num(3));
}

template <class Work>
std::size_t allocations_of(Work work) {
  const std::size_t before = benchmarks::allocations_so_far();
  work();
  return benchmarks::allocations_so_far() - before;
}

struct count_sums {
  int sums = 0;
  void leave(const sum& /*node*/) { ++sums; }
};

TEST_CASE("a walk, and a rebuild that changes nothing, allocate nothing") {
  term tree = settled_tree(14);
  host adapter{tree};
  count_sums policy;
  CHECK(allocations_of([&] { heddle::walk(adapter, policy); }) == 0);
  CHECK(policy.sums == 14);

  heddle::outcome result;
  CHECK(allocations_of([&] { result = heddle::rebuild(adapter, fold_sums{}); }) == 0);
  CHECK(result);
  CHECK(allocations_of([&] {
          result = heddle::rebuild(adapter, heddle::fuse(cancel_negations{}, fold_sums{}));
        }) == 0);
  CHECK(result);
}

TEST_CASE("a rebuild that makes a node is seen to allocate") {
  term tree = all(add(num(1), num(2)));
  host adapter{tree};
  CHECK(allocations_of([&] { static_cast<void>(heddle::rebuild(adapter, fold_sums{})); }) > 0);
}

}  // namespace allocation_test

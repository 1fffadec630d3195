#include <string>
#include <vector>

#include <heddle/core/fuse.hpp>
#include <heddle/core/scan.hpp>
#include <heddle/core/walk.hpp>

#include "core/trees.hpp"
#include "support/catch.hpp"

namespace walk_test {

using namespace trees;
using heddle::step;

struct printer {
  std::string text;

  void enter(const number& leaf) { text += std::to_string(leaf.value); }
  void enter(const negation& /*node*/) { text += "-"; }
  void enter(const sum& /*node*/) { text += "("; }
  void enter(const list& /*node*/) { text += "["; }
  void between(const sum& /*node*/) { text += "+"; }
  void between(heddle::any_node /*node*/) { text += " "; }
  void leave(const sum& /*node*/) { text += ")"; }
  void leave(const list& /*node*/) { text += "]"; }
};

TEST_CASE("hooks run in the order of a recursive traversal") {
  for (unsigned seed = 0; seed < 200; ++seed) {
    term tree = random_term(seed);
    host adapter{tree};
    printer policy;
    CHECK(heddle::walk(adapter, policy));
    REQUIRE(policy.text == print(&tree));
  }
}

struct positions {
  std::vector<std::string> seen;

  void enter(const number& leaf, const heddle::cursor<host>& at) {
    seen.push_back(heddle::concat(leaf.value, " in slot ", at.slot(), " of ", print(at.parent()),
                                  " at depth ", at.depth(), " under ", print(at.ancestor(1))));
  }
};

TEST_CASE("a hook knows its parent, its slot and its ancestors") {
  term tree = all(num(1), neg(add(num(2), num(3))));
  host adapter{tree};
  positions policy;
  heddle::walk(adapter, policy);
  CHECK(policy.seen == std::vector<std::string>{"1 in slot 0 of [1 -(2+3)] at depth 1 under 1",
                                                "2 in slot 0 of (2+3) at depth 3 under -(2+3)",
                                                "3 in slot 1 of (2+3) at depth 3 under -(2+3)"});
}

// Skips one kind of node, stops at one number, and logs every call.
template <class Skipped>
struct steering {
  int stop_at = 0;
  std::string log{};

  step enter(const Skipped& /*node*/) {
    log += "skip ";
    return step::skip;
  }
  step enter(const number& leaf) {
    log += std::to_string(leaf.value) + " ";
    return leaf.value == stop_at ? step::stop : step::descend;
  }
  void between(heddle::any_node /*node*/) { log += ", "; }
  void leave(heddle::any_node /*node*/) { log += "leave "; }
};

TEST_CASE("skip leaves out a subtree, and stop ends the walk") {
  term tree = all(neg(num(1)), num(2), num(3), num(4));
  host adapter{tree};
  steering<negation> policy{3};
  CHECK_FALSE(heddle::walk(adapter, policy));
  CHECK(policy.log == "skip , 2 leave , 3 ");
}

TEST_CASE("fused policies see what each sees alone") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    term tree = random_term(seed);
    host adapter{tree};
    steering<negation> first{static_cast<int>(seed % 12)};
    steering<sum> second{static_cast<int>(seed % 17)};
    auto together = heddle::fuse(steering(first), steering(second), printer{});
    heddle::walk(adapter, together);
    heddle::walk(adapter, first);
    heddle::walk(adapter, second);
    REQUIRE(together.get<0>().log == first.log);
    REQUIRE(together.get<1>().log == second.log);
    REQUIRE(together.get<2>().text == print(&tree));
  }
}

struct total {
  int value = 0;
  constexpr void enter(const number& leaf) { value += leaf.value; }
};

TEST_CASE("a scan meets every node") {
  term tree = all(num(1), neg(add(num(20), num(300))));
  host adapter{tree};
  total policy;
  heddle::scan(adapter, policy);
  CHECK(policy.value == 321);
}

static_assert([] {
  term tree = all(num(1), neg(add(num(20), num(300))));
  host adapter{tree};
  auto both = heddle::fuse(total{}, total{1000});
  heddle::walk(adapter, both);
  return both.get<0>().value == 321 && both.get<1>().value == 1321;
}());

// A chain of a million nodes that are only numbers.
struct chain {
  using node = std::size_t;
  static node root() { return 1'000'000; }
  static std::size_t child_count(node item) { return item > 1 ? 1 : 0; }
  static node child(node item, std::size_t /*slot*/) { return item - 1; }
};

TEST_CASE("depth does not use the call stack") {
  chain deep;
  std::size_t count = 0;
  heddle::for_each_node(deep, chain::root(), [&](std::size_t /*node*/) { ++count; });
  CHECK(count == chain::root());
}

}  // namespace walk_test

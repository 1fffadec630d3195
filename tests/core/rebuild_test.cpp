#include <algorithm>

#include <heddle/core/fuse.hpp>
#include <heddle/core/rebuild.hpp>

#include "core/rewrites.hpp"
#include "support/catch.hpp"

namespace rebuild_test {

using namespace trees;

template <class Policy>
std::string rebuilt(term tree, Policy policy) {
  host adapter{tree};
  const heddle::outcome result = heddle::rebuild(adapter, policy);
  return print(&tree) + (result ? "" : " " + result.diagnostics()[0].message);
}

TEST_CASE("a hook replaces its node, children first") {
  CHECK(rebuilt(all(neg(neg(neg(num(1)))), num(2)), cancel_negations{}) == "[-1 2]");
  CHECK(rebuilt(add(add(num(1), num(2)), num(4)), fold_sums{}) == "7");
}

// Drops 0, doubles 2, fails at 9, and puts a copy of anything from 5 before its statement.
struct editor {
  heddle::edit<host> rewrite(const number& leaf, const heddle::edit_cursor<host>& at) const {
    if (leaf.value == 9) {
      return at.fail("nine");
    }
    if (leaf.value >= 5) {
      at.insert_before(at.host().make(number{leaf.value * 10}));
    }
    if (leaf.value == 2) {
      return at.splice({at.take_self(), at.host().make(number{2})});
    }
    return leaf.value == 0 ? at.drop() : at.keep();
  }
};

TEST_CASE("a hook drops, splices and inserts in the nearest list") {
  CHECK(rebuilt(all(num(0), num(1), num(2), num(0)), editor{}) == "[1 2 2]");
  CHECK(rebuilt(all(num(1), add(num(5), neg(num(6))), num(7)), editor{}) ==
        "[1 50 60 (5+-6) 70 7]");
  CHECK(rebuilt(all(add(num(5), all(num(6), num(0)))), editor{}) == "[50 (5+[60 6])]");
  CHECK(rebuilt(all(neg(num(0))), editor{}) == "[-_]");
}

TEST_CASE("a failure ends the rebuild and leaves every list whole") {
  CHECK(rebuilt(all(num(0), num(5), num(9), num(0)), editor{}) == "[50 5 9 0] nine");
  CHECK(contains(rebuilt(neg(num(2)), editor{}), "only a statement or an item of a list"));
  CHECK(contains(rebuilt(neg(num(5)), editor{}), "outside any statement"));
}

struct counting_host : host {
  using host::host;
  int splices = 0;

  void splice(node item, std::size_t slot, std::size_t count, std::span<const node> nodes) {
    ++splices;
    host::splice(item, slot, count, nodes);
  }
};

struct drop_zeros {
  static auto rewrite(const number& leaf, const heddle::edit_cursor<counting_host>& at) {
    return leaf.value == 0 ? at.drop() : at.keep();
  }
};

TEST_CASE("a list is spliced once, and only if it changes") {
  term tree = all(num(0), all(num(1)), num(0), num(0));
  counting_host adapter{tree};
  CHECK(heddle::rebuild(adapter, drop_zeros{}));
  CHECK(adapter.splices == 1);
}

struct negate_odd_numbers {
  static constexpr bool shares_traversal = true;

  static heddle::edit<host> rewrite(const number& leaf, const heddle::local_cursor<host>& at) {
    return leaf.value % 2 == 0 ? at.keep() : at.replace(at.host().make(neg(num(leaf.value + 2))));
  }
};

struct increment_numbers {
  static constexpr bool shares_traversal = true;

  static heddle::edit<host> rewrite(const number& leaf, const heddle::local_cursor<host>& at) {
    return at.replace(at.host().make(number{leaf.value + 1}));
  }
};

struct double_negations {
  static constexpr bool shares_traversal = true;

  static heddle::edit<host> rewrite(const negation& /*node*/,
                                    const heddle::local_cursor<host>& at) {
    auto operand = at.host().release<box<term>>(at.take(0));
    return at.replace(at.host().make(sum{boxed(num(7)), std::move(operand)}));
  }
};

TEST_CASE("rewrites that share a traversal give the tree that one after another does") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    term in_turn = random_term(seed);
    host adapter{in_turn};
    REQUIRE(heddle::rebuild(adapter, negate_odd_numbers{}));
    REQUIRE(heddle::rebuild(adapter, double_negations{}));
    REQUIRE(heddle::rebuild(adapter, increment_numbers{}));
    const auto together =
        heddle::fuse(negate_odd_numbers{}, double_negations{}, increment_numbers{});
    REQUIRE(rebuilt(random_term(seed), together) == print(&in_turn));
  }
}

static_assert([] {
  term tree = all(neg(neg(add(num(1), num(2)))));
  host adapter{tree};
  return heddle::rebuild(adapter, heddle::fuse(cancel_negations{}, fold_sums{})) &&
         adapter.get_if<number>(adapter.child(adapter.root(), 0))->value == 3;
}());

struct record_ancestors {
  static constexpr bool shares_traversal = true;

  std::string& log;

  void rewrite(const number& /*node*/, const heddle::local_cursor<host>& at) const {
    for (std::size_t level = 0; level <= at.depth(); ++level) {
      log += print(at.ancestor(level)) + ";";
    }
  }
};

TEST_CASE("a later rewrite knows the ancestors of a node that an earlier one made") {
  std::string log;
  rebuilt(all(all(num(1))), heddle::fuse(negate_odd_numbers{}, record_ancestors{log}));
  CHECK(log == "[[-3]];[-3];-3;3;");
}

struct number_to_list {
  static constexpr bool shares_traversal = true;

  static void rewrite(const number& /*node*/, const heddle::local_cursor<host>& at) {
    *at.node() = all();
  }
};

TEST_CASE("a later rewrite sees a node that an earlier one changed in place") {
  std::string log;
  CHECK(rebuilt(neg(num(1)), heddle::fuse(number_to_list{}, record_ancestors{log})) == "-[]");
  CHECK(log.empty());
}

struct add_one_in_place {
  static void rewrite(const negation& /*node*/, const heddle::local_cursor<host>& at) {
    auto operand = at.host().release<box<term>>(at.take(0));
    at.host().put(at.node(), 0, at.host().make(sum{std::move(operand), boxed(num(1))}));
  }
};

TEST_CASE("other fused rewrites do too, though they edit in place or look at children") {
  for (unsigned seed = 0; seed < 100; ++seed) {
    term in_turn = random_term(seed);
    host adapter{in_turn};
    REQUIRE(heddle::rebuild(adapter, add_one_in_place{}));
    REQUIRE(heddle::rebuild(adapter, fold_sums{}));
    REQUIRE(heddle::rebuild(adapter, negate_odd_numbers{}));
    const auto together = heddle::fuse(add_one_in_place{}, fold_sums{}, negate_odd_numbers{});
    REQUIRE(rebuilt(random_term(seed), together) == print(&in_turn));
  }
}

// Takes no negation and no empty slot, and runs the right operand of a sum only sometimes.
struct strict_host : host {
  using host::host;

  bool takes(node item) { return item != nullptr && get_if<negation>(item) == nullptr; }
  bool can_hoist_from(node parent, std::size_t slot) {
    return get_if<sum>(parent) == nullptr || slot == 0;
  }

  bool put(node parent, std::size_t slot, node item) {
    return takes(item) && (host::put(parent, slot, item), true);
  }

  bool splice(node parent, std::size_t slot, std::size_t count, std::span<const node> items) {
    return std::ranges::all_of(items, [&](node item) { return takes(item); }) &&
           (host::splice(parent, slot, count, items), true);
  }
};

// Drops 0, negates 1, splices 2 with a negation, and moves 3 before its statement.
struct strict_editor {
  static heddle::edit<strict_host> rewrite(const number& leaf,
                                           const heddle::edit_cursor<strict_host>& at) {
    strict_host& adapter = at.host();
    switch (leaf.value) {
      case 0:
        return at.drop();
      case 1:
        return at.replace(adapter.make(negation{adapter.release<box<term>>(at.take_self())}));
      case 2:
        return at.splice({at.take_self(), adapter.make(neg(num(2)))});
      case 3:
        at.insert_before(at.take_self());
        return at.replace(adapter.make(number{9}));
      default:
        return at.keep();
    }
  }
};

std::string strictly_rebuilt(term tree) {
  strict_host adapter{tree};
  const heddle::outcome result = heddle::rebuild(adapter, strict_editor{});
  return print(&tree) + (result ? "" : " " + result.diagnostics()[0].message);
}

TEST_CASE("an edit that the host refuses is an error, and loses no node") {
  const std::string refusal = " this place in the tree cannot hold that sort of node";
  CHECK(strictly_rebuilt(all(add(num(7), num(1)))) == "[(7+1)]" + refusal);
  CHECK(strictly_rebuilt(all(num(7), num(2), num(0), num(8))) == "[7 2 0 8]" + refusal);
  CHECK(strictly_rebuilt(all(add(num(0), num(7)))) ==
        "[(0+7)] this place in the tree cannot be left empty");
}

TEST_CASE("nothing is hoisted out of a slot that may not run") {
  CHECK(strictly_rebuilt(all(add(add(num(3), num(7)), num(8)))) == "[3 ((9+7)+8)]");
  CHECK(strictly_rebuilt(all(add(num(3), add(num(3), num(8)))))
            .starts_with("[3 (9+(3+8))] a statement cannot be put before this"));
}

}  // namespace rebuild_test

#include <sstream>
#include <string>
#include <string_view>

#include <heddle/core/fuse.hpp>
#include <heddle/core/pipeline.hpp>

#include "core/rewrites.hpp"
#include "support/catch.hpp"

namespace pipeline_test {

using namespace trees;

struct no_sums {
  static constexpr std::string_view name = "no sums";

  static void check(host& adapter, heddle::diagnostics& messages) {
    heddle::for_each_node(adapter, adapter.root(), [&](term* item) {
      if (adapter.get_if<sum>(item) != nullptr) {
        messages.error({}, "a sum is left");
      }
    });
  }
};

// Its promise holds only where every operand is a number.
struct remove_sums : fold_sums {
  static constexpr auto establishes = heddle::properties<no_sums>;
};

struct use_no_sums : cancel_negations {
  static constexpr auto needs = heddle::properties<no_sums>;
  static constexpr auto preserves = heddle::all_properties;
};

struct accept_all {
  void run(host& /*adapter*/, heddle::diagnostics& /*messages*/) const {}
};

struct refuse_all {
  static void run(host& /*adapter*/, heddle::diagnostics& messages) {
    messages.error({3, 4}, "no");
  }
};

struct tracer {
  std::string log;

  void before(std::string_view name, host& /*adapter*/) { log += heddle::concat(name, ": "); }
  void after(std::string_view /*name*/, host& adapter) { log += print(adapter.root()) + "; "; }
};

constexpr auto lower = heddle::pipeline(remove_sums{}, use_no_sums{});

TEST_CASE("passes run in order, and an observer sees each") {
  term tree = neg(neg(add(num(1), num(2))));
  host adapter{tree};
  tracer observer;
  CHECK(lower(adapter, observer, heddle::checked{accept_all{}}));
  CHECK(observer.log == "fold-sums: --3; cancel-negations: 3; ");
}

TEST_CASE("checked mode names the pass that broke its promise") {
  term tree = add(neg(neg(num(1))), num(2));
  host adapter{tree};
  std::ostringstream text;
  text << lower(adapter, heddle::checked{accept_all{}}).diagnostics();
  CHECK(text.str() ==
        "error: a sum is left\n"
        "note: the property 'no sums' should hold\n"
        "note: found after the pass 'fold-sums'\n");
  CHECK(print(&tree) == "(--1+2)");
}

TEST_CASE("an error ends the run") {
  term tree = add(num(1), num(2));
  host adapter{tree};
  const heddle::outcome result = heddle::pipeline(refuse_all{}).then(fold_sums{})(adapter);
  CHECK_FALSE(result);
  CHECK(result.diagnostics()[0].location == heddle::source_location{3, 4});
  CHECK(print(&tree) == "(1+2)");
}

struct add_in_a_walk {
  static void leave(const negation& /*node*/, const heddle::cursor<host>& at) {
    at.host().put(at.node(), 0, at.host().make(add(num(1), num(1))));
  }
};

TEST_CASE("a walk that breaks a property which a later pass needs is found without checked mode") {
  term tree = neg(num(1));
  host adapter{tree};
  const auto result = heddle::pipeline(remove_sums{}, add_in_a_walk{}, use_no_sums{})(adapter);
  REQUIRE_FALSE(result);
  CHECK(result.diagnostics()[0].message == "a sum is left");
}

struct count_numbers : heddle::declared<heddle::with::enter<number>, heddle::with::needs<no_sums>,
                                        heddle::with::preserves_all> {
  int* count = nullptr;

  void enter(const number& /*node*/) const { ++*count; }
};

TEST_CASE("a policy can declare its hooks and properties in its base") {
  term tree = all(num(1), add(num(2), num(3)));
  host adapter{tree};
  int count = 0;
  CHECK(heddle::pipeline(remove_sums{}, count_numbers{{}, &count}, use_no_sums{})(adapter));
  CHECK(count == 2);
}

static_assert([] {
  term tree = neg(neg(add(num(1), num(2))));
  host adapter{tree};
  return lower(adapter) && std::get<number>(tree).value == 3;
}());

}  // namespace pipeline_test

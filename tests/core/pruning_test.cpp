// Pruning by type, and the recursion that goes with it, must call the hooks of a plain traversal.
#include <cstddef>
#include <memory>
#include <random>
#include <variant>
#include <vector>

#include <heddle/adapters/variant.hpp>
#include <heddle/core/rebuild.hpp>

#include "support/catch.hpp"

namespace pruning_test {

using heddle::step;

struct expression;
struct statement;

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, mark));
};
struct call {
  BOOST_HANA_DEFINE_STRUCT(call, (int, mark),
                           (std::vector<std::unique_ptr<expression>>, arguments));
};
struct expression : std::variant<number, call> {
  using variant::variant;
};
struct effect {
  BOOST_HANA_DEFINE_STRUCT(effect, (int, mark), (std::unique_ptr<expression>, value));
};
struct loop {
  BOOST_HANA_DEFINE_STRUCT(loop, (int, mark), (std::unique_ptr<expression>, condition),
                           (std::vector<std::unique_ptr<statement>>, body));
};
struct statement : std::variant<effect, loop> {
  using variant::variant;
};

using pruned = heddle::variant_adapter<statement>;

struct plain : pruned {
  using pruned::pruned;

  std::size_t child_count(node item) const { return pruned::child_count(item); }
};

static_assert(heddle::can_prune<pruned> && !heddle::can_prune<plain>);

struct experiment {
  std::mt19937 random;
  std::vector<int> log{};
  int marks = 0;

  std::unique_ptr<expression> make_expression(int depth) {
    if (depth == 0 || random() % 3 == 0) {
      return random() % 8 == 0 ? nullptr : std::make_unique<expression>(number{++marks});
    }
    call made{++marks, {}};
    for (std::size_t count = random() % 3; count != 0; --count) {
      made.arguments.push_back(make_expression(depth - 1));
    }
    return std::make_unique<expression>(std::move(made));
  }

  // Its last statement goes deeper than a walk recurses.
  statement make_statement(int depth) {
    if (depth <= 0) {
      return effect{++marks, make_expression(3)};
    }
    loop made{++marks, make_expression(2), {}};
    for (const int below : {static_cast<int>(random() % 3) - 1, depth - 1}) {
      made.body.push_back(std::make_unique<statement>(make_statement(std::min(below, depth - 1))));
    }
    return made;
  }

  step steer(int mark) {
    log.push_back(mark);
    return random() % 400 == 0 ? step::stop : random() % 80 == 0 ? step::skip : step::descend;
  }
};

template <class Entered, class Left>
struct steer {
  experiment& run;

  step enter(const Entered& node) const { return run.steer(node.mark); }
  step leave(const Left& node) const { return run.steer(-node.mark); }
};

template <class Host>
struct edit_effects {
  experiment& run;

  heddle::edit<Host> rewrite(const effect& node, const heddle::edit_cursor<Host>& at) const {
    run.log.insert(run.log.end(),
                   {node.mark, static_cast<int>(at.slot()), static_cast<int>(at.depth())});
    if (run.random() % 4 == 0) {
      at.insert_before(at.host().make(run.make_statement(1)));
    }
    return run.random() % 4 == 0 ? at.drop() : at.keep();
  }
};

template <class Host>
std::vector<int> calls_seen(unsigned seed) {
  experiment run{std::mt19937(seed)};
  statement tree = run.make_statement(1 + static_cast<int>(seed % 4) * 25);
  Host host(tree);
  for (int round = 0; round < 2; ++round) {
    run.log.push_back(heddle::walk(host, steer<loop, effect>{run}));
    run.log.push_back(heddle::walk(host, steer<number, loop>{run}));
    run.log.push_back(bool(heddle::rebuild(host, edit_effects<Host>{run})));
  }
  return run.log;
}

TEST_CASE("pruning calls the hooks that plain traversals call, before and after edits") {
  for (unsigned seed = 0; seed < 40; ++seed) {
    INFO(seed);
    REQUIRE((calls_seen<pruned>(seed) == calls_seen<plain>(seed)));
  }
}

struct counting_host : pruned {
  using pruned::pruned;
  int expressions = 0;

  void visit(node item, auto function) {
    expressions += get_if<expression>(item) != nullptr ? 1 : 0;
    pruned::visit(item, function);
  }
};

TEST_CASE("a policy for statements enters no expression") {
  experiment run{std::mt19937(1)};
  statement tree = run.make_statement(9);
  counting_host host(tree);
  CHECK(heddle::rebuild(host, edit_effects<counting_host>{run}));
  CHECK_FALSE(run.log.empty());
  CHECK(host.expressions == 0);
}

}  // namespace pruning_test

#include <chrono>

#include <heddle/core/measure.hpp>
#include <heddle/core/pass_timer.hpp>
#include <heddle/core/pipeline.hpp>

#include "core/trees.hpp"
#include "support/catch.hpp"

namespace harness_test {

using namespace trees;
using namespace std::chrono_literals;

// Moves only when a test moves it.
struct manual_clock {
  static inline std::chrono::nanoseconds time{};
  static std::chrono::nanoseconds now() { return time; }
};

struct quick {
  static constexpr std::string_view name = "quick";
  static void enter(const number& /*node*/) { manual_clock::time += 2us; }
};

struct slow {
  static constexpr std::string_view name = "slow";
  static void run(host& /*tree*/, heddle::diagnostics& /*messages*/) {
    manual_clock::time += 750ms;
  }
};

TEST_CASE("a pass timer adds up each pass, and nothing between them") {
  term tree = all(num(1), add(num(2), num(3)));
  host adapter{tree};
  heddle::pass_timer<manual_clock> timer;
  const auto passes = heddle::pipeline(quick{}, slow{}, quick{});
  REQUIRE(passes(adapter, timer));
  manual_clock::time += 1h;
  REQUIRE(passes(adapter, timer));

  REQUIRE(timer.passes().size() == 2);
  CHECK(timer.passes()[0].runs == 4);
  CHECK(timer.passes()[1].runs == 2);
  CHECK(timer.table() ==
        "       0.024 ms  quick\n"
        "    1500.000 ms  slow\n"
        "    1500.024 ms  total\n");
}

// Charges 3 ns for each node that a walk opens.
struct metered_host : host {
  using host::host;

  auto children(node parent) {
    manual_clock::time += 3ns;
    return heddle::children_of(static_cast<host&>(*this), parent);
  }
};

TEST_CASE("measure gives the best round of the work and of the floor, for each node") {
  term tree = all(num(1), neg(num(2)));
  metered_host adapter{tree};
  std::size_t runs = 0;
  const auto work = [&] {
    const bool is_second_round = runs / 5 == 1;
    manual_clock::time += is_second_round ? 48ns : 400ns;
    return ++runs;
  };
  const heddle::cost found =
      heddle::measure<manual_clock>(adapter, work, {.rounds = 3, .nodes_each_round = 20});
  CHECK(runs == 15);
  CHECK(found.nodes == 4);
  CHECK(found.floor == 3.0);
  CHECK(found.work == 12.0);
  CHECK(found.times_floor() == 4.0);
}

struct count_numbers {
  std::size_t numbers = 0;
  void enter(const number& /*node*/) { ++numbers; }
};

TEST_CASE("measure works with its defaults") {
  term tree = all(num(1), neg(num(2)));
  host adapter{tree};
  const heddle::cost found = heddle::measure(adapter, [&] {
    count_numbers policy;
    heddle::walk(adapter, policy);
    return policy.numbers;
  });
  CHECK(found.nodes == 4);
}

TEST_CASE("a pass timer works with the real clock") {
  term tree = num(1);
  host adapter{tree};
  const auto passes = heddle::pipeline(count_numbers{});
  heddle::pass_timer timer;
  const heddle::outcome result = passes(adapter, timer);
  const std::string report = timer.table();
  CHECK(result);
  CHECK(report.ends_with(" ms  total\n"));
}

}  // namespace harness_test

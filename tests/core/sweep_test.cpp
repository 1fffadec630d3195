// A sweep must call exactly the hooks that a plain traversal calls, whatever those hooks edit.
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <heddle/core/fuse.hpp>
#include <heddle/core/search.hpp>

#include "core/flat_tree.hpp"
#include "support/catch.hpp"

namespace sweep_test {

using flat::kind;
using heddle::category;
using heddle::step;
using node = std::uint32_t;

// One tree, and a record of all that hooks have seen of it. Two with one seed make the same choices
// for as long as they get the same calls.
template <class Host>
struct experiment {
  explicit experiment(unsigned seed) : random(seed), edits_in_100(std::size_t{seed} % 4 * 4) {
    shape.root = shape.add(0, {grow(6), grow(5), grow(6)});
  }

  std::size_t below(std::size_t limit) { return random() % limit; }

  node grow(int depth) {
    std::vector<node> children(depth == 0 ? 0 : below(5));
    for (node& child : children) {
      child = below(10) == 0 ? 0 : grow(depth - 1);
    }
    return shape.add(below(4), children);
  }

  void edit(node item) {
    const std::size_t count = host.child_count(item);
    const std::size_t choice = count == 0 ? below(2) : below(5);
    if (choice == 0 && below(2) == 0) {
      host.edit(item).kind = below(4);
    } else if (choice == 0) {
      const std::size_t other = below(4);
      shape.index.change_kind(item, other);
      shape.nodes[item].kind = other;
    } else if (choice == 1) {
      host.splice(item, below(count + 1), 0, std::array{grow(1)});
    } else if (choice == 2) {
      const std::size_t slot = below(count);
      host.put(item, slot, shape.add(1, {host.take(item, slot)}));
    } else if (choice == 3) {
      // The same child twice.
      const node shared = host.child(item, below(count));
      host.put(item, below(count), shared);
    } else {
      const node added = grow(2);
      host.put(item, below(count), added);
    }
  }

  void edit_anywhere() { edit(static_cast<node>(1 + below(shape.nodes.size() - 1))); }

  void record(std::size_t hook, const heddle::cursor<Host>& at) {
    log.insert(log.end(), {hook, at.node()});
    if (below(3) == 0) {
      log.insert(log.end(),
                 {at.parent(), at.slot(), at.depth(), at.ancestor(below(at.depth() + 1))});
    }
  }

  step steer(std::size_t hook, const heddle::cursor<Host>& at) {
    if (below(100) < edits_in_100) {
      const std::size_t choice = below(3);
      choice == 0 ? edit_anywhere()
                  : edit(choice == 1 ? at.node() : at.ancestor(below(at.depth() + 1)));
    }
    if (below(30) == 0) {
      heddle::for_each_node(host, at.node(), [&](node item) { log.push_back(item); });
    }
    record(hook, at);
    return below(2000) == 0 ? step::stop : below(12) == 0 ? step::skip : step::descend;
  }

  std::mt19937 random;
  std::size_t edits_in_100;
  flat::tree shape;
  Host host{{shape}};
  std::vector<std::size_t> log;
};

template <class Host>
struct steer_by_kind {
  experiment<Host>& run;

  step enter(kind<0> /*node*/, const heddle::cursor<Host>& at) { return run.steer(0, at); }
  step enter(kind<3> /*node*/, const heddle::cursor<Host>& at) { return run.steer(1, at); }
  step leave(heddle::is<category::call> /*node*/, const heddle::cursor<Host>& at) {
    return run.steer(2, at);
  }
};

template <class Host>
struct steer_between {
  experiment<Host>& run;

  step enter(kind<1> /*node*/, const heddle::cursor<Host>& at) { return run.steer(5, at); }

  void between(kind<3> /*node*/, const heddle::gap_cursor<Host>& at) {
    run.log.push_back(at.next_slot());
    run.steer(6, at);
  }
};

template <class Host, int Kind>
struct watch {
  experiment<Host>& run;

  void enter(kind<Kind> /*node*/, const heddle::cursor<Host>& at) { run.record(Kind, at); }
};

template <class Host>
struct rewrite_at_random {
  experiment<Host>& run;

  step enter(kind<3> /*node*/) { return run.below(8) == 0 ? step::skip : step::descend; }

  heddle::edit<Host> rewrite(kind<1> /*node*/, const heddle::edit_cursor<Host>& at) {
    run.record(4, at);
    switch (at.parent() ? run.below(16) : 15) {
      case 0:
        return at.replace(run.shape.add(3, {at.take_self()}));
      case 1:
        return at.drop();
      case 2:
        return at.splice({run.grow(1), at.take_self()});
      case 3:
        at.insert_before(run.grow(1));
        return at.keep();
      case 4:
        run.edit(at.node());
        return at.keep();
      default:
        return at.keep();
    }
  }
};

template <class Host>
std::vector<std::size_t> calls_seen(unsigned seed) {
  experiment<Host> run(seed);
  for (int round = 0; round < 6; ++round) {
    const node some = static_cast<node>(1 + run.below(run.shape.nodes.size() - 1));
    run.log.push_back(heddle::walk(run.host, steer_by_kind<Host>{run}));
    run.log.push_back(heddle::walk(run.host, steer_between<Host>{run}));
    run.log.push_back(heddle::holds_any<category::construct>(run.host, some));
    run.log.push_back(heddle::holds_any<kind<0>, kind<2>>(run.host, some));
    heddle::walk(run.host, some, heddle::fuse(watch<Host, 1>{run}, watch<Host, 2>{run}));
    run.log.push_back(bool(heddle::rebuild(run.host, rewrite_at_random<Host>{run})));
    run.edit_anywhere();
    const auto note = [&](node item) { run.log.push_back(item); };
    heddle::for_each_node(run.host, run.host.root(), note);
    heddle::for_each_node<category::call>(run.host, run.host.root(), note);
  }
  return run.log;
}

TEST_CASE("sweeps call the hooks that plain traversals call, before, during and after edits") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    INFO(seed);
    REQUIRE((calls_seen<flat::swept>(seed) == calls_seen<flat::plain>(seed)));
  }
}

struct counting_host : flat::swept {
  std::size_t& visits;

  std::size_t kind_index(node item) const {
    ++visits;
    return swept::kind_index(item);
  }
};

TEST_CASE("a sweep looks at no node that its hooks cannot match") {
  flat::tree shape;
  std::vector<node> items;
  items.reserve(1000);
  for (std::size_t index = 0; index < 1000; ++index) {
    items.push_back(shape.add(index == 900 ? 3 : 1));
  }
  shape.root = shape.add(0, items);
  std::size_t visits = 0;
  counting_host host{{shape}, visits};
  CHECK(heddle::holds_any<kind<3>>(host));
  CHECK(visits == 1);  // The root.
  host.edit(items[900]).kind = 1;
  CHECK_FALSE(heddle::holds_any<kind<3>>(host));
}

static_assert([] {
  flat::tree shape;
  shape.root = shape.add(0, {shape.add(1, {0, shape.add(2)}), shape.add(1)});
  flat::swept host{shape};
  const bool had_none = !heddle::holds_any<category::construct>(host);
  host.put(host.child(host.root(), 0), 0, shape.add(3));
  return had_none && heddle::holds_any<category::construct>(host);
}());

}  // namespace sweep_test

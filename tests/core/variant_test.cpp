#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <boost/hana/define_struct.hpp>
#include <boost/variant2/variant.hpp>

#include <heddle/adapters/variant.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/side_table.hpp>

#include "support/catch.hpp"

// Statements and expressions, with children held in every way that the adapter knows.
namespace variant_test {

struct expression;
struct statement;

struct position {
  BOOST_HANA_DEFINE_STRUCT(position, (int, line));
};
struct name {
  BOOST_HANA_DEFINE_STRUCT(name, (position, where), (std::string, text), (statement*, declaration));
};
struct call {
  BOOST_HANA_DEFINE_STRUCT(call, (std::unique_ptr<expression>, callee),
                           (std::vector<expression>, arguments));
};
struct expression : boost::variant2::variant<name, call> {
  using variant::variant;
};

struct block {
  BOOST_HANA_DEFINE_STRUCT(block, (std::vector<statement>, items));
};
struct evaluate {
  BOOST_HANA_DEFINE_STRUCT(evaluate, (expression, value));
};
struct loop {
  BOOST_HANA_DEFINE_STRUCT(loop, (std::optional<expression>, test), (block, body));
};
struct statement : boost::variant2::variant<evaluate, loop> {
  using variant::variant;
};

using host = heddle::variant_adapter<block>;

expression named(std::string text) {
  return name{{}, std::move(text), nullptr};
}

expression apply(std::string callee, expression argument) {
  call result{std::make_unique<expression>(named(std::move(callee))), {}};
  result.arguments.push_back(std::move(argument));
  return result;
}

block sample() {
  loop inner;
  inner.body.items.emplace_back(evaluate{apply("f", apply("g", named("x")))});
  block outer;
  outer.items.emplace_back(std::move(inner));
  return outer;
}

struct printer {
  std::string text;

  void enter(const name& item) { text += item.text + " "; }
  void enter(const block& /*node*/) { text += "{ "; }
  void leave(const block& /*node*/) { text += "} "; }
  void leave(const evaluate& /*node*/) { text += "; "; }
};

struct hoist_arguments {
  static heddle::edit<host> rewrite(const call& /*node*/, const heddle::edit_cursor<host>& at) {
    host& adapter = at.host();
    if (adapter.get_if<call>(at.parent()) == nullptr) {
      return at.keep();
    }
    at.insert_before(
        adapter.make<statement>(evaluate{adapter.release<expression>(at.take_self())}));
    return at.replace(adapter.make<expression>(named("it")));
  }
};

TEST_CASE("a tree of several variants is walked and rebuilt with no adapter code") {
  block tree = sample();
  host adapter{tree};
  CHECK(heddle::rebuild(adapter, hoist_arguments{}));
  printer policy;
  heddle::walk(adapter, policy);
  CHECK(policy.text == "{ { g x ; f it ; } } ");
}

TEST_CASE("plain data and plain pointers are not children, and an empty optional is a null one") {
  block tree = sample();
  host adapter{tree};
  heddle::side_table<host::node, int> visits;
  int count = 0;
  heddle::for_each_node(adapter, adapter.root(), [&](host::node item) { count += ++visits[item]; });
  CHECK(count == 9);
  CHECK_FALSE(adapter.child(adapter.child(adapter.root(), 0), 0));
}

}  // namespace variant_test

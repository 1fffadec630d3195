#include <array>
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

namespace wrapped {

struct term;
using box = std::shared_ptr<term>;
using both = std::array<box, 2>;

struct digit {
  BOOST_HANA_DEFINE_STRUCT(digit, (int, value));
};
struct negate {
  BOOST_HANA_DEFINE_STRUCT(negate, (box, operand));
};
struct sum {
  BOOST_HANA_DEFINE_STRUCT(sum, (both, terms));
};
struct choice {
  BOOST_HANA_DEFINE_STRUCT(choice, (std::vector<term>, then), (std::vector<term>, otherwise));
};
using kind = boost::variant2::variant<digit, negate, sum, choice>;
struct term {
  BOOST_HANA_DEFINE_STRUCT(term, (kind, node), (int, line));
};

using host = heddle::variant_adapter<term>;

box boxed(kind own, int line = 0) {
  return std::make_shared<term>(term{std::move(own), line});
}

struct digits {
  std::string text;
  void enter(const digit& own) { text += std::to_string(own.value); }
};

std::string digits_of(const term& tree) {
  heddle::variant_adapter reader{tree};
  digits policy;
  heddle::walk(reader, policy);
  return policy.text;
}

struct unwrap {
  static auto rewrite(const negate& /*node*/, const heddle::local_cursor<host>& at) {
    return at.replace(at.take(0));
  }
};

struct nine_before_two {
  static void rewrite(const digit& own, const heddle::edit_cursor<host>& at) {
    if (own.value == 2) {
      at.insert_before(at.host().make(term{digit{9}, 0}));
    }
  }
};

TEST_CASE("a wrapper and its alternative are one node") {
  term tree{negate{boxed(sum{{boxed(negate{boxed(digit{5})}), boxed(digit{6})}}, 12)}, 11};
  host adapter{tree};
  CHECK(heddle::rebuild(adapter, unwrap{}));
  CHECK(digits_of(tree) == "56");
  CHECK(tree.line == 12);
}

TEST_CASE("of two lists side by side, an edit finds the one with its node") {
  term tree{choice{{{digit{1}, 0}}, {{digit{2}, 0}}}, 0};
  host adapter{tree};
  CHECK(heddle::rebuild(adapter, nine_before_two{}));
  CHECK(digits_of(tree) == "192");
  CHECK(get<choice>(tree.node).then.size() == 1);
}

}  // namespace wrapped

struct misplace {
  bool drops = false;

  heddle::edit<host> rewrite(const call& /*node*/, const heddle::edit_cursor<host>& at) const {
    if (at.host().get_if<evaluate>(at.parent()) == nullptr) {
      return at.keep();
    }
    return drops ? at.drop() : at.replace(at.host().make<statement>(loop{}));
  }
};

TEST_CASE("a slot that is held by value takes neither another type nor nothing") {
  block tree = sample();
  host adapter{tree};
  CHECK_FALSE(heddle::rebuild(adapter, misplace{GENERATE(false, true)}));
  printer policy;
  heddle::walk(adapter, policy);
  CHECK(policy.text == "{ { f g x ; } } ");
}

}  // namespace variant_test

// The ways in which ordinary trees hold their children, each under a table.
#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <boost/hana/define_struct.hpp>
#include <boost/variant2/variant.hpp>

#include <heddle/adapters/described.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/check_adapter.hpp>

#include "support/catch.hpp"

namespace shapes_test {

using heddle::category;
using namespace heddle::table;

// The categories of a tree, with children in brackets and `_` for a null slot.
template <class Host>
std::string outline(Host& host, heddle::node_of<Host> item) {
  if (!item) {
    return "_";
  }
  std::string text(name_of(host.category(item)));
  for (std::size_t slot = 0; slot < host.child_count(item); ++slot) {
    text += (slot == 0 ? "(" : ", ") + outline(host, host.child(item, slot));
  }
  return text + (host.child_count(item) == 0 ? "" : ")");
}

// Statements by value, bodies as bare lists side by side, and expressions in shared pointers.
namespace by_value {

struct expression;
struct statement;
using operand = std::shared_ptr<expression>;
using body = std::vector<statement>;
using both = std::array<operand, 2>;
using named_arguments = std::vector<std::pair<std::string, operand>>;

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, value));
};
struct sum {
  BOOST_HANA_DEFINE_STRUCT(sum, (both, terms));
};
struct record {
  BOOST_HANA_DEFINE_STRUCT(record, (named_arguments, fields));
};
struct expression : boost::variant2::variant<number, std::unique_ptr<sum>, record> {
  using variant::variant;
};
struct give {
  BOOST_HANA_DEFINE_STRUCT(give, (operand, value));
};
struct choose {
  BOOST_HANA_DEFINE_STRUCT(choose, (operand, test), (body, then), (std::optional<body>, otherwise));
};
struct clause {
  BOOST_HANA_DEFINE_STRUCT(clause, (std::optional<int>, label), (body, items));
};
struct select {
  BOOST_HANA_DEFINE_STRUCT(select, (operand, selector), (std::deque<clause>, clauses));
};
struct stop {};
struct statement : boost::variant2::variant<give, choose, select, stop> {
  using variant::variant;
};
struct script {
  BOOST_HANA_DEFINE_STRUCT(script, (body, items));
};

constexpr auto structs = describe<script>(
    {}, node<script>(category::module, &script::items), node<give>(category::return_, &give::value),
    node<choose>(category::branch, &choose::test, &choose::then, &choose::otherwise),
    node<select>(category::switch_, &select::selector, &select::clauses),
    node<clause>(category::case_clause, &clause::label, &clause::items),
    node<stop>(category::break_), node<number>(category::literal).value(&number::value),
    node<sum>(heddle::binary_operator::add, &sum::terms),
    node<record>(category::construct, &record::fields));

using host = heddle::described_tree<structs>;

operand digit(int value) {
  return std::make_shared<expression>(number{value});
}

script sample() {
  const auto total = std::make_shared<expression>(std::make_unique<sum>(sum{{digit(1), digit(2)}}));
  const auto pair = std::make_shared<expression>(record{{{"x", digit(3)}, {"y", digit(4)}}});
  return {{choose{total, {give{pair}}, body{stop{}}},
           select{digit(5), {clause{6, {stop{}}}, clause{std::nullopt, {}}}}}};
}

const std::string whole =
    "module(branch(binary(literal, literal), block(return(construct(literal, literal))), "
    "block(break)), switch(literal, case clause(literal, block(break)), case clause(block)))";

template <class Hook>
struct on_return {
  Hook hook;

  heddle::edit<host> rewrite(const give& /*node*/, const heddle::edit_cursor<host>& at) const {
    return hook(at);
  }
};

template <class Hook>
bool rewrite_return(host& adapter, Hook hook) {
  return static_cast<bool>(heddle::rebuild(adapter, on_return<Hook>{hook}));
}

TEST_CASE("children are found in arrays, pairs, optionals, boxes and bare lists") {
  script tree = sample();
  host adapter(tree);
  CHECK(outline(adapter, adapter.root()) == whole);
  CHECK(heddle::check_adapter(adapter));
  CHECK(heddle::check_editing(adapter));
  CHECK(outline(adapter, adapter.root()) == whole);
  CHECK(adapter.is_default_case(adapter.child(adapter.child(adapter.root(), 1), 2)));
}

TEST_CASE("a copy has the data and the shape of the original") {
  script tree = sample();
  host adapter(tree);
  for (std::size_t slot = 0; slot < 2; ++slot) {
    REQUIRE(adapter.put(adapter.root(), slot,
                        heddle::clone(adapter, adapter.child(adapter.root(), slot))));
  }
  CHECK(outline(adapter, adapter.root()) == whole);
  const record& pair = get<record>(*get<give>(get<choose>(tree.items[0]).then[0]).value);
  CHECK(pair.fields[1].first == "y");
  CHECK(get<number>(*pair.fields[1].second).value == 4);
  CHECK(get<select>(tree.items[1]).clauses[0].label == 6);
}

TEST_CASE("an edit goes to the list that its node is in") {
  script tree = sample();
  host adapter(tree);
  CHECK(rewrite_return(adapter, [](const auto& at) {
    at.insert_before(at.host().template make<statement>(stop{}));
    return at.keep();
  }));
  CHECK(get<choose>(tree.items[0]).then.size() == 2);
  CHECK(get<choose>(tree.items[0]).otherwise->size() == 1);
}

TEST_CASE("a statement in the place of a body gets a block around it") {
  script tree = sample();
  host adapter(tree);
  CHECK(adapter.put(adapter.child(adapter.root(), 0), 1, adapter.make<statement>(stop{})));
  CHECK(holds_alternative<stop>(get<choose>(tree.items[0]).then.at(0)));
}

TEST_CASE("the wrong sort of node is refused, and nothing is lost or invented") {
  script tree = sample();
  host adapter(tree);
  CHECK_FALSE(rewrite_return(adapter, [](const auto& at) { return at.replace(at.take(0)); }));
  CHECK_FALSE(rewrite_return(adapter, [](const auto& at) {
    at.host().put(at.node(), 0, at.host().template make<statement>(stop{}));
    return at.keep();
  }));
  CHECK_FALSE(adapter.put(adapter.child(adapter.root(), 0), 0, {}));
  CHECK(outline(adapter, adapter.root()) == whole);
}

TEST_CASE("a slot that was emptied stays empty when its parent moves") {
  script tree = sample();
  host adapter(tree);
  const host::node then = adapter.take(adapter.child(adapter.root(), 0), 1);
  const std::array first{adapter.make<statement>(stop{})};
  REQUIRE(adapter.splice(adapter.root(), 0, 0, first));
  const host::node branch = adapter.take(adapter.root(), 1);
  CHECK(outline(adapter, branch) == "branch(binary(literal, literal), _, block(break))");
  CHECK(adapter.put(branch, 1, then));
  CHECK(adapter.splice(adapter.root(), 0, 2, std::array{branch}));
  CHECK(outline(adapter, adapter.root()) == whole);
}

}  // namespace by_value

// Classes with a visitor, in an arena of plain pointers.
namespace visited {

struct negation;
struct digit;
struct unit;

struct visitor {
  virtual ~visitor() = default;
  virtual void visit(negation& own) = 0;
  virtual void visit(digit& own) = 0;
};

struct term {
  BOOST_HANA_DEFINE_STRUCT(term, (term*, parent));
  virtual ~term() = default;
  virtual void accept(visitor& guest) = 0;
};

struct negation : term {
  BOOST_HANA_DEFINE_STRUCT(negation, (term*, operand));
  void accept(visitor& guest) override { guest.visit(*this); }
};

struct digit : term {
  BOOST_HANA_DEFINE_STRUCT(digit, (int, value));
  void accept(visitor& guest) override { guest.visit(*this); }
};

struct unit {
  BOOST_HANA_DEFINE_STRUCT(unit, (std::vector<std::unique_ptr<term>>, pool),
                           (std::vector<term*>, terms));
};

template <class Function>
struct forwarder : visitor {
  Function& function;

  explicit forwarder(Function& own) : function(own) {}
  void visit(negation& own) override { function(own); }
  void visit(digit& own) override { function(own); }
};

constexpr auto classes =
    describe<unit>({}, arena<term>(&unit::pool), hierarchy<term>([](term& own, auto function) {
                                                   forwarder guest(function);
                                                   own.accept(guest);
                                                 }).ignoring(&term::parent),
                   node<unit>(category::module, &unit::terms),
                   node<negation>(heddle::unary_operator::negate, &negation::operand),
                   node<digit>(category::literal).value(&digit::value));

using host = heddle::described_tree<classes>;

struct cancel {
  static heddle::edit<host> rewrite(const negation& /*node*/, const heddle::edit_cursor<host>& at) {
    const bool twice = at.host().get_if<negation>(at.child(0)) != nullptr;
    return twice ? at.replace(heddle::clone(at.host(), at.host().child(at.child(0), 0)))
                 : at.keep();
  }
};

TEST_CASE("a hierarchy with a visitor and an arena is described in the same way") {
  unit tree;
  host adapter(tree);
  host::node top = adapter.make<digit>(digit{});
  adapter.get_if<digit>(top)->value = 7;
  for (int count = 0; count < 3; ++count) {
    const host::node outer = adapter.make<negation>(negation{});
    adapter.put(outer, 0, std::exchange(top, outer));
  }
  adapter.splice(adapter.root(), 0, 0, std::array{top});
  CHECK(heddle::rebuild(adapter, cancel{}));
  CHECK(outline(adapter, adapter.root()) == "module(unary(literal))");
  CHECK(static_cast<digit*>(static_cast<negation*>(tree.terms[0])->operand)->value == 7);
  CHECK(tree.pool.size() == 5);
}

}  // namespace visited

}  // namespace shapes_test

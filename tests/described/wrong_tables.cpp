// Each namespace has one mistake in a table, and must give one error that names what is wrong.
#include <list>
#include <memory>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/described.hpp>
#include <heddle/adapters/variant.hpp>

using heddle::category;
using namespace heddle::table;

struct expression;
struct statement;
using operand = std::unique_ptr<expression>;
using body = std::unique_ptr<statement>;

enum class sign { minus, tilde };

struct digit {
  BOOST_HANA_DEFINE_STRUCT(digit, (int, value));
};
struct prefix {
  BOOST_HANA_DEFINE_STRUCT(prefix, (sign, code), (operand, inner));
};
struct expression : std::variant<digit, prefix> {};
struct choose {
  BOOST_HANA_DEFINE_STRUCT(choose, (operand, test), (body, then), (body, otherwise));
};
struct stop {};
struct statement : std::variant<choose, stop> {};
struct script {
  BOOST_HANA_DEFINE_STRUCT(script, (std::vector<body>, items));
};

constexpr auto root = node<script>(category::module, &script::items);
constexpr auto stops = node<stop>(category::break_);
constexpr auto digits = node<digit>(category::literal).value(&digit::value);
constexpr auto choices =
    node<choose>(category::branch, &choose::test, &choose::then, &choose::otherwise);
constexpr auto signs =
    node<prefix>(&prefix::inner)
        .with(&prefix::code, {{sign::minus, heddle::unary_operator::negate},
                              {sign::tilde, heddle::unary_operator::complement}});

const script empty{};

#define TABLE(name, ...)                                   \
  constexpr auto name = describe<script>({}, __VA_ARGS__); \
  [[maybe_unused]] const heddle::described_tree<name, const script> name##_host(empty)

TABLE(right, root, stops, digits, choices, signs);

#ifdef MISTAKES
TABLE(kind_missing, root, digits, choices, signs);
TABLE(child_missing, root, stops, digits, signs,
      node<choose>(category::branch, &choose::test, &choose::then, absent));
TABLE(slot_missing, root, stops, digits, signs,
      node<choose>(category::do_while, &choose::then, &choose::test, &choose::otherwise));
TABLE(wrong_sort, root, stops, digits, signs,
      node<choose>(category::loop, absent, &choose::then, &choose::otherwise, &choose::test));
TABLE(fact_missing, root, stops, node<digit>(category::literal), choices, signs);
TABLE(operator_missing, root, stops, digits, choices,
      node<prefix>(&prefix::inner)
          .with(&prefix::code, {{sign::minus, heddle::unary_operator::negate}}));

namespace no_table {

struct term;
struct forgotten {
  int weight;
  std::unique_ptr<term> inner;
};
struct chain {
  BOOST_HANA_DEFINE_STRUCT(chain, (std::list<std::unique_ptr<term>>, links));
};
struct term : std::variant<forgotten, chain> {};

term tree;
const heddle::variant_adapter<term> host(tree);

}  // namespace no_table
#endif

// A tree in which an assignment is a statement, and whose author makes every symbol a local.
#include <deque>
#include <memory>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/described.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/host/builder.hpp>

#include "support/catch.hpp"

namespace statement_tree_test {

using heddle::category;
using namespace heddle::table;

enum class kind { local, parameter };
struct local {
  std::string name;
  int type = 0;
  kind where = kind::local;
};

struct expression;
struct statement;
using operand = std::unique_ptr<expression>;
using body = std::vector<std::unique_ptr<statement>>;

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, value));
};
struct use {
  BOOST_HANA_DEFINE_STRUCT(use, (local*, named));
};
struct cast {
  BOOST_HANA_DEFINE_STRUCT(cast, (operand, from));
};
using expression_kind = std::variant<number, use, cast>;
struct expression {
  BOOST_HANA_DEFINE_STRUCT(expression, (expression_kind, kind), (int, type));
};
struct assign {
  BOOST_HANA_DEFINE_STRUCT(assign, (operand, to), (operand, from));
};
struct evaluate {
  BOOST_HANA_DEFINE_STRUCT(evaluate, (operand, value));
};
struct block {
  BOOST_HANA_DEFINE_STRUCT(block, (body, items));
};
struct statement : std::variant<assign, evaluate, block> {
  using variant::variant;
};
struct function {
  BOOST_HANA_DEFINE_STRUCT(function, (std::string, name), (int, result),
                           (std::vector<local*>, parameters), (block, code));
};
struct program {
  BOOST_HANA_DEFINE_STRUCT(program, (std::vector<std::unique_ptr<function>>, functions),
                           (std::deque<local>, locals));
};

inline constexpr auto structs = describe<program>(
    heddle::language{}, wrapper<expression>(&expression::kind).typed(&expression::type),
    node<program>(category::module, &program::functions),
    node<function>(category::function, &function::code).named(&function::name, &function::result),
    node<block>(category::block, &block::items),
    node<assign>(category::assignment, &assign::to, &assign::from),
    node<evaluate>(category::expression_statement, &evaluate::value),
    node<number>(category::literal).value(&number::value),
    node<use>(category::reference).naming(&use::named),
    node<cast>(category::construct, &cast::from),
    variable<local>(
        &local::name, &local::type, &local::where,
        {{kind::local, heddle::storage::local}, {kind::parameter, heddle::passing::value}}));

// A type is 0 for void, 1 for an integer, or the length of an array.
struct meaning {
  using type = int;
  program& whole;

  static std::vector<local*>& parameters(function* own) { return own->parameters; }
  static heddle::entry_point_facts describe_entry_point(function* /*own*/) { return {}; }
  static int part_type(int /*array*/, std::size_t /*index*/) { return 1; }
  static heddle::member_facts describe_member(int /*own*/, std::size_t /*index*/) { return {}; }

  static heddle::type_facts describe_type(int own) {
    if (own > 1) {
      return heddle::array_facts(static_cast<std::uint32_t>(own));
    }
    return own == 1 ? heddle::numeric_facts(heddle::scalar_kind::i32) : heddle::type_facts{};
  }

  static int make_type(const heddle::type_facts& wanted, int /*part*/) {
    return wanted.family == heddle::type_family::numeric ? 1 : static_cast<int>(wanted.count);
  }

  local* make_symbol(const heddle::symbol_request<int>& wanted) const {
    return &whole.locals.emplace_back(local{std::string(wanted.stem), wanted.type});
  }
};

using adapter = heddle::described_adapter<structs, meaning>;

template <class Action>
struct building {
  static constexpr std::string_view name = "my-pass";
  Action action;

  void run(adapter& host, heddle::diagnostics& /*messages*/) const {
    action(heddle::builder(host));
  }
};

template <class Action>
std::string errors_of(program& tree, Action action) {
  adapter host(tree);
  std::ostringstream text;
  text << heddle::pipeline(building<Action>{action}, heddle::validate{})(host).diagnostics();
  return text.str();
}

TEST_CASE("a pass can build an assignment that is a statement, and a parameter") {
  program tree;
  CHECK(errors_of(tree, [](const auto& build) {
          const std::array parameters{build.parameter("given", 1)};
          const auto store = build.assign(build.reference(parameters[0]), build.literal(7));
          build.function("helper", 0, parameters, build.block({store}));
        }).empty());
  const function& made = *tree.functions.at(0);
  CHECK(made.parameters.at(0)->where == kind::parameter);
  CHECK(std::get<number>(std::get<assign>(*made.code.items.at(0)).from->kind).value == 7);
}

TEST_CASE("what a tree has no place for is named, with the pass that made it") {
  program tree;
  CHECK(errors_of(tree, [](const auto& build) { build.zero(4); }) ==
        "error: the tree has no place for the construct that my-pass has made or moved\n");
  CHECK(errors_of(tree, [](const auto& build) {
          build.host().make_symbol({.stem = "tile", .where = heddle::storage::workgroup});
        }).find("no place for the kind of variable") != std::string::npos);
}

}  // namespace statement_tree_test

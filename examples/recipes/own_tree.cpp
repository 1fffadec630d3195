// Walks and rewrites a tree of your own, with no adapter code.
#include <iostream>
#include <memory>
#include <utility>
#include <variant>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/variant.hpp>
#include <heddle/core/pipeline.hpp>

struct expression;
using child = std::unique_ptr<expression>;

struct number {
  BOOST_HANA_DEFINE_STRUCT(number, (int, value));
};
struct negate {
  BOOST_HANA_DEFINE_STRUCT(negate, (child, operand));
};
struct expression : std::variant<number, negate> {
  using variant::variant;
};

using host = heddle::variant_adapter<expression>;

struct cancel_negations {
  auto rewrite(const negate& outer, const heddle::local_cursor<host>& at) {
    const bool twice = std::holds_alternative<negate>(*outer.operand);
    return twice ? at.replace(at.take(at.child(0), 0)) : at.keep();
  }
};

struct print {
  void enter(const number& leaf) { std::cout << leaf.value << '\n'; }
  void enter(const negate& /*node*/) { std::cout << '-'; }
};

int main() {
  expression tree = number{7};
  for (int count = 0; count < 3; ++count) {
    tree = negate{std::make_unique<expression>(std::move(tree))};
  }

  host adapter{tree};
  constexpr auto simplify = heddle::pipeline(print{}, cancel_negations{}, print{});
  return simplify(adapter) ? 0 : 1;  // Prints ---7, then -7.
}

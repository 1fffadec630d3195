// The five algorithms on a tree of arena indices, when the test runs and when it is compiled.
#include <utility>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

#include "described/arena_interpreter.hpp"
#include "support/catch.hpp"

namespace constant_test {

using namespace arena_tree;
using heddle::storage;

constexpr value_type integer{base::integer};

// int thread; int count = 0;
// int* five() { int local = 5; return &local; }
// int next() { count = count + 1; return count; }
// int main() {
//   int total = count + next() * 10 + *five();
//   while (next() < 4) { total = total + 100; }
//   if (TESTED < 1) { barrier(); }
//   return total;
// }
class sample {
 public:
  program tree{};

  constexpr explicit sample(bool tests_thread) {
    const name_id thread = tree.add_name({"thread", integer, storage::input, false});
    const name_id count = tree.add_name({"count", integer, storage::invocation});
    const name_id local = tree.add_name({"local", integer});
    const name_id total = tree.add_name({"total", integer});
    tree.items = {add(declare{thread, expr_id::none}), add(declare{count, digit(0)})};
    const name_id five =
        define("five", {base::integer, 1},
               {add(declare{local, digit(5)}),
                add(give{add(prefixed{prefix::address, read(local)}, {base::integer, 1})})});
    const name_id next = define("next", integer, {increase(count, 1), add(give{read(count)})});

    const expr_id tens =
        add(infix{opcode::multiply, add(call{next, {}}, integer), digit(10)}, integer);
    const expr_id units =
        add(prefixed{prefix::dereference, add(call{five, {}}, {base::integer, 1})}, integer);
    const stmt_id wait = add(block{{add(perform{add(barrier{}, {})})}});
    define(
        "main", integer,
        {add(declare{total, sum(sum(read(count), tens), units)}),
         add(repeat{is_below(add(call{next, {}}, integer), 4), add(block{{increase(total, 100)}})}),
         add(when{is_below(tests_thread ? read(thread) : digit(0), 1), wait, {}}),
         add(give{read(total)})});
  }

 private:
  constexpr expr_id add(expr_kind kind, value_type type) {
    tree.exprs.push_back({std::move(kind), type});
    return static_cast<expr_id>(tree.exprs.size() - 1);
  }

  constexpr stmt_id add(stmt kind) {
    tree.stmts.push_back(std::move(kind));
    return {static_cast<int>(tree.stmts.size() - 1)};
  }

  constexpr expr_id digit(int value) { return add(number{value}, integer); }
  constexpr expr_id read(name_id name) { return add(use{name}, integer); }
  constexpr expr_id sum(expr_id left, expr_id right) {
    return add(infix{opcode::add, left, right}, integer);
  }
  constexpr expr_id is_below(expr_id left, int limit) {
    return add(infix{opcode::less, left, digit(limit)}, {base::boolean});
  }

  constexpr stmt_id increase(name_id name, int amount) {
    return add(
        perform{add(infix{opcode::assign, read(name), sum(read(name), digit(amount))}, integer)});
  }

  constexpr name_id define(const char* text, value_type result, std::vector<stmt_id> body) {
    const name_id name = tree.add_name({text, result, storage::function, false});
    tree.items.push_back(add(function{name, add(block{std::move(body)})}));
    return name;
  }
};

constexpr bool is_accepted(bool tests_thread) {
  sample source(tests_thread);
  adapter host(source.tree);
  return static_cast<bool>(heddle::pipeline(heddle::validate{}, heddle::uniformity{})(host));
}

// What the sample gives after all five algorithms, or 0 if one of them fails.
constexpr int lowered_result() {
  using namespace heddle;
  sample source(false);
  adapter host(source.tree);
  constexpr pipeline lower(validate{}, uniformity{}, preserve_lifetimes{},
                           simplify_loop_conditions{}, separate_expressions{}, ref_to_ptr{},
                           ptr_to_ref{}, validate{});
  return lower(host) ? interpreter(source.tree).run() : 0;
}

// Clang cannot evaluate the strings of libstdc++ 12. The portability test compiles this with
// libc++.
#if !defined(__clang__) || defined(_LIBCPP_VERSION)
static_assert(is_accepted(false));
static_assert(!is_accepted(true));
static_assert(lowered_result() == 215);
#endif

TEST_CASE("a tree of arena indices goes through the five algorithms") {
  CHECK(is_accepted(false));
  CHECK_FALSE(is_accepted(true));
  CHECK(interpreter(sample(false).tree).run() != 215);
  CHECK(lowered_result() == 215);
}

TEST_CASE("a const tree is analysed as it is") {
  const sample source(true);
  reader host(source.tree);
  STATIC_REQUIRE(!heddle::editing_tier<reader>);
  CHECK(heddle::uniformity_violations(host).size() == 1);
}

}  // namespace constant_test

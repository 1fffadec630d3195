#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <heddle/host/check_adapter.hpp>

#include "battery/class_tree_subject.hpp"
#include "ssa/random_ir.hpp"
#include "ssa/support.hpp"

namespace check_adapter_test {

using namespace ssa_tests;

std::string laws_broken_by(auto& host) {
  return battery::text_of(heddle::check_adapter(host).diagnostics());
}

TEMPLATE_TEST_CASE("the adapters of trees are lawful, and the check leaves a tree as it was", "",
                   battery::ast_subject, battery::class_tree_subject) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    TestType program(battery::random_program(TestType::language, seed));
    const std::string before = program.text();
    CHECK(laws_broken_by(program.host()) == no_messages);
    CHECK(program.text() == before);
  }
}

TEST_CASE("the SSA adapter is lawful in both forms") {
  ir subject(random_ir(1, true));
  const std::string before = ssa::print(subject.program);
  CHECK(laws_broken_by(subject.host) == no_messages);
  CHECK(ssa::print(subject.program) == before);
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  CHECK(laws_broken_by(subject.host) == no_messages);
}

enum class fault : std::uint8_t {
  cycle,
  no_else_slot,
  local_parameters,
  varying_literals,
  wrong_member,
  no_constants,
  lost_child,
  reversed_splice,
  same_temporary
};

// One class holds every fault, so that the check is compiled once.
struct faulty_adapter : class_tree::adapter {
  using enum heddle::category;

  faulty_adapter(class_tree::program& program, fault chosen) : adapter(program), has(chosen) {}

  fault has;
  symbol first_temporary{};

  std::size_t child_count(node item) {
    return has == fault::no_else_slot && category(item) == branch ? 2 : adapter::child_count(item);
  }

  node child(node item, std::size_t slot) {
    return has == fault::cycle && category(item) == return_ ? root() : adapter::child(item, slot);
  }

  heddle::storage storage(symbol named) {
    const heddle::storage real = adapter::storage(named);
    return has == fault::local_parameters && real == heddle::storage::parameter
               ? heddle::storage::local
               : real;
  }

  bool is_constant(node item) {
    return has != fault::varying_literals && adapter::is_constant(item);
  }

  heddle::operation describe_operation(node item) {
    return has == fault::wrong_member && category(item) == member
               ? heddle::operations::member{0}
               : adapter::describe_operation(item);
  }

  std::optional<heddle::constant_scalars> constant_value(node item) {
    return has == fault::no_constants ? std::nullopt : adapter::constant_value(item);
  }

  node take(node item, std::size_t slot) {
    return has == fault::lost_child ? node{} : adapter::take(item, slot);
  }

  void splice(node item, std::size_t first, std::size_t count, std::span<const node> items) {
    const std::vector<node> reversed(items.rbegin(), items.rend());
    adapter::splice(item, first, count, has == fault::reversed_splice ? reversed : items);
  }

  symbol make_temporary(node like, heddle::mutability use) {
    if (has != fault::same_temporary || !first_temporary) {
      first_temporary = adapter::make_temporary(like, use);
    }
    return first_temporary;
  }
};

TEST_CASE("a faulty adapter is told which law it breaks") {
  const auto [chosen, law] = GENERATE(table<fault, std::string>({
      {fault::cycle, "Tree tier: each node has a handle of its own and one parent"},
      {fault::no_else_slot,
       "Roles tier: a node has every slot of its category, even one that is null"},
      {fault::local_parameters, "Symbols tier: a parameter has the storage 'parameter'"},
      {fault::varying_literals, "Semantics tier: a literal is constant"},
      {fault::wrong_member, "Types tier: a member has the type of the part that its index names"},
      {fault::no_constants, "Types tier: a literal has a constant value"},
      {fault::lost_child, "Editing tier: take returns the child"},
      {fault::reversed_splice, "Editing tier: splice puts nodes in order, at its slot"},
      {fault::same_temporary, "Factories tier: each temporary has a fresh name"},
  }));
  battery::class_tree_subject subject(R"(struct S { bool flag; int number; };
int unused;
int f(S s) { if (s.flag) return s.number + 1; return 0; })");
  faulty_adapter host(subject.program(), chosen);
  const heddle::outcome result = heddle::check_adapter(host);
  REQUIRE(result.diagnostics().size() == 1);
  CHECK(result.diagnostics()[0].message == "the adapter breaks a law of the " + law);
}

}  // namespace check_adapter_test

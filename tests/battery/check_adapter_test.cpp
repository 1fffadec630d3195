#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/host/check_adapter.hpp>

#include "battery/ast_subject.hpp"
#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"
#include "battery/variant_tree_subject.hpp"
#include "variant_tree/compiler/build.hpp"
#include "variant_tree/compiler/sample.hpp"

namespace check_adapter_test {

using battery::no_messages;

std::string laws_broken_by(auto& host) {
  const heddle::outcome result = heddle::check_adapter(host);
  return battery::text_of(result.diagnostics());
}

TEMPLATE_TEST_CASE("the adapters of trees are lawful, and the check leaves a tree as it was", "",
                   battery::ast_subject, battery::class_tree_subject,
                   battery::variant_tree_subject) {
  for (std::uint32_t seed = 0; seed < 4; ++seed) {
    TestType program(battery::random_program(TestType::language, seed));
    const std::string before = program.text();
    CHECK(laws_broken_by(program.host()) == no_messages);
    CHECK(program.text() == before);
  }
}

enum class fault : std::uint8_t {
  none,
  cycle,
  no_else_slot,
  update_before_body,
  local_parameters,
  varying_literals,
  wrong_member,
  no_constants,
  void_call_has_value,
  comparison_as_sum,
  wild_swizzle,
  uniform_thread_id,
  barrier_without_effect,
  barrier_not_collective,
  thread_id_does_not_vary,
  same_temporary,
  copy_is_original,
  lost_child,
  reversed_splice,
  no_nested_blocks
};

// One class holds every fault, so that the check is compiled once.
struct faulty_adapter : variant_tree::adapter {
  using base = variant_tree::adapter;
  using enum heddle::category;

  faulty_adapter(sl::Program& tree, fault chosen) : base(tree), has(chosen) {}

  fault has;
  symbol first_temporary{};
  std::string_view refused{};

  std::size_t child_count(node item) {
    return has == fault::no_else_slot && category(item) == branch ? 2 : base::child_count(item);
  }

  node child(node item, std::size_t slot) {
    if (has == fault::update_before_body && category(item) == loop && slot >= 2) {
      return base::child(item, 5 - slot);
    }
    return has == fault::cycle && category(item) == return_ ? root() : base::child(item, slot);
  }

  heddle::storage storage(symbol named) {
    using enum heddle::storage;
    const heddle::storage real = base::storage(named);
    if (has == fault::uniform_thread_id && real == input) {
      return uniform;
    }
    return has == fault::local_parameters && real == heddle::storage::parameter ? local : real;
  }

  bool is_constant(node item) { return has != fault::varying_literals && base::is_constant(item); }

  bool has_value(node item) {
    return base::has_value(item) ||
           (has == fault::void_call_has_value && category(item) == intrinsic);
  }

  heddle::intrinsic_effect effect(node item) {
    return has == fault::barrier_without_effect ? heddle::intrinsic_effect::none
                                                : base::effect(item);
  }

  heddle::collective collective(node item) {
    return has == fault::barrier_not_collective ? heddle::collective::none : base::collective(item);
  }

  heddle::variation variation(symbol input, node owner) {
    return has == fault::thread_id_does_not_vary ? heddle::variation::none
                                                 : base::variation(input, owner);
  }

  heddle::operation describe_operation(node item) {
    if (has == fault::wrong_member && category(item) == member) {
      return heddle::operations::member{2};
    }
    if (has == fault::wild_swizzle && category(item) == swizzle) {
      return heddle::operations::swizzle{2, {3, 3}};
    }
    return has == fault::comparison_as_sum && category(item) == binary
               ? heddle::binary_operator::add
               : base::describe_operation(item);
  }

  std::optional<heddle::constant_scalars> constant_value(node item) {
    return has == fault::no_constants ? std::nullopt : base::constant_value(item);
  }

  node take(node item, std::size_t slot) {
    const node taken = base::take(item, slot);
    return has == fault::lost_child ? node{} : taken;
  }

  void splice(node item, std::size_t first, std::size_t count, std::span<const node> items) {
    const std::vector<node> reversed(items.rbegin(), items.rend());
    base::splice(item, first, count, has == fault::reversed_splice ? reversed : items);
  }

  node make_copy(node original, std::span<const node> children) {
    return has == fault::copy_is_original && category(original) == block
               ? original
               : base::make_copy(original, children);
  }

  node make_block(std::span<const node> items) {
    if (has == fault::no_nested_blocks && !items.empty() && category(items[0]) == block) {
      refused = "block";
    }
    return base::make_block(items);
  }

  std::string_view refused_edit() {
    return refused.empty() ? base::refused_edit() : std::exchange(refused, {});
  }

  symbol make_temporary(node like, heddle::mutability use) {
    if (has != fault::same_temporary || !first_temporary) {
      first_temporary = base::make_temporary(like, use);
    }
    return first_temporary;
  }
};

// The sample has no branch and no locations of its own.
sl::Program located_sample() {
  sl::Program program = sl::sample_program();
  std::vector<sl::StmtP>& body = program.functions.back()->body.stmts;
  body.push_back(sl::make_statement(sl::If{sl::literal(true), {}, {}}));
  for (const auto& function : program.functions) {
    for (const sl::StmtP& statement : function->body.stmts) {
      statement->loc = {7, 1};
    }
  }
  return program;
}

TEST_CASE("a faulty adapter is told which law it breaks, and where, and keeps its tree") {
  const auto [chosen, law] = GENERATE(table<fault, std::string>({
      {fault::cycle, "Tree tier: each node has a handle of its own and one parent"},
      {fault::no_else_slot, "Roles tier: a node has every slot of its category"},
      {fault::update_before_body, "Roles tier: a loop's body comes before its update"},
      {fault::local_parameters, "Symbols tier: a parameter has the storage 'parameter'"},
      {fault::varying_literals, "Semantics tier: a literal is constant"},
      {fault::wrong_member, "Types tier: a member has the type of the part that its index names"},
      {fault::no_constants, "Types tier: a literal has a constant value"},
      {fault::void_call_has_value, "Types tier: a value is not void"},
      {fault::comparison_as_sum, "Types tier: a comparison yields a boolean"},
      {fault::wild_swizzle, "Types tier: a swizzle names components that its vector has"},
      {fault::uniform_thread_id, "Types tier: a built-in value is an input"},
      {fault::barrier_without_effect, "Types tier: a built-in function has the effect"},
      {fault::barrier_not_collective, "Collectives tier: a built-in function has the collective"},
      {fault::thread_id_does_not_vary, "Collectives tier: an input varies as the built-in value"},
      {fault::same_temporary, "Factories tier: each temporary has a fresh name"},
      {fault::copy_is_original, "Editing tier: a copy shares no node with the original"},
      {fault::lost_child, "Editing tier: take returns the child"},
      {fault::reversed_splice, "Editing tier: splice puts nodes in order, at its slot"},
  }));
  sl::Program program = located_sample();
  const std::string before = sl::print(program);
  faulty_adapter host(program, fault::none);
  REQUIRE(laws_broken_by(host) == no_messages);
  host.has = chosen;
  const heddle::outcome result = heddle::check_adapter(host);
  INFO(law << '\n' << result.diagnostics());
  REQUIRE(result.diagnostics().size() == 1);
  CHECK(result.diagnostics()[0].message.starts_with("the adapter breaks a law of the " + law));
  CHECK((result.diagnostics()[0].location.line == 7 || result.diagnostics()[0].notes.size() == 1));
  CHECK(sl::print(program) == before);
}

TEST_CASE("a tree with no block statement is warned, and the next pass is not blamed") {
  sl::Program program = located_sample();
  faulty_adapter host(program, fault::no_nested_blocks);
  const heddle::outcome result = heddle::check_adapter(host);
  CHECK(result);
  REQUIRE(result.diagnostics().size() == 1);
  CHECK(result.diagnostics()[0].message.ends_with("a statement of category::block"));
  CHECK(host.refused_edit().empty());
}

}  // namespace check_adapter_test

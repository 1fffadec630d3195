// `validate` builds each node of the reference AST again, and so sees what a faulty pass leaves.
#include <string>

#include <heddle/ast/typing/check_types.hpp>

#include "wgsl_expressions/shader.hpp"

namespace expression_tests::checked_types {

namespace ast = heddle::ast;

// What is reported once `corrupt` has changed the last node of a kind.
template <class Payload>
std::string complaint(std::string_view code, void (*corrupt)(ast::node&)) {
  shader subject(in_function(code));
  ast::typing::check_types(subject.tree, subject.tree.root, subject.messages);
  REQUIRE(subject.report().empty());
  std::size_t index = subject.tree.nodes.size();
  while (!subject.tree[ast::node_id(index)].is<Payload>()) {
    --index;
  }
  corrupt(subject.tree[ast::node_id(index)]);
  const std::size_t nodes = subject.tree.nodes.size();
  ast::typing::check_types(subject.tree, subject.tree.root, subject.messages);
  CHECK(subject.tree.nodes.size() == nodes);
  return subject.report();
}

TEST_CASE("a node whose type does not follow from its operands is found") {
  const auto move = [](ast::node& item) { item.space = heddle::address_space::function; };
  CHECK(contains(complaint<ast::index_access>("list[i] = 1;", move),
                 "marked as 'i32' in read_write function memory, but is 'i32' in read_write "
                 "private memory"));
  const auto unlock = [](ast::node& item) { item.access = heddle::access_mode::read_write; };
  CHECK(
      contains(complaint<ast::member_access>("_ = tail.head;", unlock), "in read storage memory"));
  const auto retype = [](ast::node& item) { item.type = ast::u32_type; };
  CHECK(contains(complaint<ast::binary>("_ = v * m;", retype), "but is 'vec2<f32>'"));
  CHECK(contains(complaint<ast::intrinsic>("_ = dot(v, v);", retype), "but is 'f32'"));
  const auto shift = [](ast::node& item) {
    std::construct_at(&item, item.with(ast::binary{heddle::binary_operator::shift_left}));
  };
  CHECK(contains(complaint<ast::binary>("_ = i + i;", shift),
                 "cannot apply '<<' to 'i32' and 'i32'"));
}

}  // namespace expression_tests::checked_types

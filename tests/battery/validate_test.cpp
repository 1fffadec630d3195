// Each check gets a sound tree, one deliberate corruption, and then the switch that turns it off.
#include <vector>

#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"

namespace validate_test {

using namespace battery;
using class_tree::node;
using class_tree::node_kind;
using heddle::validate_checks;

struct patient : class_tree_subject {
  using class_tree_subject::class_tree_subject;

  // The node of a kind that comes `skip` after the first.
  node* find(node_kind kind, int skip = 0) {
    node* found = nullptr;
    heddle::for_each_node(host(), host().root(), [&](node* item) {
      found = item->kind() == kind && skip-- == 0 ? item : found;
    });
    REQUIRE(found != nullptr);
    return found;
  }

  class_tree::entity*& target(node_kind kind, int skip = 0) {
    return static_cast<class_tree::named_node*>(find(kind, skip))->target;
  }

  class_tree::entity* variable(int skip = 0) {
    return target(node_kind::variable_declaration, skip);
  }
  class_tree::entity*& use(int skip = 0) { return target(node_kind::variable_reference, skip); }

  void put_integer(node_kind kind, std::size_t slot) {
    find(kind)->children[slot] = class_tree::make_literal(program().int_type(), 1);
  }

  std::string complaints(validate_checks checks = {}, node* root = nullptr) {
    heddle::diagnostics messages;
    heddle::validate{checks}.run(host(), root != nullptr ? root : host().root(), messages);
    return text_of(messages);
  }
};

void expect(bool validate_checks::* check, const std::string& source, const std::string& message,
            void (*corrupt)(patient&)) {
  INFO(source);
  patient tree(source);
  REQUIRE(tree.complaints() == no_messages);
  corrupt(tree);
  CHECK(tree.complaints() == message + "\n");
  validate_checks others;
  others.*check = false;
  CHECK(tree.complaints(others) == no_messages);
}

TEST_CASE("validate: slots") {
  const std::string source = "int f(int a) { return a + 1; }";
  expect(&validate_checks::null_children, source, "1:23: error: slot 1 of this binary is null",
         [](patient& tree) { tree.find(node_kind::binary)->children[1] = nullptr; });
  expect(&validate_checks::child_counts, source,
         "1:23: error: this binary has 1 slots, but needs 2",
         [](patient& tree) { tree.find(node_kind::binary)->children.pop_back(); });
  expect(&validate_checks::placement, source,
         "1:23: error: this block cannot stand in slot 1 of its binary", [](patient& tree) {
           tree.find(node_kind::binary)->children[1] = class_tree::make<class_tree::block>(nullptr);
         });
}

TEST_CASE("validate: references") {
  constexpr auto check = &validate_checks::references;
  expect(check, "int f(int a) { { int b; } return a; }", "1:34: error: 'b' is not in scope here",
         [](patient& tree) { tree.use() = tree.variable(); });
  expect(check, "void f(int a) { int b = a; }", "1:25: error: 'b' is not in scope here",
         [](patient& tree) { tree.use() = tree.variable(); });
  expect(check, "int f(int a) { for (int i;;) {} return a; }",
         "1:40: error: 'i' is not in scope here",
         [](patient& tree) { tree.use() = tree.variable(); });
  expect(check, "void f(int a) { for (;; a++) { int b; } }",
         "1:25: error: 'b' is not in scope here",
         [](patient& tree) { tree.use() = tree.variable(); });
  expect(check, "void f(int a) {} int g(int b) { return b; }",
         "1:40: error: 'a' is not in scope here", [](patient& tree) {
           tree.use() = tree.target(node_kind::function_definition)->parameters[0];
         });
  expect(check, "void f() {} void g() { f(); }", "1:24: error: 'f' is not in scope here",
         [](patient& tree) { tree.host().splice(tree.host().root(), 0, 1, {}); });
  expect(check, "int f() { return invocation_id; }", "1:18: error: this reference names no symbol",
         [](patient& tree) { tree.use() = nullptr; });
}

TEST_CASE("validate: redeclarations") {
  constexpr auto check = &validate_checks::redeclarations;
  expect(check, "void f() { { int a; } { int b; } }", "1:29: error: 'a' is declared twice",
         [](patient& tree) { tree.target(node_kind::variable_declaration, 1) = tree.variable(); });
  expect(check, "void f(int a) {} void g(int b) {}", "1:18: error: 'a' is declared twice",
         [](patient& tree) {
           tree.target(node_kind::function_definition, 1)->parameters =
               tree.target(node_kind::function_definition)->parameters;
         });
  expect(check, "void f() {} void g() {}", "1:13: error: 'f' has two bodies", [](patient& tree) {
    tree.target(node_kind::function_definition, 1) = tree.target(node_kind::function_definition);
  });
}

TEST_CASE("validate: captured names") {
  constexpr auto check = &validate_checks::captured_names;
  expect(check, "int a; int f() { int a; return a; }",
         "1:32: error: 'a' is hidden here by another declaration of that name",
         [](patient& tree) { tree.use() = tree.variable(); });
  expect(check, "int f() { int a; return invocation_id; }",
         "1:25: error: 'invocation_id' is hidden here by another declaration of that name",
         [](patient& tree) { tree.variable()->name = "invocation_id"; });
  expect(check, "void f(int a) { int b; }",
         "1:21: error: two declarations in this scope are named 'a'",
         [](patient& tree) { tree.variable()->name = "a"; });
}

TEST_CASE("validate: structs and interface blocks") {
  constexpr auto check = &validate_checks::structures;
  const std::string two = "struct A { int x; }; struct B { int x; };";
  expect(check, two, "1:22: error: two declarations in this scope are named 'A'",
         [](patient& tree) { tree.target(node_kind::type_definition, 1)->name = "A"; });
  expect(check, two, "1:22: error: 'A' is declared twice", [](patient& tree) {
    tree.target(node_kind::type_definition, 1) = tree.target(node_kind::type_definition);
  });
  expect(check, "struct A { int x; }; void f() { struct A { int x; }; A a; }",
         "1:56: error: 'A' is hidden here by another declaration of that name", [](patient& tree) {
           tree.variable()->type = tree.target(node_kind::type_definition)->type;
         });
  expect(check, "void f() { { struct A { int x; }; } int a; }",
         "1:41: error: 'A' is not in scope here", [](patient& tree) {
           tree.variable()->type = tree.target(node_kind::type_definition)->type;
         });
  const std::string block = "buffer B { int x; int y; }; int f() { return y; }";
  expect(check, block, "1:46: error: 'y' is not field 0 of the block 'B'",
         [](patient& tree) { tree.use()->field = 0; });
  expect(check, block, "1:46: error: 'y' is not field 2 of the block 'B'",
         [](patient& tree) { tree.use()->field = 2; });
  expect(check, block, "1:46: error: 'B' is not in scope here",
         [](patient& tree) { tree.host().splice(tree.host().root(), 0, 1, {}); });
}

TEST_CASE("validate: calls and operators") {
  const std::string source = "int f(bool a) { return -1; } void g() { f(true); }";
  expect(&validate_checks::calls, source,
         "1:41: error: 'f' takes 1 arguments, but this call passes 0",
         [](patient& tree) { tree.find(node_kind::call)->children.clear(); });
  expect(&validate_checks::calls, source,
         "1:41: error: argument 1 of 'f' does not have the type of its parameter",
         [](patient& tree) { tree.put_integer(node_kind::call, 0); });
  expect(&validate_checks::calls, source,
         "1:41: error: this call does not have the type that 'f' returns",
         [](patient& tree) { tree.find(node_kind::call)->type = tree.program().bool_type(); });
  expect(&validate_checks::operators, source, "1:24: error: the operator does not fit this unary",
         [](patient& tree) {
           static_cast<class_tree::unary*>(tree.find(node_kind::unary))->operation =
               class_tree::opcode::divide;
         });
}

TEST_CASE("validate: assignments") {
  constexpr auto check = &validate_checks::assignments;
  expect(check, "void f(int a) { a = 2; }",
         "1:17: error: this assignment needs a place, not a value",
         [](patient& tree) { tree.put_integer(node_kind::assignment, 0); });
  expect(check, "void f(int a) { a++; }", "1:17: error: 'a' cannot be written",
         [](patient& tree) { tree.use()->is_const = true; });
  expect(check, "void f(bool a) { a = true; }",
         "1:18: error: the value of this assignment does not have the type of its target",
         [](patient& tree) { tree.put_integer(node_kind::assignment, 1); });
}

TEST_CASE("validate: control flow") {
  expect(&validate_checks::conditions, "void f() { if (true) {} }",
         "1:12: error: the condition of this branch is not boolean",
         [](patient& tree) { tree.put_integer(node_kind::if_statement, 0); });
  expect(&validate_checks::conditions, "void f() { do {} while (true); }",
         "1:12: error: the condition of this do-while is not boolean",
         [](patient& tree) { tree.put_integer(node_kind::do_statement, 1); });
  const std::string mismatch = "1:12: error: this return does not match the result of 'f'";
  expect(&validate_checks::returns, "void f() { return; }", mismatch,
         [](patient& tree) { tree.put_integer(node_kind::return_statement, 0); });
  expect(&validate_checks::returns, "bool f() { return true; }", mismatch,
         [](patient& tree) { tree.find(node_kind::return_statement)->children[0] = nullptr; });
  expect(&validate_checks::jumps, "void f() { return; }", "1:10: error: this break has no target",
         [](patient& tree) {
           tree.host().put(tree.find(node_kind::block), 0, tree.host().make_break());
         });
  expect(&validate_checks::jumps, "void f() { switch (1) { case 1: break; } }",
         "1:25: error: this continue has no target", [](patient& tree) {
           tree.find(node_kind::block, 1)->children[0] =
               class_tree::make<class_tree::continue_statement>(nullptr);
         });
  const std::string cases = "void f() { switch (0) { case 2: {} case 1: default: {} } }";
  expect(&validate_checks::cases, cases, "1:12: error: this switch has the case 1 twice",
         [](patient& tree) { tree.put_integer(node_kind::switch_case, 0); });
  expect(&validate_checks::cases, cases, "1:12: error: this switch has more than one default",
         [](patient& tree) {
           static_cast<class_tree::switch_case*>(tree.find(node_kind::switch_case))->is_default =
               true;
         });
}

TEST_CASE("validate: one declarator, where that is promised") {
  patient tree("void f() { int a, b; }");
  const std::string message = "1:16: error: this declaration has 2 declarators\n";
  CHECK(tree.complaints() == no_messages);
  CHECK(tree.complaints({.single_declarators = true}) == message);
  CHECK(transform(tree, heddle::assume<heddle::single_declarators>{}).starts_with(message));
}

TEST_CASE("validate: a subtree trusts what is outside it, and checks what is inside") {
  patient tree("int g; int f(int a) { while (true) { { int b; } a = g; break; } return 0; }");
  node* const body = tree.find(node_kind::block, 1);
  CHECK(tree.complaints({}, body) == no_messages);
  tree.use() = tree.variable(1);
  CHECK(tree.complaints({}, body) == "1:49: error: 'b' is not in scope here\n");
}

template <class Host>
std::string complaints_about(Host&& host, validate_checks checks = {}) {
  heddle::diagnostics messages;
  heddle::validate{checks}.run(host, messages);
  return text_of(messages);
}

struct use_listing_adapter : class_tree::adapter {
  std::vector<node> listed;

  const std::vector<node>& uses(symbol /*named*/) const { return listed; }
};

TEST_CASE("validate: use lists") {
  patient tree("int f(int a) { return a + a; }");
  node* const first = tree.find(node_kind::variable_reference);
  node* const second = tree.find(node_kind::variable_reference, 1);
  const auto with_uses = [&](std::vector<node*> listed, validate_checks checks = {}) {
    return complaints_about(
        use_listing_adapter{class_tree::adapter(tree.program()), std::move(listed)}, checks);
  };
  CHECK(with_uses({second, first}) == no_messages);
  CHECK(with_uses({first}) == "1:1: error: the use list of 'a' has a missing use\n");
  CHECK(with_uses({first, first}) == "1:1: error: the use list of 'a' has a stale use\n");
  CHECK(with_uses({first}, {.use_lists = false}) == no_messages);
}

// A host with only the Tree tier: a graph whose node 1 is the root.
struct graph {
  using node = std::size_t;

  std::vector<std::vector<node>> children;

  static node root() { return 1; }
  std::size_t child_count(node parent) const { return children[parent - 1].size(); }
  node child(node parent, std::size_t slot) const { return children[parent - 1][slot]; }
};

struct sharing_graph : graph {
  static bool may_be_shared(node /*item*/) { return true; }
  static heddle::child_shape shape(node /*item*/) { return {.has_list = true}; }
};

TEST_CASE("validate: one parent for each node") {
  const std::string twice = "error: this node is in the tree twice\n";
  const std::string cycle = "error: this node is its own ancestor\n";
  CHECK(complaints_about(graph{{{2, 0, 3}, {}, {}}}) == no_messages);
  CHECK(complaints_about(graph{{{2, 2}, {}}}) == twice);
  CHECK(complaints_about(graph{{{2, 3}, {3}, {4}, {}}}) == twice);
  CHECK(complaints_about(graph{{{2}, {1}}}) == cycle);
  CHECK(complaints_about(graph{{{2}, {1}}}, {.single_parent = false}) == no_messages);
  CHECK(complaints_about(sharing_graph{{{{2, 2}, {}}}}) == no_messages);
  CHECK(complaints_about(sharing_graph{{{{2}, {1}}}}) == cycle);
  CHECK(complaints_about(sharing_graph{{{{0}}}}) == "error: slot 0 of this node is null\n");
}

}  // namespace validate_test

// Each check gets a sound tree, one deliberate corruption, and then the switch that turns it off.
#include <memory>
#include <vector>

#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"
#include "class_tree/compiler/make.hpp"

namespace validate_test {

using namespace battery;
using namespace class_tree;
using heddle::validate_checks;

struct patient : class_tree_subject {
  using class_tree_subject::class_tree_subject;

  // The node of a class that comes `skip` after the first.
  template <class Node>
  Node& find(int skip = 0) {
    std::vector<node*> waiting{program().root.get()};
    while (!waiting.empty()) {
      node& item = *waiting.back();
      waiting.pop_back();
      if (item.is<Node>() && skip-- == 0) {
        return item.as<Node>();
      }
      const std::vector<node*> children = children_of(item);
      waiting.insert(waiting.end(), children.rbegin(), children.rend());
    }
    throw error({}, "the tree has no such node");
  }

  entity*& variable(int skip = 0) { return find<variable_declaration>(skip).target; }
  entity*& use(int skip = 0) { return find<variable_reference>(skip).target; }
  void drop_first_item() { program().root->items.erase(program().root->items.begin()); }
  expression_ptr one() { return make_typed<literal>(program().int_type(), 1); }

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
         [](patient& tree) { tree.find<binary>().right = nullptr; });
  expect(&validate_checks::placement, "void f() { return; }",
         "1:10: error: this case clause cannot stand in slot 0 of its block", [](patient& tree) {
           tree.find<block>().statements[0] =
               make<switch_case>(std::vector<expression_ptr>{}, true, std::make_unique<block>());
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
  expect(
      check, "void f(int a) {} int g(int b) { return b; }", "1:40: error: 'a' is not in scope here",
      [](patient& tree) { tree.use() = tree.find<function_definition>().target->parameters[0]; });
  expect(check, "void f() {} void g() { f(); }", "1:24: error: 'f' is not in scope here",
         [](patient& tree) { tree.drop_first_item(); });
  expect(check, "int f() { return invocation_id; }", "1:18: error: this reference names no symbol",
         [](patient& tree) { tree.use() = nullptr; });
}

TEST_CASE("validate: redeclarations") {
  constexpr auto check = &validate_checks::redeclarations;
  expect(check, "void f() { { int a; } { int b; } }", "1:29: error: 'a' is declared twice",
         [](patient& tree) { tree.variable(1) = tree.variable(); });
  expect(check, "void f(int a) {} void g(int b) {}", "1:18: error: 'a' is declared twice",
         [](patient& tree) {
           tree.find<function_definition>(1).target->parameters =
               tree.find<function_definition>().target->parameters;
         });
  expect(check, "void f() {} void g() {}", "1:13: error: 'f' has two bodies", [](patient& tree) {
    tree.find<function_definition>(1).target = tree.find<function_definition>().target;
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
         [](patient& tree) { tree.find<type_definition>(1).target->name = "A"; });
  expect(check, two, "1:22: error: 'A' is declared twice", [](patient& tree) {
    tree.find<type_definition>(1).target = tree.find<type_definition>().target;
  });
  expect(check, "struct A { int x; }; void f() { struct A { int x; }; A a; }",
         "1:56: error: 'A' is hidden here by another declaration of that name",
         [](patient& tree) { tree.variable()->type = tree.find<type_definition>().target->type; });
  expect(check, "void f() { { struct A { int x; }; } int a; }",
         "1:41: error: 'A' is not in scope here",
         [](patient& tree) { tree.variable()->type = tree.find<type_definition>().target->type; });
  const std::string block = "buffer B { int x; int y; }; int f() { return y; }";
  expect(check, block, "1:46: error: 'y' is not field 0 of the block 'B'",
         [](patient& tree) { tree.use()->field = 0; });
  expect(check, block, "1:46: error: 'y' is not field 2 of the block 'B'",
         [](patient& tree) { tree.use()->field = 2; });
  expect(check, block, "1:46: error: 'B' is not in scope here",
         [](patient& tree) { tree.drop_first_item(); });
}

TEST_CASE("validate: calls and operators") {
  const std::string source = "int f(bool a) { return -1; } void g() { f(true); }";
  expect(&validate_checks::calls, source,
         "1:41: error: 'f' takes 1 arguments, but this call passes 0",
         [](patient& tree) { tree.find<call>().arguments.clear(); });
  expect(&validate_checks::calls, source,
         "1:41: error: argument 1 of 'f' does not have the type of its parameter",
         [](patient& tree) { tree.find<call>().arguments[0] = tree.one(); });
  expect(&validate_checks::calls, source,
         "1:41: error: this call does not have the type that 'f' returns",
         [](patient& tree) { tree.find<call>().type = tree.program().bool_type(); });
  expect(&validate_checks::operators, source, "1:24: error: the operator does not fit this node",
         [](patient& tree) { tree.find<unary>().operation = opcode::divide; });
}

TEST_CASE("validate: assignments") {
  constexpr auto check = &validate_checks::assignments;
  expect(check, "void f(int a) { a = 2; }",
         "1:17: error: this assignment needs a place, not a value",
         [](patient& tree) { tree.find<assignment>().place = tree.one(); });
  expect(check, "void f(int a) { a++; }", "1:17: error: 'a' cannot be written",
         [](patient& tree) { tree.use()->is_const = true; });
  expect(check, "void f(bool a) { a = true; }",
         "1:18: error: the value of this assignment does not have the type of its target",
         [](patient& tree) { tree.find<assignment>().value = tree.one(); });
}

TEST_CASE("validate: control flow") {
  expect(&validate_checks::conditions, "void f() { if (true) {} }",
         "1:12: error: the condition of this branch is not boolean",
         [](patient& tree) { tree.find<if_statement>().condition = tree.one(); });
  expect(&validate_checks::conditions, "void f() { do {} while (true); }",
         "1:12: error: the condition of this do-while is not boolean",
         [](patient& tree) { tree.find<do_statement>().condition = tree.one(); });
  const std::string mismatch = "1:12: error: this return does not match the result of 'f'";
  expect(&validate_checks::returns, "void f() { return; }", mismatch,
         [](patient& tree) { tree.find<return_statement>().value = tree.one(); });
  expect(&validate_checks::returns, "bool f() { return true; }", mismatch,
         [](patient& tree) { tree.find<return_statement>().value = nullptr; });
  expect(&validate_checks::jumps, "void f() { return; }", "1:10: error: this break has no target",
         [](patient& tree) {
           tree.find<block>().statements[0] = std::make_unique<break_statement>();
         });
  expect(&validate_checks::jumps, "void f() { switch (1) { case 1: break; } }",
         "1:25: error: this continue has no target", [](patient& tree) {
           tree.find<block>(1).statements[0] = std::make_unique<continue_statement>();
         });
  const std::string cases = "void f() { switch (0) { case 2: {} case 1: default: {} } }";
  expect(&validate_checks::cases, cases, "1:12: error: this switch has the case 1 twice",
         [](patient& tree) { tree.find<switch_case>().values[0] = tree.one(); });
  expect(&validate_checks::cases, cases, "1:12: error: this switch has more than one default",
         [](patient& tree) { tree.find<switch_case>().is_default = true; });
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
  node* const body = &tree.find<block>(1);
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

// The classes cannot hold the wrong number of children, but an adapter can say that they do.
struct short_counting_adapter : class_tree::adapter {
  std::size_t child_count(node parent) {
    return parent->is<binary>() ? 1 : adapter::child_count(parent);
  }
};

TEST_CASE("validate: child counts") {
  patient tree("int f(int a) { return a + 1; }");
  short_counting_adapter host{class_tree::adapter(tree.program())};
  CHECK(complaints_about(host) == "1:23: error: this binary has 1 slots, but needs 2\n");
  CHECK(complaints_about(host, {.child_counts = false}) == no_messages);
}

TEST_CASE("validate: use lists") {
  patient tree("int f(int a) { return a + a; }");
  node* const first = &tree.find<variable_reference>();
  node* const second = &tree.find<variable_reference>(1);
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

TEST_CASE("validate: one parent for each node") {
  const std::string twice = "error: this node is in the tree twice\n";
  const std::string cycle = "error: this node is its own ancestor\n";
  CHECK(complaints_about(graph{{{2, 0, 3}, {}, {}}}) == no_messages);
  CHECK(complaints_about(graph{{{2, 2}, {}}}) == twice);
  CHECK(complaints_about(graph{{{2, 3}, {3}, {4}, {}}}) == twice);
  CHECK(complaints_about(graph{{{2}, {1}}}) == cycle);
  CHECK(complaints_about(graph{{{2}, {1}}}, {.single_parent = false}) == no_messages);
}

}  // namespace validate_test

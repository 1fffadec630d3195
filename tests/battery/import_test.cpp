// The class tree on its way to the emitters.
#include <fstream>
#include <sstream>

#include <heddle/msl/compiler.hpp>

#include "battery/ast_subject.hpp"
#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"
#include "class_tree/lower.hpp"

namespace import_test {

using namespace battery;

// Returns what the imported module does, which must be what the program did.
behaviour check_import(const std::string& source, heddle::ast::module& tree) {
  class_tree_subject program(source);
  const behaviour expected =
      program.run(operand_order::left_to_right, class_tree::lifetime::invocation);
  heddle::diagnostics messages;
  class_tree::lower_into(program.program(), tree, messages);
  INFO("lowered to:\n" << program.text());
  REQUIRE(text_of(messages) == no_messages);
  heddle::ast::adapter host(tree);
  heddle::validate{}.run(host, messages);
  REQUIRE(text_of(messages) == no_messages);
  require_same(interpret(tree), expected);
  return expected;
}

TEST_CASE("class tree: the traps come out as WGSL that does the same") {
  for (const trap& entry : ordering_traps(dialect::class_tree)) {
    INFO(entry.name);
    heddle::ast::module tree;
    const behaviour expected = check_import(entry.source, tree);
    heddle::diagnostics messages;
    const std::string text = heddle::wgsl::emit(tree, messages);
    INFO(text << text_of(messages));
    require_same(ast_subject(text).run(), expected);
  }
}

TEST_CASE("class tree: two routes to one local come out as MSL with no pointer to a dead local") {
  std::ostringstream source;
  source << std::ifstream("../../examples/class_tree/pointers.shader").rdbuf();
  heddle::ast::module tree;
  CHECK(check_import(source.str(), tree).words[0] == 42);

  heddle::ast::adapter host(tree);
  heddle::diagnostics messages;
  heddle::no_dangling_pointers::check(host, messages);
  CHECK(text_of(messages) == no_messages);

  const heddle::msl::result metal = heddle::msl::translate(tree, {.checked = true});
  INFO(metal.text << text_of(metal.diagnostics));
  CHECK(contains(metal.text, "thread int* ptr(thread Context* "));
  CHECK(contains(metal.text, "return &context->local;"));
}

TEST_CASE("class tree: random programs are imported") {
  const dialect language = GENERATE(dialect::class_tree, dialect::class_tree_escaping);
  for (std::uint32_t seed = 0; seed < program_count(10); ++seed) {
    CAPTURE(seed);
    heddle::ast::module tree;
    check_import(random_program(language, seed), tree);
  }
}

}  // namespace import_test

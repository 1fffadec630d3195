#include "battery/ast_subject.hpp"
#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"
#include "support/small_stack.hpp"

namespace depth_test {

using namespace battery;

// Parses, transforms, prints and destroys the program, and returns any messages. The chain is in a
// loop's test, beside a global and an address, so that each pass has to handle it.
template <subject Subject>
std::string transform_deep(const std::string& chain, const std::string& statement) {
  const bool is_wgsl = Subject::language == dialect::wgsl;
  const std::string source =
      program_around(Subject::language, "",
                     (is_wgsl ? "var x = 1; let p = &x;" : "int x = 1; int* p = &x;") + statement +
                         "while (*p + g0" + chain + " + advance() < 0) {} words[1] = g0;");
  return on_small_stack([&] {
    Subject program(source);
    heddle::diagnostics messages;
    heddle::pipeline(heddle::preserve_lifetimes{},
                     heddle::thread_context{heddle::threading::invocation_variables},
                     heddle::simplify_loop_conditions{heddle::where_order_matters},
                     heddle::separate_expressions{heddle::where_order_matters}, heddle::validate{})
        .run(program.host(), messages);
    if constexpr (Subject::language == dialect::class_tree) {
      program.run();
    }
    return program.text().size() > chain.size() ? text_of(messages) : "the chain is gone";
  });
}

TEMPLATE_TEST_CASE("a 100,000-term expression needs only a small stack", "", class_tree_subject,
                   ast_subject) {
  const std::string statement =
      TestType::language == dialect::wgsl ? "let one = 1;" : "const int one = 1;";
  CHECK(transform_deep<TestType>(repeat(" + one", 100'000), statement) == no_messages);
}

TEMPLATE_TEST_CASE("10,000 else-if arms need only a small stack", "", class_tree_subject,
                   ast_subject) {
  CHECK(transform_deep<TestType>("", repeat("if (g1 > 0) {} else ", 10'000) + "{}") == no_messages);
}

}  // namespace depth_test

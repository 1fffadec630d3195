#include <string>

#include <heddle/host/check_adapter.hpp>

#include "ssa/random_ir.hpp"
#include "ssa/support.hpp"

namespace laws_test {

using namespace ssa_tests;

TEST_CASE("the SSA adapter is lawful in both forms") {
  ir subject(random_ir(1, true));
  const std::string before = ssa::print(subject.program);
  CHECK(battery::text_of(heddle::check_adapter(subject.host).diagnostics()) == no_messages);
  CHECK(battery::text_of(heddle::check_editing(subject.host).diagnostics()) == no_messages);
  CHECK(ssa::print(subject.program) == before);
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  CHECK(battery::text_of(heddle::check_adapter(subject.host).diagnostics()) == no_messages);
}

}  // namespace laws_test

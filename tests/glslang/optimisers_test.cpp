#include "battery/optimisers.hpp"

#include <string>
#include <string_view>

#include "glslang/subject.hpp"

namespace optimisers_test {

using namespace glslang_tests;

TEST_CASE("optimisers on glslang: traps") {
  battery::check_optimiser_traps<subject>();
}

TEST_CASE("optimisers on glslang: random programs") {
  battery::check_optimised_programs<subject>(3);
}

TEST_CASE("optimisers on glslang: every sample stays valid SPIR-V") {
  for (const char* const folder : {"run", "draw", "other"}) {
    for (const sample& input : samples_in(folder)) {
      INFO(input.name);
      subject program(input.source, input.stage);
      for (const std::string_view name : {"remove-fallthrough", "merge-returns", "inline-functions",
                                          "fold-constants", "remove-dead-code"}) {
        REQUIRE(battery::run_pass(program, name) == battery::no_messages);
      }
      CHECK_FALSE(program.spirv().empty());
    }
  }
}

}  // namespace optimisers_test

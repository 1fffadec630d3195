#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/adapters/glslang.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/host/check_adapter.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/rename.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>

#include "battery/building.hpp"
#include "glslang/subject.hpp"

namespace passes_test {

using namespace heddle;
using namespace glslang_tests;

template <class... Passes>
void apply(glsl::adapter& host, Passes... passes) {
  const outcome result = pipeline(passes...)(host, checked{validate{}});
  INFO(result.diagnostics());
  REQUIRE(result);
}

void separate(glsl::adapter& host, separation policy) {
  apply(host, simplify_loop_conditions{policy}, separate_expressions{policy});
}

void shorten(glsl::adapter& host) {
  apply(host, heddle::rename{.shorten = true});
}

void apply_all(glsl::adapter& host, separation policy) {
  apply(host, prune_unused{});
  apply(host, thread_context{});
  separate(host, policy);
  shorten(host);
}

struct transformation {
  std::string_view name;
  void (*run)(glsl::adapter&);
};

constexpr std::array<transformation, 9> transformations{{
    {"validate", [](glsl::adapter& host) { apply(host, validate{}); }},
    {"simplify loops", [](glsl::adapter& host) { apply(host, simplify_loop_conditions{}); }},
    {"separate everything", [](glsl::adapter& host) { separate(host, separation::everything); }},
    {"separate effects", [](glsl::adapter& host) { separate(host, separation::side_effects); }},
    {"separate for order", [](glsl::adapter& host) { separate(host, where_order_matters); }},
    {"thread context", [](glsl::adapter& host) { apply(host, thread_context{}); }},
    {"rename", shorten},
    {"prune", [](glsl::adapter& host) { apply(host, prune_unused{}); }},
    {"all", [](glsl::adapter& host) { apply_all(host, separation::everything); }},
}};

std::vector<std::uint32_t> spirv_after(const transformation& change, const sample& input) {
  INFO(change.name);
  const glsl::shader shader(input.source, input.stage);
  INFO(shader.diagnostics());
  REQUIRE(shader);
  glsl::adapter host(shader.unit());
  change.run(host);
  return valid_spirv(shader);
}

std::size_t count_nodes(glsl::adapter& host, category kind) {
  std::size_t count = 0;
  for_each_node(host, host.root(), [&](TIntermNode* node) { count += is_a(host, node, kind); });
  return count;
}

TEST_CASE("separation leaves glslang's tree flat and its effects in order") {
  const glsl::shader shader(read_sample("shaders/run/order.comp").source, EShLangCompute);
  glsl::adapter host(shader.unit());
  const std::array removed{category::conditional, category::comma, category::logical_and,
                           category::logical_or, category::do_while};
  for (const category kind : removed) {
    CHECK(count_nodes(host, kind) != 0);
  }
  separate(host, separation::everything);
  for (const category kind : removed) {
    CHECK(count_nodes(host, kind) == 0);
  }
  const words expected{2, 22, 2, 5, 4, 500, 22, 3, 14, 10, 25, 11, 31, 262, 524, 12};
  const words actual = run_spirv(valid_spirv(shader));
  CHECK(std::equal(actual.begin(), actual.begin() + 16, expected.begin()));
}

TEST_CASE("a threaded context replaces the plain globals") {
  const glsl::shader shader(read_sample("shaders/run/copy_back.comp").source, EShLangCompute);
  glsl::adapter host(shader.unit());
  CHECK(host.module_variables().size() == 5);
  apply(host, thread_context{});
  CHECK(host.module_variables().size() == 1);
  CHECK(run_spirv(valid_spirv(shader))[0] == 6);
}

TEST_CASE("renaming and pruning reach glslang's SPIR-V") {
  const glsl::shader shader(read_sample("shaders/run/names.comp").source, EShLangCompute);
  const auto has_name = [&](std::string_view name) {
    std::string text;
    spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Disassemble(valid_spirv(shader), &text);
    return text.find(concat('"', name)) != std::string::npos;
  };
  glsl::adapter host(shader.unit());
  CHECK((has_name("never_called(") && has_name("later(") && has_name("let")));
  apply(host, prune_unused{});
  CHECK((!has_name("never_called(") && has_name("later(")));
  shorten(host);
  CHECK((!has_name("later(") && !has_name("let") && !has_name("kernel") && has_name("main")));
}

TEST_CASE("the glslang adapter keeps the laws") {
  for (const std::string folder : {"run", "draw", "other"}) {
    for (const sample& input : samples_in(folder)) {
      // The Types tier has no word for the other stages.
      if (input.stage > EShLangVertex && input.stage < EShLangFragment) {
        continue;
      }
      const glsl::shader shader(input.source, input.stage);
      glsl::adapter host(shader.unit());
      const outcome result = check_adapter(host);
      INFO(input.name << ":\n" << result.diagnostics());
      CHECK(result);
    }
  }
}

TEST_CASE("every pass leaves varied shaders sound and their SPIR-V valid") {
  for (const std::string folder : {"draw", "other"}) {
    for (const sample& input : samples_in(folder)) {
      SECTION(input.name) {
        for (const transformation& change : transformations) {
          spirv_after(change, input);
        }
      }
    }
  }
}

TEST_CASE("every pass keeps the results of runnable shaders") {
  for (const sample& input : samples_in("run")) {
    SECTION(input.name) {
      const words before = words_from_glslang(input.source);
      for (const transformation& change : transformations) {
        INFO(change.name);
        CHECK(run_spirv(spirv_after(change, input)) == before);
      }
    }
  }
}

TEST_CASE("glslang: ordering traps") {
  battery::check_traps<subject>();
}

TEST_CASE("glslang: random programs, one pass at a time") {
  battery::check_random_programs<subject>(5);
}

// The driver's compiler takes most of the time, and this way it runs only twice for each program.
TEST_CASE("glslang: random programs, every pass in turn", "[chain]") {
  for (std::uint32_t seed = 0; seed < battery::program_count(15); ++seed) {
    const std::string source = battery::random_program(subject::language, seed);
    INFO("seed " << seed << ":\n" << source);
    subject program(source);
    const battery::behaviour before = program.run();
    apply_all(program.host(), static_cast<separation>(seed % 3));
    REQUIRE(program.run().words == before.words);
  }
}

TEST_CASE("glslang: a program can be built, and any body cloned") {
  battery::check_building<subject>();
  battery::check_cloning<subject>(4);
}

}  // namespace passes_test

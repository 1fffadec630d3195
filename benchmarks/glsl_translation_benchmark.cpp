// From glslang's parsed tree to MSL: Heddle, beside glslang's SPIR-V back end with SPIRV-Cross.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>
#include <spirv_cross_c.h>

#include <heddle/adapters/glslang/read.hpp>
#include <heddle/msl/compiler.hpp>

#include "glsl_generator.hpp"

namespace {

namespace glsl = heddle::glsl;

bool with_heddle(const glsl::shader& shader) {
  heddle::ast::module module;
  heddle::diagnostics messages;
  return glsl::read(shader, module, messages, {.target = glsl::target::metal}) &&
         heddle::msl::translate(module);
}

bool with_spirv_cross(const glsl::shader& shader) {
  const std::vector<std::uint32_t> words = shader.to_spirv();
  spvc_context context = nullptr;
  spvc_parsed_ir parsed = nullptr;
  spvc_compiler compiler = nullptr;
  const char* text = nullptr;
  const bool succeeded =
      spvc_context_create(&context) == SPVC_SUCCESS &&
      spvc_context_parse_spirv(context, words.data(), words.size(), &parsed) == SPVC_SUCCESS &&
      spvc_context_create_compiler(context, SPVC_BACKEND_MSL, parsed,
                                   SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) == SPVC_SUCCESS &&
      spvc_compiler_compile(compiler, &text) == SPVC_SUCCESS;
  spvc_context_destroy(context);
  return succeeded;
}

void glsl_to_msl(benchmark::State& state, bool (*translate)(const glsl::shader&)) {
  const std::string source = benchmarks::generated_glsl(state.range(0));
  std::unique_ptr<glsl::shader> shader;
  for ([[maybe_unused]] const auto round : state) {
    state.PauseTiming();
    shader.reset();
    shader = std::make_unique<glsl::shader>(source, EShLangFragment);
    state.ResumeTiming();
    if (!translate(*shader)) {
      state.SkipWithError("the shader was refused");
    }
  }
}

// Parsing costs more than what is measured, so the number of runs is fixed.
void translation_sizes(benchmark::internal::Benchmark* entry) {
  entry->ArgName("functions")->Arg(4)->Arg(40)->Arg(400)->Iterations(5);
}

BENCHMARK_CAPTURE(glsl_to_msl, heddle, with_heddle)->Apply(translation_sizes);
BENCHMARK_CAPTURE(glsl_to_msl, spirv_cross, with_spirv_cross)->Apply(translation_sizes);

}  // namespace

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <heddle/ast/module.hpp>
#include <heddle/wgsl/reader.hpp>

#include "battery/random_program.hpp"
#include "glslang/support.hpp"
#include "glslang/translate.hpp"

namespace translation_test {

using namespace heddle;
using namespace glslang_tests;

std::string translated(decltype(glslang_tests::to_msl)* translate, const sample& input) {
  diagnostics messages;
  std::string text = translate(input.source, input.stage, messages);
  INFO(input.name << ":\n" << messages);
  REQUIRE_FALSE(messages.has_errors());
  return text;
}

std::string valid_wgsl(const sample& input) {
  std::string text = translated(glslang_tests::to_wgsl, input);
  ast::module module;
  diagnostics messages;
  const bool is_valid = wgsl::read(text, module, messages);
  INFO(text << messages);
  REQUIRE(is_valid);
  return text;
}

// Declarations on line 2, and the body of `main` on line 4.
sample fragment(const std::string& declarations, const std::string& body) {
  return {
      "",
      concat("#version 450\n", declarations,
             "\nlayout(location = 0) in vec4 p; layout(location = 0) out vec4 c; void main() {\n",
             body, "}"),
      EShLangFragment};
}

TEST_CASE("GLSL becomes valid WGSL") {
  for (const std::string folder : {"run", "draw"}) {
    for (const sample& input : samples_in(folder)) {
      SECTION(input.name) {
        valid_wgsl(input);
      }
    }
  }
}

TEST_CASE("packed texture coordinates come apart") {
  const auto has = [](const std::string& type, const std::string& call, const std::string& text) {
    const std::string wgsl = valid_wgsl(fragment(
        concat("layout(binding = 0) uniform ", type, " t;"), concat("c = vec4(", call, ");")));
    INFO(wgsl);
    CHECK(wgsl.find(text) != std::string::npos);
  };
  has("sampler2D", "textureProj(t, p)", "textureSample(t, t_sampler, p.xy / p.w)");
  has("samplerCubeArray", "texture(t, p, p.x)",
      "textureSampleBias(t, t_sampler, p.xyz, i32(round(p.w)), p.x)");
  has("sampler2DArrayShadow", "texture(t, p)",
      "textureSampleCompare(t, t_sampler, p.xy, i32(round(p.z)), p.w)");
  has("sampler2DShadow", "textureProj(t, p)", "t_sampler, p.xy / p.w, p.z / p.w)");
  has("sampler3D", "textureGrad(t, p.xyz, p.xxx, p.yyy)", "t_sampler, p.xyz, p.xxx, p.yyy)");
  has("usampler2D", "textureGather(t, p.zw, 3)", "textureGather(3i, t, t_sampler, p.zw)");
}

TEST_CASE("a separate texture holds depths if a callee compares with it") {
  const std::string wgsl = valid_wgsl(fragment(
      "layout(binding = 0) uniform texture2D t; layout(binding = 1) uniform sampler s;"
      "float f(texture2D a, sampler b) { return texture(sampler2DShadow(a, b), vec3(0)); }",
      "c = vec4(f(t, s));"));
  CHECK(wgsl.find("var t: texture_depth_2d;") != std::string::npos);
  CHECK(wgsl.find("var s: sampler_comparison;") != std::string::npos);
}

// A `line` of 0 accepts any line.
void check_refused(const sample& input, std::uint32_t line, const std::string& what) {
  for (const auto translate : {glslang_tests::to_msl, glslang_tests::to_wgsl}) {
    diagnostics messages;
    CHECK(translate(input.source, input.stage, messages).empty());
    INFO(input.source << '\n' << messages);
    REQUIRE(messages.has_errors());
    CHECK(messages[0].message.ends_with("is not supported"));
    CHECK(messages[0].message.find(what) != std::string::npos);
    CHECK((line == 0 ? messages[0].location.line != 0 : messages[0].location.line == line));
  }
}

TEST_CASE("what cannot be translated is refused where it stands") {
  const std::string bound = "layout(binding = 0) uniform ";
  check_refused(fragment("", "c.xy = gl_PointCoord;"), 4, "'gl_PointCoord'");
  check_refused(fragment("", "c = vec4(dvec4(p) * 2.0lf);"), 4, "'double'");
  check_refused(fragment("", "c = interpolateAtCentroid(p);"), 4, "'interpolateAtCentroid'");
  check_refused(fragment("layout(early_fragment_tests) in;", ""), 3, "'early_fragment_tests'");
  check_refused(fragment("layout(location = 1, component = 1) in float y;", "c.x = y;"), 4, "'y'");
  check_refused(fragment(bound + "isampler2D t;", "c = texture(t, p.xy);"), 4, "integer texture");
  check_refused(fragment(bound + "samplerBuffer t;", "c = texelFetch(t, 0);"), 4, "samplerBuffer");
  check_refused(fragment(bound + "sampler2DShadow t;", "c.x = textureLod(t, p.xyz, 1.0);"), 4,
                "comparing depths");
  check_refused(
      fragment(bound + "texture2D t; layout(binding = 1) uniform sampler s;",
               "c = texture(sampler2D(t, s), p.xy) * texture(sampler2DShadow(t, s), p.xyz);"),
      4, "with and without");
  check_refused({"", "#version 450\nvoid main() {\ngl_PointSize = 2.0; }", EShLangVertex}, 3,
                "'gl_PointSize'");
  check_refused({"", "#version 450\nvoid main() {\nmemoryBarrierShared(); }"}, 3, "beside");
  check_refused(fragment(bound + "A { vec4 a; };" + bound + "B { vec4 b; };", "c = a + b;"), 0,
                "binding");
  check_refused(fragment(bound + "B { layout(offset = 8) int a; layout(offset = 4) int b; };",
                         "c.x = a + b;"),
                0, "offset");
  check_refused({"",
                 "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\n"
                 "void main() { gl_Position.x = gl_SubgroupSize; }",
                 EShLangVertex},
                3, "vertex");
  for (const sample& input : samples_in("other")) {
    check_refused(input, 0, "");
  }
}

#ifdef HEDDLE_METAL_TOOL

// Gives the shaders' MSL to the stand-in for Metal, and returns the name of a file of its output.
std::string ask_metal(const std::string& command, const std::vector<sample>& inputs) {
  const std::filesystem::path folder = HEDDLE_SCRATCH_FOLDER;
  std::filesystem::create_directories(folder);
  std::string line = concat(HEDDLE_METAL_TOOL " ", command);
  for (const sample& input : inputs) {
    const std::string path = (folder / (input.name + ".metal")).string();
    std::ofstream(path) << translated(glslang_tests::to_msl, input);
    line += concat(" '", path, "'");
  }
  std::string output = (folder / "output").string();
  REQUIRE(std::system(concat(line, " > '", output, "'").c_str()) == 0);
  return output;
}

void check_same_words(const std::vector<sample>& inputs, const std::string& threads = "1,1,1") {
  std::ifstream output(ask_metal("run --threads " + threads, inputs));
  for (const sample& input : inputs) {
    words from_metal{};
    for (std::uint32_t& word : from_metal) {
      output >> std::hex >> word;
    }
    INFO(input.name);
    CHECK(from_metal == words_from_glslang(input.source));
  }
}

TEST_CASE("GLSL becomes MSL that compiles") {
  ask_metal("compile", samples_in("draw"));
}

TEST_CASE("MSL gives the same words as glslang's SPIR-V") {
  std::vector<sample> inputs = samples_in("run");
  std::erase_if(inputs, [](const sample& input) { return input.name == "workgroup.comp"; });
  check_same_words(inputs);
  check_same_words({read_sample("shaders/run/workgroup.comp")}, "4,2,1");
}

TEST_CASE("MSL gives the same words as glslang's SPIR-V for random programs", "[metal]") {
  std::vector<sample> inputs;
  for (std::uint32_t seed = 0; seed < battery::program_count(10); ++seed) {
    inputs.push_back(
        {concat("seed_", seed), battery::random_program(battery::dialect::glsl, seed)});
    valid_wgsl(inputs.back());
  }
  check_same_words(inputs);
}

#endif

}  // namespace translation_test

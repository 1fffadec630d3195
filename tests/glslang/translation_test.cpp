#include <cstdint>
#include <iterator>
#include <string>
#include <vector>

#include "battery/random_program.hpp"
#include "glslang/metal.hpp"

namespace translation_test {

using namespace heddle;
using namespace glslang_tests;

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

void check_refused_by(decltype(to_msl)* translate, const sample& input, std::uint32_t line,
                      const std::string& what) {
  diagnostics messages;
  CHECK(translate(input.source, input.stage, messages).empty());
  INFO(input.source << '\n' << messages);
  REQUIRE(messages.has_errors());
  CHECK(messages[0].message.ends_with("is not supported"));
  CHECK(messages[0].message.find(what) != std::string::npos);
  CHECK((line == 0 ? messages[0].location.line != 0 : messages[0].location.line == line));
}

// A `line` of 0 accepts any line.
void check_refused(const sample& input, std::uint32_t line, const std::string& what) {
  check_refused_by(to_msl, input, line, what);
  check_refused_by(to_wgsl, input, line, what);
}

void check_only_metal(const sample& input, std::uint32_t line, const std::string& what,
                      const std::string& spelling) {
  check_refused_by(to_wgsl, input, line, what);
  const std::string msl = translated(to_msl, input);
  INFO(msl);
  CHECK(msl.find(spelling) != std::string::npos);
}

TEST_CASE("what cannot be translated is refused where it stands") {
  const std::string bound = "layout(binding = 0) uniform ";
  check_refused(fragment("", "c = vec4(dvec4(p) * 2.0lf);"), 4, "'double'");
  check_refused(fragment("", "c = interpolateAtCentroid(p);"), 4, "'interpolateAtCentroid'");
  check_refused(fragment(bound + "samplerBuffer t;", "c = texelFetch(t, 0);"), 4, "samplerBuffer");
  check_refused(
      fragment(bound + "texture2D t; layout(binding = 1) uniform sampler s;",
               "c = texture(sampler2D(t, s), p.xy) * texture(sampler2DShadow(t, s), p.xyz);"),
      4, "with and without");
  check_refused(fragment(bound + "A { vec4 a; };" + bound + "B { vec4 b; };", "c = a + b;"), 0,
                "binding");
  check_refused({"",
                 "#version 450\n#extension GL_KHR_shader_subgroup_basic : require\n"
                 "void main() { gl_Position.x = gl_SubgroupSize; }",
                 EShLangVertex},
                3, "vertex");
  for (const sample& input : samples_in("other")) {
    if (input.stage != EShLangFragment && input.stage != EShLangCompute) {
      check_refused(input, 0, "a stage other than");
    }
  }
}

TEST_CASE("a qualifier or a mode that no target has is refused at its declaration") {
  const auto refused = [](const std::string& extension, const std::string& declarations,
                          const std::string& body, const std::string& what) {
    sample input = fragment(declarations, body);
    input.source.insert(input.source.find('\n'),
                        concat("\n#extension GL_", extension, " : enable"));
    check_refused(input, 3, what);
  };
  const std::string none = "EXT_control_flow_attributes";
  refused(none, "layout(location = 1, component = 1) in float y;", "c.x = y;",
          "'component' of 'y'");
  refused(none, "layout(binding = 0) buffer B { int a; volatile int b; };", "c.x = b;",
          "'volatile' of 'B'");
  refused(none, "layout(location = 1) invariant out vec4 d;", "d = p;", "'invariant' of 'd'");
  refused("EXT_fragment_shader_barycentric", "layout(location = 1) pervertexEXT in float y[];",
          "c.x = y[0];", "'pervertexEXT' of 'y'");
  refused("AMD_shader_explicit_vertex_parameter",
          "layout(location = 1) __explicitInterpAMD in float y;",
          "c.x = interpolateAtVertexAMD(y, 0u);", "'__explicitInterpAMD'");
  refused("NV_mesh_shader", "layout(location = 1) perprimitiveNV in float y;", "c.x = y;",
          "'perprimitiveEXT'");
  refused("EXT_spirv_intrinsics", "spirv_decorate(14) layout(location = 1) in float y;", "c.x = y;",
          "'spirv_decorate'");
  refused("EXT_spirv_intrinsics", "spirv_execution_mode(9);", "", "'spirv_execution_mode'");
  refused("ARB_post_depth_coverage", "layout(post_depth_coverage) in;", "", "post_depth_coverage");
  refused("ARB_fragment_shader_interlock", "layout(pixel_interlock_ordered) in;", "",
          "'pixel_interlock_ordered'");
  check_refused({"",
                 "#version 450\nlayout(location = 0, xfb_offset = 0) out float y;\n"
                 "void main() { y = 1; }",
                 EShLangVertex},
                0, "xfb");
}

TEST_CASE("a qualifier that has no effect is accepted") {
  valid_wgsl(fragment("layout(binding = 0) coherent buffer B { uint n; };", "atomicAdd(n, 1u);"));
  valid_wgsl(fragment("layout(binding = 0) volatile buffer Unused { uint n; };", ""));
  valid_wgsl(fragment("layout(binding = 0) restrict buffer B { mediump uint n; };", "n++;"));
  valid_wgsl(fragment("layout(early_fragment_tests) in;", "c = p;"));
  valid_wgsl(fragment("layout(depth_greater) out float gl_FragDepth;", "gl_FragDepth = p.z;"));
  valid_wgsl(fragment("precise int n;", "n = int(p.x) + 1;"));
  valid_wgsl({"", "#version 450\nvoid main() { gl_PointSize = 1.0; }", EShLangVertex});
}

TEST_CASE("what only Metal has is honoured there, and refused for WGSL") {
  const std::string bound = "layout(binding = 0) uniform ";
  check_only_metal(fragment("precise float x;", "x = p.x * p.y + p.z; c.x = x;"), 2, "'precise'",
                   "math_mode(safe)\n#pragma METAL fp contract(off)");
  check_only_metal(fragment("layout(binding = 0) coherent buffer B { uint n; };", "n++;"), 2,
                   "'coherent' of 'B'", "coherent(device) device B");
  check_only_metal(fragment("layout(binding = 0, r32f) coherent uniform image2D t;",
                            "imageStore(t, ivec2(0), imageLoad(t, ivec2(1)));"),
                   2, "'coherent' of 't'", "memory_coherence_device>");
  check_only_metal(fragment("layout(early_fragment_tests) in;", "discard;"), 2,
                   "'early_fragment_tests'", "[[early_fragment_tests]]");
  check_only_metal(fragment("", "c.xy = gl_PointCoord;"), 4, "'gl_PointCoord'", "[[point_coord]]");
  check_only_metal(fragment(bound + "isampler2D t;", "c = texture(t, p.xy);"), 4, "Integer",
                   "texture2d<int>");
  check_only_metal(fragment(bound + "sampler2DShadow t;", "c.x = textureLod(t, p.xyz, 1.0);"), 4,
                   "Compare", "level(1.0f)");
  check_only_metal(fragment(bound + "writeonly uimage2D t;", "imageStore(t, ivec2(0), uvec4(1));"),
                   0, "without a format", "texture2d<uint, access::write>");
  check_only_metal({"", "#version 450\nvoid main() {\ngl_PointSize = 2.0; }", EShLangVertex}, 3,
                   "'gl_PointSize'", "[[point_size]]");
  check_only_metal({"", "#version 450\nvoid main() {\nmemoryBarrierShared(); }"}, 3, "beside",
                   "atomic_thread_fence");
  const auto extended = [](const std::string& name, sample input) {
    input.source.insert(input.source.find('\n'), concat("\n#extension GL_EXT_", name, " : enable"));
    return input;
  };
  const std::string sized = "shader_explicit_arithmetic_types";
  check_only_metal(extended(sized, fragment("", "c.x = float(uint64_t(p.x) << 40);")), 5, "64 bits",
                   "<< 40ul");
  check_only_metal(extended(sized, fragment("layout(location = 1) flat in int16_t n;", "c.x = n;")),
                   0, "16 bits", "int n_in [[user(locn1)]]");
  check_only_metal(extended("buffer_reference",
                            fragment("layout(buffer_reference) coherent buffer R { vec4 a; };" +
                                         bound + "B { R r; };",
                                     "c = r.a;")),
                   3, "'coherent' of 'R'",
                   "reinterpret_cast<coherent(device) device R*>(B_1.r)->a");
  check_only_metal(extended("nonuniform_qualifier",
                            fragment(bound + "B { vec4 a; } bs[];", "c = bs[int(p.x)].a;")),
                   5, "no size", "const device BufferDescriptor* bs");
}

TEST_CASE("an array that Metal's slots cannot hold is an argument buffer, if a subscript varies") {
  const auto sampling = [](int count, const std::string& subscript) {
    return fragment(concat("layout(binding = 0) uniform sampler2D t[", count, "];"),
                    concat("c = texture(t[", subscript, "], p.xy);"));
  };
  const auto has = [](const sample& input, const std::string& text) {
    diagnostics messages;
    return to_msl(input.source, input.stage, messages).find(text) != std::string::npos;
  };
  CHECK(has(sampling(16, "int(p.x)"), "t_15_sampler [[sampler(15)]]"));
  CHECK(has(sampling(17, "int(p.x)"), "t_sampler [[buffer(1)]]"));
  CHECK(has(sampling(999, "998"), "t_998 [[texture(0)]]"));
  check_refused_by(to_wgsl, sampling(999, "int(p.x)"), 4, "so many resources");
}

TEST_CASE("bindless tables share a binding, and each has a slot") {
  const sample input = fragment(
      "#extension GL_EXT_nonuniform_qualifier : require\n"
      "layout(binding = 0) uniform texture2D flat_[]; layout(binding = 0) uniform textureCube "
      "cubes[];"
      "layout(binding = 1) uniform sampler s;",
      "c = texture(nonuniformEXT(sampler2D(flat_[int(p.x)], s)), p.xy) +"
      "    texture(samplerCube(cubes[int(p.y)], s), p.xyz);");
  diagnostics messages;
  const std::string text = to_msl(input.source, input.stage, messages);
  INFO(messages << text);
  CHECK(text.find("flat_ [[buffer(0)]]") != std::string::npos);
  CHECK(text.find("cubes [[buffer(1)]]") != std::string::npos);
}

TEST_CASE("what only Metal has passes checked mode") {
  for (const std::string folder : {"run_on_metal", "metal"}) {
    for (const sample& input : samples_in(folder)) {
      const diagnostics messages = complaints_of_checked_mode(input.source, input.stage);
      INFO(input.name << '\n' << messages);
      CHECK_FALSE(messages.has_errors());
    }
  }
}

TEST_CASE("names, tables and counted loops survive") {
  const std::string wgsl = valid_wgsl(fragment(
      "const float weights[2] = float[](0.75, 0.25);"
      "layout(binding = 3) uniform Light { vec4 tint; } sun;"
      "layout(binding = 4, rgba8) uniform image2D target; layout(binding = 5) uniform sampler2D t;",
      "for (int i = 0; i < 2; i++) { c += sun.tint * weights[i]; }"
      "imageStore(target, ivec2(0), texture(t, p.xy));"));
  INFO(wgsl);
  for (const char* text : {"for (var i = 0i; i < 2i; i++)", "sun.tint * weights[i]",
                           "<rgba8unorm, write>", "@binding(505) var t_sampler"}) {
    CHECK(wgsl.find(text) != std::string::npos);
  }
}

TEST_CASE("an output is a local of the entry point, unless another function names it") {
  const std::string wgsl = valid_wgsl(fragment(
      "layout(location = 1) out vec4 glow; void shine() { glow = vec4(1); }", "shine(); c = p;"));
  INFO(wgsl);
  CHECK(wgsl.find("var<private> glow") != std::string::npos);
  CHECK(wgsl.find("  var c: vec4f;") != std::string::npos);
}

#ifdef HEDDLE_METAL_TOOL

TEST_CASE("GLSL becomes MSL that compiles") {
  std::vector<sample> inputs = samples_in("draw");
  std::ranges::copy(samples_in("metal"), std::back_inserter(inputs));
  ask_metal("compile", inputs);
}

TEST_CASE("MSL gives the same words as glslang's SPIR-V") {
  std::vector<sample> inputs = samples_in("run");
  std::erase_if(inputs, [](const sample& input) { return input.name == "workgroup.comp"; });
  std::ranges::copy(samples_in("run_on_metal"), std::back_inserter(inputs));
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

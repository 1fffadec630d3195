#include <string>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/shader.hpp>

#include "analysis/support.hpp"

namespace glsl_uniformity {

using namespace analysis;

void check_verdicts(EShLanguage stage, std::string_view prelude,
                    std::span<const verdict_case> cases) {
  for (const verdict_case& item : cases) {
    INFO(item.body);
    const heddle::glsl::shader shader(heddle::concat("#version 450\n", prelude, item.declarations,
                                                     "void main() {", item.body, "}"),
                                      stage);
    REQUIRE(text_of(shader.diagnostics()).empty());
    heddle::glsl::adapter host{shader.unit()};
    CHECK(is_uniform(host) == item.accepted);
  }
}

constexpr std::string_view compute_prelude = R"(
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 4) in;
layout(binding = 0) uniform Settings { uint same; uint other; };
shared uint cell;
#define mine gl_LocalInvocationIndex
)";

constexpr verdict_case compute_cases[] = {
    // Values.
    {false, "uint n = 0; if (mine > 1) n = same; if (n > 1) barrier();"},
    {false, "uint n = mine; { uint n = 0; } if (n > 1) barrier();"},
    {false, "if (mine > 1) { if (same < other) barrier(); }"},
    {false, "cell = 1; if (cell > 1) barrier();"},
    {false, "if (atomicAdd(cell, 0) > 1) barrier();"},
    {true, "if (gl_WorkGroupID.x > 1 && gl_NumWorkGroups.y > 1) barrier();"},
    {true, "if (data.length() > 1) barrier();", "layout(binding = 1) buffer B { uint data[]; };"},
    {true, "if (data[0] > 1) barrier();",
     "layout(binding = 1) readonly buffer B { uint data[]; };"},
    {false, "uint n = 0; mine > 1 ? n++ : n; if (n > 1) barrier();"},
    {false, "uint n = mine; same > 1 && (n = 0) == 0; if (n > 1) barrier();"},
    // Loops.
    {false,
     "uint n = 0; for (; other > 1; n > 1 ? barrier() : groupMemoryBarrier(), n = 0) {"
     "if (same > 1) { n = mine; continue; } n = 0; }"},
    {true, "for (;;) { barrier(); if (mine > 1) break; break; }"},
    {false, "for (;;) { if (mine > 1) return; break; } barrier();"},
    {true, "uint n = mine; do { n = 0; } while (same > 1); if (n > 1) barrier();"},
    {false, "do { barrier(); } while (mine > 1);"},
    // Switches.
    {false, "uint n = 0; switch (same) { case 0: n = mine; case 1: if (n > 1) barrier(); }"},
    {true, "uint n = 0; switch (same) { case 0: n = mine; break; case 1: if (n > 1) barrier(); }"},
    {false, "uint n = mine; switch (same) { case 0: n = 0; case 1: if (n > 1) barrier(); }"},
    {false, "uint n = mine; switch (same) { case 0: n = 0; } if (n > 1) barrier();"},
    // Calls.
    {false, "if (mine > 1) late(); } void late() { barrier();", "void late();"},
    {true, "uint n = mine; clear(n); if (n > 1) barrier();", "void clear(out uint p) { p = 0; }"},
    {false, "uint a[2] = {mine, mine}; clear(a[0]); if (a[1] > 1) barrier();",
     "void clear(out uint p) { p = 0; }"},
    {false, "uint n = 0; taint(n); if (n > 1) barrier();",
     "void taint(inout uint p) { p += mine; }"},
    {false, "uint n; late(n); if (n > 1) barrier();",
     "void late(out uint p) { p = 0; for (;;) { if (same > 1) return; p = mine; } }"},
    {false, "uint n; both(n, n); if (n > 1) barrier();",
     "void both(out uint p, out uint q) { p = mine; q = 0; }"},
    // Subgroups.
    {true, "if (gl_SubgroupID > 1) subgroupAdd(1);"},
    {false, "if (gl_SubgroupID > 1) barrier();"},
    {true, "if (gl_SubgroupSize == 32 && gl_NumSubgroups == 1) barrier();"},
    {false, "if (mine > 1) subgroupAdd(1);"},
    {false, "if (subgroupAdd(1) > 1) barrier();"},
    {false, "subgroupShuffleXor(same, mine);"},
};

TEST_CASE("GLSL compute shaders get the verdicts of WGSL's rules") {
  check_verdicts(EShLangCompute, compute_prelude, compute_cases);
}

// Simplifying this loop puts its update under a flag, and the analysis cannot know that the flag is
// always set after the first pass.
TEST_CASE("an update that cleans a variable is seen through `continue`") {
  const heddle::glsl::shader shader(heddle::concat("#version 450", compute_prelude, R"(
    void main() {
      for (uint n = 0; other > 1; n = 0) {
        if (n > 1) barrier();
        if (same > 1) { n = mine; continue; }
      }
    })"),
                                    EShLangCompute);
  heddle::glsl::adapter host{shader.unit()};
  CHECK(heddle::uniformity_violations(host).empty());
}

constexpr verdict_case fragment_cases[] = {
    {true, "if (uv.x < 0) discard; colour = vec4(dFdx(uv.y));"},
    {false, "if (uv.x < 0) colour = texture(image, uv);"},
    {true, "if (uv.x < 0) colour = textureLod(image, uv, 0);"},
    {false, "colour = vec4(gl_FrontFacing ? fwidth(uv.x) : 0);"},
};

TEST_CASE("derivatives in GLSL need uniform control flow") {
  check_verdicts(EShLangFragment,
                 "layout(location = 0) in vec2 uv; layout(location = 0) out vec4 colour;"
                 "layout(binding = 0) uniform sampler2D image;",
                 fragment_cases);
}

}  // namespace glsl_uniformity

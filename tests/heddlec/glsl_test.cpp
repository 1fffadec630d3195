// GLSL on the command line.
#include <fstream>
#include <string>

#include "heddlec/shell.hpp"

namespace glsl_test {

using heddlec_tests::shell;

#ifdef HEDDLEC_READS_GLSL

void write(const shell& place, const std::string& name, const std::string& text) {
  std::ofstream(place.folder / "work" / name, std::ios::binary) << text;
}

bool has(const std::string& text, const std::string& part) {
  UNSCOPED_INFO(text);
  return text.find(part) != std::string::npos;
}

TEST_CASE("includes are found, listed, and named in messages") {
  shell place;
  write(place, "sub/the taps.glsl", "\xEF\xBB\xBF#pragma once\r\n#include \"inner.glsl\"\r\n");
  write(place, "sub/inner.glsl", "\nfloat taps() { return float(TAPS); }");
  write(place, "a.frag",
        "#version 450\n#include <the taps.glsl>\n#include \"sub/the taps.glsl\"\n"
        "layout(location = 0) out float c;\nvoid main() { c = taps(); }");
  CHECK(place.run("heddlec --emit wgsl -I sub -D TAPS=9 --depfile a.d a.frag -o a.wgsl") == 0);
  CHECK(has(place.read("a.wgsl"), "return 9.0f;"));
  CHECK(place.read("a.d") == "a.wgsl: a.frag sub/the\\ taps.glsl sub/inner.glsl\n");

  CHECK(place.run("heddlec -I sub a.frag") == 1);
  CHECK(place.errors.starts_with("sub/inner.glsl:2:1: error: 'TAPS'"));
  CHECK(place.run("heddlec -I sub '-DTAPS=gl_FragCoord.x * 2.0lf' a.frag") == 1);
  CHECK(place.errors.starts_with("sub/inner.glsl:2:"));
  CHECK(has(place.errors, "'double' is not supported"));

  CHECK(place.run("heddlec -I sub -DTAPS a.frag -o sub/inner.glsl") == 2);
  CHECK(has(place.read("sub/inner.glsl"), "TAPS"));
  write(place, "self.comp", "#include \"self.comp\"\n#include \"self.comp\"\n");
  CHECK(place.run("heddlec self.comp") == 1);
  CHECK(has(place.errors, "more than 64 deep"));
}

TEST_CASE("an override sizes an array, and passes run on glslang's tree") {
  shell place;
  write(place, "a.glsl",
        "#version 450\nlayout(constant_id = 2) const int N = 3;\nshared int a[2 * N];\n"
        "void main() { a[0] = a[1]++ + a[2]; }");
  CHECK(place.run("heddlec a.glsl") == 2);
  CHECK(place.run("heddlec --stage compute --override N=5 a.glsl") == 0);
  CHECK(place.errors.empty());
  CHECK(has(place.out, "array<int, 10>"));
  CHECK(place.run("heddlec --stage compute --override N=0 a.glsl") == 1);

  const std::string spirv = "heddlec --stage compute --emit spirv --checked a.glsl ";
  CHECK(place.run(spirv + "--passes separate-expressions") == 0);
  CHECK(place.out.starts_with("\x03\x02\x23\x07"));
  CHECK(has(place.out, "tmp__"));
  CHECK(place.run(spirv + "--passes ref-to-ptr") == 2);
}

TEST_CASE("two stages for WebGL 2 are matched by name") {
  shell place;
  write(place, "a.vert",
        "#version 300 es\nuniform mat4 view; in vec4 place; out float alpha; out vec2 uv;\n"
        "void main() { alpha = float(gl_VertexID); uv = place.xy; gl_Position = view * place; }");
  write(place, "a.frag",
        "#version 300 es\nprecision mediump float; uniform float buffer, scale[2];\n"
        "flat in vec2 uv; out vec4 c; void main() { c = uv.xyxy * buffer * scale[1]; }");
  CHECK(place.run("heddlec --emit wgsl --output-dir . a.vert a.frag") == 0);
  for (const char* name : {"a.vert.wgsl", "a.frag.wgsl"}) {
    CHECK(has(place.read(name), "@location(1) @interpolate(flat) uv"));
  }
  CHECK(has(place.read("a.vert.wgsl"), "@binding(100) var<uniform> uniforms"));
  CHECK(place.run("heddlec --emit reflection a.frag") == 0);
  CHECK(has(place.out, "\"scale\""));
}

TEST_CASE("a shader for Shadertoy is completed") {
  shell place;
  write(place, "toy.frag",
        "void mainImage(out vec4 colour, in vec2 at) {\n"
        "  colour = texture(iChannel0, at / iResolution.xy) * sin(iTime);\n}");
  CHECK(place.run("heddlec --emit wgsl toy.frag") == 0);
  CHECK(has(place.out, "sin(uniforms.iTime)"));
}

#endif

}  // namespace glsl_test

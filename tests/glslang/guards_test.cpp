#include "battery/guards.hpp"

#include <string>
#include <string_view>

#include "glslang/subject.hpp"

namespace guards_test {

using namespace glslang_tests;
using battery::no_messages;

std::string compute(std::string_view items, std::string_view main) {
  return battery::program_around(battery::dialect::glsl, items, main);
}

std::string disassembly(const subject& program) {
  std::string text;
  spvtools::SpirvTools(SPV_ENV_VULKAN_1_1).Disassemble(program.spirv(), &text);
  return text;
}

TEST_CASE("guards on glslang: Mesa gives the defined results") {
  battery::check_hazard_cases<subject>(false);
  battery::check_wild_programs<subject>(8, false);
}

TEST_CASE("glslang: random programs under random orders of passes") {
  battery::check_random_orders<subject>(4);
}

// Each of these is harmless to the driver as it stands.
TEST_CASE("guards on glslang: Mesa gives another result without the guard") {
  const battery::hazard_case entry = GENERATE(
      battery::hazard_case{"clamp-indices", "head[1] = head[head[3] * 2];", 3},
      battery::hazard_case{"guard-arithmetic", "head[1] = int(uint(tail[3]) / uint(head[0]));", 7},
      battery::hazard_case{"guard-arithmetic", "head[1] = int(float(head[2]) * 1e20);", 2147483520},
      battery::hazard_case{"zero-variables",
                           "int x = 5; if (head[0] == 0) { unset(x); } head[1] = x;", 0});
  INFO(entry.main);
  subject program(heddle::concat(
      "#version 450\nlayout(binding = 0) buffer Words { int head[4]; int tail[]; };\n"
      "void unset(out int x) { if (head[0] != 0) { x = 9; } }\nvoid main() { ",
      entry.main, " }"));
  CHECK(program.run().words[1] != entry.result);
  battery::guard(program, entry.guard, 1);
  CHECK(program.run().words[1] == entry.result);
}

TEST_CASE("clamp indices on glslang: every kind of length") {
  subject program(R"(#version 450
    layout(constant_id = 0) const int n = 3;
    layout(binding = 0) buffer Words { int head[4]; int tail[]; };
    int sized[n + 1];
    void set(out int x) { x = 8; }
    void main() {
      int wild = tail[59] * 9;
      set(sized[wild]);
      mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);
      ivec4 v = ivec4(1, 2, 3, 4);
      head[1] = tail[-wild];
      head[2] = sized[3] * 100 + int(m[wild][wild]) * 10 + v.zy[wild];
      head[3] = tail[1000];
    })");
  battery::guard(program, "clamp-indices", 1);
  const std::vector<std::int32_t> words = program.run().words;
  CHECK(std::vector(words.begin(), words.begin() + 4) == std::vector{0, 63, 862, 63});
}

TEST_CASE("clamp indices on glslang: arrays of resources") {
  const std::string head = "#version 450\n#extension GL_EXT_nonuniform_qualifier : require\n";
  subject program(head + R"(
    layout(binding = 0) buffer Words { int data[]; } buffers[3];
    void main() { int k = buffers[0].data[0]; buffers[nonuniformEXT(k++)].data[k++] = 1; })");
  battery::guard(program, "clamp-indices", 1);
  CHECK(contains(disassembly(program), "OpArrayLength"));
  CHECK(contains(disassembly(program), "StorageBufferArrayNonUniformIndexing"));

  subject bindless(head + R"(layout(binding = 0) buffer Words { int x; } buffers[];
    void main() { buffers[buffers[1].x].x = 1; })");
  CHECK(contains(battery::run_pass(bindless, "clamp-indices"), "cannot be clamped"));
}

TEST_CASE("guard arithmetic on glslang: updates keep their order and their values") {
  const std::string source = compute("", R"(
    int i = words[1];
    words[i++] = i++ + 7;
    g0 += advance();
    int d = words[3];
    words[4] = (table[i--] /= d++) + (++d / d++) + g0;
    do { words[5] <<= 1u; } while (--i > 0);
    ivec2 v = ivec2(9, -9) * i + words[20];
    v.yx /= words[3];
    i = 6; words[6] = v.x + i / i++;
    words[7] = i;)");
  subject program(source);
  std::vector<std::int32_t> expected = program.run().words;
  battery::guard(program, "guard-arithmetic", 1);
  CHECK(program.run().words == expected);
}

TEST_CASE("guard arithmetic on glslang: integers of every width") {
  subject program(R"(#version 450
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(binding = 0) buffer Words { int words[64]; };
    void main() {
      int zero = words[0];
      words[1] = int((int64_t(words[7]) << 40) / int64_t(zero) >> words[40] + 64);
      words[2] = int(uint64_t(words[9]) / uint64_t(zero));
      words[3] = int16_t(words[5]) % int16_t(zero) + (int16_t(words[3]) << words[17]);
      words[4] = int8_t(float(words[10]) * 100.0);
    })");
  battery::guard(program, "guard-arithmetic", 1);
  const std::vector<std::int32_t> words = program.run().words;
  CHECK(std::vector(words.begin() + 1, words.begin() + 5) == std::vector{7, 9, 6, 127});
}

TEST_CASE("zero variables on glslang: a variable that a loop carries keeps its value") {
  subject program(compute("int total;", R"(
    int last, large[5000];
    double wide;
    for (int i = 0; i < 3; i++) { words[1] = last + total++; last = i + 5; }
    words[2] = large[words[9]] + int(wide);)"));
  battery::guard(program, "zero-variables", 1);
  CHECK(program.run().words[1] == 6 + 2);
  CHECK(program.run().words[2] == 0);
}

TEST_CASE("zero variables on glslang: shared memory") {
  // Shared memory can outlive a dispatch, so the first shader fills it.
  const auto shader = [](std::string_view main) {
    return heddle::concat(R"(#version 450
      layout(local_size_x = 4, local_size_y = 3, local_size_x_id = 1) in;
      layout(constant_id = 0) const int n = 30;
      layout(binding = 0) buffer Words { int words[64]; };
      shared int grid[5][7];
      shared int sized[n];
      shared int single;
      void main() { for (int i = 0; i < 35; i++) { )",
                          main, " } }");
  };
  subject(shader("grid[i / 7][i % 7] = 1; sized[i % n] = 1; single = 1;")).run();
  subject program(shader("atomicOr(words[0], grid[i / 7][i % 7] | sized[i % n] | single);"));
  battery::guard(program, "zero-variables", 1);
  CHECK(contains(disassembly(program), "OpControlBarrier"));
  CHECK(program.run().words[0] == 0);
}

TEST_CASE("zero variables on glslang: outputs") {
  subject program(R"(#version 450
    layout(location = 0) out vec4 never_written;
    void main() { if (gl_VertexIndex > 0) { gl_Position = vec4(1); } })",
                  EShLangVertex);
  const auto stores = [&] {
    const std::string text = disassembly(program);
    return text.size() - battery::replaced(text, "OpStore", "Opstor").size();
  };
  CHECK(stores() == 1);
  battery::guard(program, "zero-variables", 1);
  CHECK(stores() == 3);
  CHECK_FALSE(contains(disassembly(program), "OpCapability ClipDistance"));
}

TEST_CASE("demote to helper on glslang: the only OpKill comes last") {
  subject program(R"(#version 450
    layout(binding = 0) buffer Words { int words[]; };
    layout(binding = 1, r32i) uniform iimage2D image;
    layout(location = 0) in float x;
    layout(location = 0) out float colour;
    int step_for(inout int count) { if (x > 0) { return ++count; } discard; }
    void main() {
      int step = step_for(words[words[0]++]);
      for (int i = 0; i < 9; i += step) { imageStore(image, ivec2(i), ivec4(dFdx(x))); }
      while (atomicExchange(words[1], 1) == 0) { words[2] = words[3] = 1; }
      colour = imageAtomicAdd(image, ivec2(0), 1) + dFdy(x);
    })",
                  EShLangFragment);
  REQUIRE(battery::run_pass(program, "demote-to-helper") == no_messages);
  const std::string text = disassembly(program);
  CHECK(text.find("OpKill") == text.rfind("OpKill"));
  CHECK(text.find("OpKill") > text.find("OpDPdy"));
  CHECK(text.find("OpKill") < text.find("OpFunctionEnd"));
}

TEST_CASE("guards on glslang: every test shader stays valid") {
  for (const char* const folder : {"run", "draw", "other"}) {
    for (const sample& input : samples_in(folder)) {
      INFO(input.name);
      subject program(input.source, input.stage);
      for (const std::string_view name : battery::every_guard) {
        const std::string messages = battery::run_pass(program, name);
        CHECK((messages.empty() || contains(messages, "cannot be clamped")));
      }
      CHECK(battery::run_pass(program, "demote-to-helper") == no_messages);
      CHECK_FALSE(program.spirv().empty());
    }
  }
}

}  // namespace guards_test

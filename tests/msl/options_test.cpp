#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "msl/support.hpp"

namespace msl_test::options {

constexpr std::string_view resources = R"(
@group(1) @binding(0) var<uniform> scale: f32;
@group(0) @binding(7) var<storage, read_write> data: array<f32>;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var smooth_: sampler;
@group(2) @binding(0) var<storage> unused: f32;
var<immediate> first: u32;
fn fetch() -> f32 { return textureSampleLevel(image, smooth_, vec2(scale), 0).x; }
@compute @workgroup_size(8, 4) fn main() { data[first] = fetch(); }
@fragment fn paint() -> @location(0) f32 { return scale; }
)";

std::vector<std::string> slots_of(const msl::entry_point& entry) {
  std::vector<std::string> slots;
  slots.reserve(entry.resources.size());
  for (const msl::resource& bound : entry.resources) {
    slots.push_back(concat(bound.name, ' ', heddle::name_of(bound.table), ' ', bound.slot));
  }
  return slots;
}

TEST_CASE("each entry point numbers its own resources, in order of group and binding") {
  const msl::result output = translate(resources);
  REQUIRE(output.entry_points.size() == 2);
  const msl::entry_point& kernel = output.entry_points[0];
  CHECK(kernel.name == "main");
  CHECK(kernel.msl_name == "main_1");
  CHECK(kernel.stage == heddle::shader_stage::compute);
  CHECK(kernel.threadgroup_size == std::array<std::uint32_t, 3>{8, 4, 1});
  CHECK(slots_of(kernel) == std::vector<std::string>{"image texture 0", "smooth_ sampler 0",
                                                     "data buffer 0", "scale buffer 1"});
  CHECK(kernel.sizes_slot == 30U);
  CHECK(kernel.immediates_slot == 29U);
  CHECK(kernel.resources[2].size_index == 0U);
  CHECK(kernel.resources[2].minimum_size == 4);
  CHECK_FALSE(kernel.resources[3].size_index);

  CHECK(slots_of(output.entry_points[1]) == std::vector<std::string>{"scale buffer 0"});
  CHECK_FALSE(output.entry_points[1].sizes_slot);
  text(output.text).has("device float* data [[buffer(0)]], constant float& scale [[buffer(1)]]");
}

TEST_CASE("the default slots make way for those that the options ask for") {
  const msl::result output = translate(resources, {.entry_point = "main",
                                                   .bindings = {{1, 0, 0}, {0, 2, 9}},
                                                   .sizes_slot = 1,
                                                   .immediates_slot = 5});
  REQUIRE(output.entry_points.size() == 1);
  CHECK(slots_of(output.entry_points[0]) ==
        std::vector<std::string>{"image texture 9", "smooth_ sampler 0", "data buffer 2",
                                 "scale buffer 0"});
  const text printed(output.text);
  printed.has("buffer_sizes [[buffer(1)]]");
  printed.has("constant uint& first [[buffer(5)]]");
  printed.lacks("paint");
}

TEST_CASE("a slot that cannot be had is an error at the variable") {
  CHECK(refusal(resources, {.entry_point = "main", .bindings = {{0, 3, 16}}}) ==
        "5:27: error: 'smooth_' cannot have sampler slot 16: the last is 15\n");
  text(refusal(resources, {.entry_point = "main", .bindings = {{0, 7, 4}, {1, 0, 4}}}))
      .has("'scale' cannot have buffer slot 4: 'data' has it");

  std::string declarations;
  std::string uses;
  for (int index = 0; index < 32; ++index) {
    declarations += concat("@group(0) @binding(", index, ") var<uniform> u", index, ": f32;\n");
    uses += concat("_ = u", index, ';');
  }
  text(refusal(concat(declarations, "@fragment fn f() {", uses, '}')))
      .has("error: 'u31' has no slot: an entry point can use only 31 buffers");
}

TEST_CASE("an unknown entry point and an old version of Metal are errors") {
  text(refusal(resources, {.entry_point = "mane"})).has("there is no entry point 'mane'");
  text(refusal("", {.metal_version = {2, 2}})).has("Metal 2.2 is not supported");
}

TEST_CASE("a module with no entry point translates") {
  metal("").has("#include <metal_stdlib>");
  metal("var<private> n: u32; fn next() -> u32 { n++; return n; }").has("context->n++;");
}

TEST_CASE("a shader that is invalid or not uniform is refused") {
  text(refusal("fn f() { let x: u32 = 1.5; }")).has("1:");
  text(refusal("@compute @workgroup_size(2) fn f(@builtin(local_invocation_index) i: u32) {"
               "if i == 0 { workgroupBarrier(); } }"))
      .has("uniform control flow");
}

constexpr std::string_view overrides = R"(
@id(0) override gain = 0.5;
override width: u32;
var<workgroup> row: array<f32, width>;
var<workgroup> total: vec3f;
@compute @workgroup_size(width, 2) fn f() { row[1] = gain; total.x = 1; }
)";

TEST_CASE("overrides with no value become function constants") {
  const msl::result output = translate(overrides);
  REQUIRE(output.function_constants.size() == 2);
  CHECK(output.function_constants[0].index == 0);
  CHECK(output.function_constants[0].has_default);
  CHECK(output.function_constants[1].name == "width");
  CHECK(output.function_constants[1].index == 1);
  CHECK(output.function_constants[1].type == heddle::scalar_kind::u32);

  const msl::entry_point& kernel = output.entry_points[0];
  CHECK(kernel.threadgroup_size == std::array<std::uint32_t, 3>{0, 2, 1});
  CHECK(kernel.threadgroup_memory == 16);
  REQUIRE(kernel.threadgroup_arrays.size() == 1);
  CHECK(kernel.threadgroup_arrays[0].element_size == 4);
  CHECK(kernel.threadgroup_arrays[0].length_override == "width");

  const text printed(output.text);
  printed.has("gain = is_function_constant_defined(gain_given) ? gain_given : 0.5f;");
  printed.has("constant uint width [[function_constant(1)]];");
  printed.has("threadgroup float* row [[threadgroup(0)]]");
  printed.has("row[min(1u, width - 1u)] = gain;");
}

TEST_CASE("overrides with values become constants") {
  const msl::result output =
      translate(overrides, {.overrides = {{"width", 10}}, .function_constants = false});
  CHECK(output.function_constants.empty());
  CHECK(output.entry_points[0].threadgroup_size[0] == 10);
  CHECK(output.entry_points[0].threadgroup_memory == 48 + 16);
  text(output.text).has("threadgroup array<float, 10> row;");
  text(refusal(overrides, {.function_constants = false})).has("3:10: error: the override 'width'");
}

TEST_CASE("before Metal 3 the engine allocates a workgroup matrix") {
  constexpr std::string_view source =
      "var<workgroup> m: mat2x3f; @compute @workgroup_size(1) fn f() { m[0].x = 1; }";
  metal(source).has("threadgroup float2x3 m;");
  const msl::result output = translate(source, {.metal_version = {2, 4}});
  text(output.text).has("threadgroup float2x3& m [[threadgroup(0)]]");
  CHECK(output.entry_points[0].threadgroup_arrays.at(0).element_size == 32);
  CHECK(output.entry_points[0].threadgroup_arrays.at(0).length == 1);
}

TEST_CASE("each safety measure has a switch of its own") {
  constexpr std::string_view source = R"(
    @group(0) @binding(0) var<storage, read_write> out: array<vec3i, 4>;
    @group(0) @binding(1) var image: texture_2d<f32>;
    var<workgroup> shared_: i32;
    @compute @workgroup_size(1) fn f(@builtin(local_invocation_index) u: u32) {
      var n: i32;
      while n != shared_ { n = (n / shared_ + 1) >> u; }
      out[u] = vec3(i32(textureLoad(image, vec2(n), 0).x));
    })";
  using measures = msl::safety_measures;
  const std::array<std::pair<bool measures::*, std::string_view>, 10> traces{{
      {&measures::clamp_indices, "out[min(u, 3u)]"},
      {&measures::clamp_texels, "wgsl::read_2d"},
      {&measures::bound_loops, "passes -= 1u"},
      {&measures::guard_division, "divide_i32("},
      {&measures::mask_shifts, "u & 31u"},
      {&measures::wrap_signed, ") + 1u"},
      {&measures::clamp_float_to_int, "int(min(max("},
      {&measures::zero_variables, "int n = 0;"},
      {&measures::zero_workgroup_memory, "wgsl::zero"},
      {&measures::preserve_padding, "reinterpret_cast<device packed_int3*>"},
  }};
  for (const auto& [off, gone] : traces) {
    msl::options settings;
    settings.safety.*off = false;
    const text printed = metal(source, settings);
    for (const auto& [measure, trace] : traces) {
      CAPTURE(gone, trace);
      CHECK((printed.count(trace) == 0) == (measure == off));
    }
  }
  metal(source, {.safety = measures::none()}).lacks("wgsl");
}

TEST_CASE("line directives name the source, with its name escaped") {
  const std::string printed =
      translate("\nfn f() {\n\n  let x = 1;\n}", {.line_directive_file = "a\"\n\\b"}).text;
  CHECK(printed.find("\n#line 2 \"a\\042\\012\\134b\"\nvoid f()") != std::string::npos);
  CHECK(printed.find("\n#line 4 \"a\\042\\012\\134b\"\n  const int x") != std::string::npos);
}

TEST_CASE("an observer hears of each phase") {
  std::vector<std::string> started;
  std::vector<std::string> finished;
  const msl::observer watcher{[&](std::string_view phase, auto&) { started.emplace_back(phase); },
                              [&](std::string_view phase, auto&) { finished.emplace_back(phase); }};
  msl::compiler compiler;
  CHECK(compiler.compile(resources, {}, watcher));
  CHECK(started == finished);
  CHECK(started.front() == "read");
  CHECK(std::ranges::count(started, "uniformity") == 1);
  CHECK(started.back() == "emit");
}

TEST_CASE("a reused compiler remembers nothing of earlier shaders") {
  msl::compiler compiler;
  for (const std::string_view source : {resources, overrides, std::string_view("fn"), resources}) {
    const msl::result fresh = heddle::wgsl_to_msl(source);
    const msl::result& reused = compiler.compile(source);
    CHECK(reused.text == fresh.text);
    CHECK(messages_of(reused) == messages_of(fresh));
    CHECK(reused.entry_points.size() == fresh.entry_points.size());
    CHECK(reused.function_constants.size() == fresh.function_constants.size());
  }
}

}  // namespace msl_test::options

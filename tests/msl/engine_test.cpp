// What a pipeline adds to a shader, and what an engine is told.
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/msl/dispatch_sizes.hpp>
#include <heddle/msl/option_table.hpp>

#include "msl/support.hpp"

namespace msl_test::engine {

void set(msl::options& settings, std::string_view name, std::string_view value = {}) {
  const msl::option_description* const option = msl::find_option(name);
  REQUIRE(option != nullptr);
  REQUIRE(option->apply(settings, value).empty());
}

TEST_CASE("options are read from text") {
  msl::options settings;
  set(settings, "gpu", "amd");
  set(settings, "sample-mask", "0x5");
  set(settings, "point-size");
  set(settings, "override", "gain=-1.5e2");
  set(settings, "no-safety", "bound-loops,wrap-signed");
  set(settings, "bind", "1:2=3");
  CHECK(settings.gpu == msl::gpu_family::amd);
  CHECK(settings.sample_mask == 5);
  CHECK(settings.writes_point_size);
  CHECK(settings.overrides.at(0).value == -150);
  CHECK_FALSE(settings.safety.wrap_signed);
  CHECK(settings.safety.clamp_indices);

  const auto problem = [&](std::string_view name, std::string_view value) {
    return text(msl::find_option(name)->apply(settings, value));
  };
  problem("bind", "1:2=4").has("gives 1:2 a slot twice");
  problem("gpu", "m1").has("'m1' is not one of any, apple");
  problem("sizes-slot", "-1").has("expected --sizes-slot NUMBER, not '-1'");
  problem("override", "gain=1e999").has("'gain=1e999'");
  problem("vertex-buffer", "0=float32@0").has("needs stride");
  problem("vertex-buffer", "stride=4,0=float32").has("not '0=float32'");
  CHECK(msl::find_option("nothing") == nullptr);
  for (const auto& measure : msl::detail::safety_switches) {
    text(std::string(msl::find_option("no-safety")->help)).has(measure.first);
  }
}

TEST_CASE("the sample mask is combined with the shader's, or added") {
  const msl::options settings{.sample_mask = 5};
  metal("@fragment fn f() -> @builtin(sample_mask) u32 { return 6; }", settings)
      .has(".value = 6u & 5u");
  const text added =
      metal("@fragment fn f(@location(0) x: f32) { if x > 0 { return; } }", settings);
  added.has("uint sample_mask [[sample_mask]];");
  CHECK(added.count("return f_out{.sample_mask = 5u};") == 2);
  metal("@fragment fn f() {}").lacks("sample_mask");
}

TEST_CASE("depth is clamped to the range that the engine binds") {
  constexpr std::string_view source = R"(
    struct Out { @builtin(frag_depth) depth: f32 }
    @fragment fn f() -> Out { return Out(); }
    @fragment fn g() {})";
  const msl::result output =
      translate(source, {.gpu = msl::gpu_family::apple, .clamps_frag_depth = true});
  text(output.text).has("min(max(result.depth, depth_range.x), depth_range.y)");
  text(output.text).has("constant float2& depth_range [[buffer(30)]]");
  CHECK(output.entry_points[0].depth_range_slot == 30U);
  CHECK(output.entry_points[0].resources.empty());
  CHECK_FALSE(output.entry_points[1].depth_range_slot);
  metal(source).lacks("depth_range");
}

TEST_CASE("vertex inputs are read from the buffers that hold them") {
  constexpr std::string_view source = R"(@vertex fn f(@location(0) at: vec4f,
    @location(40) n: u32) -> @builtin(position) vec4f { return at * f32(n); })";
  msl::options settings;
  set(settings, "vertex-buffer", "stride=12,0=float32x3@0");
  set(settings, "vertex-buffer", "stride=4,7=uint32@0");
  text(refusal(source, settings)).has("2:19: error: the vertex buffers have 0 attributes at");
  set(settings, "vertex-buffer", "stride=3,step=instance,slot=4,40=uint16@1");

  const msl::result output = translate(source, settings);
  const text printed(output.text);
  printed.lacks("stage_in");
  printed.has("<uint, 4, 3>(vertex_buffer_0, buffer_sizes[0], vertex_index, 12u, 0u)");
  printed.has("<uchar, 2, 1>(vertex_buffer_2, buffer_sizes[1], instance_index, 3u, 1u)");
  const msl::entry_point& entry = output.entry_points[0];
  REQUIRE(entry.vertex_buffers.size() == 2);
  CHECK(entry.sizes_slot == 30U);
  CHECK(entry.vertex_buffers[0].slot == 29);
  CHECK(entry.vertex_buffers[1].index == 2);
  CHECK(entry.vertex_buffers[1].slot == 4);
  CHECK(entry.vertex_buffers[1].size_index == 1);

  settings.vertex_buffers[2].attributes[0].format = msl::vertex_format::sint8;
  text(refusal(source, settings)).has("sint8 cannot give 'u32' to location 40");
}

constexpr std::string_view tiled = R"(
  struct Shape { sides: vec2u }
  const spare = 1;
  @id(7) override tile: u32 = 8;
  override rows = Shape(vec2(tile, 2)).sides.y + spare;
  override other: i32;
  override gain = 1.0;
  var<workgroup> square: array<vec3f, tile * tile / (rows - 2)>;
  @compute @workgroup_size(tile * 2, rows) fn f() { square[0].x = gain; }
  @compute @workgroup_size(other) fn g() {})";

TEST_CASE("sizes that depend on function constants equal those of a new translation") {
  const msl::result general = translate(tiled);
  for (const double tile : {1, 5, 16}) {
    const msl::dispatch_sizes sizes =
        msl::sizes_for(general, general.entry_points[0], {{"7", tile}, {"gain", 2}});
    const msl::result fixed = translate(
        tiled, {.entry_point = "f", .overrides = {{"tile", tile}}, .function_constants = false});
    REQUIRE(sizes);
    CHECK(sizes.threadgroup_size == fixed.entry_points[0].threadgroup_size);
    CHECK(sizes.threadgroup_arrays.at(0).bytes == fixed.entry_points[0].threadgroup_memory);
  }
  CHECK(msl::sizes_for(general, general.entry_points[0]).threadgroup_size ==
        std::array<std::uint32_t, 3>{16, 3, 1});
  const msl::result plain = translate("@compute @workgroup_size(4) fn f() {}");
  CHECK(plain.size_formulas.empty());
  CHECK(msl::sizes_for(plain, plain.entry_points[0]).threadgroup_size[0] == 4);
}

TEST_CASE("a size that has no value is an error") {
  const msl::result general = translate(tiled);
  const auto problem = [&](std::size_t entry, const std::vector<msl::override_value>& values) {
    msl::dispatch_sizes sizes = msl::sizes_for(general, general.entry_points[entry], values);
    CHECK_FALSE(sizes);
    return text(messages_of({.diagnostics = std::move(sizes.diagnostics)}));
  };
  problem(1, {}).has("the override 'other' has no value");
  problem(1, {{"other", -1}}).has("must be greater than 0, but is -1");
  problem(0, {{"tiel", 1}}).has("no function constant 'tiel'");
  problem(0, {{"rows", 2}}).has("error");
}

}  // namespace msl_test::engine

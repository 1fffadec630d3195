#include <nlohmann/json.hpp>

#include <heddle/ast/reflection_json.hpp>

#include "shader.hpp"

namespace reflection_test {

using namespace printing_tests;
using nlohmann::json;

// The layouts are those of the example under "Structure Member Layout" in the WGSL specification.
constexpr auto source = R"(
struct A { u: f32, v: f32, w: vec2f, x: f32 }
struct B { a: vec2f, b: vec3f, c: f32, d: f32, e: A, f: vec3f, g: array<A, 3>, h: i32 }
struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(2) @interpolate(flat, either) id: u32,
}
@group(1) @binding(0) var<storage, read_write> data: B;
@group(0) @binding(3) var image: texture_2d_array<u32>;
@group(0) @binding(1) var shadows: sampler_comparison;
@id(4) override width = 8u;
override depth = width * 2;
var<workgroup> tile: array<f32, 5>;
var<workgroup> sized: array<f32, depth>;
fn store() { data.h = i32(tile[0]); }
@compute @workgroup_size(width, 2) fn work() { store(); _ = image; }
@compute @workgroup_size(width + 1) fn other() { _ = sized[0]; }
@fragment fn paint(input: Varyings) -> @location(0) vec4f { return input.position; }
)";

TEST_CASE("reflection gives layouts") {
  const ast::reflection all = ast::reflect(shader(source).tree);
  const ast::reflected::structure& outer = all.structures[1];
  std::vector<std::uint32_t> offsets;
  offsets.reserve(outer.members.size());
  for (const ast::reflected::member& field : outer.members) {
    offsets.push_back(field.offset);
  }
  CHECK(offsets == std::vector<std::uint32_t>{0, 16, 28, 32, 40, 64, 80, 152});
  CHECK(outer.size == 160);
  CHECK(outer.members[6].stride == 24);
  CHECK(outer.members[6].type == "array<A, 3>");
}

TEST_CASE("reflection gives each entry point what it uses") {
  const json all = json::parse(to_json(ast::reflect(shader(source).tree)));
  CHECK(all["resources"][0]["kind"] == "comparison_sampler");
  CHECK(all["overrides"][0]["id"] == 4);
  CHECK(all["overrides"][0]["default_value"] == 8);
  CHECK(all["overrides"][1]["default_value"].is_null());

  const json& work = all["entry_points"][0];
  CHECK(work["workgroup_size"][0]["override_name"] == "width");
  CHECK(work["workgroup_size"][1]["value"] == 2);
  CHECK(work["workgroup_memory"] == 32);
  CHECK(work["resources"].size() == 2);
  CHECK(work["resources"][0]["dimension"] == "2d_array");
  CHECK(work["resources"][0]["sample_type"] == "u32");
  CHECK(work["resources"][1]["minimum_size"] == 160);

  const json& other = all["entry_points"][1];
  CHECK(other["overrides"] == json{"width", "depth"});
  CHECK(other["workgroup_memory"].is_null());

  const json& paint = all["entry_points"][2];
  CHECK(paint["resources"].empty());
  CHECK(paint["inputs"][0]["invariant"] == true);
  CHECK(paint["inputs"][1]["sampling"] == "either");
  CHECK(paint["outputs"][0]["location"] == 0);
}

}  // namespace reflection_test

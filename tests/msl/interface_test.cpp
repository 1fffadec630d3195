#include <string_view>

#include "msl/support.hpp"

namespace msl_test::interface {

TEST_CASE("one struct can be the output of one stage and the input of the next") {
  const msl::result output = translate(R"(
    enable clip_distances;
    struct Varyings {
      @builtin(position) @invariant at: vec4f,
      @location(3) @interpolate(linear, centroid) uv: vec2f,
      @location(1) @interpolate(flat) id: u32,
    }
    struct Clipped { @builtin(position) at: vec4f, @builtin(clip_distances) cut: array<f32, 2> }
    @vertex fn place(@builtin(instance_index) n: u32, @location(2) p: vec4f) -> Varyings {
      return Varyings(p, p.xy, n);
    }
    @vertex fn clip() -> Clipped { var c: Clipped; return c; }
    @fragment fn shade(v: Varyings, @builtin(front_facing) front: bool) -> @location(1) vec2f {
      if !front { discard; }
      return v.uv;
    })");
  CHECK(output.has_invariant_position);
  const text printed(output.text);
  printed.has("struct place_in { float4 p [[attribute(2)]]; };");
  printed.has("float4 at [[position]] [[invariant]]; float2 uv [[user(locn3)]];");
  printed.has("vertex place_out place( uint n [[instance_id]], place_in in [[stage_in]])");
  printed.has("return place_out{.at = p, .uv = p.xy, .id = n};");
  printed.has("float cut [[clip_distance]][2];");
  printed.has(".cut = {c.cut[0], c.cut[1]}");
  printed.has("uv [[user(locn3)]] [[centroid_no_perspective]]; uint id [[user(locn1)]] [[flat]];");
  printed.has("float2 value [[color(1)]];");
  printed.has("[[front_facing]], shade_in in_1 [[stage_in]], float4 position_1 [[position]]");
  printed.has("discard_fragment();");
}

TEST_CASE("a vertex shader writes the size of a point if it is asked to") {
  constexpr std::string_view source =
      "@vertex fn f() -> @builtin(position) vec4f { return vec4(1); }";
  metal(source).lacks("point_size");
  const text printed = metal(source, {.writes_point_size = true});
  printed.has("float point_size [[point_size]];");
  printed.has("return f_out{.value = float4(1.0f), .point_size = 1.0f};");
}

TEST_CASE("a location that Metal does not have is an error") {
  CHECK(refusal("@fragment fn f() -> @location(8) f32 { return 1; }") ==
        "1:14: error: location 8 is out of range: Metal has 8 colour attachments\n");
  text(refusal("@vertex fn f(@location(31) p: vec4f) -> @builtin(position) vec4f { return p; }"))
      .has("Metal has 31 vertex attributes");
}

TEST_CASE("fragment outputs have their attributes") {
  const text printed = metal(R"(
    enable dual_source_blending;
    struct Out {
      @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f,
      @builtin(frag_depth) z: f32, @builtin(sample_mask) mask: u32,
    }
    fn make() -> Out { return Out(); }
    @fragment fn f() -> Out { return make(); })");
  printed.has(
      "float4 b [[color(0)]] [[index(1)]]; float z [[depth(any)]]; uint mask [[sample_mask]];");
  printed.has("const Out result = make(); return f_out{.a = result.a,");
}

TEST_CASE("a built-in value is a parameter once, however many things need it") {
  const text printed = metal(R"(
    var<workgroup> n: u32;
    struct Ids { @builtin(local_invocation_index) mine: u32, @builtin(workgroup_index) flat: u32 }
    @compute @workgroup_size(4) fn f(ids: Ids, @builtin(workgroup_id) group: vec3u) { n = 1; })");
  CHECK(printed.count("[[thread_index_in_threadgroup]]") == 1);
  CHECK(printed.count("[[threadgroup_position_in_grid]]") == 1);
  printed.has("wgsl::linear_index(group, num_workgroups)");
}

TEST_CASE("an entry point declares only what it reaches") {
  const msl::result output = translate(R"(
    var<workgroup> tile: array<f32, 5>;
    @group(0) @binding(0) var<storage> sizes_only: array<u32>;
    fn fill() { tile[0] = f32(arrayLength(&sizes_only)); }
    @compute @workgroup_size(1) fn a() { fill(); }
    @compute @workgroup_size(1) fn b() {})");
  CHECK(output.entry_points[0].threadgroup_memory == 32);
  CHECK(output.entry_points[0].resources.at(0).size_index == 0U);
  CHECK(output.entry_points[1].threadgroup_memory == 0);
  CHECK(output.entry_points[1].resources.empty());
  text(output.text).has("kernel void b() { }");
}

TEST_CASE("an initialiser that runs in each entry point brings no resources with it") {
  const msl::result output = translate(R"(
    override start = 2u;
    var<private> count: u32 = start;
    @group(0) @binding(0) var<storage, read_write> first: u32;
    @group(0) @binding(1) var<storage, read_write> second: u32;
    fn to_first() { first = count; }
    fn to_second() { second = 1u; }
    @compute @workgroup_size(1) fn a() { to_first(); }
    @compute @workgroup_size(1) fn b() { to_second(); })");
  REQUIRE(output.entry_points[0].resources.size() == 1);
  REQUIRE(output.entry_points[1].resources.size() == 1);
  CHECK(output.entry_points[0].resources[0].name == "first");
  CHECK(output.entry_points[1].resources[0].name == "second");
}

TEST_CASE("the size of a buffer follows a pointer to it") {
  const msl::result output = translate(R"(
    struct S { head: vec4u, tail: array<vec2u> }
    @group(0) @binding(0) var<storage> s: S;
    fn count(p: ptr<storage, array<vec2u>>) -> u32 { let q = p; return arrayLength(q); }
    @compute @workgroup_size(1) fn f() { _ = count(&s.tail); })");
  CHECK(output.entry_points[0].resources[0].minimum_size == 32);
  const text printed(output.text);
  printed.has("uint count(const device uint2* p, uint p_size)");
  printed.has("return p_size / 8u;");
  printed.has("if (buffer_sizes[0] < 32u) { return; } count(s.tail, buffer_sizes[0] - 16u);");
}

TEST_CASE("a buffer must be large enough for the views of it that an entry point makes") {
  const msl::result output = translate(R"(
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn wide(p: ptr<storage, buffer, read_write>) { _ = *bufferView<mat4x4f>(p, 0); }
    @compute @workgroup_size(1) fn large() { wide(&bytes); }
    @compute @workgroup_size(1) fn small() { (*bufferView<array<u32>>(&bytes, 8))[3] = 1; })");
  CHECK(output.entry_points[0].resources[0].minimum_size == 64);
  CHECK(output.entry_points[1].resources[0].minimum_size == 4);
  text(output.text).has("wgsl::view_offset(8u, buffer_sizes[0], 4u, 4u)");
  text(output.text).has("[min(3u, view_size / 4u - 1u)]");
}

TEST_CASE("texture functions become member functions") {
  const auto call = [](std::string_view type, std::string_view statement) {
    return metal(concat("fn f(t: ", type, ", s: sampler, c: sampler_comparison, i: i32, x: f32) {",
                        statement, "; }"));
  };
  call("texture_2d_array<f32>", "_ = textureSampleBias(t, s, vec2(x), i, x, vec2(1))")
      .has("t.sample(s, float2(x), uint(max(i, 0)), bias(clamp(x, -16.0f, 15.99f)), int2(1))");
  call("texture_2d<u32>", "_ = textureGather(2, t, s, vec2(x))")
      .has("t.gather(s, float2(x), int2(0), component::z)");
  call("texture_cube<f32>", "_ = textureGather(3, t, s, vec3(x))")
      .has("t.gather(s, float3(x), component::w)");
  call("texture_depth_2d", "_ = textureSampleCompareLevel(t, c, vec2(x), x)")
      .has("t.sample_compare(c, float2(x), x, level(0.0f))");
  call("texture_1d<f32>", "_ = textureLoad(t, i, i)")
      .has("((void)i, t.read(min(uint(i), t.get_width() - 1u)))");
  call("texture_1d<f32>", "_ = textureSampleLevel(t, s, x, x)").has("((void)x, t.sample(s, x))");
  call("texture_multisampled_2d<i32>", "_ = textureLoad(t, vec2(1u), i)")
      .has("min(uint(i), t.get_num_samples() - 1u)");
  call("texture_storage_3d<r32float, read_write>", "textureStore(t, vec3(i), vec4(x))")
      .has("wgsl::fenced_write(t, uint3(int3(i)), float4(x));");
  call("texture_external", "_ = textureDimensions(t)").has("texture2d<float> t");
}

}  // namespace msl_test::interface

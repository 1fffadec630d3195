// The forms that Apple's compiler and GPUs need. tests/metal runs those that a CPU can show.
#include <array>
#include <string>
#include <string_view>

#include "msl/support.hpp"

namespace msl_test::hardware {

using enum msl::gpu_family;

TEST_CASE("only the names of Metal's that are used are declared") {
  const text printed = metal(R"(
    override decay = 0.9;
    struct extents { n: vec2u }
    fn f(e: extents, t: texture_2d<f32>) -> f32 { return sin(decay) + f32(e.n.x % 2); })");
  printed.lacks("using namespace");
  printed.has("using metal::uint2;");
  printed.has("using metal::texture2d;");
  printed.has("using metal::sin;");
  printed.lacks("metal::cos");
  printed.has("sin(decay)");
  printed.has("struct extents {");
}

TEST_CASE("the text turns fast math off where the version lets it") {
  metal("").has("#pragma METAL fp math_mode(relaxed)");
  metal("", {.math = msl::math_mode::safe}).has("math_mode(safe)");
  CHECK_FALSE(translate("").needs_fast_math_off);
  const msl::result old = translate("", {.metal_version = {3, 1}});
  text(old.text).lacks("math_mode");
  CHECK(old.needs_fast_math_off);
}

TEST_CASE("nothing is computed at program scope") {
  const text printed = metal(R"(
    override tile = 8u;
    override share = 64u / tile;
    const flip = mat2x2f(0, 1, 1, 0);
    var<workgroup> row: array<u32, 256u / tile>;
    var<private> start = sqrt(f32(share));
    @compute @workgroup_size(1) fn f() { row[share] = u32(flip[tile].x + start); })");
  printed.has("constant uint tile = is_function_constant_defined(tile_given) ? tile_given : 8u;");
  printed.has(
      "uint share() { if (is_function_constant_defined(share_given)) { return share_given; } "
      "return 64u / max(tile, 1u); }");
  printed.has("float2x2 flip() { return float2x2(");
  printed.has("row[min(share(), computed_size() - 1u)]");
  printed.lacks("constant float2x2");
  printed.lacks("constant uint computed_size");
}

TEST_CASE("views of a buffer may alias") {
  constexpr std::string_view source = R"(
    struct Pair { a: u32, b: f32 }
    @group(0) @binding(0) var<storage, read_write> bytes: buffer<64>;
    fn f(at: u32) {
      *bufferView<f32>(&bytes, at) = 1;
      (*bufferView<array<i32, 2>>(&bytes, at))[1] = 2;
      bufferView<Pair>(&bytes, at).a = 3;
    })";
  const text printed = metal(source);
  printed.has("*reinterpret_cast<device wgsl::aliasing_float*>(");
  printed.has("*reinterpret_cast<device wgsl::aliasing_int*>(&");
  printed.has("struct __attribute__((may_alias)) Pair");
  metal("struct S { a: u32 } fn f(p: ptr<storage, S, read_write>) { p.a = 1; }").lacks("alias");
}

TEST_CASE("a store to a texture that can be read stands between fences") {
  constexpr std::string_view source = R"(
    fn f(t: texture_storage_2d<r32uint, read_write>, u: texture_storage_2d<r32uint, write>) {
      textureStore(t, vec2u(0), textureLoad(t, vec2u(1)));
      textureStore(u, vec2u(0), vec4u(1));
    })";
  metal(source).has("t.fence(); write(t, operands...); t.fence();");
  metal(source).has("wgsl::fenced_write(t, ");
  metal(source).has("wgsl::write(u, ");
  metal(source, {.safety = msl::safety_measures::none()}).has("wgsl::fenced_texel_write(t, ");
}

TEST_CASE("a ballot is masked by the width of the SIMD-group") {
  const text printed = metal(R"(
    enable subgroups;
    fn vote() -> vec4u { return subgroupBallot(true); }
    @compute @workgroup_size(8) fn a(@builtin(subgroup_size) size: u32) { _ = vote(); }
    @compute @workgroup_size(8) fn b() { _ = vote(); }
    @compute @workgroup_size(8) fn c() {})");
  printed.has("wgsl::ballot(true, context->simd_width)");
  CHECK(printed.count("[[threads_per_simdgroup]]") == 2);
}

TEST_CASE("an unsigned dividend is hidden from the optimiser") {
  metal_for("let r = (u >> 16) % 3;").has("((u >> 16u) + wgsl::opaque_zero) % 3u");
  metal_for("var r = u; r /= 3;").has("r = (r + wgsl::opaque_zero) / 3u;");
  metal_for("let r = u / 4 + u % 8;").lacks("opaque_zero");
  const text fragment = metal(
      "@fragment fn f(@location(0) @interpolate(flat) n: u32) -> @location(0) u32 {"
      "return n / 3; }");
  fragment.has("context.opaque_zero = uint(as_type<int>(position.x) >> 31);");
  fragment.lacks("volatile");
}

TEST_CASE("a return that a case holds directly is guarded") {
  const text printed = metal(
      "fn f(n: i32) -> i32 { switch n { case 1: { { return 2; } } default: { if n > 4 { "
      "return 5; } return 3; } } }");
  CHECK(printed.count("if (wgsl::opaque_zero == 0u) { return") == 2);
  printed.has("return 3; } break; } } return 0; }");
}

TEST_CASE("a store after discard is masked, and a shader with no store is left alone") {
  const text printed = metal(R"(
    @group(0) @binding(0) var<storage, read_write> last: f32;
    @fragment fn f(@location(0) alpha: f32) { if alpha < 0.5 { discard; } last = alpha; })");
  printed.has("context.discarded = true; discard_fragment();");
  printed.has("if (!context.discarded) { last = alpha; }");
  metal("@fragment fn f() { discard; }").lacks("discarded");
}

TEST_CASE("functions that Metal gets wrong on every GPU are replaced") {
  metal_for("let r = tanh(v);").has("wgsl::tanh(v)");
  metal_for("let r = fwidthFine(x);").has("metal::abs(dfdx(x)) + metal::abs(dfdy(x))");
}

TEST_CASE("each family of GPUs gets the workarounds that it needs, and no others") {
  constexpr std::string_view source = R"(
    enable f16, subgroups;
    const halves = array(1.0h, 2.0h);
    var<workgroup> flag: bool;
    @compute @workgroup_size(1) fn f(@builtin(local_invocation_index) u: u32) {
      let a = u % 3;
      let b = unpack2x16snorm(u) + unpack2x16unorm(u);
      let c = tanh(halves[u]);
      let d = clamp(b.x, 0, 2);
      let most = subgroupMax(u);
      let e = subgroupMin(most);
      let g = subgroupBroadcast(c, 1);
      var flags = vec3(flag);
      flags[u] = true;
    })";
  struct row {
    std::string_view trace;
    std::array<bool, 4> is_needed;  // By apple, apple8, amd and intel.
  };
  const std::array<row, 10> rows{{{"opaque_zero", {true, true, false, false}},
                                  {"wgsl::unpack_snorm16(u)", {true, false, true, false}},
                                  {"wgsl::unpack_unorm16(u)", {true, false, false, false}},
                                  {"half(wgsl::tanh(float(", {false, false, true, false}},
                                  {"min(max(b.x, 0.0f), 2.0f)", {false, false, true, false}},
                                  {"e = most;", {false, false, true, false}},
                                  {"threadgroup uint flag;", {false, false, true, true}},
                                  {"wgsl::set_component(&flags", {false, false, false, true}},
                                  {"halves()[", {false, false, false, true}},
                                  {"simd_broadcast(float(c)", {false, false, false, true}}}};
  const std::array families{apple, apple8, amd, intel, any};
  for (std::size_t index = 0; index < families.size(); ++index) {
    const text printed = metal(source, {.gpu = families[index]});
    for (const row& expected : rows) {
      CAPTURE(index, expected.trace);
      CHECK((printed.count(expected.trace) != 0) ==
            (families[index] == any || expected.is_needed[index]));
    }
  }
}

TEST_CASE("booleans are widened in every part of workgroup memory") {
  const text printed = metal(R"(
    struct Cell { on: bool, pair: vec2<bool>, n: f32 }
    var<workgroup> cells: array<Cell, 4>;
    fn flip(p: ptr<workgroup, bool>) { *p |= true; }
    @compute @workgroup_size(1) fn f() {
      let all_ = workgroupUniformLoad(&cells);
      cells[1] = all_[0];
      flip(&cells[2].on);
      if cells[3].pair.yx.x { cells = all_; }
    })");
  printed.has("struct Cell_shared { uint on; uint2 pair; float n; };");
  printed.has("void flip(threadgroup uint* p)");
  printed.has("cells[1] = widen_Cell(all_[0]);");
  printed.has("narrow_array(wgsl::uniform_load<array<Cell_shared, 4>>(&cells))");
}

}  // namespace msl_test::hardware

// The types of expressions, and the expressions that have none.
#include <string>

#include "wgsl_expressions/shader.hpp"

namespace expression_tests::types {

TEST_CASE("abstract values take the best concrete type") {
  check_types({{"1", "i32"},
               {"1 + 2.0", "f32"},
               {"1 + h", "f16"},
               {"1 << u", "i32"},
               {"(1 << 2u) + u", "u32"},
               {"select(1, 2, b)", "i32"},
               {"select(1, 2, true) + u", "u32"},
               {"sqrt(4) * h", "f16"},
               {"vec2(1, u)", "vec2<u32>"},
               {"mat2x2(1, 2, 3, 4)", "mat2x2<f32>"},
               {"array(vec2(1), vec2(2.0))", "array<vec2<f32>, 2>"},
               {"array(1, 2)[0] + u", "u32"},
               {"array(frexp(1.0))", "array<__frexp_result_f32, 1>"},
               {"modf(vec2(1.5))", "__modf_result_vec2_f32"}});
  check_refused({{"_ = array(1, 2)[i] + u;", "cannot apply '+' to 'i32' and 'u32'"},
                 {"_ = (1 << size) + u;", "cannot apply"},
                 {"let a: i32 = 1.0;", "cannot use a value of type 'abstract-float'"},
                 {"_ = array(1.0, i);", "must have one type"},
                 {"_ = array(frexp(1.0), modf(1f));", "must have one type"}});
}

TEST_CASE("operators") {
  check_types({{"v * 2", "vec3<f32>"},
               {"v < v", "vec3<bool>"},
               {"m * v.xy", "vec3<f32>"},
               {"v * m", "vec2<f32>"},
               {"m * transpose(m)", "mat3x3<f32>"},
               {"2 * m + m", "mat2x3<f32>"},
               {"vec2(i) >> vec2(1)", "vec2<i32>"},
               {"!vec2(b) | vec2(b)", "vec2<bool>"}});
  check_refused({{"_ = i + u;", "cannot apply"},
                 {"_ = v == 1;", "cannot apply"},
                 {"_ = vec2(u) & 1;", "cannot apply"},
                 {"_ = b ^ b;", "cannot apply"},
                 {"_ = b < b;", "cannot apply"},
                 {"_ = u << i;", "cannot apply"},
                 {"_ = m * v;", "cannot apply"},
                 {"_ = m + 1;", "cannot apply"},
                 {"_ = m / 2;", "cannot apply"},
                 {"_ = list == list;", "cannot apply"},
                 {"_ = -u;", "cannot apply '-' to 'u32'"},
                 {"_ = -m;", "cannot apply"},
                 {"_ = counter + 1;", "use atomicLoad"},
                 {"_ = 1 + nothing();", "no value"}});
}

TEST_CASE("places and pointers") {
  check_types({{"&m[1]", "ptr<private, vec3<f32>>"},
               {"&tail.rest", "ptr<storage, array<vec2<u32>>, read>"},
               {"(&v).zz", "vec2<f32>"},
               {"*&(&list)[i]", "i32"}});
  check_accepted({"v.g = 1;", "v[i] *= 2;", "v *= 2;", "m *= mat2x2f();", "list[0]++;"});
  check_refused({{"_ = &v.x;", "vector component"},
                 {"_ = &m[0][1];", "vector component"},
                 {"_ = &image;", "texture or a sampler"},
                 {"_ = *i;", "needs a pointer"},
                 {"_ = v.w;", "no member 'w'"},
                 {"_ = v.xg;", "no member 'xg'"},
                 {"_ = tail.heed;", "did you mean 'head'"},
                 {"_ = list[f];", "an index must be i32 or u32"},
                 {"_ = i[0];", "cannot index 'i32'"},
                 {"_ = tail.rest;", "cannot use the whole"},
                 {"let a = v; a.x = 1;", "'a', which is a 'let'"},
                 {"v.xx = vec2f();", "swizzle"},
                 {"tail.head.x = 1;", "read-only"},
                 {"counter = 1;", "use atomicStore"},
                 {"f += v;", "cannot assign 'vec3<f32>', the result of '+', to 'f32'"},
                 {"f++;", "must be i32 or u32"}});
}

TEST_CASE("members of a large struct") {
  std::string source = "struct Wide {";
  for (int index = 0; index < 100; ++index) {
    source += heddle::concat("m", index, ": array<i32, ", index + 1, ">,");
  }
  const shader result(source + "} const a = Wide().m0; const z = Wide().m99; const c = Wide().a;");
  CHECK(result.type_of("a") == "array<i32, 1>");
  CHECK(result.type_of("z") == "array<i32, 100>");
  CHECK(contains(result.report(), "no member 'a'"));
}

TEST_CASE("constructors") {
  check_types({{"vec4(v, 1)", "vec4<f32>"},
               {"vec3u(v)", "vec3<u32>"},
               {"mat2x3(v, vec3(1))", "mat2x3<f32>"},
               {"mat2x3h(m)", "mat2x3<f16>"}});
  check_refused({{"_ = vec3f(i);", "cannot construct 'vec3<f32>' from (i32)"},
                 {"_ = vec3f(v.xy);", "cannot construct"},
                 {"_ = vec2(f, h);", "cannot construct 'vec2'"},
                 {"_ = f32(v);", "cannot construct"},
                 {"_ = mat2x2();", "cannot construct"},
                 {"_ = mat2x2f(1);", "cannot construct"},
                 {"_ = mat2x2f(v.xy, 1, 2);", "cannot construct"},
                 {"_ = mat2x2f(vec4f());", "cannot construct"},
                 {"_ = Pair(1);", "takes 2 arguments, not 1"},
                 {"_ = array(&i);", "cannot hold"},
                 {"_ = Tail();", "no constructor"}});
}

TEST_CASE("built-in functions") {
  check_types({{"mix(v, v, 0.5)", "vec3<f32>"},
               {"ldexp(1.0, i)", "f32"},
               {"dot(vec2(u), vec2(1))", "u32"},
               {"bitcast<vec2h>(f)", "vec2<f16>"},
               {"arrayLength(&tail.rest)", "u32"},
               {"atomicCompareExchangeWeak(&counter, 0, 1).exchanged", "bool"},
               {"workgroupUniformLoad(&counter)", "u32"},
               {"subgroupAdd(1)", "i32"},
               {"subgroupBallot(b)", "vec4<u32>"}});
  check_refused({{"_ = min(f, i);", "no overload of 'min' takes (f32, i32)"},
                 {"_ = clamp(v, 0, 1);", "it takes (T, T, T), where T is S or vecN<S>"},
                 {"_ = select(1, 2, vec2(b));", "no overload"},
                 {"_ = determinant(m);", "no overload"},
                 {"_ = dpdx(h);", "no overload"},
                 {"_ = arrayLength(&list);", "no overload"},
                 {"_ = atomicAdd(&counter, i);", "no overload"},
                 {"_ = bitcast<u32>(h);", "cannot bitcast"},
                 {"_ = abs<f32>(f);", "template"},
                 {"_ = subgroupBroadcast(f, size);", "const-expression"},
                 {"const c = dpdx(1.0);", "const"}});
  CHECK(contains(shader("fn f() { _ = subgroupElect(); }").report(), "enable subgroups"));
}

TEST_CASE("texture functions") {
  check_types({{"textureSample(image, linear, v.xy, vec2(-8, 7))", "vec4<f32>"},
               {"textureSampleLevel(shadows, linear, v.xy, u, 0)", "f32"},
               {"textureSampleGrad(sky, linear, v, v, v)", "vec4<f32>"},
               {"textureGather(3, layers, linear, v.xy, i)", "vec4<u32>"},
               {"textureGatherCompare(shadows, compare, v.xy, 0, 0.5)", "vec4<f32>"},
               {"textureLoad(video, vec2(u))", "vec4<f32>"},
               {"textureDimensions(sky, 1)", "vec2<u32>"},
               {"textureDimensions(canvas)", "vec3<u32>"}});
  check_accepted({"textureStore(canvas, vec3(1), vec4(i));"});
  check_refused(
      {{"_ = textureSample(image, linear, v.xy, vec2(8, 0));", "at most 7"},
       {"_ = textureSample(image, linear, v.xy, vec2(i));", "const-expression"},
       {"_ = textureSample(sky, linear, v, vec3(0));", "(texture_cube<f32>, sampler, vec3<f32>)"},
       {"_ = textureSample(layers, linear, v.xy, 0);", "cannot be used with"},
       {"_ = textureSample(image, compare, v.xy);", "no overload"},
       {"_ = textureGather(4, image, linear, v.xy);", "at most 3"},
       {"_ = textureLoad(canvas, vec3(0));", "cannot be used with"},
       {"textureStore(canvas, vec3(1), vec4(f));", "no overload"}});
}

TEST_CASE("buffer views") {
  check_types({{"bufferView<vec4f>(&bytes, 48)", "ptr<workgroup, vec4<f32>>"},
               {"bufferArrayView<Tail>(&bytes, 16, 48)", "ptr<workgroup, Tail>"},
               {"bufferLength(&bytes)", "u32"}});
  check_refused({{"_ = bufferView<vec4f>(&bytes, 64);", "needs 80 bytes, but the buffer has 64"},
                 {"_ = bufferView<vec4f>(&bytes, 4);", "multiple of 16"},
                 {"_ = bufferView<u32>(&bytes, -4);", "at least 0"},
                 {"_ = bufferView<array<u32, 17>>(&bytes, u);", "needs 68 bytes"},
                 {"_ = bufferView<bool>(&bytes, 0);", "host-shareable"},
                 {"_ = bufferArrayView<u32>(&bytes, 0, 4);", "runtime-sized"},
                 {"_ = bufferArrayView<Tail>(&bytes, 0, 16);", "at least 24"},
                 {"_ = bufferArrayView<Tail>(&bytes, 0, 28);", "inside an element"}});
}

}  // namespace expression_tests::types

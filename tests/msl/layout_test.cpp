// Lays the printed structs out as Metal's compiler would, and compares them with WGSL's layout.
#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

#include <heddle/wgsl/reader.hpp>

#include "msl/support.hpp"

namespace msl_test::layout {

struct footprint {
  std::uint64_t size = 0;
  std::uint64_t align = 1;
};

// From the tables of the Metal Shading Language Specification.
std::map<std::string, footprint> metal_types() {
  return {{"char", {1, 1}},           {"half", {2, 2}},           {"float", {4, 4}},
          {"float2", {8, 8}},         {"float3", {16, 16}},       {"half3", {8, 8}},
          {"packed_float3", {12, 4}}, {"packed_half3", {6, 2}},   {"float2x3", {32, 16}},
          {"half3x2", {12, 4}},       {"array<float3,", {16, 16}}};
}

// The offset of each member and the size of each struct, by name.
std::map<std::string, std::uint64_t> lay_out(const std::string& printed) {
  std::map<std::string, footprint> types = metal_types();
  std::map<std::string, std::uint64_t> found;
  std::istringstream words(printed);
  for (std::string word, name; words >> word;) {
    if (word != "struct") {
      continue;
    }
    words >> name >> word;
    footprint whole;
    for (std::string type, member; words >> type && type != "};";) {
      footprint part = types.at(type);
      if (type.back() == ',') {
        words >> word;
        part.size *= std::stoul(word);
      }
      words >> member;
      const std::size_t end = member.find_first_of("[;");
      part.size *= member[end] == '[' ? std::stoul(member.substr(end + 1)) : 1;
      const std::uint64_t offset = heddle::ast::round_up(whole.size, part.align);
      found[member.substr(0, end)] = offset;
      whole = {offset + part.size, std::max(whole.align, part.align)};
    }
    types[name] = {heddle::ast::round_up(whole.size, whole.align), whole.align};
    found[name] = types[name].size;
  }
  return found;
}

std::string random_structs(std::uint32_t seed) {
  constexpr std::array<std::string_view, 9> types{
      "f16", "f32", "vec2f", "vec3f", "vec3f", "vec3h", "mat2x3f", "mat3x2h", "array<vec3f, 2>"};
  std::minstd_rand random(seed);
  std::string source = "enable f16;";
  for (std::uint32_t index = 0; index < 3; ++index) {
    source += concat("struct S", index, " {");
    for (auto count = 1 + random() % 5; count != 0; --count) {
      const bool is_nested = index != 0 && random() % 4 == 0;
      source += random() % 6 == 0 ? "@align(32) " : "";
      source += !is_nested && random() % 6 == 0 ? concat("@size(", 32 + random() % 20, ") ") : "";
      source += concat('m', index, count, ": ");
      source += is_nested ? concat('S', random() % index) : std::string(types[random() % 9]);
      source += ',';
    }
    source += concat("} @group(0) @binding(", index, ") var<storage> v", index, ": S", index, ';');
  }
  return source;
}

TEST_CASE("a struct in a buffer has WGSL's offsets and size") {
  for (std::uint32_t seed = 1; seed <= 200; ++seed) {
    const std::string source = random_structs(seed);
    const std::string printed = translate(source).text;
    CAPTURE(source, printed);
    const std::map<std::string, std::uint64_t> found = lay_out(printed);
    heddle::ast::module tree;
    heddle::diagnostics messages;
    REQUIRE(heddle::wgsl::read(source, tree, messages));
    for (const heddle::ast::symbol& named : tree.symbols) {
      if (named.kind != heddle::ast::symbol_kind::structure) {
        continue;
      }
      CHECK(found.at(std::string(tree[named.name])) == tree[named.type].size);
      for (const heddle::ast::member& field : tree.types.members(named.type)) {
        CHECK(found.at(std::string(tree[field.name])) == field.offset);
      }
    }
  }
}

constexpr std::string_view particle =
    "struct P { at: vec3f, mass: f32, speed: vec3f }"
    "@group(0) @binding(0) var<storage, read_write> p: P;";

TEST_CASE("a vector is packed only where its neighbour needs the room") {
  metal(particle).has("struct P { packed_float3 at; float mass; float3 speed; };");
  metal("struct P { at: vec3f, mass: f32 }").has("float3 at; float mass;");
  metal("struct P { at: vec3f, mass: f32 }").lacks("packed");
}

TEST_CASE("a packed vector is converted where it is used whole") {
  const text printed = metal(concat(particle, R"(
    fn nudge(v: ptr<function, vec3f>) { *v += 1; }
    @fragment fn f() {
      var q = P(p.speed, p.at.x, p.at.zyx);
      q.at = p.at;
      nudge(&q.at);
      nudge(&q.speed);
      p = q;
    })"));
  printed.has("P{.at = packed_float3(p.speed), .mass = p.at.x, .speed = float3(p.at).zyx}");
  printed.has("q.at = p.at;");
  printed.has("*v = packed_float3(float3(*v) + 1.0f);");
  printed.has("nudge(&q.at); nudge(reinterpret_cast<thread packed_float3*>(&q.speed));");
  printed.has("store_P(&p, q);");
  printed.has("packed_float3*>(&destination->speed) = packed_float3(value.speed);");
}

}  // namespace msl_test::layout

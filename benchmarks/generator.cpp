#include "generator.hpp"

#include <random>
#include <span>
#include <string_view>

namespace benchmarks {
namespace {

constexpr std::string_view declarations = R"(struct Light {
  position: vec3f,
  radius: f32,
  color: vec4f,
}
struct Scene {
  rotation: mat3x3f,
  time: f32,
  count: u32,
  lights: array<Light, 8>,
}
@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var<storage, read_write> results: array<vec3f>;
var<private> seed: f32;

fn random() -> f32 {
  seed = fract(seed * 7.13 + 0.31);
  return seed;
}
)";

// A grammar. `$` and a letter is a choice from one of these lists, and `#` is a fresh number.
constexpr std::string_view scalar_leaves[] = {"weight",  "weight",  "falloff",    "normal.z",
                                              "total.x", "falloff", "scene.time", "light.radius"};
constexpr std::string_view vector_leaves[] = {"position", "normal",         "total",
                                              "normal",   "light.position", "light.color.rgb"};
constexpr std::string_view scalars[] = {
    "$f * $f",     "($f + $f)",  "($f - 0.5)",          "$f * 2.0",    "$f / $f",   "(1.0 - $f)",
    "dot($v, $v)", "length($v)", "clamp($f, 0.0, 1.0)", "max($f, $f)", "sin(-($f))"};
constexpr std::string_view vectors[] = {
    "$v * $f",       "($v + $v)",          "($v - $v)",           "normalize($v)",
    "cross($v, $v)", "vec3f($f, $f, 1.0)", "scene.rotation * $v", "mix($v, $v, $f)",
    "abs($v).zyx"};
constexpr std::string_view simple_statements[] = {"total += $v;",
                                                  "total = $v;",
                                                  "falloff = $f;",
                                                  "falloff *= $f;",
                                                  "let direction# = $v;",
                                                  "let amount# = $f;",
                                                  "total.y = $f * random();",
                                                  "results[index + #u] = $v;"};
constexpr std::string_view compound_statements[] = {
    "if $f > 0.25 {$b}", "if $f < $f && index != 0u {$b} else {$b}",
    "for (var i = 0u; i < scene.count; i++) { let light = scene.lights[i];$b}"};

constexpr std::string_view function = R"((position: vec3f, normal: vec3f, index: u32) -> vec3f {
  let light = scene.lights[index];
  let weight = length(position - light.position);
  var total = vec3f();
  var falloff = weight;$b$b  return total * falloff;
}
)";

class generator {
 public:
  explicit generator(unsigned seed) : random_(seed) {}

  std::string shader(std::size_t bytes) {
    text_ = declarations;
    std::string calls;
    for (std::size_t number = 0; text_.size() + calls.size() < bytes; ++number) {
      const std::string name = "shade" + std::to_string(number);
      text_ += "\nfn " + name;
      expand(function, 2);
      calls += "  color += " + name + "(results[index], color, index);\n";
    }
    return text_ +
           "\n@compute @workgroup_size(64)\n"
           "fn main(@builtin(local_invocation_index) index: u32) {\n  var color = vec3f();\n" +
           calls + "  workgroupBarrier();\n  results[index] = color;\n}\n";
  }

 private:
  // The standard's distributions differ from one library to another, and its engines do not.
  std::size_t below(std::size_t limit) { return random_() % limit; }

  void choose(std::span<const std::string_view> choices, int depth) {
    expand(choices[below(choices.size())], depth);
  }

  void expand(std::string_view pattern, int depth) {
    for (std::size_t index = 0; index < pattern.size(); ++index) {
      if (pattern[index] == '#') {
        text_ += std::to_string(++serial_ % 1000);
      } else if (pattern[index] != '$') {
        text_ += pattern[index];
      } else if (const char letter = pattern[++index]; letter == 'b') {
        block(depth);
      } else {
        expression(letter == 'v', depth);
      }
    }
  }

  void expression(bool is_vector, int depth) {
    using list = std::span<const std::string_view>;
    if (depth == 0 || below(3) == 0) {
      choose(is_vector ? list(vector_leaves) : list(scalar_leaves), 0);
    } else {
      choose(is_vector ? list(vectors) : list(scalars), depth - 1);
    }
  }

  void block(int depth) {
    for (std::size_t count = 1 + below(4); count != 0; --count) {
      text_ += "\n  ";
      if (depth != 0 && below(4) == 0) {
        choose(compound_statements, depth - 1);
      } else {
        choose(simple_statements, 3);
      }
    }
    text_ += '\n';
  }

  std::mt19937 random_;
  std::size_t serial_ = 0;
  std::string text_;
};

}  // namespace

std::string generated_shader(std::size_t bytes, unsigned seed) {
  return generator(seed).shader(bytes);
}

}  // namespace benchmarks

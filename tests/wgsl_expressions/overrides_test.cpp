// The pass that gives overrides their values.
#include <cstdint>
#include <string>
#include <vector>

#include <heddle/ast/adapter.hpp>
#include <heddle/ast/apply_overrides.hpp>

#include "wgsl_expressions/shader.hpp"

namespace expression_tests::overrides {

using heddle::ast::override_defaults;
using heddle::ast::override_value;
using heddle::ast::symbol_kind;

constexpr const char* tiled = R"(
override width: u32 = 8;
@id(7) override gain: f32;
override area = width * width;
var<workgroup> tile: array<f32, width * 2>;
@compute @workgroup_size(width, 2) fn main() {
  let whole = &tile;
  whole[9] = gain * f32(area);
})";

std::int64_t integer(const shader& from, std::string_view name) {
  return from.tree[from[name].value].integer();
}

std::string errors_of(std::string source, const std::vector<override_value>& values) {
  shader result(std::move(source));
  REQUIRE(result.report().empty());
  const bool is_sound =
      set_overrides(result.tree, values, override_defaults::apply, result.messages);
  CHECK(is_sound == result.messages.empty());
  return result.report();
}

TEST_CASE("overrides become constants, and the sizes that they give become numbers") {
  shader result(tiled);
  heddle::ast::module& tree = result.tree;
  heddle::diagnostics& messages = result.messages;

  const heddle::ast::apply_overrides pass{.values = {{"width", 16}, {"7", 0.5}}};
  heddle::ast::adapter host{tree};
  pass.run(host, messages);

  CHECK(messages.empty());
  CHECK(result["gain"].kind == symbol_kind::constant);
  CHECK(integer(result, "area") == 256);
  CHECK(result.type_of("tile") == "array<f32, 32>");
  CHECK(result.type_of("whole") == "ptr<workgroup, array<f32, 32>>");
  CHECK(tree.signatures[result["main"].signature].workgroup_size[0].value == 16);
  const heddle::ast::node_id store = tree.children(tree.child(result["main"].declaration, 0))[1];
  CHECK(tree[tree[tree.child(store, 1)].value].real() == 128);
}

TEST_CASE("defaults are applied or kept") {
  shader result(tiled);
  SECTION("applied") {
    CHECK(set_overrides(result.tree, {}, override_defaults::apply, result.messages));
    CHECK(integer(result, "area") == 64);
    CHECK(result.type_of("tile") == "array<f32, 16>");
  }
  SECTION("kept") {
    const std::vector<override_value> values{{"width", 5}};
    CHECK(set_overrides(result.tree, values, override_defaults::keep, result.messages));
    CHECK(result["area"].kind == symbol_kind::override_);
    CHECK(result.type_of("tile") == "array<f32, 10>");
  }
  CHECK(result["gain"].kind == symbol_kind::override_);
}

TEST_CASE("a given value must name an override and fit it") {
  CHECK(contains(errors_of(tiled, {{"height", 1}}), "no override 'height'"));
  CHECK(contains(errors_of(tiled, {{"width", -1}}), "'width' cannot hold"));
  CHECK(contains(errors_of(tiled, {{"width", 1.5}}), "'width' cannot hold"));
  CHECK(contains(errors_of(tiled, {{"gain", 1e39}}), "'gain' cannot hold"));
  CHECK(contains(errors_of(tiled, {{"gain", 1}, {"7", 2}}), "two values"));
}

TEST_CASE("pipeline-creation errors") {
  CHECK(contains(errors_of(tiled, {{"width", 0}}), "must be greater than 0"));
  CHECK(contains(errors_of(tiled, {{"width", 4}}), "index 9 is out of bounds"));
  CHECK(contains(errors_of(tiled, {{"width", 2e9}}), "too large"));
  CHECK(contains(errors_of(tiled, {{"gain", 1e38}}), "fits in 'f32'"));
  CHECK(contains(errors_of(in_function("i /= i32(size);"), {{"size", 0}}), "division by zero"));
  CHECK(contains(errors_of(in_function("_ = bufferView<u32>(&bytes, size);"), {{"size", 64}}),
                 "the buffer has 64"));
  CHECK(contains(errors_of("override n = 6; var<workgroup> b: buffer<n>;", {}), "multiple of 4"));
  const char* grouped = R"(enable subgroups, subgroup_size_control;
    override n = 4;
    @compute @workgroup_size(24) @subgroup_size(n) fn main() {})";
  CHECK(errors_of(grouped, {}).empty());
  CHECK(contains(errors_of(grouped, {{"n", 6}}), "power of two"));
  CHECK(contains(errors_of(grouped, {{"n", 16}}), "multiple of the subgroup size"));
}

TEST_CASE("what is not evaluated cannot fail") {
  const char* guarded =
      "override n = 0; override share = 12 / n; override ok = n == 0 || 1 / n > 0;";
  CHECK(errors_of(guarded, {{"share", 3}}).empty());
  CHECK(contains(errors_of(guarded, {}), "division by zero"));
}

TEST_CASE("sizes change in parameters, and are checked only where they are used") {
  shader result(R"(override n = 2;
    alias unused = array<i32, n>;
    override m = 3;
    var<workgroup> cells: array<i32, m>;
    fn first(all: ptr<workgroup, array<i32, m>>) -> i32 { return all[0]; }
    fn test() -> i32 { return first(&cells); })");
  const std::vector<override_value> values{{"n", 0}};
  CHECK(set_overrides(result.tree, values, override_defaults::apply, result.messages));
  CHECK(result.type_of("all") == "ptr<workgroup, array<i32, 3>>");
}

TEST_CASE("a long chain of overrides folds") {
  std::string source = "override one = 1; override sum = one";
  for (int term = 1; term < 20000; ++term) {
    source += " + one";
  }
  shader result(source + ";");
  CHECK(set_overrides(result.tree, {}, override_defaults::apply, result.messages));
  CHECK(integer(result, "sum") == 20000);
}

}  // namespace expression_tests::overrides

#include <string>

#include <heddle/transform/prune_unused.hpp>

#include "shader.hpp"

namespace prune_unused_test {

using namespace printing_tests;

constexpr auto source = R"(
struct Inner { a: i32 }
struct Outer { inner: array<Inner, 2> }
struct Built { a: i32 }
struct Unused { a: i32 }
const base = 1;
override size = base + 1;
override threads = 1;
var<workgroup> tile: array<Outer, size * 2>;
var<private> colour: vec4f;
fn helper() { _ = tile[0]; }
fn dead() { helper(); _ = Unused(); }
@compute @workgroup_size(threads) fn work() { helper(); }
@fragment fn paint() -> @location(0) vec4f { _ = Built(1); return colour; }
)";

std::string items_after(prune_unused pass) {
  shader input(source);
  pass.run(input.host, input.messages);
  shader output(input.print());
  std::string names;
  for (const ast::node_id item : output.tree.children(output.tree.root)) {
    const std::string_view name = output.host.name(output.host.symbol_of(item));
    names += name.empty() ? "" : concat(name, ' ');
  }
  return names;
}

TEST_CASE("pruning follows calls, references, types and sizes") {
  CHECK(items_after({}) == "Inner Outer Built base size threads tile colour helper work paint ");
  CHECK(items_after({"work"}) == "Inner Outer base size threads tile helper work ");
  const prune_unused only_paint{.entry_point = "paint"};
  CHECK(items_after(only_paint) == "Built colour paint ");
}

TEST_CASE("an unknown entry point is an error that lists the real ones, and changes nothing") {
  shader input(source);
  const std::size_t items = input.host.child_count(input.tree.root);
  prune_unused{.entry_point = "helper"}.run(input.host, input.messages);
  CHECK(contains(text_of(input.messages), "there is no entry point 'helper'"));
  CHECK(input.messages[0].notes.size() == 2);
  CHECK(input.host.child_count(input.tree.root) == items);
}

}  // namespace prune_unused_test

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "verdicts.hpp"

namespace reader_tests {

std::string declared_names(const ast::module& tree) {
  std::string names;
  for (const ast::node_id item : tree.children(tree.root)) {
    for (const ast::symbol& each : tree.symbols) {
      if (each.declaration == item) {
        names += concat(each.name ? tree[each.name] : "?", ' ');
      }
    }
  }
  return names;
}

std::size_t count_reachable(const ast::module& tree) {
  std::size_t count = 0;
  for (std::vector waiting{tree.root}; !waiting.empty();) {
    const ast::node_id next = waiting.back();
    waiting.pop_back();
    if (next) {
      ++count;
      waiting.insert(waiting.end(), tree.children(next).begin(), tree.children(next).end());
    }
  }
  return count;
}

constexpr std::string_view out_of_order = R"(
  const first = 1;
  @compute @workgroup_size(size, 1 + 1) fn main() { const_assert first == 1; helper(); }
  fn helper() { tile[0] = Item(); }
  var<workgroup> tile: array<Alias, size * 2>;
  alias Alias = Item;
  struct Item { @size(4 * 4) a: array<i32, 1 + first> }
  @id(2 + 3) override size: u32;
  const last = 2;)";

TEST_CASE("a valid shader becomes a module") {
  heddle::ast::module tree;
  heddle::diagnostics messages;
  const bool is_valid = heddle::wgsl::read("const answer = 6 * 7;", tree, messages);
  REQUIRE(is_valid);
  CHECK(tree[tree.symbols.begin()->value].integer() == 42);
}

TEST_CASE("declarations stand before their uses, and otherwise in source order") {
  const reading result{std::string(out_of_order)};
  REQUIRE(result.is_valid);
  CHECK(declared_names(result.tree) == "first size Item ? tile helper main last ");
}

TEST_CASE("types, attributes and assertions leave no node behind") {
  const reading result{std::string(out_of_order)};
  CHECK(result.tree.is_compact);
  CHECK(count_reachable(result.tree) == result.tree.nodes.size());
  CHECK(result.tree[result.symbol("size").attributes].id == 5U);
  const auto& sizes = result.tree.signatures[result.symbol("main").signature].workgroup_size;
  CHECK(&result.tree[sizes[0].override_symbol] == &result.symbol("size"));
  CHECK((sizes[1].value == 2 && sizes[2].value == 1));
}

TEST_CASE("diagnostic filters end up on blocks") {
  const reading result(body(R"(
    @diagnostic(info, derivative_uniformity) switch 1 @diagnostic(off, subgroup_uniformity) {
      default @diagnostic(warning, derivative_uniformity) {}
    }
    loop @diagnostic(off, derivative_uniformity) { continuing { break if true; } })"));
  const ast::module& tree = result.tree;
  const auto filters_of = [&](ast::node_id block) {
    return tree.filters[tree[block].as<ast::block>().filters];
  };
  const ast::node_id function_body = tree.child(result.symbol("f").declaration, 0);
  const ast::node_id wrapper = tree.child(function_body, 0);
  CHECK(filters_of(wrapper).derivative_uniformity == severity::info);
  const ast::node_id clause_body = tree.child(tree.child(tree.child(wrapper, 0), 1), 0);
  CHECK(filters_of(clause_body).derivative_uniformity == severity::warning);
  CHECK(filters_of(clause_body).subgroup_uniformity == severity::off);
  const ast::node_id continuing = tree.child(tree.child(function_body, 1), 3);
  CHECK(filters_of(continuing).derivative_uniformity == severity::off);
}

TEST_CASE("a reader and a module can be used again, whatever came before") {
  wgsl::reader reader;
  ast::module tree;
  diagnostics messages;
  CHECK(!reader.read("enable f16; const first = 1; fn main() { let size = (", tree, messages));
  CHECK(!reader.read("fn main() { let size = 1; { let first = true || 1 +; } }", tree, messages));
  wgsl::reader moved = std::move(reader);
  const std::size_t earlier = messages.size();
  CHECK(moved.read(out_of_order, tree, messages));
  CHECK(messages.size() == earlier);
  CHECK(tree.extensions.none());
  CHECK(declared_names(tree) == declared_names(reading{std::string(out_of_order)}.tree));
}

}  // namespace reader_tests

// One census of one tree, by each way of traversing it.
#include <cstdint>
#include <map>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/core/fuse.hpp>
#include <heddle/core/scan.hpp>
#include <heddle/wgsl/reader.hpp>

#include "census_policies.hpp"
#include "generator.hpp"
#include "meter.hpp"

namespace benchmarks {
namespace {

using host = ast::tree_adapter;

struct input {
  explicit input(std::int64_t nodes)
      : source(generated_shader(static_cast<std::size_t>(nodes) * 13 / 2)) {
    heddle::diagnostics messages;
    heddle::wgsl::read(source, tree, messages);
    objects = as_objects(tree, tree.root);
    expected = by_recursive_switch(tree);
  }

  std::string source;
  ast::module tree;
  std::unique_ptr<object> objects;
  std::vector<ast::node_id> waiting;
  std::size_t expected = 0;
};

// A million nodes take too long to make for each benchmark.
input& input_with(std::int64_t nodes) {
  static std::map<std::int64_t, input> inputs;
  return inputs.try_emplace(nodes, nodes).first->second;
}

struct census_on_leave {
  census counts;
  void leave(const counted auto& node) { counts.enter(node); }
};

template <class Run>
std::size_t in_quarters(Run run) {
  census counts;
  run(quarter<ast::reference>{counts}, quarter<ast::binary>{counts},
      quarter<ast::member_access>{counts}, quarter<ast::call>{counts});
  return counts.total();
}

std::size_t recursive_switch(input& given) {
  return by_recursive_switch(given.tree);
}

std::size_t iterative_switch(input& given) {
  return by_iterative_switch(given.tree, given.waiting);
}

std::size_t virtual_visitor(input& given) {
  return by_virtual_visitor(*given.objects);
}

std::size_t walk(input& given) {
  return by_walk(given.tree);
}

std::size_t walk_leave(input& given) {
  host tree(given.tree);
  census_on_leave policy;
  heddle::walk(tree, policy);
  return policy.counts.total();
}

std::size_t scan(input& given) {
  host tree(given.tree);
  census counts;
  heddle::scan(tree, counts);
  return counts.total();
}

std::size_t rebuild(input& given) {
  return by_rebuild(given.tree);
}

std::size_t four_walks(input& given) {
  host tree(given.tree);
  return in_quarters([&](auto... parts) { (heddle::walk(tree, parts), ...); });
}

std::size_t four_fused(input& given) {
  host tree(given.tree);
  return in_quarters([&](auto... parts) { heddle::walk(tree, heddle::fuse(parts...)); });
}

void traversal(benchmark::State& state, std::size_t (*count)(input&)) {
  input& given = input_with(state.range(0));
  time_and_count(state, [&] { return count(given); });
  state.counters["nodes"] = static_cast<double>(given.tree.nodes.size());
  if (count(given) != given.expected) {
    state.SkipWithError("this traversal disagrees with the recursive switch");
  }
}

void sizes(benchmark::internal::Benchmark* entry) {
  entry->Arg(2'000)->Arg(1'000'000);
}

BENCHMARK_CAPTURE(traversal, recursive_switch, recursive_switch)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, iterative_switch, iterative_switch)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, virtual_visitor, virtual_visitor)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, walk, walk)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, walk_leave, walk_leave)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, scan, scan)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, rebuild, rebuild)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, four_walks, four_walks)->Apply(sizes);
BENCHMARK_CAPTURE(traversal, four_fused, four_fused)->Apply(sizes);

}  // namespace
}  // namespace benchmarks

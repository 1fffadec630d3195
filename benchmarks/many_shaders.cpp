// Traversals of hundreds of shaders in turn. A branch predictor learns one small tree by heart.
#include "many_shaders.hpp"

#include <deque>
#include <memory>
#include <utility>

#include <heddle/analysis/validate.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/reader.hpp>

#include "census_policies.hpp"
#include "generator.hpp"
#include "meter.hpp"
#include "variant_census.hpp"

namespace benchmarks {
namespace {

struct shader {
  ast::module tree;
  std::unique_ptr<object> objects;
  sl::Program variants;
};

// The trees as they were read, and as the lowerings to Metal leave them.
struct shelf {
  std::deque<shader> shaders;
  std::size_t nodes = 0;

  void add(ast::module tree) {
    shader& added = shaders.emplace_back();
    added.tree = std::move(tree);
    added.variants = as_variants(added.tree);
    added.objects = as_objects(added.tree, added.tree.root);
    ast::tree_adapter host(added.tree);
    nodes += node_count(host);
  }
};

struct library {
  std::vector<std::string> sources;
  shelf read{};
  shelf lowered{};

  void fill() {
    for (unsigned seed = sources.empty() ? 400 : 0; seed != 0; --seed) {
      sources.push_back(generated_shader(2'000, seed));
    }
    for (const std::string& source : sources) {
      ast::module tree;
      heddle::diagnostics messages;
      if (heddle::wgsl::read(source, tree, messages)) {
        read.add(tree);
        if (heddle::msl::translate(tree)) {
          lowered.add(std::move(tree));
        }
      }
    }
  }
};

using traversal = std::size_t (*)(shader&);

std::size_t virtual_visitor(shader& given) {
  return by_virtual_visitor(*given.objects);
}

std::size_t virtual_visitor_of_calls(shader& given) {
  return calls_by_virtual_visitor(*given.objects);
}

std::size_t walk(shader& given) {
  return by_walk(given.tree);
}

std::size_t first_walk(shader& given) {
  given.tree.sweeps.clear();
  return by_walk(given.tree);
}

std::size_t walk_of_calls(shader& given) {
  ast::tree_adapter host(given.tree);
  census counts;
  heddle::walk(host, quarter<ast::call>{counts});
  return counts.total();
}

std::size_t rebuild(shader& given) {
  return by_rebuild(given.tree);
}

std::size_t validate(shader& given) {
  ast::adapter host(given.tree);
  heddle::diagnostics messages;
  heddle::validate{}.run(host, messages);
  return messages.size();
}

template <std::size_t (*Count)(const sl::Program&)>
std::size_t on_variants(shader& given) {
  return Count(given.variants);
}

std::size_t over(shelf& trees, traversal count) {
  std::size_t total = 0;
  for (shader& given : trees.shaders) {
    total += count(given);
  }
  return total;
}

}  // namespace

void register_many_shaders(std::vector<std::string> sources) {
  const auto all = std::make_shared<library>(library{std::move(sources)});
  const auto add = [&](std::string_view name, shelf& trees, traversal count, traversal oracle) {
    const auto run = [all, &trees, count, oracle](benchmark::State& state) {
      if (all->read.shaders.empty()) {
        all->fill();
      }
      if (over(trees, count) != over(trees, oracle)) {
        state.SkipWithError("this traversal disagrees with the one written by hand");
      }
      time_and_count(state, [&] { return over(trees, count); });
      state.counters["nodes"] = static_cast<double>(trees.nodes);
      state.counters["shaders"] = static_cast<double>(trees.shaders.size());
    };
    benchmark::RegisterBenchmark(heddle::concat("many_shaders/", name).c_str(), run);
  };
  add("virtual_visitor", all->read, virtual_visitor, virtual_visitor);
  add("walk", all->read, walk, virtual_visitor);
  add("first_walk", all->read, first_walk, virtual_visitor);
  add("rebuild", all->read, rebuild, virtual_visitor);
  add("virtual_visitor_of_calls", all->read, virtual_visitor_of_calls, virtual_visitor_of_calls);
  add("walk_of_calls", all->read, walk_of_calls, virtual_visitor_of_calls);
  add("virtual_visitor_lowered", all->lowered, virtual_visitor, virtual_visitor);
  add("walk_lowered", all->lowered, walk, virtual_visitor);
  add("variant_by_hand", all->read, on_variants<expressions_by_hand>,
      on_variants<expressions_by_hand>);
  add("variant_walk", all->read, on_variants<expressions_by_walk>,
      on_variants<expressions_by_hand>);
  add("variant_visitor_of_statements", all->read, on_variants<statements_by_visitor>,
      on_variants<statements_by_visitor>);
  add("variant_walk_of_statements", all->read, on_variants<statements_by_walk>,
      on_variants<statements_by_visitor>);
  add("validate", all->read, validate, validate);
}

}  // namespace benchmarks

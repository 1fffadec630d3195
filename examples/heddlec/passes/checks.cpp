// The passes that only read the tree, and what `--checked` runs.
#include <array>
#include <string>
#include <vector>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/wgsl/reader.hpp>

#include "../outputs.hpp"
#include "entry.hpp"

namespace heddlec {
namespace {

struct explained_uniformity : heddle::uniformity {
  std::string graph_file{};
  output_files* outputs = nullptr;

  template <class Host>
  void run(Host& host, heddle::diagnostics& messages) const {
    const std::vector<heddle::uniformity_violation> found = heddle::uniformity_violations(host);
    for (const heddle::uniformity_violation& violation : found) {
      heddle::report(violation, messages);
    }
    if (!graph_file.empty()) {
      outputs->add(graph_file, heddle::to_graphviz(found));
    }
  }
};

explained_uniformity with_graph(const settings& asked) {
  return {{}, asked.uniformity_graph, asked.outputs};
}

constexpr std::array checks{entry<heddle::validate>("Check that the tree is sound", form::either),
                            entry<explained_uniformity, with_graph>(
                                "Check that collective operations are in uniform control flow")};

// No pass establishes a property on a host that cannot check it.
template <class Host>
void check(Host& host, property_set held, heddle::diagnostics& messages) {
  heddle::validate{}.run(host, messages);
  for_each_property([&]<class Tag>(Tag /*property*/, [[maybe_unused]] property_set bit) {
    if constexpr (requires { Tag::type::check(host, messages); }) {
      if ((held & bit) != 0 && !messages.has_errors()) {
        Tag::type::check(host, messages);
      }
    }
  });
}

}  // namespace

std::span<const named_pass> checking_passes() {
  return checks;
}

void check_tree(heddle::ast::module& tree, property_set held, heddle::diagnostics& messages) {
  heddle::ast::adapter host{tree};
  check(host, held, messages);
}

void check_wgsl_output(std::string_view text, const settings& asked,
                       heddle::diagnostics& messages) {
  heddle::ast::module tree;
  heddle::diagnostics found;
  if (heddle::wgsl::read(text, tree, found) && asked.uniformity) {
    heddle::ast::adapter host{tree};
    explained_uniformity{}.run(host, found);
  }
  for (const heddle::diagnostic& problem : found) {
    if (problem.level == heddle::severity::error) {
      constexpr std::size_t longest_quote = 200;
      const std::string_view line = tree.source.line(problem.location.line);
      messages.error({}, heddle::concat("the output would not be valid WGSL: ", problem.message));
      if (line.size() <= longest_quote) {
        messages[messages.size() - 1].add_note({}, heddle::concat("its line would be: ", line));
      }
      return;
    }
  }
}

#ifdef HEDDLEC_READS_GLSL
void check_tree(heddle::glsl::adapter& host, property_set held, heddle::diagnostics& messages) {
  check(host, held, messages);
}
#endif

}  // namespace heddlec

// The passes that only read the tree, and what `--checked` runs.
#include <array>
#include <string>
#include <vector>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>

#include "../files.hpp"
#include "entry.hpp"

namespace heddlec {
namespace {

struct explained_uniformity : heddle::uniformity {
  std::string graph_file{};

  template <class Host>
  void run(Host& host, heddle::diagnostics& messages) const {
    const std::vector<heddle::uniformity_violation> found = heddle::uniformity_violations(host);
    for (const heddle::uniformity_violation& violation : found) {
      heddle::report(violation, messages);
    }
    if (!graph_file.empty()) {
      write_file(graph_file, heddle::to_graphviz(found));
    }
  }
};

explained_uniformity with_graph(const settings& asked) {
  return {{}, asked.uniformity_graph};
}

constexpr std::array passes{entry<heddle::validate>("Check that the tree is sound", form::either),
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
  return passes;
}

void check_tree(heddle::ast::module& tree, property_set held, heddle::diagnostics& messages) {
  heddle::ast::adapter host{tree};
  check(host, held, messages);
}

#ifdef HEDDLEC_READS_GLSL
void check_tree(heddle::glsl::adapter& host, property_set held, heddle::diagnostics& messages) {
  check(host, held, messages);
}
#endif

}  // namespace heddlec

// Lists the branches of a shader on which invocations may part.
#include <iostream>
#include <string_view>

#include <heddle/analysis/uniformity_analysis.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/wgsl/reader.hpp>

constexpr std::string_view source = R"(@group(0) @binding(0) var<uniform> limit: u32;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) lane: u32) {
  if limit > 4 { workgroupBarrier(); }
  if lane > limit { return; }
})";

int main() {
  heddle::ast::module tree;
  heddle::diagnostics messages;
  if (!heddle::wgsl::read(source, tree, messages)) {
    std::cerr << messages;
    return 1;
  }

  heddle::ast::adapter host{tree};
  heddle::uniformity_analysis facts(host);
  heddle::for_each_node(host, host.root(), [&](heddle::ast::node_id node) {
    if (host.category(node) == heddle::category::branch && !facts.is_uniform(host.child(node, 0))) {
      std::cout << "line " << host.location(node).line << " may diverge\n";
    }
  });
}

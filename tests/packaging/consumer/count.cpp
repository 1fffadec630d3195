// Uses the headers alone, and is quick to compile.
#include <iostream>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include <heddle/adapters/variant.hpp>
#include <heddle/core/walk.hpp>

struct tree;
struct leaf {};
struct fork_node {
  BOOST_HANA_DEFINE_STRUCT(fork_node, (std::vector<tree>, branches));
};
struct tree : std::variant<leaf, fork_node> {
  using variant::variant;
};

struct count_leaves {
  int leaves = 0;
  void enter(const leaf& /*node*/) { ++leaves; }
};

int main() {
  tree root = fork_node{{leaf{}, leaf{}, leaf{}}};
  heddle::variant_adapter<tree> host(root);
  count_leaves policy;
  heddle::walk(host, policy);
  std::cout << policy.leaves << " leaves\n";
}

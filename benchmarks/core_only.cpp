// A file that uses only the core: a host, a fused walk, a rebuild and a pipeline.
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <heddle/core/fuse.hpp>
#include <heddle/core/pipeline.hpp>

namespace core_only {

struct item {
  int value = 0;
  std::vector<item*> children;
};

struct host {
  using node = item*;
  node top = nullptr;

  node root() const { return top; }
  static std::size_t child_count(node parent) { return parent->children.size(); }
  static node child(node parent, std::size_t slot) { return parent->children[slot]; }
  static node take(node parent, std::size_t slot) {
    return std::exchange(parent->children[slot], nullptr);
  }
  static void put(node parent, std::size_t slot, node added) { parent->children[slot] = added; }
  static void splice(node parent, std::size_t first, std::size_t count,
                     std::span<const node> added) {
    const auto from = parent->children.begin() + static_cast<std::ptrdiff_t>(first);
    const auto gap = parent->children.erase(from, from + static_cast<std::ptrdiff_t>(count));
    parent->children.insert(gap, added.begin(), added.end());
  }
};

struct add_values {
  int& total;
  void enter(heddle::any_node /*node*/, const heddle::cursor<host>& at) const {
    total += at.node()->value;
  }
};

struct count_nodes {
  int& total;
  void leave(heddle::any_node /*node*/) const { ++total; }
};

struct drop_zeros {
  static heddle::edit<host> rewrite(heddle::any_node /*node*/,
                                    const heddle::edit_cursor<host>& at) {
    return at.node()->value == 0 ? at.drop() : at.keep();
  }
};

int mean_of_nonzero(item& root) {
  host tree{&root};
  int total = 0;
  int count = 0;
  const auto passes =
      heddle::pipeline(drop_zeros{}, heddle::fuse(add_values{total}, count_nodes{count}));
  return passes(tree) ? total / count : 0;
}

}  // namespace core_only

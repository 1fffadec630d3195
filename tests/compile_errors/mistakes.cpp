// Each MISTAKE must fail to compile, with a short message that names it. With none, this compiles.
#include <string_view>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

struct leaf {};
struct stranger {};

struct walkable {
  using node = const leaf*;
  using kinds = heddle::kind_list<leaf>;

  static node root() { return nullptr; }
  static std::size_t child_count(node /*node*/) { return 0; }
  static node child(node /*node*/, std::size_t /*slot*/) { return nullptr; }
  static void visit(node item, auto function) { function(*item); }
};

struct policy {
  void leave(const leaf& /*node*/) {}
#if defined(FOREIGN_HOOK)
  void leave(const stranger& /*node*/) {}
#elif defined(MUTABLE_HOOK)
  void enter(leaf& /*node*/) {}
#elif defined(WRONG_RESULT)
  int enter(const leaf& /*node*/) { return 0; }
#endif
};

struct misspelt {
  void entre(const leaf& /*node*/) {}
};

int main() {
  walkable host;
  heddle::walk(host, policy{});
#if defined(MISSPELT_HOOK)
  heddle::walk(host, misspelt{});
#elif defined(WRONG_ORDER)
  heddle::pipeline(heddle::separate_expressions{}, heddle::simplify_loop_conditions{});
#elif defined(MISSING_TIER)
  static_cast<void>(heddle::pipeline(heddle::simplify_loop_conditions{})(host));
#endif
}

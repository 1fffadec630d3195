// Each MISTAKE must fail to compile, with a short message that names it. With none, this compiles.
#include <string_view>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/flatten.hpp>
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
#elif defined(NEAR_MISS_OF_HOOK)
  void entre(const leaf& /*node*/) {}
#elif defined(NEAR_MISS_OF_NEEDS)
  static constexpr auto need = heddle::properties<heddle::flat_code>;
#elif defined(NEEDS_NOT_STATIC)
  decltype(heddle::properties<heddle::original_uniformity>) needs{};
#endif
};

struct declares_hooks : heddle::declared<heddle::with::enter<leaf, heddle::any_node>,
                                         heddle::with::needs<heddle::flat_code>> {
  void enter(heddle::any_node /*node*/) {}
#if defined(FAR_MISS_OF_HOOK)
  void arrive(const leaf& /*node*/) {}
#else
  void enter(const leaf& /*node*/) {}
#endif
};

struct names_things : policy {
  static constexpr auto establishes = heddle::properties<heddle::final_names>;
};

struct makes_names : policy {
  static constexpr auto invalidates = heddle::properties<heddle::final_names>;
};

struct misspelt {
  void arrive(const leaf& /*node*/) {}
};

int main() {
  walkable host;
  heddle::walk(host, policy{});
  heddle::walk(host, declares_hooks{});
  heddle::pipeline(policy{}, heddle::uniformity{}, heddle::flatten{}, declares_hooks{});
#if defined(MISSPELT_HOOK)
  heddle::walk(host, misspelt{});
#elif defined(WRONG_ORDER)
  heddle::pipeline(heddle::separate_expressions{}, heddle::simplify_loop_conditions{});
#elif defined(LATE_UNIFORMITY)
  heddle::pipeline(heddle::flatten{}, heddle::uniformity{});
#elif defined(EARLY_NAMES)
  static_cast<void>(heddle::pipeline(names_things{}, makes_names{})(host));
#elif defined(MISSING_TIER)
  static_cast<void>(heddle::pipeline(heddle::simplify_loop_conditions{})(host));
#endif
}

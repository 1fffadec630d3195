// What simplify_loop_conditions and separate_expressions share: their policy, and the properties
// that they establish.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/analysis/effects.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle {

enum class separation : std::uint8_t {
  everything,    // Each statement is left with one operation.
  side_effects,  // Each side effect and each `?:` gets a statement; pure operands stay nested.
  where_order_matters  // Only what a side effect could reorder is touched.
};

inline constexpr separation where_order_matters = separation::where_order_matters;

namespace detail {

// Whether a slot is the initialiser, the test or the update of a loop. A continuing block is not.
template <class Host>
constexpr bool is_loop_header(Host& host, node_of<Host> parent, std::size_t slot) {
  const category kind = host.category(parent);
  return is_loop(kind) && !is_statement_slot(kind, slot) &&
         !is_a(host, host.child(parent, slot), category::block);
}

// The expressions that a pass wants in statements of their own; see detail/local_separation.hpp.
template <class Host>
using node_marks = side_table<node_of<Host>, bool>;

template <class Host>
constexpr bool holds_mark(Host& host, node_of<Host> root, const node_marks<Host>& marks) {
  return root && !for_each_node(host, root, [&](node_of<Host> item) {
           return marks.get(item) ? step::stop : step::descend;
         });
}

// Finds side effects inside expressions. Most modules have few, so it analyses effects only when a
// call makes it.
template <class Host>
class effect_finder {
 public:
  using node = node_of<Host>;

  constexpr explicit effect_finder(Host& host, separation policy = where_order_matters)
      : host_(&host), finds_conditionals_(policy == separation::side_effects) {}

  constexpr effect_analysis<Host>& analysis() {
    return analysis_ ? *analysis_ : analysis_.emplace(*host_);
  }

  // Whether an operand of something in the subtree has a side effect, or there is a comma. Under
  // separation::side_effects, `?:` counts too.
  constexpr bool has_nested_effect(node root) { return !walk(*host_, root, search{*this}); }

  constexpr bool has_effect_in_header(node loop) {
    for (std::size_t slot = 0; slot < host_->child_count(loop); ++slot) {
      const node part = host_->child(loop, slot);
      if (!part || !is_loop_header(*host_, loop, slot)) {
        continue;
      }
      const bool is_test = slot == loop_slot::condition;
      if (has_nested_effect(part) || (is_test && is_update(host_->category(part)))) {
        return true;
      }
    }
    return false;
  }

 private:
  struct search {
    effect_finder& owner;

    constexpr step enter(any_node /*node*/, const cursor<Host>& at) const {
      const category kind = at.host().category(at.node());
      if (!may_touch_memory(kind) && kind != category::conditional && kind != category::comma)
          [[likely]] {
        return step::descend;
      }
      return owner.is_nested_effect(kind, at.node(), at.parent()) ? step::stop : step::descend;
    }
  };

  constexpr bool is_nested_effect(category kind, node item, node parent) {
    if (kind == category::comma || kind == category::conditional) {
      return kind == category::comma || finds_conditionals_;
    }
    if (!parent) {
      return false;
    }
    const category above = host_->category(parent);
    if (is_update(kind)) {
      return above != category::expression_statement && above != category::group;
    }
    return is_expression(above) && writes(kind, item);
  }

  constexpr bool writes(category kind, node item) {
    if (kind == category::intrinsic && !may_write(host_->effect(item))) {
      for (std::size_t slot = 0; slot < host_->child_count(item); ++slot) {
        if (passing_of(*host_, item, slot) != passing::value) {
          return true;
        }
      }
      return false;
    }
    return analysis().of_operation(item).writes != regions::none;
  }

  Host* host_;
  bool finds_conditionals_;
  std::optional<effect_analysis<Host>> analysis_;
};

}  // namespace detail

// No operand in the header of a loop has a side effect, so no header needs statements of its own.
struct simple_loops {
  static constexpr std::string_view name = "simple loops";

  template <semantics_tier Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    detail::effect_finder<Host> finder(host);
    for_each_node(host, host.root(), [&](node_of<Host> item) {
      if (is_loop(host.category(item)) && finder.has_effect_in_header(item)) {
        messages.error(location_of(host, item),
                       "an operand in this loop's header has a side effect");
      }
    });
  }
};

}  // namespace heddle

// Makes and copies the nodes of a described tree, and fits them to its typed slots: a statement
// that goes where only a block can is wrapped in one, and so on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include <heddle/adapters/described/detail/node_maker.hpp>
#include <heddle/host/clone.hpp>

namespace heddle::detail {

template <const auto& Table>
class table_editor : public node_maker<Table> {
  using base = node_maker<Table>;

 public:
  using base::base;
  using typename base::node;

  // A clause that may have one value would become the default without it, so that value is copied.
  constexpr node take(node item, std::size_t slot) {
    bool is_only_value = false;
    if (slot == 0 && this->category(item) == category::case_clause) {
      this->for_each_list(item, [&]<class Slots>(Slots list, std::size_t /*first*/) {
        is_only_value = Slots::form == slot_form::optional && list.size() != 0;
      });
    }
    return is_only_value ? clone(*this, this->child(item, slot)) : base::take(item, slot);
  }

  constexpr bool put(node item, std::size_t slot, node replacement) {
    if (!replacement) {
      return may_be_null(item, slot) ? base::put(item, slot, node{}) : this->refuse();
    }
    const kind_set wanted = kinds_at(item, slot);
    return can_fit(replacement, wanted) ? base::put(item, slot, fit(replacement, wanted))
                                        : this->refuse(name_of(this->category(replacement)));
  }

  // The lists of a module are one to a pass, and each node goes to the first that can hold it.
  constexpr bool splice(node item, std::size_t first, std::size_t count,
                        std::span<const node> nodes) {
    const bool is_module = this->category(item) == category::module;
    const std::vector<kind_set> lists = kinds_of_lists(item);
    const std::size_t own = this->list_for(item, first, count);
    std::vector<std::vector<node>> shares(lists.size());
    for (const node added : nodes) {
      std::size_t list = is_module ? 0 : own;
      while (is_module && list < lists.size() && !can_fit(added, lists[list])) {
        ++list;
      }
      if (list >= lists.size() || !can_fit(added, lists[list])) {
        return this->refuse(added ? name_of(this->category(added)) : "null");
      }
      shares[list].push_back(added);
    }
    for (std::size_t list = 0; list < lists.size(); ++list) {
      for (node& added : shares[list]) {
        added = fit(added, lists[list]);
      }
    }
    if (!is_module) {
      return own < lists.size() ? base::splice(item, first, count, shares[own])
                                : (count == 0 && nodes.empty()) || this->refuse();
    }
    std::size_t number = 0;
    this->for_each_list(item, [&](auto list, std::size_t start) {
      const std::size_t from = std::clamp(first, start, start + list.size());
      const std::size_t to = std::clamp(first + count, start, start + list.size());
      this->replace_range(list, from - start, to - from, shares[number++]);
    });
    return true;
  }

  constexpr slot_range list_at(node item, std::size_t slot) const {
    const category kind = this->category(item);
    if (kind == category::module) {
      return {0, this->child_count(item)};
    }
    const std::size_t first = first_list_slot(kind);
    const slot_range list = slot < first ? slot_range{} : base::list_at(item, slot);
    const std::size_t fixed = list.count != 0 && list.first < first ? first - list.first : 0;
    return {list.first + fixed, list.count - fixed};
  }

  constexpr bool holds_statement(node item, std::size_t slot) const {
    const category kind = this->category(item);
    return is_statement_slot(kind, slot) &&
           (kind != category::group || has_any(kinds_at(item, slot), category::block));
  }

  constexpr node make_copy(node original, std::span<const node> children) {
    const node copy = this->copy_without_children(original);
    return fill(copy, children);
  }

 protected:
  using typename base::kind_set;

  // A node of the first kind in `allowed` that has the meaning, and room for the children.
  constexpr node make_described(const table::meaning& means, std::span<const node> children,
                                const kind_set& allowed = base::any_kind) {
    const node made = this->make_empty(means, children, allowed);
    // A tree may have an assignment or a barrier as a statement, and not as an expression.
    if (made && means.kind == category::expression_statement &&
        !can_fit(children[0], kinds_at(made, 0))) {
      return children[0];
    }
    if (!made || !fill(made, children)) {
      this->refuse(name_of(means.kind));
      return made;
    }
    for (std::size_t slot = 0; slot < children.size() && this->location(made).line == 0; ++slot) {
      if (const node placed = this->child(made, slot)) {
        this->set_location(made, this->location(placed));
      }
    }
    return made;
  }

 private:
  enum class fitting : std::uint8_t {
    none,
    as_it_is,
    unwrap,
    to_label,
    to_statement,
    to_group,
    to_block
  };

  // A list at the front that has too few slots, such as a clause's optional value, is lengthened.
  constexpr node fill(node parent, std::span<const node> children) {
    const std::size_t missing = children.size() - this->child_count(parent);
    if (missing > children.size() ||
        (missing != 0 && !splice(parent, 0, 0, children.first(missing)))) {
      this->refuse();
      return {};
    }
    for (std::size_t slot = missing; slot < children.size(); ++slot) {
      if (!children[slot]) {
        base::take(parent, slot);
      } else if (!put(parent, slot, children[slot])) {
        return {};
      }
    }
    return parent;
  }

  constexpr bool may_be_null(node item, std::size_t slot) const {
    const category kind = this->category(item);
    return shape_of(kind).allows_null(slot) ||
           (kind == category::case_clause && slot + 1 == this->child_count(item));
  }

  constexpr kind_set kinds_at(node item, std::size_t slot) const {
    kind_set found{};
    this->with_link(item, slot,
                    [&]<class Link>(Link& /*link*/) { found = base::template kinds_for<Link>; });
    return found;
  }

  constexpr std::vector<kind_set> kinds_of_lists(node item) const {
    std::vector<kind_set> found;
    this->for_each_list(item, [&]<class Slots>(Slots /*list*/, std::size_t /*first*/) {
      found.push_back(base::template kinds_for<typename base::template item_of<Slots>>);
    });
    return found;
  }

  static constexpr bool has_any(const kind_set& kinds, category wanted) {
    for (std::size_t index = 0; index < kinds.size(); ++index) {
      if (kinds[index] && base::kind_can_be(index, wanted)) {
        return true;
      }
    }
    return false;
  }

  // The first step that brings a node nearer to a slot, and keeps what it means.
  constexpr fitting fitting_for(node item, const kind_set& wanted) const {
    if (wanted[this->kind_index(item)]) {
      return fitting::as_it_is;
    }
    const category kind = this->category(item);
    if (kind == category::expression_statement && this->child(item, 0) &&
        wanted[this->kind_index(this->child(item, 0))]) {
      return fitting::unwrap;
    }
    if (kind == category::literal && has_any(wanted, category::literal)) {
      return fitting::to_label;
    }
    if (is_expression(kind) && has_any(wanted, category::expression_statement)) {
      return fitting::to_statement;
    }
    if (kind == category::declaration && has_any(wanted, category::group)) {
      return fitting::to_group;
    }
    const bool is_statement =
        kind != category::module && kind != category::function && kind != category::case_clause;
    const bool is_body = has_any(wanted, category::block) &&
                         (kind != category::declaration || !has_any(wanted, category::branch));
    return is_statement && is_body ? fitting::to_block : fitting::none;
  }

  constexpr bool can_fit(node item, const kind_set& wanted) {
    return !item || fitting_for(item, wanted) != fitting::none;
  }

  constexpr node fit(node item, const kind_set& wanted) {
    switch (item ? fitting_for(item, wanted) : fitting::as_it_is) {
      case fitting::unwrap:
        return this->take(item, 0);
      case fitting::to_label: {
        const node label = make_described(category::literal, {}, wanted);
        this->set_number(label, scalar_kind::none, this->number_in(item));
        return label;
      }
      case fitting::to_statement:
        return make_described(category::expression_statement, {&item, 1}, wanted);
      case fitting::to_group:
        return make_described(category::group, {&item, 1}, wanted);
      case fitting::to_block:
        return this->category(item) == category::block
                   ? make_described(category::block, take_all(item), wanted)
                   : make_described(category::block, {&item, 1}, wanted);
      default:
        return item;
    }
  }

  constexpr std::vector<node> take_all(node block) {
    std::vector<node> items(this->child_count(block));
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
      items[slot] = this->take(block, slot);
    }
    return items;
  }
};

}  // namespace heddle::detail

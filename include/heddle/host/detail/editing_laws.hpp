// The laws of the Editing tier. Each edit is undone at once.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <heddle/core/walk.hpp>
#include <heddle/host/building.hpp>
#include <heddle/host/clone.hpp>
#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/instructions.hpp>

namespace heddle::detail {

// A node that is held by value changes its handle when it moves, so it is known by its looks.
template <class Host>
struct likeness {
  node_of<Host> node{};
  std::size_t child_count = 0;
  category kind{};

  likeness(Host& host, node_of<Host> own)
      : node(own), child_count(own ? host.child_count(own) : 0) {
    if constexpr (roles_tier<Host>) {
      kind = own ? host.category(own) : kind;
    }
  }

  bool matches(const likeness& other, bool keeps_handle) const {
    return keeps_handle
               ? node == other.node
               : !node == !other.node && child_count == other.child_count && kind == other.kind;
  }
};

template <class Host>
class editing_check {
 public:
  using node = node_of<Host>;

  editing_check(law_book<Host>& laws, node parent)
      : laws_(laws), host_(laws.host), parent_(parent) {
    for (std::size_t slot = 0; slot < host_.child_count(parent); ++slot) {
      before_.emplace_back(host_, host_.child(parent, slot));
    }
  }

  void run() {
    for (std::size_t slot = 0; slot < before_.size() && !laws_.is_broken(); ++slot) {
      if (before_[slot].node) {
        check_take_and_put(slot);
      }
    }
    const slot_range list =
        before_.empty() ? slot_range{} : list_at(host_, parent_, before_.size() - 1);
    if (!laws_.is_broken() && list.count != 0) {
      check_splice(list);
    }
  }

 private:
  bool is_like(std::size_t slot, node now) const {
    return before_[slot].matches({host_, now}, keeps_handles_);
  }

  void check_take_and_put(std::size_t slot) {
    const node taken = host_.take(parent_, slot);
    keeps_handles_ = keeps_handles_ && (!taken || taken == before_[slot].node);
    if (laws_.require(taken && is_like(slot, taken), "take returns the child") &&
        laws_.require(host_.child_count(parent_) == before_.size(),
                      "take keeps the other slots in place")) {
      host_.put(parent_, slot, taken);
      laws_.require(is_like(slot, host_.child(parent_, slot)), "put attaches what take detached");
    }
  }

  void check_splice(slot_range list) {
    std::vector<node> items;
    for (std::size_t slot = list.first; slot < list.first + list.count; ++slot) {
      items.push_back(host_.take(parent_, slot));
    }
    const std::span<const node> all = items;
    host_.splice(parent_, list.first, list.count, all.first(list.count - 1));
    if (!laws_.require(host_.child_count(parent_) == before_.size() - 1,
                       "splice can shorten a list")) {
      return;
    }
    host_.splice(parent_, list.first + list.count - 1, 0, all.last(1));
    bool is_restored = host_.child_count(parent_) == before_.size();
    for (std::size_t slot = 0; is_restored && slot < before_.size(); ++slot) {
      is_restored = is_like(slot, host_.child(parent_, slot));
    }
    laws_.require(is_restored, "splice puts nodes in order, at its slot");
  }

  law_book<Host>& laws_;
  Host& host_;
  node parent_;
  std::vector<likeness<Host>> before_;
  bool keeps_handles_ = true;
};

// Children first, since an edit may give the nodes below it new handles.
template <class Host>
struct editing_checker {
  law_book<Host>& laws;

  step leave(any_node /*node*/, const cursor<Host>& at) const {
    // An instruction and the declaration of its result are never parted.
    if constexpr (instructions_tier<Host>) {
      if (is_a(at.host(), at.node(), category::declaration)) {
        return step::descend;
      }
    }
    laws.look_at(at.node());
    editing_check<Host>(laws, at.node()).run();
    return laws.is_broken() ? step::stop : step::descend;
  }
};

template <class Host>
void check_editing_below(law_book<Host>& laws, node_of<Host> root) {
  walk(laws.host, root, editing_checker<Host>{laws});
}

// A host with the Building tier can copy a whole body, and any other an expression.
template <class Host>
void check_editing_on_copy(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const bool is_whole = building_tier<Host> ? is_a(host, at.parent, category::function)
                                            : is_expression(host.category(at.node)) &&
                                                  !is_expression(host.category(at.parent)) &&
                                                  !is_a(host, at.parent, category::case_clause);
  if (!is_whole || laws.is_broken()) {
    return;
  }
  const node_of<Host> copy = clone(host, at.node);
  const bool is_apart = copy && for_each_node(host, copy, [&](node_of<Host> item) {
                          return laws.is_in_tree(item) ? step::stop : step::descend;
                        });
  if (laws.require(is_apart, "a copy shares no node with the original")) {
    check_editing_below(laws, copy);
  }
}

}  // namespace heddle::detail

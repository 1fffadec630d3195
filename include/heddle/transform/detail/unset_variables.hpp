// Finds the variables that may be read before they are written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <heddle/analysis/detail/control_regions.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/types.hpp>

namespace heddle::detail {

// Takes the scalars of a type from `room`. False if it runs out, or meets anything but numbers.
template <class Host>
bool has_room_for(Host& host, type_of<Host> whole, std::uint64_t copies, std::uint64_t& room) {
  const type_facts facts = host.describe_type(whole);
  if (copies > room) {
    return false;
  }
  if (facts.family == type_family::array) {
    return facts.count != 0 &&
           has_room_for(host, host.part_type(whole, 0), copies * facts.count, room);
  }
  if (facts.family == type_family::structure) {
    for (std::size_t index = 0; index < facts.count; ++index) {
      if (!has_room_for(host, host.part_type(whole, index), copies, room)) {
        return false;
      }
    }
    return true;
  }
  const std::uint64_t scalars = copies * facts.rows * facts.columns;
  const bool fits = facts.family == type_family::numeric && scalars <= room;
  room -= fits ? scalars : 0;
  return fits;
}

// Whether one small constant can zero a place of the type. A larger one would be spelled out in
// full by a tree or a target that has no short form for it.
template <class Host>
bool is_zeroed_whole(Host& host, type_of<Host> whole) {
  std::uint64_t room = 64;
  return has_room_for(host, whole, 1, room);
}

template <class Host>
bool is_unset_declaration(Host& host, node_of<Host> declaration) {
  if (host.child(declaration, 0)) [[likely]] {
    return false;
  }
  const symbol_of<Host> variable = host.symbol_of(declaration);
  const storage where = host.storage(variable);
  if (where != storage::local && where != storage::invocation && where != storage::output) {
    return false;
  }
  const type_family family = host.describe_type(host.symbol_type(variable)).family;
  return family == type_family::numeric || family == type_family::array ||
         family == type_family::structure;
}

template <class Host, class Visit>
struct unset_declaration_finder {
  Visit& visit;

  void enter(is<category::declaration> /*node*/, const cursor<Host>& at) const {
    if (is_unset_declaration(at.host(), at.node())) {
      visit(at.node());
    }
  }
};

template <class Host, class Visit>
void for_each_unset_declaration(Host& host, Visit visit) {
  walk(host, unset_declaration_finder<Host, Visit>{visit});
}

// For a tree with no declarations: a local is set where an assignment to the whole of it dominates.
// It is a policy for walk.
template <class Host>
class unset_local_finder {
 public:
  using node = node_of<Host>;

  explicit unset_local_finder(Host& host) : host_(host) {}

  // For each local that has one, its first use that may find it unset. The list lasts until the
  // next call.
  const std::vector<node>& first_unset_uses(node function) {
    uses_.clear();
    walk(host_, function, *this);
    return uses_;
  }

  void enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (kind == category::reference) {
      use(at);
    } else if (kind == category::case_clause) {
      regions_.renew();
    } else if (chooses(kind)) {
      regions_.open();
    }
  }

  void between(any_node /*node*/, const gap_cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (chooses(kind) && kind != category::switch_) {
      regions_.renew();
    }
  }

  void leave(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (chooses(kind)) {
      regions_.close();
    } else if (kind == category::assignment && is_a(host_, at.child(0), category::reference)) {
      variable_facts& known = variables_[host_.symbol_of(at.child(0))];
      known.set_in = regions_.is_open(known.set_in) ? known.set_in : regions_.current();
    }
  }

 private:
  struct variable_facts {
    control_regions::region set_in{};
    bool is_listed = false;
  };

  // Whether control may skip a child of such a node.
  static constexpr bool chooses(category kind) {
    return is_loop(kind) || kind == category::branch || kind == category::switch_ ||
           kind == category::logical_and || kind == category::logical_or ||
           kind == category::conditional || kind == category::opaque;
  }

  void use(const cursor<Host>& at) {
    const symbol_of<Host> variable = host_.symbol_of(at.node());
    if (host_.storage(variable) != storage::local ||
        (at.slot() == 0 && is_a(host_, at.parent(), category::assignment))) {
      return;
    }
    variable_facts& known = variables_[variable];
    if (!regions_.is_open(known.set_in) && !known.is_listed) {
      known.is_listed = true;
      uses_.push_back(at.node());
    }
  }

  Host& host_;
  control_regions regions_;
  side_table<symbol_of<Host>, variable_facts> variables_;
  std::vector<node> uses_;
};

}  // namespace heddle::detail

// Checks that the numbers by which a pipeline finds things are unambiguous: override ids in the
// module, and bindings and immediate data in each entry point.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/core/side_table.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/stages.hpp>

namespace heddle::wgsl::detail::parsing {

inline void check_override_ids(context& in) {
  in.numbers.clear();
  for (const global& each : in.globals) {
    const ast::symbol& declared = in.tree[each.symbol];
    if (const auto id = in.tree[declared.attributes].id) {
      in.numbers.push({*id, declared.source_offset});
    }
  }
  check_unique(in, "the override id ");
}

// The variables that compete for a place in a pipeline.
class claims {
 public:
  explicit claims(context& in) : in_(in) { in.numbers.clear(); }

  // The `offset` of an entry of `numbers` is the variable's index here.
  void add(global_id id) {
    const ast::symbol& variable = in_.tree[in_.globals[id].symbol];
    const heddle::attributes& values = in_.tree[variable.attributes];
    if (values.binding) {
      const std::uint64_t pair = (std::uint64_t{*values.group} << 32U) | *values.binding;
      in_.numbers.push({static_cast<std::int64_t>(pair), id.index()});
    } else if (variable.space == address_space::immediate) {
      (first_immediate_ ? second_immediate_ : first_immediate_) = id;
    }
  }

  bool has_clash() const { return find_repeat(in_.numbers) != nullptr || second_immediate_; }

  // Needs `has_clash` to have sorted the bindings.
  void mark_contested(side_table<global_id, bool>& contested) const {
    for (std::size_t index = 1; index < in_.numbers.size(); ++index) {
      if (in_.numbers[index - 1].number == in_.numbers[index].number) {
        contested[global_id(in_.numbers[index - 1].offset)] = true;
        contested[global_id(in_.numbers[index].offset)] = true;
      }
    }
  }

  void report(token entry) const {
    const numbered* const repeat = find_repeat(in_.numbers);
    const token first = name_of(repeat ? global_id(repeat[-1].offset) : first_immediate_);
    const token second = name_of(repeat ? global_id(repeat->offset) : second_immediate_);
    in_.fail(second.offset(), entry.name(), " uses both ", first.name(), " and ", second.name(),
             repeat ? ", which have the same @group and @binding"
                    : ", but an entry point can have only one immediate variable");
    in_.note(first.offset(), first.name(), " is declared here");
  }

 private:
  token name_of(global_id id) const { return in_.globals[id].name; }

  context& in_;
  global_id first_immediate_;
  global_id second_immediate_;
};

// Searches only those parts of the call graph that lead to a contested variable.
inline void check_entry_point_claims(context& in, global_id entry,
                                     const side_table<global_id, bool>& contested,
                                     side_table<global_id, global_id>& reached_from) {
  claims used(in);
  small_stack<global_id> waiting;
  waiting.push(entry);
  while (!waiting.empty()) {
    const global_id next = waiting.pop();
    used.add(next);
    for (const use link : in.uses[in.globals[next].body_uses]) {
      if (contested.get(link.target) && reached_from[link.target] != entry) {
        reached_from[link.target] = entry;
        waiting.push(link.target);
      }
    }
  }
  if (used.has_clash()) {
    used.report(in.globals[entry].name);
  }
}

// Needs `order` to have callees first. Most modules have no clash at all, and stop early.
inline void check_bindings(context& in) {
  claims declared(in);
  for (const global_id id : in.order) {
    declared.add(id);
  }
  if (!declared.has_clash()) {
    return;
  }
  side_table<global_id, bool> contested;
  side_table<global_id, global_id> reached_from;
  declared.mark_contested(contested);
  for (const global_id id : in.order) {
    const global& user = in.globals[id];
    bool leads_there = contested.get(id) || in.tree[user.symbol].space == address_space::immediate;
    for (const use link : in.uses[user.body_uses]) {
      leads_there = leads_there || contested.get(link.target);
    }
    contested[id] = leads_there;
    if (stage_of(in, user) != shader_stage::none && !in.has_given_up()) {
      check_entry_point_claims(in, id, contested, reached_from);
    }
  }
}

}  // namespace heddle::wgsl::detail::parsing

// Finds the loops that an invocation must leave once it is discarded.
//
//   if (n > 9) discard;          if n > 9 { discarded = true;  discard; }
//   while (n != 0) n--;    =>    while n != 0 { if discarded { return; }  n--; }
//
// In the targets such an invocation goes on as a helper, which keeps derivatives right. In the
// source it has ended, so nothing there need make its later loops end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <heddle/ast/import/usage.hpp>

namespace heddle::ast::detail::importing {

class discard_survey {
 public:
  discard_survey(const source_program& program, const usage& used)
      : program_(program), used_(used) {
    if (!program.language.discard_terminates || !used.has_discard()) [[likely]] {
      return;
    }
    // Counting up to each node lets a loop ask about all of its nodes at once.
    for (const source_symbol_id function : program.functions) {
      count_discards(function);
    }
    std::for_each(program.functions.rbegin(), program.functions.rend(),
                  [&](source_symbol_id function) { mark_loops(function); });
  }

  bool needs_flag() const { return needs_flag_; }
  bool must_leave(source_node_id loop) const { return must_leave_.get(loop); }

 private:
  void count_discards(source_symbol_id function) {
    const source_node_id first = program_[function].definition;
    std::uint32_t count = 0;
    for (std::size_t index = first.index(); index < program_[first].end.index(); ++index) {
      const source_node& node = program_[source_node_id(index)];
      const bool is_call = node.kind == category::call;
      count += node.kind == category::discard || (is_call && discards_.get(node.symbol)) ? 1 : 0;
      counts_[source_node_id(index)] = count;
    }
    discards_[function] = count != 0;
  }

  // Callers come first.
  void mark_loops(source_symbol_id function) {
    const source_node_id first = program_[function].definition;
    bool follows = follows_discard_.get(function);
    for (std::size_t index = first.index(); index < program_[first].end.index(); ++index) {
      const source_node_id id(index);
      const source_node& node = program_[id];
      if (is_loop(node.kind) || node.kind == category::call) {
        // A loop comes round to its own discards, and a call follows those of its arguments.
        follows = follows || counts_.get(source_node_id(node.end.index() - 1)) > own_discards(node);
      }
      if (follows && node.kind == category::call) {
        follows_discard_[node.symbol] = true;
      } else if (follows && is_loop(node.kind) && !is_counted(id)) {
        must_leave_[id] = true;
        needs_flag_ = true;
      }
    }
  }

  std::uint32_t own_discards(const source_node& node) const {
    return node.kind == category::call && discards_.get(node.symbol) ? 1 : 0;
  }

  // Whether every invocation has the same start, step and test.
  bool is_counted(source_node_id loop) const {
    if (program_[loop].kind != category::loop) {
      return false;
    }
    const source_node_id update = program_.child(loop, loop_slot::update);
    const category kind = program_[update].kind;
    if (kind != category::increment && kind != category::compound_assignment) {
      return false;
    }
    const source_symbol_id counter = program_[program_.child(update, 0)].symbol;
    const symbol_usage& used = used_[counter];
    return used.writes == 1 && !used.address_taken && is_steady(used.declaration, counter) &&
           is_steady(update, counter) &&
           is_steady(program_.child(loop, loop_slot::condition), counter);
  }

  bool is_steady(source_node_id root, source_symbol_id counter) const {
    return root && std::ranges::all_of(program_.subtree(root), [&](const source_node& node) {
             const storage where = program_[node.symbol].where;
             return node.kind != category::intrinsic && node.kind != category::dereference &&
                    (!node.symbol || node.symbol == counter || where == storage::constant ||
                     where == storage::uniform);
           });
  }

  const source_program& program_;
  const usage& used_;
  side_table<source_symbol_id, bool> discards_;
  side_table<source_symbol_id, bool> follows_discard_;
  side_table<source_node_id, std::uint32_t> counts_;  // In its function, up to and with the node.
  side_table<source_node_id, bool> must_leave_;
  bool needs_flag_ = false;
};

}  // namespace heddle::ast::detail::importing

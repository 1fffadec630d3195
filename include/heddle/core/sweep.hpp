// The traversal of a host that has a sweep index: it calls a policy's hooks at the tags that they
// can match, and at no others.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include <heddle/core/config.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/selection.hpp>
#include <heddle/core/sweeper.hpp>
#include <heddle/core/tag_set.hpp>

namespace heddle::detail {

template <class Host>
constexpr tag_set tags_of(const selection<kind_count<Host>>& selected) {
  tag_set set;
  for (std::size_t kind = 0; kind < kind_count<Host>; ++kind) {
    set.opening |= std::uint64_t{selected.entered[kind]} << tags::of_kind<Host>(kind);
    set.closing |= std::uint64_t{selected.left[kind]} << tags::of_kind<Host>(kind);
    set.gaps |= std::uint64_t{selected.split[kind]} << tags::of_kind<Host>(kind);
  }
  return set;
}

// Returns false if a hook stopped the traversal.
template <tag_set Wanted, class Host, class Policy>
HEDDLE_INLINE constexpr bool sweep_run(Host& host, sweeper<Host>& run, Policy& policy) {
  const tag_byte* const run_tags = run.tags;
  const node_of<Host>* const nodes = run.nodes;
  const std::uint32_t end = run.end;
  for (std::uint32_t first = run.position, next = 0; first < end; first = next) {
    next = first + static_cast<std::uint32_t>(tags::block_size);
    const std::size_t count = std::min<std::size_t>(end - first, tags::block_size);
    for (std::uint64_t found = first == 0 ? 1 : find_tags<Wanted>(run_tags + first, count);
         found != 0; found &= found - 1) {
      const std::uint32_t position = first + static_cast<std::uint32_t>(std::countr_zero(found));
      const std::uint32_t tag = run_tags[position];
      run.position = position;
      if (tag >= tags::edited || (Wanted.has_gaps(tag) && position != 0)) [[unlikely]] {
        run.suspend_at_node();
        return true;
      }
      const cursor<Host> at(host, nodes[position], run,
                            Wanted.closing == 0 ? tag : tag % tags::closing);
      const bool enters = Wanted.closing == 0 || (Wanted.opening != 0 && tag < tags::closing);
      const step result = enters ? fire<enter_phase>(policy, at) : fire<leave_phase>(policy, at);
      if (result == step::stop) {
        return false;
      }
      if ((enters && result == step::skip) || run.is_interrupted) {
        next = run.resume(enters && result == step::descend);
        break;
      }
    }
  }
  return true;
}

template <auto Selected, class Host, class Policy>
constexpr bool sweep(Host& host, node_of<Host> root, Policy& policy) {
  constexpr tag_set wanted = tags_of<Host>(Selected);
  sweeper<Host> runs(host, root, wanted);
  while (runs.next_run()) {
    if constexpr (wanted.gaps != 0) {
      if (runs.is_at_gap()) {
        const frame<Host>& top = runs.frames.top();
        const cursor<Host> owner(host, top.node, runs, runs.frames[runs.frames.size() - 2]);
        if (fire<between_phase>(policy, gap_cursor<Host>(owner, top.next_slot)) == step::stop) {
          return false;
        }
        continue;
      }
    }
    if (!sweep_run<wanted>(host, runs, policy)) {
      return false;
    }
  }
  return true;
}

}  // namespace heddle::detail

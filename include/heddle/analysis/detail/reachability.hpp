// Which inputs of a function, and which kinds of source, each of its vertices depends on. Each
// vertex is visited once, by Tarjan's search for strongly connected components.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <heddle/analysis/detail/dependency_graph.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

class reachability {
 public:
  // A set of bits: one for each kind of source, and then one for each input.
  using label = std::span<const std::uint64_t>;
  static constexpr std::size_t first_input_bit = 2;

  static constexpr variation variation_in(label set) {
    return static_cast<variation>(std::min<std::uint64_t>(set[0] & 3U, 2));
  }

  // Starts on the vertices from `first` on, which begin with the inputs.
  constexpr void reset(const dependency_graph& graph, vertex_id first, std::size_t input_count) {
    graph_ = &graph;
    base_ = first.index() - 1;
    input_count_ = input_count;
    words_ = (first_input_bit + input_count + 63) / 64;
    // Entry 0 is the null vertex.
    low_.clear();
    low_.resize(graph.next_id().index() - base_);
    low_[0] = done;
    labels_.resize_for_overwrite(low_.size() * words_);
    std::fill_n(labels_.begin(), words_, 0);
  }

  constexpr std::size_t words() const { return words_; }

  constexpr label of(vertex_id start) {
    if (low_[local(start)] == unvisited) {
      search(local(start));
    }
    return {&labels_[local(start) * words_], words_};
  }

 private:
  static constexpr std::uint32_t unvisited = 0;
  static constexpr std::uint32_t done = std::numeric_limits<std::uint32_t>::max();

  struct frame {
    std::uint32_t at;
    std::uint32_t height;  // Of `unfinished_`, with this vertex on it.
    std::uint32_t next_edge;
  };

  constexpr std::uint32_t local(vertex_id id) const { return id ? id.index() - base_ : 0; }
  constexpr const vertex& vertex_at(std::uint32_t at) const {
    return (*graph_)[vertex_id(base_ + at)];
  }

  constexpr void open(std::uint32_t at) {
    unfinished_.push(at);
    low_[at] = static_cast<std::uint32_t>(unfinished_.size());
    path_.push({at, low_[at], 0});
    labels_[at * words_] = static_cast<std::uint64_t>(vertex_at(at).source);
    std::fill_n(&labels_[at * words_] + 1, words_ - 1, 0);
    if (at <= input_count_) {
      const std::size_t bit = first_input_bit + at - 1;
      labels_[at * words_ + bit / 64] |= std::uint64_t{1} << (bit % 64);
    }
  }

  constexpr void absorb(std::uint32_t into, std::uint32_t from) {
    low_[into] = std::min(low_[into], low_[from]);
    const std::size_t words = words_;
    std::uint64_t* const own = &labels_[into * words];
    const std::uint64_t* const other = &labels_[from * words];
    for (std::size_t word = 0; word < words; ++word) {
      own[word] |= other[word];
    }
  }

  constexpr void search(std::uint32_t start) {
    open(start);
    while (!path_.empty()) {
      frame& top = path_.top();
      if (top.next_edge < 2) {
        const std::uint32_t next = local(vertex_at(top.at).needs[top.next_edge]);
        if (low_[next] == unvisited) {
          open(next);
          continue;
        }
        if (next != 0) {
          absorb(top.at, next);
        }
        ++top.next_edge;
        continue;
      }
      // The first vertex of a component has by now gathered the label of them all.
      if (low_[top.at] == top.height) {
        for (; unfinished_.size() > top.height; unfinished_.pop()) {
          absorb(unfinished_.top(), top.at);
          low_[unfinished_.top()] = done;
        }
        low_[unfinished_.pop()] = done;
      }
      path_.pop();
    }
  }

  const dependency_graph* graph_ = nullptr;
  std::uint32_t base_ = 0;
  std::size_t input_count_ = 0;
  std::size_t words_ = 1;
  small_stack<std::uint32_t, 256> low_;
  small_stack<std::uint64_t, 256> labels_;
  small_stack<std::uint32_t, 64> unfinished_;
  small_stack<frame, 64> path_;
};

}  // namespace heddle::detail

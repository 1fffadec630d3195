// Compares the use lists that an IR keeps with the references in its tree.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Host>
class use_list_check {
 public:
  constexpr explicit use_list_check(const validation<Host>& state)
      : state_(state), host_(state.host) {}

  constexpr void enter(const cursor<Host>& at, category kind) {
    if (kind == category::reference) {
      unlisted_[at.node()] = host_.symbol_of(at.node());
      ++counts_[host_.symbol_of(at.node())];
    } else if (kind == category::declaration) {
      declared_.emplace_back(host_.symbol_of(at.node()), state_.locate(at));
    } else if (kind == category::function) {
      for (std::size_t index = 0; index < host_.parameter_count(at.node()); ++index) {
        declared_.emplace_back(host_.parameter(at.node(), index), state_.locate(at));
      }
    }
  }

  constexpr void leave(const cursor<Host>& /*at*/, category /*kind*/) const {}
  constexpr void visit_operand(const cursor<Host>& at, category kind) { enter(at, kind); }

  constexpr void finish() {
    for (const auto& [named, where] : declared_) {
      std::size_t found = 0;
      bool is_stale = false;
      for (const node_of<Host> use : host_.uses(named)) {
        const bool matches = std::exchange(unlisted_[use], {}) == named;
        found += matches ? 1 : 0;
        is_stale = is_stale || !matches;
      }
      if (is_stale || found != counts_.get(named)) {
        state_.messages.error(where, concat("the use list of '", host_.name(named), "' has a ",
                                            is_stale ? "stale" : "missing", " use"));
      }
    }
  }

 private:
  using symbol = symbol_of<Host>;

  const validation<Host>& state_;
  Host& host_;
  side_table<node_of<Host>, symbol> unlisted_;
  side_table<symbol, std::size_t> counts_;
  std::vector<std::pair<symbol, source_location>> declared_;
};

}  // namespace heddle::detail

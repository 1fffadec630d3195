// The def-use checks, for an IR whose operands are values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Host>
class definition_check {
 public:
  explicit definition_check(const validation<Host>& state) : state_(state), host_(state.host) {}

  void enter(const cursor<Host>& at) {
    host_.for_each_use(at.node(), [&](value used) {
      if (values_.get(used) != status::visible) {
        stray_uses_.emplace_back(used, state_.locate(at));
      }
    });
    if (host_.is_region(at.node())) {
      if (!std::exchange(left_open_, false)) {
        regions_.push_back(visible_.size());
      }
      define(at);
    }
  }

  void leave(const cursor<Host>& at) {
    if (!host_.is_region(at.node())) {
      define(at);
      return;
    }
    left_open_ = is_extended(at);
    if (!left_open_) {
      for (; visible_.size() > regions_.back(); visible_.pop_back()) {
        values_[visible_.back()] = status::ended;
      }
      regions_.pop_back();
    }
  }

  void finish() const {
    for (const auto& [used, where] : stray_uses_) {
      if (values_.get(used) != status::undefined) {
        state_.messages.error(where, "an operand is used where its definition is not visible");
      } else if (state_.whole_tree) {
        state_.messages.error(where, "an operand is never defined");
      }
    }
  }

 private:
  using value = typename Host::value;
  enum class status : std::uint8_t { undefined, visible, ended };

  bool is_extended(const cursor<Host>& at) const {
    const std::size_t count = at.parent() ? host_.child_count(at.parent()) : 0;
    for (std::size_t slot = at.slot() + 1; slot < count; ++slot) {
      if (const node_of<Host> next = host_.child(at.parent(), slot)) {
        return host_.is_region(next) && host_.extends_region(next);
      }
    }
    return false;
  }

  void define(const cursor<Host>& at) {
    host_.for_each_definition(at.node(), [&](value defined) {
      if (std::exchange(values_[defined], status::visible) != status::undefined) {
        state_.report(true, at, "a value is defined twice");
      }
      visible_.push_back(defined);
    });
  }

  const validation<Host>& state_;
  Host& host_;
  side_table<value, status> values_;
  std::vector<value> visible_;
  std::vector<std::size_t> regions_;  // How many values were visible when each one opened.
  std::vector<std::pair<value, source_location>> stray_uses_;
  bool left_open_ = false;
};

// Compares the use lists that a host keeps with the references in the tree.
template <class Host>
class use_list_check {
 public:
  explicit use_list_check(const validation<Host>& state) : state_(state), host_(state.host) {}

  void enter(const cursor<Host>& at) {
    const category kind = host_.category(at.node());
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

  void leave(const cursor<Host>& /*at*/) {}

  void finish() {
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

// Tells a walk of a function which locals hold a known value at the point that it has reached.
//
// A stored value reaches a read if the store dominates the read and no other write lies between
// them. A later write can come between only if a loop is around the read and not around the store.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/analysis/detail/control_regions.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/numeric/value.hpp>

namespace heddle::detail {

template <class Host>
class constant_locals {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit constant_locals(Host& host) : host_(host) {}

  void begin_function(node function) {
    has_opaque_ = false;
    for (std::size_t index = 0; index < host_.parameter_count(function); ++index) {
      locals_[host_.parameter(function, index)].has_alias =
          passing_of(host_, function, index) == passing::reference;
    }
    for_each_node(host_, function, [&](node item) {
      has_opaque_ = has_opaque_ || host_.category(item) == category::opaque;
      for_each_write(item, [&](local& written, bool is_shared) {
        ++written.writes_to_come;
        written.has_alias = written.has_alias || is_shared;
      });
    });
  }

  void enter(const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (is_conditional(at)) {
      regions_.open();
      loops_ += is_loop(host_.category(at.parent())) ? 1 : 0;
    }
    if (kind == category::switch_) {
      regions_.open();
    } else if (kind == category::case_clause) {
      regions_.renew();
    }
  }

  // `stored` is the value that a declaration or an assignment gives a whole variable, if known.
  void leave(const cursor<Host>& at, const std::optional<numeric::value>& stored) {
    for_each_write(at.node(), [&](local& written, bool /*is_shared*/) {
      --written.writes_to_come;
      written.value = stored ? values_.add(*stored) : value_id{};
      written.region = regions_.current();
      written.loops = loops_;
    });
    if (host_.category(at.node()) == category::switch_) {
      regions_.close();
    }
    if (is_conditional(at)) {
      regions_.close();
      loops_ -= is_loop(host_.category(at.parent())) ? 1 : 0;
    }
  }

  std::optional<numeric::value> value_of(symbol variable) const {
    const local& known = locals_.get(variable);
    if (!known.value) {
      return std::nullopt;
    }
    const bool reaches = !known.has_alias && !has_opaque_ && regions_.is_open(known.region) &&
                         (known.loops == loops_ || known.writes_to_come == 0);
    return reaches || !host_.is_mutable(variable) ? std::optional(values_[known.value])
                                                  : std::nullopt;
  }

 private:
  using value_id = handle<numeric::value>;

  struct local {
    value_id value{};
    control_regions::region region{};
    std::uint32_t loops = 0;
    std::uint32_t writes_to_come = 0;
    bool has_alias = false;
  };

  // Whether control can pass the parent without this child, or come to the child again.
  bool is_conditional(const cursor<Host>& at) const {
    switch (at.parent() ? host_.category(at.parent()) : category::function) {
      case category::branch:
      case category::conditional:
      case category::logical_and:
      case category::logical_or:
      case category::loop:
        return at.slot() != 0;
      case category::do_while:
        return true;
      default:
        return false;
    }
  }

  // Calls `visit(local, is_shared)` for each local that the node writes, or shares the place of.
  template <class Visit>
  void for_each_write(node item, Visit visit) {
    const auto write = [&](symbol variable, bool is_shared) {
      if (variable && is_function_scope(host_.storage(variable))) {
        visit(locals_[variable], is_shared);
      }
    };
    const category kind = host_.category(item);
    if (kind == category::declaration) {
      write(host_.symbol_of(item), false);
    } else if (is_update(kind) || kind == category::address_of) {
      write(variable_of(host_, host_.child(item, 0)), kind == category::address_of);
    } else if (kind == category::call || kind == category::intrinsic) {
      const bool is_unknown =
          kind == category::intrinsic && host_.effect(item) == intrinsic_effect::unknown;
      for (std::size_t slot = 0; slot < host_.child_count(item); ++slot) {
        const passing mode = is_unknown ? passing::reference : passing_of(host_, item, slot);
        if (mode != passing::value) {
          write(variable_of(host_, host_.child(item, slot)), mode == passing::reference);
        }
      }
    }
  }

  Host& host_;
  side_table<symbol, local> locals_;
  arena<value_id, numeric::value> values_;
  control_regions regions_;
  std::uint32_t loops_ = 0;
  bool has_opaque_ = false;
};

}  // namespace heddle::detail

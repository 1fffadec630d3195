// What the guards share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/pass_order.hpp>
#include <heddle/analysis/value_ranges.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/host/sizes.hpp>
#include <heddle/transform/detail/local_separation.hpp>

namespace heddle {

template <class Host>
concept guarding_host = sizing_host<Host> && separating_host<Host> && loop_simplifying_host<Host>;

namespace detail {

// The scalar in which a guard counts.
template <class Host>
inline constexpr scalar_kind counting_scalar =
    makes_scalar<Host, scalar_kind::u32> ? scalar_kind::u32 : scalar_kind::i32;

template <class Host>
node_of<Host> make_count(const builder<Host>& build, std::uint64_t count) {
  return build.literal(build.numeric_type(counting_scalar<Host>), static_cast<double>(count));
}

// Whether an expression can be evaluated twice, or not at all: it calls no function, writes
// nothing, and needs no other invocation.
template <class Host>
bool is_repeatable(Host& host, node_of<Host> expression) {
  return for_each_node(host, expression, [&](node_of<Host> item) {
    const category kind = host.category(item);
    bool acts = kind == category::call || kind == category::opaque || is_update(kind);
    if (kind == category::intrinsic) {
      acts = host.effect(item) != intrinsic_effect::none;
      for (std::size_t slot = 0; slot < host.child_count(item); ++slot) {
        acts = acts || passing_of(host, item, slot) != passing::value;
      }
    }
    return acts ? step::stop : step::descend;
  });
}

// A `return` of zero, or of nothing.
template <class Host>
node_of<Host> make_zero_return(const builder<Host>& build, node_of<Host> function) {
  Host& host = build.host();
  const type_of<Host> result = host.symbol_type(host.symbol_of(function));
  return build.return_(host.is_void(result) ? node_of<Host>{} : build.zero(result));
}

// Whether a function has a result, and a last statement that is not a `return`.
template <class Host>
bool lacks_last_return(Host& host, node_of<Host> function) {
  return !host.is_void(host.symbol_type(host.symbol_of(function))) &&
         !is_a(host, last_statement(host, host.child(function, 0)), category::return_);
}

// Makes the body of a loop a block, if it is absent or a bare statement, and returns it.
template <class Host>
node_of<Host> body_as_block(Host& host, node_of<Host> loop) {
  const std::size_t slot = body_slot(host, loop);
  if (!is_a(host, host.child(loop, slot), category::block)) {
    host.put(loop, slot, block_of(host, {take_any(host, loop, slot)}));
  }
  return host.child(loop, slot);
}

// Expressions that a local rewrite cannot guard until their operands are in temporaries.
template <class Host>
class postponed_guards {
 public:
  using node = node_of<Host>;

  edit<Host> postpone(const local_cursor<Host>& at) {
    const node function = at.function();
    if (!function) {
      return at.fail("guarding this expression needs a statement, and it is outside any function");
    }
    if (functions_.empty() || functions_.back() != function) {
      functions_.push_back(function);
    }
    marked_[at.node()] = true;
    return at.keep();
  }

  // Separates their statements, and calls `guard_again(function, ranges)` on each function.
  template <class GuardAgain>
  void finish(Host& host, diagnostics& messages, GuardAgain guard_again) {
    if (functions_.empty()) [[likely]] {
      return;
    }
    const std::vector<node> functions = std::exchange(functions_, {});
    separate_marked(host, functions, marked_, separation::everything, messages);
    value_ranges<Host> fresh(host);
    for (const node function : functions) {
      guard_again(function, fresh);
    }
  }

 private:
  std::vector<node> functions_;
  node_marks<Host> marked_;
};

}  // namespace detail

}  // namespace heddle

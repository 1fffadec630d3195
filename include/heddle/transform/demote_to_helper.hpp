// Makes `discard` turn the invocation into a helper: it goes on, so that its neighbours'
// derivatives stay defined, but none of its writes takes effect.
//
//   if alpha < 0.5 { discard; }        if alpha < 0.5 { discarded = true; }
//   hits[i] = dpdx(alpha);        =>   let tmp = dpdx(alpha);  if !discarded { hits[i] = tmp; }
//   return colour;                     if discarded { discard; }  return colour;
//
// It changes the functions that a fragment shader with a `discard` can reach. In a helper, an
// atomic operation gives zero.
//
// Needs nothing before it, and establishes masked_writes. Costs a search for `discard`; if there is
// one, a call graph and a few walks of those functions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/core/search.hpp>
#include <heddle/transform/detail/helper_writes.hpp>
#include <heddle/transform/detail/write_masker.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle {

namespace detail {

template <class Host>
class demoter {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  demoter(Host& host, symbol discarded, bool defers)
      : host_(host),
        build_(host),
        masker_(host, discarded),
        ranges_(host),
        discarded_(discarded),
        defers_(defers) {}

  void enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (kind == category::function) {
      derivatives_ = 0;
    } else if (is_loop(kind)) {
      loops_.push({derivatives_, !revives() || ranges_.ends(at.node(), at.function())});
    } else if (kind == category::intrinsic) {
      derivatives_ += host_.effect(at.node()) == intrinsic_effect::collective ? 1 : 0;
    } else if (kind == category::call) {
      derivatives_ += has_derivative_.get(host_.symbol_of(at.node())) ? 1 : 0;
    }
  }

  edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (kind == category::discard) {
      const node demotion = build_.assign(build_.reference(discarded_), build_.literal(true));
      return defers_ ? at.replace(demotion) : at.splice({demotion, at.take_self()});
    }
    if (kind == category::return_) {
      discard_before_return(at);
    } else if (kind == category::function) {
      finish_function(at.node());
    } else if (is_loop(kind)) {
      release_helpers(at.node());
    } else if (kind == category::expression_statement && is_write(at.child(0))) {
      return mask(at, at.take(0), false);
    } else if (is_write(at.node()) && !is_a(host_, at.parent(), category::expression_statement)) {
      const bool is_value_used = !is_whole_statement(at);
      return mask(at, at.take_self(), is_value_used);
    }
    return at.keep();
  }

 private:
  struct open_loop {
    std::size_t earlier_derivatives = 0;
    bool is_safe_for_helpers = false;
  };

  // Whether code now runs that the program's author knew would not.
  bool revives() const { return defers_ && host_.language().discard_terminates; }

  bool is_write(node item) const {
    return is_lasting_write(host_, item) || copies_to_buffer(host_, item);
  }

  edit<Host> mask(const edit_cursor<Host>& at, node write, bool is_value_used) {
    statement_run run;
    const node value = masker_.mask(write, is_value_used, run);
    if (!value) {
      return at.splice(masker_.hoist().list(run));
    }
    insert_before(at, run);
    return at.replace(value);
  }

  void insert_before(const edit_cursor<Host>& at, statement_run run) {
    for (const node statement : masker_.hoist().list(run)) {
      at.insert_before(statement);
    }
  }

  node if_discarded(node jump) const {
    const node flag = build_.reference(discarded_);
    return build_.branch(flag, build_.block({jump}));
  }

  // The result may need derivatives, or call a function that discards.
  void discard_before_return(const edit_cursor<Host>& at) {
    if (!defers_ || !host_.is_entry_point(at.function())) {
      return;
    }
    statement_run run;
    if (at.child(0) && !is_repeatable(host_, at.child(0))) {
      masker_.hoist().hoist_operand(run, at.node(), 0);
    }
    masker_.hoist().append(run, if_discarded(build_.discard()));
    insert_before(at, run);
  }

  // A loop may have ended only because of a `discard`. One with derivatives must keep its helpers.
  void release_helpers(node loop) {
    const open_loop own = loops_.pop();
    if (!own.is_safe_for_helpers && own.earlier_derivatives == derivatives_) {
      const node exit = if_discarded(build_.break_());
      build_.prepend(body_as_block(host_, loop), {exit});
    }
  }

  void finish_function(node function) {
    has_derivative_[host_.symbol_of(function)] = derivatives_ != 0;
    const node body = host_.child(function, 0);
    if (revives() && lacks_last_return(host_, function)) {
      build_.append(body, {make_zero_return(build_, function)});
    }
    if (defers_ && host_.is_entry_point(function) &&
        host_.is_void(host_.symbol_type(host_.symbol_of(function))) &&
        !is_a(host_, last_statement(host_, body), category::return_)) {
      build_.append(body, {if_discarded(build_.discard())});
    }
  }

  Host& host_;
  builder<Host> build_;
  write_masker<Host> masker_;
  value_ranges<Host> ranges_;
  symbol discarded_;
  bool defers_;
  std::size_t derivatives_ = 0;
  small_stack<open_loop, 8> loops_;
  side_table<symbol, bool> has_derivative_;
};

}  // namespace detail

struct demote_to_helper {
  static constexpr std::string_view name = "demote-to-helper";
  static constexpr auto establishes = properties<masked_writes>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  // Moves `discard` to the end of the shader, for a target where it ends the invocation. Otherwise
  // it stays where it is, and a shader that writes to no buffer or texture does not change.
  bool defers_discard = true;

  template <guarding_host Host>
  void run([[maybe_unused]] Host& host, [[maybe_unused]] diagnostics& messages) const {
    if constexpr (makes<Host, category::discard>) {
      const auto writes = [&](node_of<Host> root) {
        return defers_discard || detail::has_lasting_write(host, root);
      };
      if (!holds_any<category::discard>(host) || !writes(host.root())) {
        return;
      }
      const std::vector<node_of<Host>> functions = detail::functions_of_helpers(host);
      if (std::ranges::none_of(functions, writes)) {
        return;
      }
      detail::node_marks<Host> marked;
      for (const node_of<Host> function : functions) {
        walk(host, function, detail::write_marker<Host>{marked});
      }
      detail::separate_marked(host, functions, marked, separation::everything, messages);
      const builder<Host> build(host);
      const auto flag = build.global("discarded", build.numeric_type(scalar_kind::boolean), 0);
      detail::demoter<Host> demoter(host, flag, defers_discard);
      for (const node_of<Host> function : functions) {
        rebuild(host, function, demoter, messages);
      }
    }
  }
};

}  // namespace heddle

// Turns one statement with a call into the statements of the callee.
#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <heddle/core/rebuild.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/hoisting.hpp>
#include <heddle/transform/detail/statement_lists.hpp>

namespace heddle::detail {

// A call that is a whole statement, initialiser, returned value or right side of `=`.
template <class Host>
struct call_site {
  node_of<Host> call{};
  node_of<Host> consumer{};  // Its last slot holds the call. Null if the value is not used.
};

template <class Host>
call_site<Host> call_site_in(Host& host, node_of<Host> statement) {
  const node_of<Host> core = core_of(host, statement);
  const category kind = host.category(core);
  if (kind == category::call) {
    return {core};
  }
  if (kind != category::declaration && kind != category::return_ && kind != category::assignment) {
    return {};
  }
  const node_of<Host> value = host.child(core, host.child_count(core) - 1);
  return is_a(host, value, category::call) ? call_site<Host>{value, core} : call_site<Host>{};
}

template <class Host>
class call_expander {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  call_expander(Host& host, diagnostics& messages)
      : host_(host), build_(host), hoist_(host), messages_(messages) {}

  // The callee returns only at its end, and `locals` are its locals. The statement is detached.
  std::vector<node> expand(node statement, node callee, std::span<const symbol> locals,
                           bool is_in_loop) {
    const call_site<Host> site = call_site_in(host_, statement);
    run_ = {};
    is_in_loop_ = is_in_loop;
    has_replacements_ = false;
    outputs_.clear();
    for (std::size_t index = 0; index < host_.parameter_count(callee); ++index) {
      bind(host_.parameter(callee, index), passing_of(host_, callee, index), site.call, index);
    }
    copy_in();
    finish(statement, site, copy_body(callee));
    forget(callee, locals);
    const std::span<const node> statements = hoist_.list(run_);
    return {statements.begin(), statements.end()};
  }

  edit<Host> rewrite(is<category::reference> /*node*/, const edit_cursor<Host>& at) {
    const node replacement = replacements_.get(host_.symbol_of(at.node()));
    return replacement ? at.replace(clone(host_, replacement)) : at.keep();
  }

  edit<Host> rewrite(is<category::dereference> /*node*/, const edit_cursor<Host>& at) {
    return is_a(host_, at.child(0), category::address_of) ? at.replace(at.take(at.child(0), 0))
                                                          : at.keep();
  }

 private:
  // An `out` or `inout` argument.
  struct output {
    symbol copy{};
    node place{};
    bool is_read = false;
  };

  void bind(symbol parameter, passing mode, node call, std::size_t index) {
    const node argument = host_.child(call, index);
    const bool is_fixed = mode == passing::value && !host_.is_mutable(parameter);
    if (mode == passing::out || mode == passing::inout) {
      hoist_.hoist_subscripts(run_, call, index);
      outputs_.push_back({copy_of(parameter), host_.take(call, index), mode == passing::inout});
    } else if (mode == passing::reference || !host_.is_copyable(argument)) {
      hoist_.hoist_subscripts(run_, call, index);
      replace(parameter, host_.take(call, index));
    } else if (is_fixed && host_.category(argument) == category::address_of) {
      hoist_.hoist_subscripts(run_, argument, 0);
      replace(parameter, host_.take(call, index));
    } else if (is_fixed && is_fixed_local(argument)) {
      symbols_[parameter] = host_.symbol_of(argument);
    } else {
      hoist_.append(run_, build_.declare(copy_of(parameter), host_.take(call, index)));
    }
  }

  // A constant is not passed on by name: it could turn `x / n` into an invalid constant expression.
  bool is_fixed_local(node argument) const {
    return host_.category(argument) == category::reference &&
           is_function_scope(host_.storage(host_.symbol_of(argument))) &&
           !host_.is_mutable(host_.symbol_of(argument));
  }

  symbol copy_of(symbol parameter) {
    const symbol copy = host_.make_symbol({.stem = host_.name(parameter),
                                           .type = host_.symbol_type(parameter),
                                           .is_mutable = host_.is_mutable(parameter)});
    symbols_[parameter] = copy;
    return copy;
  }

  void replace(symbol parameter, node expression) {
    replacements_[parameter] = expression;
    has_replacements_ = true;
  }

  void copy_in() {
    for (const output& own : outputs_) {
      const node value = own.is_read ? clone(host_, own.place) : node{};
      hoist_.append(run_, build_.declare(own.copy, value));
    }
  }

  // Returns the value that the body ends with, if any.
  node copy_body(node callee) {
    const node body = clone(host_, host_.child(callee, 0), symbols_);
    if (has_replacements_) {
      rebuild(host_, body, *this, messages_);
    }
    if (is_in_loop_) {
      spell_out_zeros(body);
    }
    node value{};
    for (const node statement : take_children(host_, body)) {
      if (host_.category(statement) == category::return_) {
        value = take_any(host_, statement, 0);
      } else {
        hoist_.append(run_, statement);
      }
    }
    return value;
  }

  // Each call had fresh zeros. Dawn on Vulkan gives them to a bare declaration in a loop only once.
  void spell_out_zeros([[maybe_unused]] node body) {
    if constexpr (makes_zeros<Host>) {
      for_each_node<category::declaration>(host_, body, [&](node item) {
        if (!host_.child(item, 0)) {
          host_.put(item, 0, host_.make_zero(host_.symbol_of(item)));
        }
      });
    }
  }

  void finish(node statement, call_site<Host> site, node value) {
    const bool is_used = site.consumer && host_.has_value(site.call);
    if (!is_used) {
      if (value && !host_.is_constant(value) && host_.category(value) != category::reference) {
        hoist_.append(run_, build_.statement(value));
      }
      value = {};
    } else if (!value) {
      // The callee never returns, or C's rules leave its result undefined.
      const symbol unset = build_.variable("result", host_.type_of(site.call));
      hoist_.append(run_, build_.declare(unset));
      value = build_.reference(unset);
    } else if (!outputs_.empty()) {
      value = hoist_.keep(run_, value);
    }
    for (const output& own : outputs_) {
      hoist_.append(run_, build_.assign(own.place, build_.reference(own.copy)));
    }
    if (site.consumer) {
      host_.put(site.consumer, host_.child_count(site.consumer) - 1, value);
      hoist_.append(run_, statement);
    }
  }

  // The tables serve every call, since clearing a dense one costs as much as the module is large.
  void forget(node callee, std::span<const symbol> locals) {
    for (std::size_t index = 0; index < host_.parameter_count(callee); ++index) {
      symbols_[host_.parameter(callee, index)] = {};
      replacements_[host_.parameter(callee, index)] = {};
    }
    for (const symbol local : locals) {
      symbols_[local] = {};
    }
  }

  Host& host_;
  builder<Host> build_;
  hoister<Host> hoist_;
  diagnostics& messages_;
  symbol_map<Host> symbols_;
  side_table<symbol, node> replacements_;  // For the parameters that stand for a place or a handle.
  std::vector<output> outputs_;
  statement_run run_{};
  bool is_in_loop_ = false;
  bool has_replacements_ = false;
};

}  // namespace heddle::detail

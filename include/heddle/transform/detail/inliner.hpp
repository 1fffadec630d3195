// Inlines the chosen functions, callers first. Each body is copied straight to its final place, so
// a chain of calls costs what its result does, and the depth of each call is known when it is met.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <heddle/core/rebuild.hpp>
#include <heddle/transform/detail/call_expander.hpp>
#include <heddle/transform/detail/inlining_plan.hpp>
#include <heddle/transform/detail/local_separation.hpp>
#include <heddle/transform/detail/return_merger.hpp>
#include <heddle/transform/split_declarators.hpp>

namespace heddle::detail {

template <class Host>
class inliner {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  // `room` is how many nodes it may copy.
  inliner(Host& host, inlining_plan<Host>& plan, std::size_t room, std::size_t most_levels,
          diagnostics& messages)
      : host_(host),
        plan_(plan),
        messages_(messages),
        expander_(host, messages),
        room_(room),
        most_levels_(most_levels),
        follows_pointers_(host.language().pointers_are_transient && needs_uniformity(host)) {}

  void run() {
    merge_returns();
    separate_calls();
    count_calls_outside_functions();
    const std::span<const symbol> functions = plan_.callees_first();
    for (std::size_t index = functions.size(); index-- > 0;) {
      if (!is_gone(functions[index])) {
        walk(host_, plan_.definition(functions[index]), filler{*this});
        count_calls(plan_.definition(functions[index]));
      }
    }
    rebuild(host_, host_.root(), remover{*this}, messages_);
  }

  // The first call that stayed for want of room, if any.
  std::optional<source_location> overflow() const { return overflow_; }

 private:
  struct function_state {
    std::optional<body_facts<Host>> body{};
    bool was_inlined = false;
    bool is_called = false;
  };

  struct context {
    std::size_t level = 0;
    bool is_in_loop = false;
    bool is_filtered = false;
  };

  struct filler {
    inliner& owner;

    step enter(any_node /*node*/, const cursor<Host>& at) const { return owner.fill(at); }
    void leave(any_node /*node*/) const { owner.contexts_.pop(); }
  };

  struct remover {
    inliner& owner;

    step enter(any_node /*node*/, const cursor<Host>& at) const {
      return at.depth() > 1 ? step::skip : step::descend;
    }

    edit<Host> rewrite(is<category::function> /*node*/, const edit_cursor<Host>& at) const {
      return owner.is_gone(at.host().symbol_of(at.node())) ? at.drop() : at.keep();
    }
  };

  bool is_gone(symbol function) const {
    return states_.get(function).was_inlined && !states_.get(function).is_called;
  }

  void merge_returns() {
    std::vector<node> chosen;
    for (const symbol function : plan_.callees_first()) {
      if (plan_.is_chosen(function)) {
        chosen.push_back(plan_.definition(function));
      }
    }
    for (const node kept : merge_returns_of(host_, chosen, messages_)) {
      plan_.withdraw(host_.symbol_of(kept));
    }
  }

  bool is_chosen_call(node item) const {
    return host_.category(item) == category::call && plan_.is_chosen(host_.symbol_of(item));
  }

  void separate_calls() {
    split_groups(host_, messages_, [&](node group) {
      return !for_each_node(host_, group, [&](node item) {
        return is_chosen_call(item) ? step::stop : step::descend;
      });
    });
    node_marks<Host> marks;
    std::vector<node> callers;
    for_each_function(host_, [&](node function) {
      for_each_node(host_, function, [&](node item) {
        if (is_chosen_call(item)) {
          marks[item] = true;
          if (callers.empty() || callers.back() != function) {
            callers.push_back(function);
          }
        }
      });
    });
    separate_marked(host_, callers, marks, where_order_matters, messages_);
  }

  void count_calls_outside_functions() {
    for (std::size_t slot = 0; slot < host_.child_count(host_.root()); ++slot) {
      if (const node item = host_.child(host_.root(), slot);
          !is_a(host_, item, category::function)) {
        count_calls(item);
      }
    }
  }

  void count_calls(node root) {
    for_each_node<category::call>(
        host_, root, [&](node item) { states_[host_.symbol_of(item)].is_called = true; });
  }

  step fill(const cursor<Host>& at) {
    const node item = at.node();
    const category kind = host_.category(item);
    if (is_expression(kind)) {
      return step::skip;
    }
    const context around = contexts_.empty() ? context{} : contexts_.top();
    contexts_.push({around.level + (at.parent() ? levels_below_parent(at) : 0),
                    around.is_in_loop || is_loop(kind),
                    around.is_filtered || sets_filters(host_, item)});
    if (kind == category::block) {
      expand_statements(
          host_, item, [&](node statement) { return can_expand(statement); },
          [&](node statement) { return expand(statement); });
    } else if (kind != category::group) {
      enclose_calls(item);
    }
    return step::descend;
  }

  // A bare body, or a statement between the labels of a switch, needs a block to grow in.
  void enclose_calls(node parent) {
    for (std::size_t slot = 0; slot < host_.child_count(parent); ++slot) {
      const node item = host_.child(parent, slot);
      if (item && is_statement_slot(host_.category(parent), slot) &&
          !is_declaring(host_.category(item)) && can_expand(item)) {
        host_.put(parent, slot, builder(host_).block({host_.take(parent, slot)}));
      }
    }
  }

  const body_facts<Host>& body_of(symbol function) {
    if (!states_.get(function).body) {
      states_[function].body = survey_body(host_, plan_.definition(function));
    }
    return *states_.get(function).body;
  }

  bool can_expand(node statement) {
    const node call = call_site_in(host_, statement).call;
    if (!call || !is_chosen_call(call)) {
      return false;
    }
    const body_facts<Host>& body = body_of(host_.symbol_of(call));
    if (!can_pass_pointers(call, body)) {
      return false;
    }
    if (body.size > room_ && !overflow_) {
      overflow_ = location_of(host_, call);
    }
    return body.size <= room_ && contexts_.top().level + body.depth <= most_levels_ &&
           !(body.obeys_filters && contexts_.top().is_filtered);
  }

  // WGSL lets a pointer to a buffer of one size stand for a pointer to another. And to the
  // uniformity analysis `*p = 0` makes all of `*p` uniform, but `a[1] = 0` makes none of `a`.
  bool can_pass_pointers(node call, const body_facts<Host>& body) const {
    const node callee = plan_.definition(host_.symbol_of(call));
    for (std::size_t index = 0; index < host_.child_count(call); ++index) {
      const node argument = host_.child(call, index);
      const type_of<Host> formal = host_.symbol_type(host_.parameter(callee, index));
      if (host_.is_pointer(argument) &&
          (!host_.same_type(host_.type_of(argument), formal) ||
           (follows_pointers_ && body.may_overwrite_pointee && may_point_to_part(argument)))) {
        return false;
      }
    }
    return true;
  }

  bool may_point_to_part(node pointer) const {
    const bool is_parameter = host_.category(pointer) == category::reference &&
                              host_.storage(host_.symbol_of(pointer)) == storage::parameter;
    return host_.describe_type(host_.type_of(pointer)).space == address_space::function &&
           !is_parameter && !is_address_of_variable(host_, pointer);
  }

  std::vector<node> expand(node statement) {
    const symbol callee = host_.symbol_of(call_site_in(host_, statement).call);
    states_[callee].was_inlined = true;
    const body_facts<Host>& body = body_of(callee);
    room_ -= body.size;
    return expander_.expand(statement, plan_.definition(callee), body.locals,
                            contexts_.top().is_in_loop);
  }

  Host& host_;
  inlining_plan<Host>& plan_;
  diagnostics& messages_;
  call_expander<Host> expander_;
  side_table<symbol, function_state> states_;
  small_stack<context> contexts_;
  std::size_t room_;
  std::size_t most_levels_;
  bool follows_pointers_;  // The uniformity analysis does, and its verdict matters.
  std::optional<source_location> overflow_;
};

}  // namespace heddle::detail

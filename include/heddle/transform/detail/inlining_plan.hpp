// Chooses the functions to inline, and measures them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/analysis/escapes.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/building.hpp>
#include <heddle/transform/detail/return_survey.hpp>

namespace heddle {

enum class inlining : std::uint8_t {
  all,
  single_calls,  // Functions that are called from one place, so that no code is duplicated.
  size_budget    // Those, and any that is no larger than the budget.
};

namespace detail {

// How many levels deeper than its parent a statement is, as WGSL's limit on nesting counts them.
template <class Host>
std::size_t levels_below_parent(const cursor<Host>& at) {
  Host& host = at.host();
  if (at.parent() && is_expression(host.category(at.parent()))) {
    return 0;
  }
  if (is_a(host, at.parent(), category::branch) && is_a(host, at.node(), category::branch)) {
    return at.slot() == branch_slot::otherwise ? 0 : 1;
  }
  return is_a(host, at.parent(), category::loop) && at.slot() == loop_slot::update ? 2 : 1;
}

// Whether a function or a block sets a diagnostic filter.
template <class Host>
bool sets_filters(Host& host, node_of<Host> scope) {
  if (host.category(scope) != category::function) {
    return host.category(scope) == category::block && has_annotations(host, scope);
  }
  const diagnostic_filters own = filters_of(host, scope);
  return own.derivative_uniformity || own.subgroup_uniformity;
}

template <class Host>
bool is_address_of_variable(Host& host, node_of<Host> pointer) {
  return host.category(pointer) == category::address_of &&
         host.category(host.child(pointer, 0)) == category::reference;
}

template <class Host>
struct body_facts {
  std::size_t size = 0;                    // In nodes.
  std::size_t depth = 0;                   // In levels of statements.
  std::vector<symbol_of<Host>> callees{};  // Once for each call.
  std::vector<symbol_of<Host>> locals{};   // Each at least once.
  bool declares_type = false;
  bool may_overwrite_pointee = false;  // It has `*p = x`, or hands a pointer on.
  bool obeys_filters = false;  // It has an operation whose severity a diagnostic filter sets.
};

template <class Host>
struct body_surveyor {
  body_facts<Host> found{};
  std::size_t level = 0;

  void enter(any_node /*node*/, const cursor<Host>& at) {
    Host& host = at.host();
    const category kind = host.category(at.node());
    ++found.size;
    level += levels_below_parent(at);
    found.depth = std::max(found.depth, level);
    if (kind == category::call) {
      found.callees.push_back(host.symbol_of(at.node()));
    } else if (kind == category::declaration ||
               (kind == category::reference && !host.language().declares_variables &&
                host.storage(host.symbol_of(at.node())) == storage::local)) {
      found.locals.push_back(host.symbol_of(at.node()));
    }
    found.may_overwrite_pointee = found.may_overwrite_pointee || may_overwrite_pointee(at);
    found.declares_type = found.declares_type || kind == category::type_declaration;
    found.obeys_filters =
        found.obeys_filters || collective_at(host, at.node()) >= collective::derivative;
  }

  void leave(any_node /*node*/, const cursor<Host>& at) { level -= levels_below_parent(at); }

  static bool may_overwrite_pointee(const cursor<Host>& at) {
    Host& host = at.host();
    if (is_a(host, at.parent(), category::call)) {
      return host.is_pointer(at.node()) && !is_address_of_variable(host, at.node());
    }
    return is_a(host, at.parent(), category::assignment) && at.slot() == 0 &&
           host.category(at.node()) == category::dereference;
  }
};

template <class Host>
body_facts<Host> survey_body(Host& host, node_of<Host> function) {
  body_surveyor<Host> surveyor;
  walk(host, host.child(function, 0), surveyor);
  return std::move(surveyor.found);
}

template <class Host>
class inlining_plan {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  struct limits {
    inlining policy{};
    std::size_t size_budget = 0;
    std::size_t depth = 0;
  };

  inlining_plan(Host& host, limits asked) : host_(host), graph_(host) {
    for_each_node(host, host.root(), [&](node item) {
      ++module_size_;
      if (host.category(item) == category::call) {
        ++functions_[host.symbol_of(item)].calls;
      }
    });
    keep_frames();
    for (const symbol function : graph_.callees_first()) {
      choose(function, asked);
    }
  }

  std::size_t module_size() const { return module_size_; }
  std::span<const symbol> callees_first() const { return graph_.callees_first(); }
  node definition(symbol function) const { return graph_.definition(function); }
  bool is_chosen(symbol function) const { return functions_.get(function).is_chosen; }
  void withdraw(symbol function) { functions_[function].is_chosen = false; }

 private:
  // Merging a function's returns can add this many.
  static constexpr std::size_t levels_of_merging = 6;

  struct function_facts {
    std::size_t calls = 0;
    std::size_t size = 0;  // With its chosen callees in it.
    bool must_stay = false;
    bool is_chosen = false;
  };

  // A local whose address outlives its scope is the same variable in every call.
  void keep_frames() {
    if constexpr (!static_language<Host>.pointers_are_transient &&
                  makes<Host, category::address_of>) {
      const escape_analysis<Host> escapes(host_, graph_);
      for (const symbol function : graph_.callees_first()) {
        functions_[function].must_stay = std::ranges::any_of(
            escapes.variables_of(function),
            [&](symbol variable) { return escapes.can_outlive_scope(variable); });
      }
    }
  }

  void choose(symbol function, limits asked) {
    const body_facts<Host> body = survey_body(host_, definition(function));
    std::size_t size = body.size;
    for (const symbol callee : body.callees) {
      function_facts& other = functions_[callee];
      // A callee that has no size yet closes a cycle, or has no body.
      other.must_stay = other.must_stay || other.size == 0;
      size += other.is_chosen ? std::min(other.size, asked.size_budget + 1) : 0;
    }
    function_facts& own = functions_[function];
    own.size = size;
    const bool is_wanted = asked.policy == inlining::all || own.calls == 1 ||
                           (asked.policy == inlining::size_budget && size <= asked.size_budget);
    own.is_chosen = is_wanted && own.calls != 0 && !own.must_stay && !body.declares_type &&
                    !host_.is_entry_point(definition(function)) &&
                    body.depth + levels_of_merging <= asked.depth &&
                    !(body.obeys_filters && has_own_filters(definition(function)));
  }

  bool has_own_filters(node function) const {
    return sets_filters(host_, function) || sets_filters(host_, host_.child(function, 0));
  }

  Host& host_;
  call_graph<Host> graph_;
  side_table<symbol, function_facts> functions_;
  std::size_t module_size_ = 0;
};

}  // namespace detail

}  // namespace heddle

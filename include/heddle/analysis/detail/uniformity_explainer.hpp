// Puts each violated requirement into words, along the shortest path to what varies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <heddle/analysis/detail/uniformity_values.hpp>
#include <heddle/analysis/uniformity_violation.hpp>

namespace heddle::detail {

template <class Host>
class uniformity_explainer {
 public:
  using node = node_of<Host>;

  constexpr uniformity_explainer(Host& host, const uniformity_values<Host>& values)
      : host_(host), values_(values), solver_(values.solver) {}

  constexpr std::vector<uniformity_violation> explain_all() {
    std::vector<requirement_id> violated = solver_.violated;
    std::sort(violated.begin(), violated.end());
    std::vector<uniformity_violation> all;
    node last_call{};
    node last_origin{};
    for (const requirement_id id : violated) {
      const requirement& broken = solver_.requirements[id];
      const node origin = call_of(solver_.requirements[broken.origin]);
      const bool same_origin = std::exchange(last_origin, origin) == origin;
      if (std::exchange(last_call, call_of(broken)) != call_of(broken) || !same_origin) {
        all.push_back(explain(broken, all.size() < most_explained));
      }
    }
    return all;
  }

 private:
  // A path costs a search, so very many violations would cost more than the analysis.
  static constexpr std::size_t most_explained = 50;

  using kind = uniformity_step::kind;

  constexpr node call_of(const requirement& needed) const {
    return values_.sites[needed.call].node;
  }

  constexpr std::string callee_name(node call) const {
    if (host_.category(call) == category::call) {
      return concat("'", host_.name(host_.symbol_of(call)), "'");
    }
    if (host_.category(call) == category::intrinsic) {
      return concat("'", host_.operation_name(call), "'");
    }
    return "this operation";
  }

  constexpr std::string place_name(node place) const {
    while (is_access(host_.category(place)) || host_.category(place) == category::dereference ||
           host_.category(place) == category::address_of || is_update(host_.category(place))) {
      place = host_.child(place, 0);
    }
    const category what = host_.category(place);
    if (what == category::reference || what == category::declaration) {
      return concat("'", host_.name(host_.symbol_of(place)), "'");
    }
    return "a value";
  }

  constexpr void add(kind role, node at, std::string_view message) {
    path_.push_back({role, location_of(host_, at), std::string(message)});
  }

  constexpr void add_requirement(const requirement& needed) {
    const node call = call_of(needed);
    const std::string name = callee_name(call);
    const std::string_view where = needed.scope == uniformity_scope::subgroup ? "subgroup " : "";
    if (needed.input == 0) {
      needed.cause ? add(kind::call, call, concat(name, " is called here"))
                   : add(kind::collective, call,
                         concat(name, " must only be called from ", where, "uniform control flow"));
      return;
    }
    const std::size_t index = (needed.input - 1) / 2;
    const std::string_view part = needed.input == value_input(index) ? "" : "the contents of ";
    add(needed.cause ? kind::call : kind::collective, host_.child(call, index),
        concat(name, " requires ", part, "argument ", index + 1, " to be ", where, "uniform"));
  }

  constexpr void add_vertex(const vertex& step) {
    const uniformity_site<Host>& site = values_.sites[step.site];
    const std::string_view differs = step.source == variation::between_subgroups
                                         ? " may differ between subgroups"
                                         : " may differ between invocations";
    const kind role = step.source == variation::none || site.in_callee ? kind::flow : kind::source;
    switch (site.role) {
      case site_role::condition:
        return add(kind::branch, site.node, "control flow depends on this condition");
      case site_role::assignment:
        return add(role, site.node, concat(place_name(site.node), " gets its value here"));
      case site_role::read:
        return add(role, site.node, concat(place_name(site.node), differs));
      case site_role::result:
        return add(role, site.node, concat("the result of ", callee_name(site.node), differs));
      case site_role::written_by_call:
        if (step.source == variation::none) {
          add(role, site.node, concat(callee_name(site.node), " writes to its argument here"));
        }
        return;
    }
  }

  // Returns the goal.
  template <class IsGoal>
  constexpr const vertex& follow(vertex_id start, IsGoal is_goal) {
    const std::vector<vertex_id> path = solver_.graph.shortest_path(start, is_goal);
    for (const vertex_id id : path) {
      if (solver_.graph[id].site) {
        add_vertex(solver_.graph[id]);
      }
    }
    return solver_.graph[path.back()];
  }

  constexpr uniformity_violation explain(const requirement& broken, bool in_full) {
    path_.clear();
    std::vector<const requirement*> chain{&broken};
    while (chain.back()->cause) {
      chain.push_back(&solver_.requirements[in_full ? chain.back()->cause : broken.origin]);
    }
    for (std::size_t index = chain.size(); index-- > 0;) {
      add_requirement(*chain[index]);
      if (in_full && index != 0) {
        follow(chain[index]->subject,
               [&](vertex_id id) { return id == chain[index - 1]->callee_input; });
      }
    }
    const auto varies = [&](vertex_id id) {
      return varies_in(solver_.graph[id].source, broken.scope);
    };
    for (vertex_id from = in_full ? broken.subject : vertex_id{}; from;) {
      from = values_.sites[follow(from, varies).site].in_callee;
    }
    return {broken.level, broken.scope, path_};
  }

  Host& host_;
  const uniformity_values<Host>& values_;
  const uniformity_solver& solver_;
  std::vector<uniformity_step> path_;
};

}  // namespace heddle::detail

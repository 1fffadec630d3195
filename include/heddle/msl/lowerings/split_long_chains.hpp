// Splits a very long `else if` chain into runs. Metal's compiler recurses on each arm, and
// overflows its stack after a few thousand.
//
//   if a { } else if b { }           var undecided = false;
//   else if c { }              =>    if a { } else if b { } else { undecided = true; }
//   else { }                         if undecided { undecided = false;  if c { } else { } }
//
// Needs prepared. Costs a rebuild of the branches.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/msl/lowerings/prepare.hpp>

namespace heddle::msl {

namespace detail {

class chain_splitter {
 public:
  static edit<target> rewrite(const ast::branch& /*node*/, const edit_at& at) {
    target& host = at.host();
    if (!is_a(host, at.child(branch_slot::otherwise), category::branch) ||
        host.tree()[at.parent()].is<ast::branch>() || !end_of_run(host, at.node())) {
      return at.keep();
    }
    const symbol_id flag =
        host.build().local(ast::symbol_kind::variable, "undecided", ast::bool_type);
    const auto set_flag = [&](bool value) {
      const node_id place = host.make_reference(flag);
      return host.make_assignment(place, host.make_boolean(value));
    };
    node_id first = at.take_self();
    std::vector<node_id> statements{host.make_declaration(flag, host.make_boolean(false)), first};
    while (const node_id last = end_of_run(host, first)) {
      first = host.child(last, branch_slot::otherwise);
      host.put(last, branch_slot::otherwise, host.make_block(ast::node_list{set_flag(true)}));
      const node_id rest = host.make_block(ast::node_list{set_flag(false), first});
      statements.push_back(host.make_branch(host.make_reference(flag), rest, {}));
    }
    return at.splice(statements);
  }

 private:
  // The last arm of the run that starts at `arm`, or null if no arm follows that run.
  static node_id end_of_run(target& host, node_id arm) {
    for (std::size_t count = 1;; ++count) {
      const node_id next = host.child(arm, branch_slot::otherwise);
      if (!is_a(host, next, category::branch)) {
        return {};
      }
      if (count == longest_chain) {
        return arm;
      }
      arm = next;
    }
  }
};

}  // namespace detail

struct split_long_chains : detail::lowering {
  static constexpr std::string_view name = "split-long-chains";
  static constexpr auto needs = properties<prepared>;

  static void run(target& host, diagnostics& messages) {
    if (host.census.long_chains) {
      rebuild(host, host.root(), detail::chain_splitter{}, messages);
    }
  }
};

}  // namespace heddle::msl

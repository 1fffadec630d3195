// Moves each continuing block to the end of its loop's body.
//
//   loop {                                 while (true) {
//     let x = f();                           const int x = f();
//     if x < 0 { continue; }                 do { if (x < 0) { continue; }
//     g();                           =>           g(); } while (false);
//     continuing { break if x == 9; }        if (x == 9) { break; }
//   }                                      }
//
// The statements from the first `continue` on go in a loop that runs once, where `continue` does
// the right thing even in a switch. WGSL does not let the block use what they declare. A `break`
// among them sets a flag. Nothing is copied.
//
// Needs prepared, and establishes plain_loops. Costs a rebuild of the loops and jumps.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/msl/lowerings/prepare.hpp>

namespace heddle::msl {

namespace detail {

class continuing_inliner {
 public:
  explicit continuing_inliner(target& host) : host_(host), tree_(host.tree()) {}

  void enter(const ast::loop& /*node*/, const cursor<target>& at) {
    const bool has_block = is_a(host_, at.child(loop_slot::update), category::block);
    loops_.push({.body = at.child(loop_slot::body),
                 .statement_depth = has_block ? at.depth() + 2 : 0,
                 .first_exit = exits_.size()});
  }

  void enter(const ast::switch_statement& /*node*/) {
    if (!loops_.empty()) {
      ++loops_.top().open_switches;
    }
  }

  void enter(const ast::continue_statement& /*node*/, const cursor<target>& at) {
    open_loop& loop = loops_.top();
    if (loop.statement_depth != 0 && !loop.first_continue) {
      loop.first_continue = at.ancestor(loop.statement_depth);
      // A `break` in an earlier statement stays as it is.
      const auto is_earlier = [&](const exit& leaving) {
        return leaving.statement != loop.first_continue;
      };
      exits_.truncate(exits_.size() -
                      std::ranges::remove_if(exits_.from(loop.first_exit), is_earlier).size());
    }
  }

  // Only the first `break` of a block can be reached.
  void enter(const ast::break_statement& /*node*/, const cursor<target>& at) {
    if (!loops_.empty() && loops_.top().statement_depth != 0 && loops_.top().open_switches == 0 &&
        !std::exchange(has_break_[at.parent()], true)) {
      exits_.push({at.parent(), at.slot(), at.ancestor(loops_.top().statement_depth)});
    }
  }

  void rewrite(const ast::switch_statement& /*node*/) {
    if (!loops_.empty()) {
      --loops_.top().open_switches;
    }
  }

  edit<target> rewrite(const ast::break_if& /*node*/, const edit_at& at) {
    return at.replace(host_.make_if(at.take(0), host_.make_break()));
  }

  void rewrite(const ast::loop& /*node*/, const edit_at& at) {
    const open_loop loop = loops_.pop();
    if (is_a(host_, at.child(loop_slot::update), category::block)) {
      const node_id continuing = host_.take(at.node(), loop_slot::update);
      if (host_.child_count(continuing) != 0) {
        enclose_continues(loop);
        append_statements(loop.body, continuing);
      }
    }
    exits_.truncate(loop.first_exit);
  }

 private:
  struct open_loop {
    node_id body{};
    std::size_t statement_depth = 0;  // Of the body's statements; 0 without a continuing block.
    std::size_t first_exit = 0;
    node_id first_continue{};  // The statement of the body that holds it.
    std::size_t open_switches = 0;
  };

  struct exit {
    node_id block{};
    std::size_t slot = 0;
    node_id statement{};
  };

  // Returns the flag, or null if no `break` needs one.
  symbol_id flag_exits(const open_loop& loop) {
    symbol_id flag;
    for (const exit& leaving : exits_.from(loop.first_exit)) {
      flag = flag ? flag : host_.build().local(ast::symbol_kind::variable, "done", ast::bool_type);
      const node_id place = host_.make_reference(flag);
      const node_id raise = host_.make_assignment(place, host_.make_boolean(true));
      host_.splice(leaving.block, leaving.slot, 0, {&raise, 1});
    }
    return flag;
  }

  void enclose_continues(const open_loop& loop) {
    if (!loop.first_continue) {
      return;
    }
    const symbol_id flag = flag_exits(loop);
    const std::span<const node_id> items = host_.items_of(loop.body);
    const std::vector<node_id> enclosed(std::ranges::find(items, loop.first_continue), items.end());
    const std::size_t first = items.size() - enclosed.size();
    const node_id stop = host_.build().statement(ast::break_if{}, {host_.make_boolean(true)});
    const node_id body = host_.make_block(enclosed);
    std::vector<node_id> statements{host_.make_loop(body, host_.make_block({&stop, 1}))};
    if (flag) {
      statements.insert(statements.begin(),
                        host_.make_declaration(flag, host_.make_boolean(false)));
      const node_id is_raised = host_.make_reference(flag);
      statements.push_back(host_.make_if(is_raised, host_.make_break()));
    }
    host_.splice(loop.body, first, enclosed.size(), statements);
  }

  // The braces stay if they hold a declaration.
  void append_statements(node_id body, node_id block) {
    const std::span<const node_id> items = host_.items_of(block);
    if (std::ranges::any_of(items, [&](node_id id) { return tree_[id].is<ast::declaration>(); })) {
      host_.append(body, block);
      return;
    }
    small_stack<node_id> statements;
    std::ranges::for_each(items, [&](node_id id) { statements.push(id); });
    host_.splice(body, host_.child_count(body), 0, statements.from(0));
  }

  target& host_;
  ast::module& tree_;
  small_stack<open_loop, 8> loops_;
  small_stack<exit, 8> exits_;
  side_table<node_id, bool> has_break_{scratch_of(host_)};
};

}  // namespace detail

struct inline_continuing : detail::lowering {
  static constexpr std::string_view name = "inline-continuing";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<plain_loops>;

  static void run(target& host, diagnostics& messages) {
    if (host.census.loops && !walk(host, continuing_finder{})) {
      rebuild(host, host.root(), detail::continuing_inliner(host), messages);
    }
  }

 private:
  struct continuing_finder {
    static step enter(const ast::loop& /*node*/, const cursor<target>& at) {
      return is_a(at.host(), at.child(loop_slot::update), category::block) ? step::stop
                                                                           : step::descend;
    }
  };
};

}  // namespace heddle::msl

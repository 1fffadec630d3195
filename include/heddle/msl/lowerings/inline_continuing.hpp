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
// Needs prepared, and establishes plain_loops. Costs a rebuild of the statements.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/msl/lowerings/prepare.hpp>

namespace heddle::msl {

namespace detail {

// Whether a loop's continuing block is just `break if true`: C++'s `do { } while (false)`.
inline bool runs_once(const ast::module& tree, node_id loop) {
  const node_id update = tree.child(loop, loop_slot::update);
  if (!tree[update].is<ast::block>() || tree[update].children.count != 1 ||
      !tree[tree.child(update, 0)].is<ast::break_if>()) {
    return false;
  }
  return tree[tree[tree.child(tree.child(update, 0), 0)].value].boolean() &&
         !tree.child(loop, loop_slot::initialiser) && !tree.child(loop, loop_slot::condition);
}

class continuing_inliner {
 public:
  explicit continuing_inliner(target& host) : host_(host), tree_(host.tree()) {}

  step enter(any_node /*node*/, const cursor<target>& at) {
    if (!loops_.empty() && at.parent() == loops_.back().body) {
      loops_.back().statement = at.slot();
    }
    const category kind = host_.category(at.node());
    if (kind == category::loop) {
      loops_.push_back({.body = at.child(loop_slot::body), .first_exit = exits_.size()});
    } else if (kind == category::switch_ && !loops_.empty()) {
      ++loops_.back().open_switches;
    } else if (kind == category::continue_) {
      loops_.back().first_continue =
          std::min(loops_.back().first_continue, loops_.back().statement);
    } else if (kind == category::break_) {
      note_break(at);
    }
    return is_expression(kind) ? step::skip : step::descend;
  }

  void rewrite(const ast::switch_statement& /*node*/) {
    if (!loops_.empty()) {
      --loops_.back().open_switches;
    }
  }

  void rewrite(const ast::break_if& /*node*/, const edit_at& at) {
    host_.overwrite(at.node(), host_.make_if(at.child(0), host_.make_break()));
  }

  void rewrite(const ast::loop& /*node*/, const edit_at& at) {
    const open_loop loop = loops_.back();
    loops_.pop_back();
    if (is_a(host_, at.child(loop_slot::update), category::block)) {
      const node_id continuing = host_.take(at.node(), loop_slot::update);
      if (host_.child_count(continuing) != 0) {
        enclose_continues(loop);
        append_statements(loop.body, continuing);
      }
    }
    exits_.resize(loop.first_exit);
  }

 private:
  static constexpr std::size_t never = std::numeric_limits<std::size_t>::max();

  struct open_loop {
    node_id body{};
    std::size_t first_exit = 0;
    // Slots of the body.
    std::size_t statement = 0;
    std::size_t first_continue = never;
    std::size_t open_switches = 0;
  };

  struct exit {
    node_id block{};
    std::size_t slot = 0;
    std::size_t statement = 0;
  };

  // Only the first `break` of a block can be reached.
  void note_break(const cursor<target>& at) {
    if (!loops_.empty() && loops_.back().open_switches == 0 &&
        !std::exchange(has_break_[at.parent()], true)) {
      exits_.push_back({at.parent(), at.slot(), loops_.back().statement});
    }
  }

  // Returns the flag, or null if no `break` needs one.
  symbol_id flag_exits(const open_loop& loop) {
    symbol_id flag;
    for (const exit& leaving : std::span(exits_).subspan(loop.first_exit)) {
      if (leaving.statement >= loop.first_continue) {
        flag =
            flag ? flag : host_.build().local(ast::symbol_kind::variable, "done", ast::bool_type);
        const node_id place = host_.make_reference(flag);
        const node_id raise = host_.make_assignment(place, host_.make_boolean(true));
        host_.splice(leaving.block, leaving.slot, 0, {&raise, 1});
      }
    }
    return flag;
  }

  void enclose_continues(const open_loop& loop) {
    if (loop.first_continue == never) {
      return;
    }
    const symbol_id flag = flag_exits(loop);
    const std::span<const node_id> tail = tree_.children(loop.body).subspan(loop.first_continue);
    const std::vector<node_id> enclosed(tail.begin(), tail.end());
    const node_id stop = host_.build().statement(ast::break_if{}, {host_.make_boolean(true)});
    const node_id body = host_.make_block(enclosed);
    std::vector<node_id> statements{host_.make_loop(body, host_.make_block({&stop, 1}))};
    if (flag) {
      statements.insert(statements.begin(),
                        host_.make_declaration(flag, host_.make_boolean(false)));
      const node_id is_raised = host_.make_reference(flag);
      statements.push_back(host_.make_if(is_raised, host_.make_break()));
    }
    host_.splice(loop.body, loop.first_continue, enclosed.size(), statements);
  }

  // The braces stay if they hold a declaration.
  void append_statements(node_id body, node_id block) {
    const std::span<const node_id> items = tree_.children(block);
    std::vector<node_id> statements(items.begin(), items.end());
    if (std::ranges::any_of(items, [&](node_id id) { return tree_[id].is<ast::declaration>(); })) {
      statements = {block};
    }
    host_.splice(body, host_.child_count(body), 0, statements);
  }

  target& host_;
  ast::module& tree_;
  std::vector<open_loop> loops_;
  std::vector<exit> exits_;
  side_table<node_id, bool> has_break_;
};

}  // namespace detail

// Each loop is a `for`, a `while`, or a `do` that runs once.
struct plain_loops {
  static constexpr std::string_view name = "plain loops";

  static void check(target& host, diagnostics& messages) {
    detail::forbid(host, messages, "this loop has a continuing block", [](target& in, node_id id) {
      return in.tree()[id].is<ast::loop>() &&
             is_a(in, in.child(id, loop_slot::update), category::block) &&
             !detail::runs_once(in.tree(), id);
    });
  }
};

struct inline_continuing : detail::lowering {
  static constexpr std::string_view name = "inline-continuing";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<plain_loops>;

  static void run(target& host, diagnostics& messages) {
    if (host.has.continuing_blocks) {
      rebuild(host, host.root(), detail::continuing_inliner(host), messages);
    }
  }
};

}  // namespace heddle::msl

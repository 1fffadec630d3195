// Parses a function body: its blocks and its control flow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/attributes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/recovery.hpp>
#include <heddle/wgsl/detail/reader/simple_statements.hpp>
#include <heddle/wgsl/detail/reader/switch_values.hpp>

namespace heddle::wgsl::detail::parsing {

// Each step pushes its node on the `pending` stack and returns the statement's behaviour. No valid
// statement has an empty behaviour, so that means failure.
class body_parser {
 public:
  body_parser(context& in, ast::type_id result_type) : in_(in), result_type_(result_type) {}

  // The parameters must be in the current scope, which the body's own declarations share.
  ast::node_id parse(token function_name) {
    ast::filters_id filters;
    const behaviour body = read_filters(filters) ? unscoped_block(filters) : failed;
    if (body == failed || is_damaged_) {
      return {};
    }
    if (result_type_ && has(body, behaviour::next)) {
      return in_.fail(in_.cursor[-1].offset(), function_name.name(),
                      " can reach its end without returning a value");
    }
    return pop();
  }

 private:
  using enum token_kind;

  static constexpr behaviour failed = behaviour::none;
  static constexpr behaviour may_leave = behaviour::next | behaviour::break_;

  // The jumps that are allowed here.
  struct jump_rules {
    bool can_break = false;
    bool can_continue = false;
    bool in_continuing = false;
  };

  // Pushes a node that may be null because it has failed.
  behaviour push(ast::node_id node) {
    in_.pending.push(node);
    return node ? behaviour::next : failed;
  }

  ast::node_id pop() { return in_.pending.pop(); }

  // Replaces the pending nodes from `first` on by their parent.
  HEDDLE_NOINLINE void gather(ast::payload kind, std::uint32_t offset, std::size_t first) {
    push(in_.adopt_pending({.payload = kind, .source_offset = offset}, first));
  }

  static behaviour refuse(failure /*reported*/) { return failed; }

  behaviour terminated(behaviour result) {
    return result != failed && in_.expect(semicolon) ? result : failed;
  }

  bool read_filters(ast::filters_id& filters) { return !in_.at(at) || parse_filters(in_, filters); }
  bool at_break_if() const { return in_.at(break_) && in_.cursor[1].kind() == if_; }

  // Reads `{` and statements, up to a `}` or to something that can only end a special block.
  behaviour open_block() {
    if (depth_ > in_.bounds.statement_depth) {
      return refuse(in_.fail_syntax("blocks are nested more than ", in_.bounds.statement_depth,
                                    " levels deep"));
    }
    if (!in_.expect(open_brace)) {
      return failed;
    }
    ++depth_;
    behaviour result = behaviour::next;
    while (result != failed && !in_.at(close_brace) && !in_.at(continuing) && !at_break_if()) {
      const behaviour next = statement_or_skip();
      result = next == failed ? failed : in_sequence(result, next);
    }
    --depth_;
    return result;
  }

  behaviour statement_or_skip() {
    token* const first = in_.cursor;
    const jump_rules rules = rules_;
    const behaviour result = statement();
    if (result != failed) {
      return result;
    }
    rules_ = rules;
    is_damaged_ = true;
    return skip_statement(in_, first) ? behaviour::next : failed;
  }

  bool close_block() {
    if (in_.at(continuing)) {
      return in_.fail_syntax("'continuing' must be the last statement in the body of a 'loop'");
    }
    if (at_break_if()) {
      return in_.fail_syntax("'break if' must be the last statement in a 'continuing' block");
    }
    return in_.expect(close_brace);
  }

  behaviour unscoped_block(ast::filters_id filters) {
    const std::uint32_t offset = in_.offset();
    const std::size_t first = in_.pending.size();
    const behaviour result = open_block();
    if (result == failed || !close_block()) {
      return failed;
    }
    gather(ast::block{filters}, offset, first);
    return result;
  }

  // `outer` are filters that apply to the block but stand before it.
  HEDDLE_NOINLINE behaviour block(ast::filters_id outer = {}) {
    const scope inner(in_);
    ast::filters_id filters;
    return read_filters(filters) ? unscoped_block(nest_filters(in_, outer, filters)) : failed;
  }

  behaviour statement() {
    switch (in_.peek().kind()) {
      case semicolon:
        ++in_.cursor;
        return behaviour::next;
      case at:
        return filtered_statement();
      case open_brace:
      case if_:
      case switch_:
      case loop:
      case for_:
      case while_:
        return statement_with_block();
      case return_:
        return terminated(return_statement());
      case break_:
      case continue_:
        return terminated(jump());
      case discard:
        forbid_stages(in_, stages_without_discard, in_.peek());
        gather(ast::discard{}, in_.take().offset(), in_.pending.size());
        return terminated(behaviour::next);
      case const_assert:
        return terminated(parse_assertion(in_) ? behaviour::next : failed);
      default:
        return terminated(push(parse_simple_statement(in_)));
    }
  }

  HEDDLE_NOINLINE behaviour filtered_statement() {
    const std::uint32_t offset = in_.offset();
    const std::size_t first = in_.pending.size();
    ast::filters_id filters;
    if (!parse_filters(in_, filters)) {
      return failed;
    }
    if (in_.at(open_brace)) {
      return block(filters);
    }
    const behaviour result = statement_with_block();
    if (result != failed && filters) {
      gather(ast::block{filters}, offset, first);
    }
    return result;
  }

  behaviour statement_with_block() {
    switch (in_.peek().kind()) {
      case open_brace:
        return block();
      case if_:
        return if_statement();
      case switch_:
        return switch_statement();
      case loop:
      case for_:
      case while_:
        return any_loop();
      default:
        return refuse(in_.fail_syntax("@diagnostic cannot be applied to this kind of statement"));
    }
  }

  HEDDLE_NOINLINE behaviour return_statement() {
    const std::uint32_t offset = in_.take().offset();
    const std::size_t first = in_.pending.size();
    if (rules_.in_continuing) {
      return refuse(in_.fail(offset, "a 'continuing' block cannot return"));
    }
    ast::node_id value;
    if (!in_.at(semicolon) && !in_.at(close_brace)) {
      if (!result_type_) {
        return refuse(
            in_.fail(in_.offset(), "a function with no return type cannot return a value"));
      }
      value = parse_expression(in_);
      if (!value || !in_.typing.convert(value, result_type_, "a return value")) {
        return failed;
      }
    } else if (result_type_) {
      return refuse(in_.fail(offset, "this function must return a value of type ", result_type_));
    }
    push(value);
    gather(ast::return_statement{}, offset, first);
    return behaviour::return_;
  }

  HEDDLE_NOINLINE behaviour jump() {
    const token keyword = in_.take();
    const bool is_break = keyword.kind() == break_;
    if (!(is_break ? rules_.can_break : rules_.can_continue)) {
      if (rules_.in_continuing) {
        return refuse(in_.fail(keyword.offset(), keyword.name(),
                               " cannot leave a 'continuing' block",
                               is_break ? "; use 'break if'" : ""));
      }
      return refuse(in_.fail(keyword.offset(), keyword.name(), " must be inside a loop",
                             is_break ? " or a switch" : ""));
    }
    if (is_break) {
      gather(ast::break_statement{}, keyword.offset(), in_.pending.size());
      return behaviour::break_;
    }
    first_continue_ = std::min(first_continue_, keyword.offset());
    gather(ast::continue_statement{}, keyword.offset(), in_.pending.size());
    return behaviour::continue_;
  }

  // Each `else if` is hung on the branch before it, so a chain takes no stack.
  HEDDLE_NOINLINE behaviour if_statement() {
    behaviour result = failed;
    ast::node_id last;
    do {
      const bool is_branch = in_.at(if_);
      const behaviour arm = is_branch ? branch() : block();
      if (arm == failed) {
        return failed;
      }
      result = result | arm;
      const ast::node_id node = last ? pop() : in_.pending.top();
      if (last) {
        in_.tree.children(last)[branch_slot::otherwise] = node;
      }
      if (!is_branch) {
        return result;
      }
      last = node;
    } while (in_.accept(else_));
    return result | behaviour::next;
  }

  behaviour branch() {
    const std::uint32_t offset = in_.take().offset();
    const std::size_t first = in_.pending.size();
    const behaviour result = push(parse_condition(in_)) == failed ? failed : block();
    push({});
    gather(ast::branch{}, offset, first);
    return result;
  }

  HEDDLE_NOINLINE behaviour switch_statement() {
    const std::size_t first = in_.pending.size();
    switch_values values(in_, in_.take().offset());
    ast::filters_id filters;
    if (!values.parse_selector() || !read_filters(filters) || !in_.expect(open_brace)) {
      return failed;
    }
    const bool could_break = std::exchange(rules_.can_break, true);
    behaviour clauses = failed;
    do {
      const std::uint32_t offset = in_.offset();
      const std::size_t first_value = in_.pending.size();
      ast::case_clause clause;
      const behaviour body = values.parse_label(clause) ? block(filters) : failed;
      if (body == failed) {
        return failed;
      }
      gather(clause, offset, first_value);
      clauses = clauses | body;
    } while (!in_.accept(close_brace));
    rules_.can_break = could_break;
    gather(ast::switch_statement{}, values.offset(), first);
    return values.check() ? switch_behaviour(clauses) : failed;
  }

  HEDDLE_NOINLINE behaviour any_loop() {
    const token keyword = in_.take();
    const std::size_t first = in_.pending.size();
    const scope header(in_);
    const jump_rules outer_rules = rules_;
    const std::uint32_t outer_continue = std::exchange(first_continue_, ast::no_offset);
    rules_.can_break = true;
    rules_.can_continue = true;
    behaviour update = behaviour::next;
    const behaviour body =
        keyword.kind() == loop ? plain_loop(update) : tested_loop(keyword.kind());
    rules_ = outer_rules;
    first_continue_ = outer_continue;
    if (body == failed || update == failed) {
      return failed;
    }
    gather(ast::loop{}, keyword.offset(), first);
    if (keyword.kind() == for_) {
      push(with_simple_header(in_.tree, pop()));
    }
    const behaviour result = loop_behaviour(body, update);
    if (result == failed && !is_damaged_) {
      in_.fail(keyword.offset(),
               "this loop never ends: no 'break' or 'return' in it can be reached");
    }
    return result;
  }

  // Pushes the four children of a `for` or a `while`, and returns the behaviour of a pass.
  behaviour tested_loop(token_kind keyword) {
    ast::node_id initializer;
    ast::node_id condition;
    ast::node_id update;
    if (keyword == while_) {
      condition = parse_condition(in_);
    }
    if (keyword == while_ ? !condition : !for_header(initializer, condition, update)) {
      return failed;
    }
    push(initializer);
    push(condition);
    const behaviour body = block();
    push(update);
    return condition && body != failed ? body | behaviour::break_ : body;
  }

  HEDDLE_NOINLINE bool for_header(ast::node_id& initializer, ast::node_id& condition,
                                  ast::node_id& update) {
    const auto part = [&](ast::node_id& result, ast::node_id (*parse_part)(context&),
                          token_kind closer) {
      if (in_.accept(closer)) {
        return true;
      }
      result = parse_part(in_);
      return result && in_.expect(closer);
    };
    return in_.expect(open_paren) && part(initializer, parse_simple_statement, semicolon) &&
           part(condition, parse_condition, semicolon) &&
           part(update, parse_update_or_call, close_paren);
  }

  // Pushes the four children of a `loop`. Its `continuing` block is in the scope of its body.
  behaviour plain_loop(behaviour& update) {
    push({});
    push({});
    ast::filters_id filters;
    if (!read_filters(filters)) {
      return failed;
    }
    const std::uint32_t offset = in_.offset();
    const std::size_t first = in_.pending.size();
    const behaviour body = open_block();
    if (body == failed) {
      return failed;
    }
    gather(ast::block{filters}, offset, first);
    if (in_.accept(continuing)) {
      update = continuing_block(filters);
    } else {
      push({});
    }
    return update != failed && close_block() ? body : failed;
  }

  HEDDLE_NOINLINE behaviour continuing_block(ast::filters_id outer) {
    mark_bypassed_locals();
    rules_ = {.in_continuing = true};
    const scope inner(in_);
    ast::filters_id filters;
    if (!read_filters(filters)) {
      return failed;
    }
    const std::uint32_t offset = in_.offset();
    const std::size_t first = in_.pending.size();
    behaviour result = open_block();
    if (result != failed && at_break_if()) {
      result = break_if();
    }
    if (result == failed || !close_block()) {
      return failed;
    }
    gather(ast::block{nest_filters(in_, outer, filters)}, offset, first);
    return result;
  }

  void mark_bypassed_locals() {
    for (std::size_t index = in_.scope_start.index(); index <= in_.locals.size(); ++index) {
      local& declared = in_.locals[local_id(index)];
      if (declared.offset > first_continue_) {
        declared.bypassed_at = first_continue_;
      }
    }
  }

  behaviour break_if() {
    const std::uint32_t offset = in_.offset();
    const std::size_t first = in_.pending.size();
    in_.cursor += 2;
    if (terminated(push(parse_condition(in_))) == failed) {
      return failed;
    }
    gather(ast::break_if{}, offset, first);
    return in_.at(close_brace) ? may_leave
                               : refuse(in_.fail_syntax("nothing can follow a 'break if'"));
  }

  context& in_;
  ast::type_id result_type_;
  jump_rules rules_;
  std::uint32_t depth_ = 0;
  std::uint32_t first_continue_ = ast::no_offset;  // In the innermost loop.
  bool is_damaged_ = false;                        // A statement was skipped.
};

}  // namespace heddle::wgsl::detail::parsing

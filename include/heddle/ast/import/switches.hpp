// Builds a switch whose clauses may fall through. Clauses that run into each other become one:
//
//   case 1: a();              case 1, 2: { var start = 0;
//   case 2: b(); break;  =>                switch x { case 2: { start = 1; } default: {} }
//                                          if start <= 0 { a(); }
//                                          b(); }
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <heddle/ast/import/operators.hpp>

namespace heddle::ast::detail::importing {

struct clause {
  std::vector<node_id> values{};
  bool is_default = false;
  std::vector<node_id> statements{};
};

// Whether control plainly cannot pass a statement. "No" is always a safe answer.
inline bool ends_in_jump(const module& tree, node_id statement) {
  std::vector<node_id> open{statement};
  while (!open.empty()) {
    const node_id id = open.back();
    open.pop_back();
    const node& last = tree[id];
    if (last.is<block>() && last.children.count != 0) {
      open.push_back(tree.children(id).back());
    } else if (last.is<branch>()) {
      open.push_back(tree.child(id, branch_slot::then));
      open.push_back(tree.child(id, branch_slot::otherwise));
    } else if (!last.is<return_statement>() && !last.is<break_statement>() &&
               !last.is<continue_statement>()) {
      return false;
    }
  }
  return true;
}

class switch_builder {
 public:
  switch_builder(output& out, node_id selector) : out_(out), selector_(selector) {}

  void emit(std::vector<clause> clauses, bool falls_through) {
    if (falls_through) {
      merge_labels(clauses);
    }
    const auto falls = [&](const clause& item) {
      return falls_through && &item != &clauses.back() &&
             !ends_in_jump(out_.tree, item.statements.back());
    };
    if (std::ranges::any_of(clauses, falls)) {
      selector_ = out_.temporary(selector_);
    }
    std::vector<clause> runs;
    for (auto first = clauses.begin(); first != clauses.end();) {
      const auto end = std::find_if_not(first, clauses.end(), falls) + 1;
      runs.push_back(end - first == 1 ? std::move(*first) : join({first, end}));
      first = end;
    }
    out_.emit(make_switch(selector_, runs));
  }

 private:
  // A label with no statements belongs to the next clause.
  static void merge_labels(std::vector<clause>& clauses) {
    std::vector<clause> merged;
    for (clause& item : clauses) {
      if (merged.empty() || !merged.back().statements.empty()) {
        merged.emplace_back();
      }
      clause& last = merged.back();
      last.values.insert(last.values.end(), item.values.begin(), item.values.end());
      last.is_default = last.is_default || item.is_default;
      last.statements = std::move(item.statements);
    }
    clauses = std::move(merged);
  }

  node_id position(std::size_t index) {
    return make_number(out_, scalar_kind::i32, static_cast<double>(index));
  }

  clause join(std::span<clause> run) {
    const std::size_t mark = out_.mark();
    const node_id start = out_.declare(symbol_kind::variable, "start", i32_type, position(0));
    clause whole;
    std::vector<clause> entries;
    for (std::size_t index = 0; index < run.size(); ++index) {
      for (const node_id value : run[index].values) {
        whole.values.push_back(out_.copy(value));
      }
      whole.is_default = whole.is_default || run[index].is_default;
      entries.push_back({run[index].values, run[index].is_default});
      if (index != 0) {
        entries.back().statements = {out_.assignment(out_.copy(start), position(index))};
      }
    }
    out_.emit(make_switch(out_.copy(selector_), entries));
    for (std::size_t index = 0; index + 1 < run.size(); ++index) {
      const node_id entered = out_.copy(start);
      out_.emit_if(apply_binary(out_, binary_operator::less_equal, entered, position(index)),
                   run[index].statements);
    }
    out_.emit(run.back().statements);
    whole.statements = out_.take(mark);
    return whole;
  }

  node_id make_switch(node_id selector, std::vector<clause>& clauses) {
    if (std::ranges::none_of(clauses, &clause::is_default)) {
      clauses.push_back({.is_default = true});
    }
    std::vector<node_id> items{selector};
    for (clause& item : clauses) {
      if (!item.statements.empty() && out_.tree[item.statements.back()].is<break_statement>()) {
        item.statements.pop_back();
      }
      item.values.push_back(out_.block(item.statements));
      items.push_back(out_.build.statement(case_clause{item.is_default}, item.values));
    }
    return out_.build.statement(switch_statement{}, items);
  }

  output& out_;
  node_id selector_;
};

}  // namespace heddle::ast::detail::importing

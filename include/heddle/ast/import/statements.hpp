// The walk that imports a function's body. Each statement emits itself on the way up, and takes
// back what its children emitted, last child first.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/ast/import/discards.hpp>
#include <heddle/ast/import/expressions.hpp>
#include <heddle/ast/import/stage_interface.hpp>
#include <heddle/ast/import/stage_rules.hpp>
#include <heddle/ast/import/switches.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::ast::detail::importing {

class statements {
 public:
  statements(session& state, stage_rules& rules)
      : state_(state),
        rules_(rules),
        program_(state.program),
        out_(state.out),
        expressions_(state, done_) {
    done_.reserve(program_.nodes.next_key());
  }

  // `stage` is null unless the function is an entry point.
  void begin_function(type_id result, stage_interface* stage) {
    result_ = result;
    stage_ = stage;
  }

  void import_tree(source_node_id root) { walk(program_, root, *this); }

  // Returns zero where the host's program has no value to give.
  void emit_return(const operand& given) {
    node_id value;
    if (stage_ != nullptr) {
      value = stage_->result(given);
    } else if (result_) {
      value =
          given.node ? coerce(out_, state_.values.load(given), result_) : out_.build.zero(result_);
    }
    out_.emit(out_.build.statement(return_statement{}, {value}));
  }

  step enter(any_node /*node*/, const cursor<const source_program>& at) {
    const source_node& node = program_[at.node()];
    done_[at.node()] = {.mark = out_.mark()};
    return is_done_by_declaring(state_, node) ? step::skip : step::descend;
  }

  step leave(any_node /*node*/, const cursor<const source_program>& at) {
    id_ = at.node();
    const source_node& node = program_[id_];
    const node_id first_new = out_.tree.nodes.next_key();
    out_.move_to(node.location);
    if (!is_expression(node.kind)) {
      import_statement(node);
    } else if (const operand value = expressions_.import_node(id_); state_.used.is_dropped(id_)) {
      drop(value);
    } else {
      done_[id_].value = value;
      expressions_.evaluate_early(node, done_[id_]);
    }
    out_.locate_from(first_new);
    rules_.note(first_new);
    return out_.failed() ? step::stop : step::descend;
  }

 private:
  source_node_id child(std::size_t slot) const { return program_.child(id_, slot); }
  operand given(std::size_t slot) const { return done_.get(child(slot)).value; }
  node_id value(std::size_t slot) { return state_.values.load(given(slot)); }

  std::vector<node_id> take(std::size_t slot) {
    return child(slot) ? out_.take_body(done_.get(child(slot)).mark) : std::vector<node_id>{};
  }

  node_id make(payload kind, node_list children = {}) const {
    return out_.build.statement(kind, children);
  }

  void drop(const operand& unused) {
    if (unused.node && program_[id_].has_effect && !out_.tree[unused.node].is<reference>()) {
      const node_id loaded = state_.values.load(unused);
      out_.emit(out_.tree[loaded].type ? make(expression_statement{}, {loaded}) : loaded);
    }
  }

  void import_statement(const source_node& node) {
    switch (node.kind) {
      case category::declaration:
        return import_declaration(node.symbol);
      case category::block:
        return import_block();
      case category::branch:
        return import_branch();
      case category::loop:
        return import_loop(node.is_endless);
      case category::do_while:
        return import_do_while();
      case category::switch_:
        return import_switch();
      case category::return_:
        return import_return();
      case category::break_:
        return out_.emit(make(break_statement{}));
      case category::continue_:
        return out_.emit(make(continue_statement{}));
      case category::break_if:
        return out_.emit(make(break_if{}, {value(0)}));
      case category::discard:
        return import_discard();
      default:
        return;
    }
  }

  void import_declaration(source_symbol_id symbol) {
    if (!is_module_variable(state_, symbol) && !state_.used[symbol].at_function_top) {
      if (program_[symbol].where != storage::input) {
        define_local(state_, symbol, given(0));
      }
      return;
    }
    const operand target = state_.values.copy(state_.bindings.get(symbol));
    if (child(0)) {
      state_.values.store(target, given(0));
    } else if (state_.used[symbol].at_function_top) {
      state_.values.store(target, {out_.build.zero(state_.values.type_of(target))});
    }
  }

  // Names are unique in a function, so only a body needs its braces.
  void import_block() {
    const category parent = program_[program_[id_].parent].kind;
    if (program_.child_count(id_) == 2 && program_[child(1)].kind == category::loop) {
      move_into_header(out_.take(done_.get(id_).mark));
    }
    if (parent != category::block && parent != category::switch_ && parent != category::group) {
      out_.emit(out_.block(out_.take(done_.get(id_).mark)));
    }
  }

  // A host with no initialiser in its loops writes a `for` as a block of the two.
  void move_into_header(std::vector<node_id> items) {
    const module& tree = out_.tree;
    if (items.size() == 2 && tree[items[0]].is<declaration>() && tree[items[1]].is<loop>()) {
      const node_id update = tree.child(items[1], loop_slot::update);
      if (!tree.child(items[1], loop_slot::initialiser) && update && !tree[update].is<block>()) {
        items = {make(loop{}, {items[0], tree.child(items[1], loop_slot::condition),
                               tree.child(items[1], loop_slot::body), update})};
      }
    }
    out_.emit(items);
  }

  void import_branch() {
    const std::vector<node_id> otherwise = take(branch_slot::otherwise);
    const node_id then = out_.block(take(branch_slot::then));
    node_id alternative;
    if (!otherwise.empty()) {
      const bool chains = otherwise.size() == 1 && out_.tree[otherwise[0]].is<branch>();
      alternative = chains ? otherwise[0] : out_.block(otherwise);
    }
    out_.emit(make(branch{}, {value(branch_slot::condition), then, alternative}));
  }

  void import_return() {
    const operand result = given(0);
    if (child(0) && !program_[child(0)].type) {
      if (result.node) {
        out_.emit(result.node);
      }
      return emit_return({});
    }
    emit_return(result);
  }

  node_id discarded() {
    if (!discarded_) {
      discarded_ = out_.declare_global(
          {.space = address_space::private_, .access = access_mode::read_write, .type = bool_type},
          "discarded");
    }
    return out_.copy(discarded_);
  }

  void import_discard() {
    if (discards_.needs_flag()) {
      const node_id flag = discarded();
      out_.emit(out_.assignment(flag, make_number(out_, scalar_kind::boolean, 1)));
    }
    out_.emit(make(discard{}));
  }

  std::vector<node_id> take_loop_body(std::size_t slot) {
    std::vector<node_id> body = take(slot);
    if (discards_.must_leave(id_)) {
      const std::size_t mark = out_.mark();
      emit_return({});
      const node_id leaves = out_.block(out_.take(mark));
      body.insert(body.begin(), make(branch{}, {discarded(), leaves, node_id{}}));
    }
    return body;
  }

  bool fits_header(const std::vector<node_id>& part) const {
    if (part.size() != 1) {
      return part.empty();
    }
    const node& only = out_.tree[part[0]];
    return is_expression(category_of_kind[only.kind()]) || only.is<expression_statement>() ||
           only.is<declaration>();
  }

  node_id negated(node_id condition) {
    return apply_unary(out_, unary_operator::logical_not, condition);
  }

  void import_loop(bool is_endless) {
    const bool sees_body = program_[child(loop_slot::update)].kind == category::block;
    const std::vector<node_id> update = take(loop_slot::update);
    const std::vector<node_id> body = take_loop_body(loop_slot::body);
    node_id test = child(loop_slot::condition) ? value(loop_slot::condition) : node_id{};
    std::vector<node_id> steps = take(loop_slot::condition);
    // WGSL rejects a loop that nothing leaves, but does not look at the value of a test.
    test = is_endless ? make_number(out_, scalar_kind::boolean, 1) : test;
    const std::vector<node_id> start = take(loop_slot::initialiser);
    const bool has_header = steps.empty() && !sees_body && fits_header(update) &&
                            (update.empty() || !out_.tree[update[0]].is<declaration>());
    const bool keeps_start = has_header && start.size() == 1 && fits_header(start);
    if (!keeps_start) {
      out_.emit(start);
    }
    if (has_header) {
      out_.emit(make(loop{}, {keeps_start ? start[0] : node_id{}, test, out_.block(body),
                              update.empty() ? node_id{} : update[0]}));
      return;
    }
    const std::size_t mark = out_.mark();
    out_.emit(steps);
    if (test) {
      const node_id leaves = negated(test);
      out_.emit_if(leaves, {make(break_statement{})});
    }
    out_.emit(body);
    emit_bare_loop(out_.take(mark), update);
  }

  void import_do_while() {
    const node_id leaves = negated(value(do_while_slot::condition));
    std::vector<node_id> update = take(do_while_slot::condition);
    update.push_back(make(break_if{}, {leaves}));
    emit_bare_loop(take_loop_body(do_while_slot::body), update);
  }

  void emit_bare_loop(const std::vector<node_id>& body, const std::vector<node_id>& update) {
    const node_id repeated = out_.block(body);
    const node_id continuing = update.empty() ? node_id{} : out_.block(update);
    out_.emit(make(loop{}, {node_id{}, node_id{}, repeated, continuing}));
  }

  void import_switch() {
    const scalar_kind scalar = widened(out_.tree[state_.values.type_of(given(0))].scalar);
    std::vector<clause> clauses;
    for (std::size_t slot = program_.child_count(id_) - 1; slot != 0; --slot) {
      const source_node_id label = child(slot);
      if (label && program_[label].kind == category::case_clause) {
        clauses.push_back({case_values(label, scalar), program_[label].is_default, take(slot)});
      } else if (label && slot == 1) {
        out_.refuse("a statement before the first case of a switch");
      }
    }
    std::ranges::reverse(clauses);
    switch_builder(out_, widen(out_, value(0)))
        .emit(std::move(clauses), program_.language.cases_fall_through);
  }

  std::vector<node_id> case_values(source_node_id label, scalar_kind scalar) {
    std::vector<node_id> values;
    for (std::size_t slot = 0; slot + 1 < program_.child_count(label); ++slot) {
      values.push_back(convert(out_, done_.get(program_.child(label, slot)).value.node, scalar));
      if (!out_.tree[values.back()].value) {
        out_.where = program_[label].location;
        out_.refuse("a case whose value the adapter does not give");
      }
    }
    return values;
  }

  session& state_;
  stage_rules& rules_;
  const source_program& program_;
  output& out_;
  imported_nodes done_;
  expressions expressions_;
  source_node_id id_;  // The node being imported.
  type_id result_;
  stage_interface* stage_ = nullptr;
  discard_survey discards_{program_, state_.used};
  node_id discarded_;
};

}  // namespace heddle::ast::detail::importing

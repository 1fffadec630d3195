// Imports one expression whose operands are already imported.
//
// Statements that an expression needs are emitted ahead of the statement that it is in. That is
// sound because each operand that they could affect has gone ahead already; see operand_order.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <heddle/ast/import/calls.hpp>
#include <heddle/ast/import/operations.hpp>

namespace heddle::ast::detail::importing {

// What importing a node left: its value, and where its statements start.
struct imported {
  operand value{};
  std::size_t mark = 0;
  node_id old_value{};  // Of the target of a compound assignment that reads it first.
};

using imported_nodes = side_table<source_node_id, imported>;

class expressions {
 public:
  expressions(session& state, const imported_nodes& done)
      : state_(state),
        program_(state.program),
        out_(state.out),
        values_(state.values),
        done_(done) {}

  operand import_node(source_node_id id) {
    id_ = id;
    const source_node& node = program_[id];
    if (is_in_pointer_form(node)) {
      return {out_.fail("the tree is in pointer form, so run ptr_to_ref before the import")};
    }
    switch (node.kind) {
      case category::literal:
        return {make_literal(out_, own_type(), program_.scalars[node.scalars])};
      case category::reference:
        return import_reference(node);
      case category::index:
      case category::load_element:
        return element();
      case category::address_of:
        return is_atomic(program_[id].parent) ? child(0) : operand{values_.address(child(0))};
      case category::dereference:
        if (const auto* how = program_.operation_as<operations::buffer_at>(id_)) {
          return values_.buffer_at(node.type, *how, value(0));
        }
        return values_.pointee(value(0));
      case category::construct:
        return import_construct();
      case category::logical_and:
      case category::logical_or:
        return {import_logical(node.kind == category::logical_and)};
      case category::conditional:
        return {import_conditional()};
      case category::comma:
        return child(node.children.count - 1);
      case category::call:
        return call_builder(state_, id).build(children());
      case category::load:
        return {value(0)};
      case category::assignment:
        return import_assignment();
      case category::compound_assignment:
      case category::increment:
        return import_update(node);
      case category::store:
        values_.store(child(0), child(1));
        return {};
      case category::store_element:
        values_.store(element(), child(2));
        return {};
      default:
        return apply(children());
    }
  }

  // Evaluates what a later operand could change.
  void evaluate_early(const source_node& node, imported& done) {
    const bool is_place = node.kind == category::address_of && is_atomic(node.parent);
    if (node.early == early_work::value && !is_place) {
      done.value = {.node = out_.snapshot(values_.load(done.value)), .sampler = done.value.sampler};
    } else if (node.early != early_work::none) {
      done.value = values_.stabilise(done.value);
    }
    if (node.early == early_work::subscripts_and_value) {
      done.old_value = read_now(done.value);
    }
  }

 private:
  node_id read_now(const operand& stable) {
    return out_.snapshot(values_.load(values_.copy(stable)));
  }

  // Such a call takes the address of a place by itself.
  bool is_atomic(source_node_id id) const {
    const auto* function = program_.operation_as<builtin_function>(id);
    return function != nullptr && family_of(*function) == builtin_family::atomic;
  }

  operand child(std::size_t slot) const { return done_.get(program_.child(id_, slot)).value; }
  std::size_t mark(std::size_t slot) const { return done_.get(program_.child(id_, slot)).mark; }
  node_id value(std::size_t slot) { return values_.load(child(slot)); }
  type_id own_type() { return state_.types.value_type(program_[id_].type); }

  // Valid until the next node.
  std::span<operand> children() {
    children_.clear();
    for (const source_node_id operand : program_.child_lists[program_[id_].children]) {
      children_.push(done_.get(operand).value);
    }
    return children_.from(0);
  }

  // Whether a node has a pointer to some type where reference form has a place of that type.
  bool is_in_pointer_form(const source_node& node) const {
    const auto type_in = [&](std::size_t slot) { return program_[program_.child(id_, slot)].type; };
    const auto points_to = [&](source_type_id pointer, source_type_id target) {
      return program_[pointer].family == type_family::pointer &&
             program_[pointer].element == target;
    };
    if (node.kind == category::load || node.kind == category::store) {
      return points_to(type_in(0), node.kind == category::load ? node.type : type_in(1));
    }
    return node.kind == category::reference && points_to(node.type, program_[node.symbol].type);
  }

  operand import_reference(const source_node& node) {
    const source_symbol& named = program_[node.symbol];
    const operand& bound = state_.bindings.get(node.symbol);
    const source_node_id declaration = state_.used[node.symbol].declaration;
    if (!named.facts.unsupported.empty()) {
      out_.refuse(named.facts.unsupported);
    } else if (!bound.node && is_descriptor_array(program_, named.type)) {
      out_.require(extension::descriptor_arrays, "an array of resources that has no size");
    } else if (!bound.node && (declaration != node.parent || node.slot != 0)) {
      state_.types.value_type(named.type);
      out_.fail("'", named.name, "' is used where it is not declared");
    }
    return values_.copy(bound);
  }

  // `p.x` and `p[i]` go through a pointer.
  operand object(const operand& given) {
    const bool is_pointer = out_.tree.type_of(given.node).kind == type_kind::pointer;
    return is_pointer ? values_.pointee(given.node) : given;
  }

  operand descriptor() {
    const node_id subscript = out_.snapshot(value(1));
    const auto pick = [&](node_id table) {
      return table ? part_of(out_, out_.make(index_access{}, {table, out_.copy(subscript)}), 0)
                   : table;
    };
    return {.node = pick(child(0).node), .sampler = pick(child(0).sampler)};
  }

  operand buffer_in_array() {
    const source_symbol& array = program_[program_[program_.child(id_, 0)].symbol];
    const operand entry{out_.declare(symbol_kind::let, "descriptor",
                                     state_.types.buffer_descriptor(),
                                     values_.element(child(0), value(1)).node)};
    const operations::buffer_at how{
        .layout = array.facts.layout,
        .access = array.where == storage::device ? access_mode::read_write : access_mode::read};
    const node_id address = values_.part(values_.copy(entry), 0).node;
    return values_.buffer_at(program_[id_].type, how, address, values_.part(entry, 1).node);
  }

  operand element() {
    if (const source_type_id whole = program_[program_.child(id_, 0)].type;
        is_descriptor_array(program_, whole)) {
      return is_buffer_array(program_[whole]) ? buffer_in_array() : descriptor();
    }
    const operand whole = object(child(0));
    return values_.element(whole, value(1));
  }

  operand import_construct() {
    if (program_[program_[id_].type].family != type_family::combined_texture) {
      return {construct_value(out_, own_type(), values_.load_each(children()))};
    }
    const operand pair{.node = value(0),
                       .sampler = program_.child_count(id_) == 2 ? value(1) : child(0).sampler};
    coerce(out_, pair.node, own_type());
    coerce(out_, pair.sampler, state_.types.sampler_type(program_[program_[id_].type]));
    return pair;
  }

  node_id import_logical(bool is_and) {
    const node_id right = value(1);
    std::vector<node_id> steps = out_.take(mark(1));
    const node_id left = value(0);
    if (steps.empty()) {
      return out_.make(is_and ? payload(logical_and{}) : payload(logical_or{}), {left, right});
    }
    const node_id result = out_.declare(symbol_kind::variable, "tmp", bool_type, left);
    steps.push_back(out_.assignment(out_.copy(result), right));
    const node_id so_far = out_.copy(result);
    out_.emit_if(is_and ? so_far : apply_unary(out_, unary_operator::logical_not, so_far), steps);
    return result;
  }

  node_id import_conditional() {
    const bool has_value = !state_.used.is_dropped(id_);
    const type_id type = has_value ? own_type() : type_id{};
    const node_id if_false = has_value ? coerce(out_, value(2), type) : node_id{};
    std::vector<node_id> otherwise = out_.take(mark(2));
    const node_id if_true = has_value ? coerce(out_, value(1), type) : node_id{};
    std::vector<node_id> then = out_.take(mark(1));
    const node_id condition = value(0);
    if (out_.tree[type].columns == 1 && then.empty() && otherwise.empty() &&
        !program_[id_].has_effect) {
      return call_builtin(out_, builtin_function::select, {if_false, if_true, condition}, type);
    }
    const node_id result = has_value ? out_.declare(symbol_kind::variable, "tmp", type) : node_id{};
    if (has_value) {
      then.push_back(out_.assignment(out_.copy(result), if_true));
      otherwise.push_back(out_.assignment(out_.copy(result), if_false));
    }
    out_.emit(out_.build.statement(branch{}, {condition, out_.block(then), out_.block(otherwise)}));
    return result;
  }

  operand import_assignment() {
    const source_symbol_id target = program_[program_.child(id_, 0)].symbol;
    if (state_.used[target].declaration == id_) {
      define_local(state_, target, child(1));
      return {};
    }
    if (state_.used.is_dropped(id_)) {
      values_.store(child(0), child(1));
      return {};
    }
    const node_id stored = out_.snapshot(coerce(out_, value(1), own_type()));
    values_.store(child(0), {out_.copy(stored)});
    return {stored};
  }

  operand import_update(const source_node& node) {
    const bool is_step = node.kind == category::increment;
    const operand amount =
        is_step ? operand{make_number(out_, scalar_kind::abstract_int, 1)} : child(1);
    if (state_.used.is_dropped(id_)) {
      update(child(0), amount);
      return {};
    }
    const operand target = values_.stabilise(child(0));
    const node_id before = node.is_postfix ? read_now(target) : node_id{};
    update(values_.copy(target), amount);
    return {before ? before : read_now(target)};
  }

  // Whether WGSL has this compound assignment as it stands.
  bool updates_in_place(const operand& target, const operand& source, binary_operator operation) {
    const numeric::shape to = shape_of(out_.tree[values_.type_of(target)]);
    const numeric::shape from = shape_of(out_.tree[values_.type_of(source)]);
    return !target.layout && target.lanes.count == 0 && to.columns == 1 && from.columns == 1 &&
           from.rows <= to.rows && to.scalar != scalar_kind::boolean &&
           to.scalar == widened(to.scalar) &&
           (from.scalar == to.scalar || is_abstract(from.scalar) || is_shift(operation));
  }

  void update(operand target, const operand& source) {
    const auto* operation = program_.operation_as<binary_operator>(id_);
    const node_id old_value = done_.get(program_.child(id_, 0)).old_value;
    if (old_value || operation == nullptr || !updates_in_place(target, source, *operation)) {
      target = values_.stabilise(target);
      const operand before = old_value ? operand{old_value} : values_.copy(target);
      const type_id type = values_.type_of(target);
      std::array both{before, source};
      values_.store(target, operation_builder(state_, id_).apply(both, type));
      return;
    }
    const numeric::shape shape = out_.shape(target.node);
    if (program_[id_].kind == category::increment && shape.is_scalar() &&
        scalars::concrete_integers.contains(shape.scalar)) {
      out_.emit(out_.make(increment{*operation}, {target.node}));
    } else {
      const node_id amount = fit_right(out_, *operation, shape, values_.load(source));
      out_.emit(out_.make(compound_assignment{*operation}, {target.node, amount}));
    }
  }

  // An access needs no type, and asking for one could declare a struct that no value has.
  operand apply(std::span<operand> given) {
    if (const auto* access = program_.operation_as<operations::member>(id_)) {
      return values_.part(object(given[0]), access->index);
    }
    if (const auto* lanes = program_.operation_as<operations::swizzle>(id_)) {
      return values_.swizzle(object(given[0]), *lanes);
    }
    if (program_.operation_as<operations::demote>(id_) != nullptr) {
      out_.emit(out_.build.statement(discard{}));
      return {};
    }
    if (const auto* refused = program_.operation_as<operations::unsupported>(id_)) {
      return {out_.refuse(refused->what.empty() ? "this operation" : refused->what)};
    }
    return operation_builder(state_, id_).apply(given, own_type());
  }

  session& state_;
  const source_program& program_;
  output& out_;
  operands& values_;
  const imported_nodes& done_;
  source_node_id id_;  // The node being imported.
  small_stack<operand> children_;
};

}  // namespace heddle::ast::detail::importing

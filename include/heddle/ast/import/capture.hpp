// Copies what an adapter says about its tree into a source program.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/call_graph.hpp>
#include <heddle/ast/import/capture_types.hpp>
#include <heddle/ast/import/operand_order.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::ast::detail::importing {

template <class Host>
class capture {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  capture(Host& host, const call_graph<Host>& graph, source_program& program)
      : host_(host),
        graph_(graph),
        program_(program),
        types_(host, program),
        order_(host, program),
        behaviours_(host) {}

  void run() {
    program_.language = host_.language();
    program_.nodes.reserve(256);
    program_.symbols.reserve(32);
    program_.types.reserve(16);
    program_.operations.reserve(64);
    if constexpr (lists_module_variables<Host>) {
      for (const symbol variable : host_.module_variables()) {
        symbol_id(variable);
      }
    }
    walk(host_, *this);
    for (const symbol function : graph_.callees_first()) {
      program_.functions.push_back(symbol_id(function));
    }
  }

  step enter(any_node /*node*/, const cursor<Host>& at) {
    const node item = at.node();
    const category kind = host_.category(item);
    if (kind == category::type_declaration || (kind == category::function && !at.child(0))) {
      return step::skip;
    }
    source_node copy{.kind = kind, .location = at.location()};
    if (is_expression(kind) && !capture_expression(at, copy)) {
      close(open(copy, at.slot(), 0));
      return step::skip;
    }
    if (kind == category::function || kind == category::declaration) {
      copy.symbol = symbol_id(host_.symbol_of(item));
    }
    copy.is_default = kind == category::case_clause && host_.is_default_case(item);
    copy.is_endless = is_loop(kind) && behaviours_.of(item) == behaviour::none;
    const source_node_id id = open(copy, at.slot(), host_.child_count(item));
    if (kind == category::function) {
      capture_signature(item, id);
    } else if (program_[copy.symbol].facts.block) {
      spell_out_field(id);
    }
    return step::descend;
  }

  void leave(any_node /*node*/, const cursor<Host>& at) {
    if (is_expression(program_[path_.top()].kind)) {
      order_.finish(at, path_.top());
    }
    close(path_.top());
  }

 private:
  source_node_id open(source_node copy, std::size_t slot, std::size_t child_count) {
    copy.parent = path_.empty() ? source_node_id{} : path_.top();
    copy.slot = static_cast<std::uint32_t>(slot);
    copy.children = program_.child_lists.add_defaults(child_count);
    if (copy.location.line == 0) {
      copy.location = program_[copy.parent].location;
    }
    if (copy.symbol && program_[copy.symbol].location.line == 0) {
      program_.symbols[copy.symbol].location = copy.location;
    }
    const source_node_id id = program_.nodes.add(copy);
    path_.push(id);
    if (copy.parent) {
      program_.child_lists[program_[copy.parent].children][slot] = id;
    }
    return id;
  }

  void close(source_node_id id) {
    path_.pop();
    source_node& done = program_.nodes[id];
    done.end = program_.nodes.next_key();
    if (done.has_effect && done.parent) {
      program_.nodes[done.parent].has_effect = true;
    }
  }

  // Returns false for a constant, whose operands are not needed.
  bool capture_expression(const cursor<Host>& at, source_node& copy) {
    const node item = at.node();
    copy.type = host_.has_value(item) ? type_of_value(item, copy.kind) : source_type_id{};
    const category user = path_.empty() ? category::module : program_[path_.top()].kind;
    if (user == category::call || user == category::intrinsic) {
      copy.passed = passing_of(host_, at.parent(), at.slot());
    }
    if (host_.is_constant(item)) {
      if (const std::optional<constant_scalars> value = host_.constant_value(item)) {
        copy.kind = category::literal;
        copy.scalars = program_.scalars.add(*value);
        return false;
      }
    }
    if (copy.kind == category::call && !graph_.definition(host_.symbol_of(item))) {
      copy.kind = category::intrinsic;
    }
    if (copy.kind == category::reference || copy.kind == category::call) {
      copy.symbol = symbol_id(host_.symbol_of(item));
    } else if (copy.kind == category::literal) {
      copy.kind = category::opaque;
      copy.operation = program_.operations.add(operations::unsupported{"this literal"});
    } else if (has_operation(copy.kind) || follows_address(at, copy.kind)) {
      copy.operation = program_.operations.add(host_.describe_operation(item));
    }
    copy.is_postfix = copy.kind == category::increment && is_postfix_increment(host_, item);
    return true;
  }

  bool follows_address(const cursor<Host>& at, category kind) const {
    return kind == category::dereference &&
           host_.describe_type(host_.type_of(at.child(0))).family == type_family::address;
  }

  // A struct costs a search, which a variable that has been met before can save.
  source_type_id type_of_value(node item, category kind) {
    if (kind == category::reference) {
      const symbol named = host_.symbol_of(item);
      const source_type_id declared = program_[symbols_.get(named)].type;
      if (program_[declared].family == type_family::structure &&
          host_.same_type(host_.symbol_type(named), host_.type_of(item))) {
        return declared;
      }
    }
    return types_(host_.type_of(item));
  }

  // A field of a nameless block becomes a member of the block's variable.
  void spell_out_field(source_node_id id) {
    const symbol_facts<source_symbol_id> field = program_[program_[id].symbol].facts;
    if (program_[id].kind == category::reference) {
      source_node& access = program_.nodes[id];
      access.kind = category::member;
      access.symbol = {};
      access.operation = program_.operations.add(operations::member{field.field});
      access.children = program_.child_lists.add_defaults(1);
      const source_type_id type = program_[field.block].type;
      close(open({.kind = category::reference, .type = type, .symbol = field.block}, 0, 0));
    }
  }

  void capture_signature(node function, source_node_id id) {
    std::vector<source_symbol_id> parameters;
    for (std::size_t index = 0; index < host_.parameter_count(function); ++index) {
      parameters.push_back(symbol_id(host_.parameter(function, index)));
      program_.symbols[parameters.back()].mode = passing_of(host_, function, index);
    }
    source_symbol& named = program_.symbols[program_[id].symbol];
    named.definition = id;
    named.location = program_[id].location;
    named.parameters = std::move(parameters);
    if (host_.is_entry_point(function)) {
      named.entry = host_.describe_entry_point(function);
    }
  }

  source_symbol_id symbol_id(symbol named) {
    const source_symbol_id known = symbols_.get(named);
    return known ? known : add_symbol(named);
  }

  HEDDLE_NOINLINE source_symbol_id add_symbol(symbol named) {
    symbol_facts<symbol> facts = host_.describe_symbol(named);
    source_symbol copy{.name = std::string(host_.name(named)),
                       .where = host_.storage(named),
                       .type = types_(host_.symbol_type(named)),
                       .facts = {.attributes = facts.attributes,
                                 .space = facts.space,
                                 .layout = facts.layout,
                                 .initial_value = std::move(facts.initial_value),
                                 .names_place = facts.names_place,
                                 .block = facts.block ? symbol_id(facts.block) : source_symbol_id{},
                                 .field = facts.field,
                                 .unsupported = std::move(facts.unsupported)}};
    return symbols_[named] = program_.symbols.add(std::move(copy));
  }

  Host& host_;
  const call_graph<Host>& graph_;
  source_program& program_;
  type_capture<Host> types_;
  operand_order<Host> order_;
  behaviours<Host> behaviours_;
  side_table<symbol, source_symbol_id> symbols_;
  small_stack<source_node_id, 32> path_;
};

}  // namespace heddle::ast::detail::importing

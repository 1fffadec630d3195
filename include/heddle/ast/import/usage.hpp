// What the import must know about a program before it writes any of it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <utility>
#include <vector>

#include <heddle/ast/import/formula_text.hpp>
#include <heddle/ast/import/program.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::ast::detail::importing {

struct symbol_usage {
  source_node_id first{};  // The first and the last reference.
  source_node_id last{};
  // A declaration, or the first assignment of a local that has none, if that can serve as one.
  source_node_id declaration{};
  source_symbol_id declared_in{};  // The function of a local.
  std::uint32_t writes = 0;        // Apart from the declaration.
  bool address_taken = false;
  bool beyond_entry_points = false;  // Another function uses it, or the module's scope does.
  bool at_function_top = false;      // A local that is used outside the scope it would get.
  bool has_atomics = false;
  bool is_atomic = false;  // Itself, or its elements.
  bool holds_depths = false;
  bool is_stage_variable = false;
};

// A stage variable is an input, an output, or a resource that shares its binding with another.
struct function_usage {
  std::vector<source_symbol_id> top_locals;
  std::vector<source_symbol_id> callees;
  std::vector<source_symbol_id> stage_variables;  // Those that it or a callee uses, in order.
};

using binding_point = std::pair<std::uint32_t, std::uint32_t>;

inline binding_point binding_of(const source_symbol& named) {
  return {named.facts.attributes.group.value_or(0), named.facts.attributes.binding.value_or(0)};
}

inline void sort_distinct(std::vector<source_symbol_id>& symbols) {
  std::ranges::sort(symbols);
  symbols.erase(std::ranges::unique(symbols).begin(), symbols.end());
}

class usage {
 public:
  explicit usage(const source_program& program) : program_(program) {
    for (const source_symbol& named : program.symbols) {
      has_shared_memory_ |= named.where == storage::workgroup || named.where == storage::device;
    }
    has_shared_memory_ |= std::ranges::any_of(
        program.types, [](const source_type& each) { return each.family == type_family::address; });
    find_stage_variables();
    nodes_.reserve(program.nodes.next_key());
    source_symbol_id function;
    for (std::size_t index = 1; index <= program.nodes.size(); ++index) {
      const source_node_id id(index);
      if (program[id].parent == source_program::root()) {
        function = program[id].kind == category::function ? program[id].symbol : source_symbol_id{};
      }
      place_node(id);
      record(id, function);
    }
    for (std::size_t index = 1; index <= program.symbols.size(); ++index) {
      place_local(source_symbol_id(index));
    }
    spread_stage_variables();
  }

  const symbol_usage& operator[](source_symbol_id id) const { return symbols_.get(id); }

  // The null symbol stands for the statements at module scope.
  const function_usage& of_function(source_symbol_id id) const { return functions_.get(id); }

  // Whether an expression is evaluated only for its effects.
  bool is_dropped(source_node_id id) const { return nodes_.get(id).is_dropped; }

  bool has_discard() const { return has_discard_; }

  bool is_atomic(source_type_id structure, std::uint32_t member) const {
    return atomic_members_.contains({structure, member});
  }

  bool uses_member(source_symbol_id variable, std::uint32_t member) const {
    return used_members_.contains({variable, member});
  }

 private:
  struct node_usage {
    source_node_id scope_end{};  // Where a declaration that stood here would stop being visible.
    bool is_dropped = false;
  };

  void place_node(source_node_id id) {
    const source_node& node = program_[id];
    const source_node& parent = program_[node.parent];
    nodes_[id] = {scope_end(id), stands_alone(id)};
    if (node.kind == category::case_clause && parent.kind == category::switch_ && node.slot != 0) {
      end_clause(node.parent, node.slot, id);
    }
  }

  source_node_id scope_end(source_node_id id) const {
    const source_node& node = program_[id];
    const source_node& parent = program_[node.parent];
    const bool update_sees_it = program_.language.has_continuing_blocks &&
                                program_[parent.parent].kind == category::loop &&
                                parent.slot == loop_slot::body;
    switch (parent.kind) {
      case category::group:
        return nodes_.get(node.parent).scope_end;
      case category::block:
        return update_sees_it ? program_[parent.parent].end : parent.end;
      case category::loop:
        return node.slot == loop_slot::initialiser ? parent.end : node.end;
      case category::module:
      case category::switch_:
        return parent.end;
      default:
        return node.end;
    }
  }

  // The statements after the previous label get a block of their own, which ends at this one.
  void end_clause(source_node_id owner, std::uint32_t slot, source_node_id label) {
    for (--slot; slot != 0 && program_[program_.child(owner, slot)].kind != category::case_clause;
         --slot) {
      std::vector<source_node_id> open{program_.child(owner, slot)};
      while (!open.empty()) {
        const source_node_id item = open.back();
        open.pop_back();
        nodes_[item].scope_end = label;
        if (program_[item].kind == category::group) {
          const auto items = program_.child_lists[program_[item].children];
          open.insert(open.end(), items.begin(), items.end());
        }
      }
    }
  }

  bool stands_alone(source_node_id id) const {
    const source_node& node = program_[id];
    const source_node& parent = program_[node.parent];
    const bool is_last = node.slot + 1 == parent.children.count;
    switch (parent.kind) {
      case category::expression_statement:
        return true;
      case category::loop:
        return node.slot != loop_slot::condition;
      case category::case_clause:
        return is_last;
      case category::comma:
        return !is_last || is_dropped(node.parent);
      case category::conditional:
        return node.slot != 0 && is_dropped(node.parent);
      default:
        return is_statement_slot(parent.kind, node.slot);
    }
  }

  void record(source_node_id id, source_symbol_id function) {
    const source_node& node = program_[id];
    if (node.kind == category::declaration) {
      symbols_[node.symbol].declaration = id;
      symbols_[node.symbol].declared_in = function;
    } else if (node.kind == category::reference) {
      record_reference(id, function);
    } else if (node.kind == category::call) {
      functions_[function].callees.push_back(node.symbol);
    } else if (node.kind == category::discard) {
      has_discard_ = true;
    } else if (node.children.count != 0 && node.operation) {
      record_operation(id);
    } else if (node.kind == category::construct && node.children.count == 2 &&
               program_[node.type].texture == texture_kind::depth) {
      symbols_[program_[program_.child(id, 0)].symbol].holds_depths = true;
    }
  }

  void find_stage_variables() {
    small_stack<binding_point, 32> bindings;
    for (const source_symbol& named : program_.symbols) {
      if (named.facts.attributes.binding && !named.facts.block) {
        bindings.push(binding_of(named));
      }
    }
    std::ranges::sort(bindings);
    symbols_.reserve(program_.symbols.next_key());
    for (std::size_t index = 1; index <= program_.symbols.size(); ++index) {
      const source_symbol& named = program_[source_symbol_id(index)];
      symbols_[source_symbol_id(index)].is_stage_variable =
          named.where == storage::input || named.where == storage::output ||
          (named.facts.attributes.binding &&
           std::ranges::equal_range(bindings, binding_of(named)).size() > 1);
    }
  }

  void record_reference(source_node_id id, source_symbol_id function) {
    const source_symbol_id symbol = program_[id].symbol;
    symbol_usage& used = symbols_[symbol];
    used.first = used.first ? used.first : id;
    used.last = id;
    used.beyond_entry_points |= program_[function].entry.stage == shader_stage::none;
    used.declared_in = used.declaration ? used.declared_in : function;
    if (used.is_stage_variable) {
      functions_[function].stage_variables.push_back(symbol);
      if (const auto* member = program_.operation_as<operations::member>(program_[id].parent)) {
        used_members_.insert({symbol, member->index});
      }
    }
    while (is_access(program_[program_[id].parent].kind) && program_[id].slot == 0) {
      id = program_[id].parent;
    }
    const source_node& whole = program_[id];
    const source_node& user = program_[whole.parent];
    const bool is_stored = is_update(user.kind) || user.kind == category::store ||
                           user.kind == category::store_element;
    if (user.kind == category::address_of || whole.passed == passing::reference ||
        (user.kind == category::declaration && program_[user.symbol].facts.names_place)) {
      used.address_taken = true;
    } else if ((is_stored && whole.slot == 0) || whole.passed != passing::value) {
      ++used.writes;
    }
  }

  void record_operation(source_node_id id) {
    const auto* function = program_.operation_as<builtin_function>(id);
    if (function != nullptr && family_of(*function) == builtin_family::atomic) {
      record_atomic(program_.child(id, 0));
    } else if (const auto* formula = program_.operation_as<operations::formula>(id);
               formula != nullptr && has_shared_memory_) {
      const formula_facts facts = survey(formula->text);
      for (std::size_t slot = 0; slot < std::min(program_.child_count(id), max_formula_operands);
           ++slot) {
        if (facts.is_atomic[slot]) {
          record_atomic(program_.child(id, slot));
        }
      }
    }
  }

  void record_atomic(source_node_id target) {
    bool in_member = false;
    while (true) {
      const source_node& node = program_[target];
      const auto* member = program_.operation_as<operations::member>(target);
      if (member != nullptr && !std::exchange(in_member, true)) {
        atomic_members_.insert({program_[program_.child(target, 0)].type, member->index});
      }
      const source_node_id declaration = symbols_.get(node.symbol).declaration;
      if (is_access(node.kind) || node.kind == category::address_of) {
        target = program_.child(target, 0);
      } else if (program_[node.symbol].facts.names_place && declaration &&
                 program_[declaration].end <= target) {
        target = program_.child(declaration, 0);
      } else {
        symbols_[node.symbol].has_atomics = true;
        symbols_[node.symbol].is_atomic = symbols_[node.symbol].is_atomic || !in_member;
        return;
      }
    }
  }

  // The statement `x = value;` that a reference starts, if it starts one.
  source_node_id assignment_started_by(source_node_id reference) const {
    const source_node_id user = program_[reference].parent;
    const bool fits = program_[user].kind == category::assignment && program_[reference].slot == 0;
    return fits && is_dropped(user) ? user : source_node_id{};
  }

  bool uses_symbol(source_node_id root, source_symbol_id symbol) const {
    return std::ranges::any_of(program_.subtree(root),
                               [&](const source_node& node) { return node.symbol == symbol; });
  }

  void place_local(source_symbol_id symbol) {
    symbol_usage& used = symbols_[symbol];
    if (program_[symbol].where != storage::local || !used.first) {
      return;
    }
    source_node_id statement = used.declaration;
    if (!statement) {
      statement = assignment_started_by(used.first);
      const source_node_id parent = program_[statement].parent;
      statement = program_[parent].kind == category::expression_statement ? parent : statement;
    }
    const bool is_seen = statement && used.last < nodes_.get(statement).scope_end;
    if (used.declaration && is_seen) {
      return;
    }
    const source_node_id assignment = program_[used.first].parent;
    if (is_seen && !uses_symbol(program_.child(assignment, 1), symbol)) {
      used.declaration = assignment;
      --used.writes;
    } else {
      used.at_function_top = true;
      functions_[used.declared_in].top_locals.push_back(symbol);
    }
  }

  void take_stage_variables(source_symbol_id caller, std::vector<source_symbol_id> callees) {
    sort_distinct(callees);
    std::vector<source_symbol_id>& own = functions_[caller].stage_variables;
    for (const source_symbol_id callee : callees) {
      const std::vector<source_symbol_id>& theirs = functions_.get(callee).stage_variables;
      own.insert(own.end(), theirs.begin(), theirs.end());
    }
    sort_distinct(own);
  }

  void spread_stage_variables() {
    for (const source_symbol_id function : program_.functions) {
      take_stage_variables(function, functions_.get(function).callees);
    }
    take_stage_variables({}, functions_.get({}).callees);
    for (const source_symbol_id function : program_.functions) {
      if (program_[function].entry.stage != shader_stage::none) {
        take_stage_variables(function, {source_symbol_id{}});
      }
    }
  }

  const source_program& program_;
  bool has_shared_memory_ = false;  // Without it nothing is atomic.
  bool has_discard_ = false;
  side_table<source_node_id, node_usage> nodes_;
  side_table<source_symbol_id, symbol_usage> symbols_;
  side_table<source_symbol_id, function_usage> functions_;
  std::set<std::pair<source_type_id, std::uint32_t>> atomic_members_;
  std::set<std::pair<source_symbol_id, std::uint32_t>> used_members_;
};

}  // namespace heddle::ast::detail::importing

// WGSL's alias analysis: a call may not reach one variable by two routes if either route writes.
//
// It scans the nodes of the functions that take pointers, callees first, and checks the calls that
// pass them. Only if a pointer to a module-scope variable is passed does it scan the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <heddle/core/side_table.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr access_mode combine(access_mode left, access_mode right) {
  return static_cast<access_mode>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

constexpr bool conflict(access_mode left, access_mode right) {
  return left != access_mode::none && right != access_mode::none &&
         combine(left, right) != access_mode::read;
}

// What a built-in does to the memory that its pointer argument points to.
constexpr access_mode access_by(builtin_function function) {
  if (function == builtin_function::atomic_load ||
      function == builtin_function::workgroup_uniform_load) {
    return access_mode::read;
  }
  return family_of(function) == builtin_family::atomic ? access_mode::read_write
                                                       : access_mode::none;
}

struct root_facts {
  ast::symbol_id root{};  // Of a `let` that is a pointer.
  access_mode access{};   // Of a pointer parameter: what its function does through it.
  access_mode in_call{};  // What `call` does through the arguments so far with this root.
  ast::node_id call{};
  ast::node_id argument{};   // The last of those.
  std::uint32_t number = 0;  // Counts, from 1, the module-scope variables that are passed.
};

class alias_analysis {
 public:
  explicit alias_analysis(context& in) : in_(in), tree_(in.tree) {}

  // Needs `order` to have callees first.
  void run() {
    for (const global_id id : in_.order) {
      if (in_.globals[id].takes_pointers) {
        scan(id, true);
        continue;
      }
      for (const ast::node_id node : in_.pointer_nodes[in_.globals[id].pointer_nodes]) {
        visit(id, node, true);
      }
    }
    if (passed_globals_.empty()) {
      return;
    }
    global_accesses_.clear();
    for (const global_id id : in_.order) {
      if (in_.globals[id].keyword == token_kind::fn) {
        scan(id, false);
      }
    }
    for (std::uint32_t batch = 0; batch <= global_count_ / 64; ++batch) {
      check_passed_globals(batch);
    }
  }

 private:
  // An access to a numbered variable: by a function, or through a pointer that is passed to it.
  struct global_access {
    global_id function{};
    ast::symbol_id variable{};
    access_mode access{};
    std::uint32_t offset = 0;
  };

  struct access_bits {
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
  };

  bool is_pointer(ast::node_id value) const {
    return tree_.type_of(value).kind == ast::type_kind::pointer;
  }

  // Every place and pointer is built on its first operand.
  ast::symbol_id root_of(ast::node_id view) const {
    while (!tree_[view].is<ast::reference>()) {
      view = tree_.child(view, 0);
    }
    const ast::symbol_id named = tree_[view].as<ast::reference>().symbol;
    return tree_[named].kind == ast::symbol_kind::let ? facts_.get(named).root : named;
  }

  void record(global_id function, ast::node_id view, access_mode access) {
    const ast::symbol_id root = root_of(view);
    if (tree_[root].kind == ast::symbol_kind::parameter) {
      facts_[root].access = combine(facts_[root].access, access);
    } else if (facts_.get(root).number != 0) {
      global_accesses_.push({function, root, access});
    }
  }

  // What the node does to the place or through the pointer that is its operand in `slot`.
  access_mode access_to(const ast::node& node, std::size_t slot, ast::node_id operand) const {
    if (tree_[operand].is_place()) {
      if (slot == 0 && (node.is_place() || node.is<ast::address_of>())) {
        return access_mode::none;
      }
      const bool updates = node.is<ast::assignment>() || node.is<ast::compound_assignment>() ||
                           node.is<ast::increment>();
      return slot == 0 && updates ? access_mode::write : access_mode::read;
    }
    if (const auto* call = node.try_as<ast::call>()) {
      return facts_.get(tree_.parameters(call->callee)[slot]).access;
    }
    const auto* intrinsic = node.try_as<ast::intrinsic>();
    return intrinsic && is_pointer(operand) ? access_by(intrinsic->function) : access_mode::none;
  }

  void scan(global_id function, bool checks_calls) {
    const global& declared = in_.globals[function];
    const std::size_t last = tree_[declared.symbol].declaration.index();
    for (std::size_t index = declared.first_node.index(); index < last; ++index) {
      visit(function, ast::node_id(index), checks_calls);
    }
  }

  void visit(global_id function, ast::node_id id, bool checks_calls) {
    const ast::node& node = tree_[id];
    std::size_t slot = 0;
    for (const ast::node_id operand : tree_.children(id)) {
      const access_mode access = access_to(node, slot++, operand);
      if (access != access_mode::none) {
        record(function, operand, access);
        if (checks_calls && node.is<ast::call>() && !tree_[operand].is_place()) {
          check_argument(id, operand, access);
        }
      } else if (node.is<ast::declaration>() && is_pointer(operand)) {
        const ast::symbol_id root = root_of(operand);
        facts_[node.as<ast::declaration>().symbol].root = root;
      }
    }
  }

  void check_argument(ast::node_id call, ast::node_id argument, access_mode access) {
    const ast::symbol_id root = root_of(argument);
    const ast::name_id callee = tree_[tree_[call].as<ast::call>().callee].name;
    const std::uint32_t offset = tree_[argument].source_offset;
    root_facts& facts = facts_[root];
    const access_mode earlier = facts.call == call ? facts.in_call : access_mode::none;
    if (conflict(earlier, access) && !in_.has_given_up()) {
      in_.fail(offset, "two arguments point into ", tree_[root].name, ", and ", callee,
               " writes through one of them");
      in_.note(tree_[facts.argument].source_offset, "the other argument is here");
    }
    facts.in_call = combine(earlier, access);
    facts.call = call;
    facts.argument = argument;
    if (tree_[root].at_module_scope) {
      facts.number = facts.number == 0 ? ++global_count_ : facts.number;
      passed_globals_.push({in_.names[callee].global, root, access, offset});
    }
  }

  // The variable's bit, or 0 if it is in another batch.
  std::uint64_t bit_of(ast::symbol_id variable, std::uint32_t batch) const {
    const std::uint32_t number = facts_.get(variable).number;
    return number / 64 == batch ? std::uint64_t{1} << (number % 64) : 0;
  }

  // A batch is 64 of the numbered variables.
  void check_passed_globals(std::uint32_t batch) {
    std::vector<access_bits> reached(in_.globals.size() + 1);
    for (const global_access& each : global_accesses_) {
      access_bits& bits = reached[each.function.index()];
      (each.access == access_mode::read ? bits.reads : bits.writes) |= bit_of(each.variable, batch);
    }
    for (const global_id id : in_.order) {
      for (const use link : in_.uses[in_.globals[id].body_uses]) {
        reached[id.index()].reads |= reached[link.target.index()].reads;
        reached[id.index()].writes |= reached[link.target.index()].writes;
      }
    }
    for (const global_access& passed : passed_globals_) {
      const access_bits bits = reached[passed.function.index()];
      const std::uint64_t clashing =
          bits.writes | (passed.access == access_mode::read ? 0 : bits.reads);
      if ((clashing & bit_of(passed.variable, batch)) != 0 && !in_.has_given_up()) {
        in_.fail(passed.offset, "this argument points into ", tree_[passed.variable].name,
                 ", which ", in_.globals[passed.function].name.name(),
                 " also uses by name, and one of the two accesses writes");
      }
    }
  }

  context& in_;
  const ast::module& tree_;
  side_table<ast::symbol_id, root_facts> facts_;
  table_storage<global_access> passed_globals_;
  table_storage<global_access> global_accesses_;
  std::uint32_t global_count_ = 0;
};

}  // namespace heddle::wgsl::detail::parsing

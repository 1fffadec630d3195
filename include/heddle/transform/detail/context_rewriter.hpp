// Rewrites one function to reach its variables through a context.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/factories.hpp>
#include <heddle/host/names.hpp>
#include <heddle/transform/detail/statements.hpp>

namespace heddle::detail {

constexpr bool is_stored_in_context(storage where) {
  return is_function_scope(where) || where == storage::invocation;
}

// Which variables become fields, and which functions need the context.
template <class Host>
struct context_plan {
  constexpr explicit context_plan(scratch* memory)
      : variables(memory), numbers(memory), needs_context(memory) {}

  small_stack<symbol_of<Host>> variables;
  side_table<symbol_of<Host>, std::uint32_t> numbers;  // One more than the variable's field.
  side_table<symbol_of<Host>, bool> needs_context;

  constexpr bool has_field(symbol_of<Host> variable) const { return numbers.get(variable) != 0; }
  constexpr std::size_t field_of(symbol_of<Host> variable) const {
    return numbers.get(variable) - 1;
  }
};

template <class Host>
class context_rewriter {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr context_rewriter(Host& host, const context_plan<Host>& plan,
                             const context_of<Host>& context, node function, symbol holder)
      : host_(host),
        plan_(plan),
        context_(context),
        function_(function),
        holder_(holder),
        in_entry_point_(host.is_entry_point(function)) {}

  // `initialisers` are what an entry point does first. They may name moved variables.
  constexpr void run(std::span<const node> initialisers, diagnostics& messages) {
    const node body = host_.child(function_, 0);
    prepend(body, initialisers);
    small_stack<node> opening(scratch_of(host_));
    if (in_entry_point_) {
      opening.push(host_.make_declaration(holder_, node{}));
    }
    store_parameters(opening);
    rebuild(host_, function_, *this, messages);
    if (!copied_back_.empty() && has(behaviours(host_, body).of(body), behaviour::next)) {
      host_.splice(body, host_.child_count(body), 0, copy_back());
    }
    opening.append(borrows_.from(0));
    prepend(body, opening.from(0));
  }

  constexpr void borrow([[maybe_unused]] symbol variable) {
    if constexpr (borrows_variables<Host>) {
      borrows_.push(host_.make_borrow(holder_, context_, plan_.field_of(variable)));
    }
  }

  constexpr edit<Host> rewrite(is<category::reference> /*node*/, const edit_cursor<Host>& at) {
    const symbol variable = host_.symbol_of(at.node());
    if (!plan_.has_field(variable) ||
        (in_entry_point_ && !is_stored_in_context(host_.storage(variable)))) {
      return at.keep();
    }
    return at.replace(field(variable));
  }

  constexpr void rewrite(is<category::call> /*node*/, const edit_cursor<Host>& at) {
    if (plan_.needs_context.get(host_.symbol_of(at.node()))) {
      host_.pass_holder(at.node(), holder_);
    }
  }

  constexpr edit<Host> rewrite(is<category::declaration> /*node*/, const edit_cursor<Host>& at) {
    if (!is_moved(at.node()) || is_a(host_, at.parent(), category::group)) {
      return at.keep();
    }
    const node store = store_for(at.node());
    return store ? at.replace(store) : at.drop();
  }

  // A store cannot stand among the declarators of `int a, b;`, so they become statements too.
  constexpr edit<Host> rewrite(is<category::group> /*node*/, const edit_cursor<Host>& at) {
    const bool is_statement = holds_statement(host_, at.parent(), at.slot());
    return is_statement && has_moved(at.node()) ? at.splice(dissolve(at.node())) : at.keep();
  }

  // Nor can those statements stay in the header of a loop.
  constexpr edit<Host> rewrite(is<category::loop> /*node*/, const edit_cursor<Host>& at) {
    if (!has_moved(at.child(loop_slot::initialiser))) {
      return at.keep();
    }
    std::vector<node> statements = dissolve(host_.take(at.node(), loop_slot::initialiser));
    statements.push_back(at.take_self());
    return at.replace(host_.make_block(statements));
  }

  constexpr edit<Host> rewrite(is<category::return_> /*node*/, const edit_cursor<Host>& at) {
    if (copied_back_.empty()) {
      return at.keep();
    }
    std::vector<node> statements = copy_back();
    if (const node value = take_any(host_, at.node(), 0); value && host_.has_value(value)) {
      const symbol result = host_.make_temporary(value, mutability::fixed);
      statements.insert(statements.begin(), host_.make_declaration(result, value));
      host_.put(at.node(), 0, host_.make_reference(result));
    } else if (value) {
      statements.insert(statements.begin(), host_.make_statement(value));
    }
    statements.push_back(at.take_self());
    return at.replace(host_.make_block(statements));
  }

 private:
  constexpr void prepend(node body, std::span<const node> statements) {
    if (!statements.empty()) {
      host_.splice(body, 0, 0, statements);
    }
  }

  HEDDLE_NOINLINE constexpr node field(symbol variable) {
    return host_.make_field(holder_, context_, plan_.field_of(variable));
  }

  constexpr bool is_moved(node item) const {
    return is_a(host_, item, category::declaration) && plan_.has_field(host_.symbol_of(item));
  }

  constexpr bool has_moved(node group) const {
    const std::size_t count = is_a(host_, group, category::group) ? host_.child_count(group) : 0;
    for (std::size_t slot = 0; slot < count; ++slot) {
      if (is_moved(host_.child(group, slot))) {
        return true;
      }
    }
    return false;
  }

  // What a moved variable's declaration becomes. It is null if there is nothing to store.
  constexpr node store_for(node declaration) {
    const symbol variable = host_.symbol_of(declaration);
    const node value = host_.child(declaration, 0) ? host_.take(declaration, 0) : zero(variable);
    return value ? host_.make_assignment(field(variable), value) : node{};
  }

  constexpr std::vector<node> dissolve(node group) {
    std::vector<node> statements = take_children(host_, group);
    for (node& item : statements) {
      item = is_moved(item) ? store_for(item) : item;
    }
    std::erase(statements, node{});
    return statements;
  }

  // Null where a variable starts out undefined.
  constexpr node zero([[maybe_unused]] symbol variable) {
    if constexpr (makes_zeros<Host>) {
      return host_.make_zero(variable);
    } else {
      return {};
    }
  }

  constexpr void store_parameters(small_stack<node>& statements) {
    for (std::size_t index = 0; index < host_.parameter_count(function_); ++index) {
      const symbol parameter = host_.parameter(function_, index);
      if (!plan_.has_field(parameter)) {
        continue;
      }
      const passing mode = passing_of(host_, function_, index);
      if (const node value =
              mode == passing::out ? zero(parameter) : host_.make_reference(parameter)) {
        statements.push(host_.make_assignment(field(parameter), value));
      }
      if (mode != passing::value) {
        copied_back_.push_back(parameter);
        uncover(parameter);
      }
    }
  }

  // A local of the same name would capture the copy at an exit.
  constexpr void uncover([[maybe_unused]] symbol parameter) {
    if constexpr (renames_symbols<Host>) {
      const bool is_visible = for_each_node(host_, function_, [&](node item) {
        const bool hides =
            host_.category(item) == category::declaration &&
            std::string_view(host_.name(host_.symbol_of(item))) == host_.name(parameter);
        return hides ? step::stop : step::descend;
      });
      if (!is_visible) {
        host_.set_name(parameter, std::string(host_.name(host_.make_flag())));
      }
    }
  }

  constexpr std::vector<node> copy_back() {
    std::vector<node> statements;
    for (const symbol parameter : copied_back_) {
      const node place = host_.make_reference(parameter);
      statements.push_back(host_.make_assignment(place, field(parameter)));
    }
    return statements;
  }

  Host& host_;
  const context_plan<Host>& plan_;
  const context_of<Host>& context_;
  node function_;
  symbol holder_;
  bool in_entry_point_;
  small_stack<node> borrows_{scratch_of(host_)};
  std::vector<symbol> copied_back_;
};

}  // namespace heddle::detail

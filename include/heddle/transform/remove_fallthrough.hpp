// Makes each clause of a switch stand alone. Clauses that run into one another become one clause,
// which first finds out where it was entered, so no statement is copied.
//
//   switch (f()) {             int selector = f();
//     case 1: a();             switch (selector) {
//     default: b(); break;  =>   case 1: default: {
//     case 2: c();                 int entry = 0;
//   }                              switch (selector) { case 1: break; default: entry = 1; break; }
//                                  if (entry < 1) { a(); }
//                                  b(); break; }
//                                case 2: { c(); break; } }
//
// A variable that is declared between the labels is declared before the switch instead.
//
// Needs: the Building tier. Guarantees: no_fallthrough. It nests a statement at most four blocks
// deeper for each switch around it. Costs: two walks of the statements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/statements.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle {

namespace detail {

template <class Host>
class fallthrough_remover {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit fallthrough_remover(Host& host) : host_(host), build_(host), exits_(host) {}

  // The behaviours are those of the old tree, so a switch is read before anything in it changes.
  step enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (kind == category::switch_) {
      open_.emplace_back(host_, exits_, at.node());
    }
    return is_expression(kind) ? step::skip : step::descend;
  }

  edit<Host> rewrite(is<category::switch_> /*node*/, const edit_cursor<Host>& at) {
    const switch_sections sections = std::move(open_.back());
    open_.pop_back();
    return sections.stand_alone() ? at.keep() : at.replace(rebuilt(at.node(), sections));
  }

  // Makes the references to each moved variable name its new declaration.
  void follow_moves() {
    if (!has_moves_) {
      return;
    }
    for_each_node<category::reference>(host_, host_.root(), [&](node item) {
      if (moved_.get(host_.symbol_of(item))) {
        host_.set_symbol(item, moved_.get(host_.symbol_of(item)));
      }
    });
  }

 private:
  // Nesting keeps the paths that the uniformity analysis sees, but WGSL limits its depth.
  static constexpr std::size_t most_nested_sections = 2;

  struct section {
    std::vector<node> values{};
    bool is_default = false;
    std::vector<node> statements{};
  };

  node rebuilt(node choice, const switch_sections& sections) {
    const node value = host_.take(choice, 0);
    selector_ = build_.temporary("selector", host_.type_of(value));
    before_ = {build_.declare(selector_, value)};
    std::vector<node> clauses;
    std::vector<section> chain;
    for (const switch_sections::section& own : sections.all) {
      chain.push_back(take_section(choice, own));
      const bool is_last = &own == &sections.all.back();
      if (is_last && own.reaches_its_end) {
        chain.back().statements.push_back(build_.break_());
      }
      if (is_last || !own.reaches_its_end) {
        clauses.push_back(joined(chain));
        chain.clear();
      }
    }
    before_.push_back(build_.switch_(build_.reference(selector_), clauses));
    return build_.block(before_);
  }

  section take_section(node choice, const switch_sections::section& range) {
    section taken;
    for (std::size_t slot = range.first; slot < range.end; ++slot) {
      const node item = host_.child(choice, slot);
      if (host_.category(item) != category::case_clause) {
        add_statement(taken, host_.take(choice, slot));
        continue;
      }
      const std::size_t body = host_.child_count(item) - 1;
      for (std::size_t value = 0; value < body; ++value) {
        taken.values.push_back(clone(host_, host_.child(item, value)));
      }
      taken.is_default = taken.is_default || host_.is_default_case(item);
      if (const node statement = take_any(host_, item, body)) {
        taken.statements.push_back(statement);
      }
    }
    return taken;
  }

  void add_statement(section& owner, node statement) {
    if (host_.category(statement) != category::group) {
      return add_or_move(owner, statement);
    }
    for (const node declaration : take_children(host_, statement)) {
      add_or_move(owner, declaration);
    }
  }

  // A moved variable gets a fresh name, which cannot hide anything from the earlier clauses.
  void add_or_move(section& owner, node statement) {
    if (!is_declaring(host_.category(statement))) {
      return owner.statements.push_back(statement);
    }
    const symbol old = host_.symbol_of(statement);
    if (host_.storage(old) != storage::local) {
      return before_.push_back(statement);
    }
    const symbol fresh = build_.variable(host_.name(old), host_.symbol_type(old));
    moved_[old] = fresh;
    has_moves_ = true;
    before_.push_back(build_.declare(fresh));
    if (const node value = take_any(host_, statement, 0)) {
      owner.statements.push_back(build_.assign(build_.reference(fresh), value));
    }
  }

  // One clause for sections that each run into the next.
  node joined(const std::vector<section>& chain) {
    section all;
    for (const section& own : chain) {
      all.values.insert(all.values.end(), own.values.begin(), own.values.end());
      all.is_default = all.is_default || own.is_default;
    }
    if (chain.size() > 1) {
      const symbol entry = build_.variable("entry", build_.numeric_type(scalar_kind::i32));
      all.statements = {build_.declare(entry, number(0)), find_entry(chain, entry)};
      const std::vector<node> skippable = guarded(chain, entry);
      all.statements.insert(all.statements.end(), skippable.begin(), skippable.end());
    }
    const std::vector<node>& last = chain.back().statements;
    all.statements.insert(all.statements.end(), last.begin(), last.end());
    return build_.clause(all.values, all.is_default, build_.block(all.statements));
  }

  node find_entry(const std::vector<section>& chain, symbol entry) {
    std::vector<node> clauses;
    for (std::size_t index = 0; index < chain.size(); ++index) {
      std::vector<node> values;
      for (const node value : chain[index].values) {
        values.push_back(clone(host_, value));
      }
      const node note = index == 0 ? node{} : build_.assign(build_.reference(entry), number(index));
      const node body = block_of(host_, {note, build_.break_()});
      clauses.push_back(build_.clause(values, chain[index].is_default, body));
    }
    return build_.switch_(build_.reference(selector_), clauses);
  }

  // Each section but the last, under the test that the chain was entered no later.
  std::vector<node> guarded(const std::vector<section>& chain, symbol entry) {
    std::vector<node> branches;
    for (std::size_t index = 0; index + 1 < chain.size(); ++index) {
      std::vector<node> statements = chain[index].statements;
      if (index % most_nested_sections != 0) {
        statements.insert(statements.begin(), branches.back());
        branches.pop_back();
      }
      const node test =
          build_.binary(op<binary_operator::less>, build_.reference(entry), number(index + 1));
      branches.push_back(build_.branch(test, build_.block(statements)));
    }
    return branches;
  }

  node number(std::size_t value) const { return build_.literal(static_cast<std::int32_t>(value)); }

  Host& host_;
  builder<Host> build_;
  behaviours<Host> exits_;
  std::vector<switch_sections> open_;
  symbol selector_{};
  std::vector<node> before_;
  symbol_map<Host> moved_;
  bool has_moves_ = false;
};

}  // namespace detail

struct remove_fallthrough {
  static constexpr std::string_view name = "remove-fallthrough";
  static constexpr auto establishes = properties<no_fallthrough>;
  static constexpr auto preserves =
      properties<simple_loops, ordered_effects, single_declarators, single_exit>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  template <building_tier Host>
  void run([[maybe_unused]] Host& host, [[maybe_unused]] diagnostics& messages) const {
    if constexpr (static_language<Host>.cases_fall_through && makes<Host, category::switch_>) {
      detail::fallthrough_remover<Host> remover(host);
      rebuild(host, host.root(), remover, messages);
      remover.follow_moves();
    }
  }
};

}  // namespace heddle

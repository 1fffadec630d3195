// The checks on declarations and on the names that refer to them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/names.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Host>
class scope_check {
 public:
  constexpr explicit scope_check(const validation<Host>& state)
      : state_(state), host_(state.host), checks_(state.checks) {
    scopes_.push(0);
  }

  constexpr void enter(const cursor<Host>& at, category kind) {
    track_continues(at, kind);
    if (opens_scope(at, kind)) {
      scopes_.push(bindings_.size());
    }
    visit_operand(at, kind);
    if (kind == category::module && is_unordered()) {
      declare_items(at);
    } else if (kind == category::function) {
      enter_function(at);
    }
  }

  HEDDLE_INLINE constexpr void visit_operand(const cursor<Host>& at, category kind) {
    if constexpr (lists_mentions<Host>) {
      host_.for_each_mention(at.node(), [&](symbol named) {
        if (named && kind != category::reference) {
          use(at, named, host_.language().spells_mentions);
        }
      });
    }
    if (kind == category::reference || kind == category::call) {
      use(at, host_.symbol_of(at.node()));
    }
  }

  constexpr void leave(const cursor<Host>& at, category kind) {
    // A variable is declared here, so that its own initialiser does not see it.
    if (is_declaration(kind) && !is_declared_ahead(at)) {
      declare(at, host_.symbol_of(at.node()));
    }
    if (kind == category::function || (opens_scope(at, kind) && !is_seen_by_update(at))) {
      close_scope();
    }
    if (kind == category::loop && has_continuing_block(at.node())) {
      close_scope();
    }
    if (is_loop(kind)) {
      first_continues_.pop();
    }
  }

  constexpr void finish() const {
    for (const auto& [named, where] : unresolved_) {
      if (state_.whole_tree || symbols_.get(named).declared) {
        state_.messages.error(where, concat("'", host_.name(named), "' is not in scope here"));
      }
    }
  }

 private:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  struct symbol_state {
    bool declared = false;
    bool has_body = false;
    bool visible = false;
    bool skipped = false;  // A `continue` can pass its declaration on the way to here.
  };

  static constexpr auto key_of(Host& host, symbol named) {
    if constexpr (requires { host.name_key(named); }) {
      return host.name_key(named);
    } else {
      return std::string(host.name(named));
    }
  }

  // `hidden` is the binding, counted from 1, that had the name before this one.
  struct binding {
    symbol named;
    std::size_t hidden;
    std::size_t order;
  };

  struct stray_use {
    symbol named;
    source_location where;
  };

  static constexpr bool is_declaration(category kind) {
    return kind == category::declaration || kind == category::type_declaration;
  }

  constexpr bool is_unordered() const { return host_.language().module_scope_is_unordered; }

  constexpr bool is_declared_ahead(const cursor<Host>& at) const {
    return is_unordered() && is_a(host_, at.parent(), category::module);
  }

  // A function's parameters and the top level of its body are one scope. A bare body is a scope.
  HEDDLE_INLINE constexpr bool opens_scope(const cursor<Host>& at, category kind) const {
    const category parent = at.parent() ? host_.category(at.parent()) : category::module;
    if (parent == category::branch || is_loop(parent)) {
      return is_statement_slot(parent, at.slot()) || kind == category::block;
    }
    return (kind == category::block && parent != category::function) || kind == category::loop ||
           kind == category::switch_;
  }

  constexpr bool has_continuing_block(node loop) const {
    const node body = host_.child(loop, loop_slot::body);
    return host_.language().has_continuing_blocks && body && !state_.malformed.get(body) &&
           is_a(host_, host_.child(loop, loop_slot::update), category::block);
  }

  constexpr bool is_seen_by_update(const cursor<Host>& at) const {
    return at.slot() == loop_slot::body && is_a(host_, at.parent(), category::loop) &&
           has_continuing_block(at.parent());
  }

  constexpr void track_continues(const cursor<Host>& at, category kind) {
    if (is_loop(kind)) {
      first_continues_.push(std::numeric_limits<std::size_t>::max());
    } else if (kind == category::continue_ && !first_continues_.empty()) {
      first_continues_.top() = std::min(first_continues_.top(), declared_count_);
    } else if (at.slot() == loop_slot::update && is_a(host_, at.parent(), category::loop)) {
      for (std::size_t index = scopes_.top(); index < bindings_.size(); ++index) {
        symbols_[bindings_[index].named].skipped = bindings_[index].order >= first_continues_.top();
      }
    }
  }

  constexpr void close_scope() {
    for (; bindings_.size() > scopes_.top(); bindings_.pop()) {
      symbols_[bindings_.top().named].visible = false;
      innermost(bindings_.top().named) = bindings_.top().hidden;
    }
    // A tree whose shape checks are switched off may close more scopes than it opened.
    if (scopes_.size() > 1) {
      scopes_.pop();
    }
  }

  constexpr std::size_t& innermost(symbol named) { return names_[key_of(host_, named)]; }

  constexpr bool enabled_for(symbol named, bool check) const {
    return host_.storage(named) == storage::type ? checks_.structures : check;
  }

  // Whether printing both with their names would confuse them. Functions may be overloaded.
  constexpr bool clash(symbol first, symbol second) const {
    return first != second && host_.language().declares_variables &&
           !std::string_view(host_.name(first)).empty() &&
           (host_.storage(first) != storage::function ||
            host_.storage(second) != storage::function);
  }

  constexpr void declare_items(const cursor<Host>& at) {
    const auto items = children_of(host_, at.node());
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
      const category kind = host_.category(items[slot]);
      const symbol named = kind == category::function || is_declaration(kind)
                               ? host_.symbol_of(items[slot])
                               : symbol{};
      if (named && (kind != category::function || !symbols_.get(named).declared)) {
        bind(named, [&] { return location_of(host_, items[slot]); });
      }
    }
  }

  constexpr void enter_function(const cursor<Host>& at) {
    const symbol named = host_.symbol_of(at.node());
    if (!symbols_.get(named).declared) {
      declare(at, named);
    }
    scopes_.push(bindings_.size());
    if (!at.child(0)) {
      return;
    }
    if (std::exchange(symbols_[named].has_body, true)) {
      state_.report(checks_.redeclarations, at, "'", host_.name(named), "' has two bodies");
    }
    for (std::size_t index = 0; index < host_.parameter_count(at.node()); ++index) {
      declare(at, host_.parameter(at.node(), index));
    }
  }

  constexpr void declare(const cursor<Host>& at, symbol named) {
    if (!named) {
      state_.report(checks_.references, at, "this declaration has no symbol");
    } else if (is_tracked(named)) {
      bind(named, [&] { return state_.locate(at); });
    }
  }

  // Finding a line and a column is dear, so `where()` is called only for a message.
  template <class Where>
  constexpr void bind(symbol named, Where where) {
    const std::size_t hidden = innermost(named);
    if (std::exchange(symbols_[named].declared, true)) {
      if (enabled_for(named, checks_.redeclarations)) {
        state_.messages.error(where(), concat("'", host_.name(named), "' is declared twice"));
      }
    } else if (hidden > scopes_.top() && clash(named, bindings_[hidden - 1].named) &&
               enabled_for(named, checks_.captured_names)) {
      state_.messages.error(
          where(), concat("two declarations in this scope are named '", host_.name(named), "'"));
    }
    if (!std::exchange(symbols_[named].visible, true)) {
      bindings_.push({named, hidden, declared_count_++});
      innermost(named) = bindings_.size();
    }
  }

  // Without declaration nodes, only parameters have a scope that the tree shows.
  constexpr bool is_tracked(symbol named) const {
    return host_.language().declares_variables || host_.storage(named) == storage::parameter;
  }

  constexpr void use(const cursor<Host>& at, symbol named, bool is_spelled = true) {
    if (!named) {
      state_.report(checks_.references, at, "this ", name_of(host_.category(at.node())),
                    " names no symbol");
      return;
    }
    if (!is_tracked(named)) {
      return;
    }
    const symbol declared = declared_with(at, named);
    if (!is_implicit(host_, declared) && !symbols_.get(declared).visible) {
      if (enabled_for(declared, checks_.references)) {
        unresolved_.push({declared, state_.locate(at)});
      }
      if (state_.whole_tree || symbols_.get(declared).declared) {
        return;
      }
    }
    if (symbols_.get(declared).skipped) {
      state_.report(checks_.references, at, "a continue skips the declaration of '",
                    host_.name(named), "'");
    }
    const std::size_t nearest = innermost(named);
    if (is_spelled && nearest != 0 && clash(named, bindings_[nearest - 1].named)) {
      state_.report(enabled_for(named, checks_.captured_names), at, "'", host_.name(named),
                    "' is hidden here by another declaration of that name");
    }
  }

  // The symbol whose declaration brings this one into scope: a field's block, or else itself.
  constexpr symbol declared_with([[maybe_unused]] const cursor<Host>& at, symbol named) const {
    if constexpr (has_nameless_blocks<Host>) {
      if (const block_field<symbol> field = host_.block_field_of(named); field.block) {
        if (std::string_view(host_.field_name(field.block, field.index)) != host_.name(named)) {
          state_.report(checks_.structures, at, "'", host_.name(named), "' is not field ",
                        field.index, " of the block '", host_.name(field.block), "'");
        }
        return field.block;
      }
    }
    return named;
  }

  const validation<Host>& state_;
  Host& host_;
  const validate_checks& checks_;
  side_table<symbol, symbol_state> symbols_;
  side_table<decltype(key_of(std::declval<Host&>(), symbol{})), std::size_t> names_;
  small_stack<binding> bindings_;
  small_stack<std::size_t> scopes_;  // How many bindings there were when each one opened.
  small_stack<stray_use> unresolved_;
  std::size_t declared_count_ = 0;
  small_stack<std::size_t> first_continues_;  // For each open loop, `declared_count_` at that time.
};

}  // namespace heddle::detail

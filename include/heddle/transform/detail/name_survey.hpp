// Follows the scopes of a module, and finds the declarations that cannot keep their names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/names.hpp>

namespace heddle {

// The rules of the language in which the tree will be printed. Under those of C++, a variable is in
// scope in its own type and initialiser and a parameter in those after it, a loop's header shares a
// scope with its body, and a member hides a type.
enum class scope_rules : std::uint8_t { host, cxx };

namespace detail {

// Only a declaration that hides another can capture a use, so expressions are visited only while
// such a declaration is in scope.
template <renames_symbols Host, class IsReserved>
class name_survey {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  struct entry {
    symbol named{};
    // Among the locals that are in scope together. Locals that never meet can share a short name.
    std::uint32_t rank = 0;
    bool is_local = false;
    bool is_public = false;
    bool must_change = false;
  };

  name_survey(Host& host, const IsReserved& is_reserved, scope_rules rules)
      : entries(scratch_of(host)),
        host_(host),
        is_reserved_(is_reserved),
        is_cxx_(rules == scope_rules::cxx) {
    declare_items(host.root());
    module_bindings_ = bindings_.size();
    walk(host, *this);
  }

  table_storage<entry> entries;  // In order of declaration.
  table_storage<node> structs;

  bool is_builtin_name([[maybe_unused]] std::string_view name) const {
    if constexpr (lists_builtin_names<Host>) {
      return host_.is_builtin_name(name);
    } else {
      return false;
    }
  }

  HEDDLE_INLINE step enter(any_node /*node*/, const cursor<Host>& at) {
    const node current = at.node();
    const category kind = host_.category(current);
    if (holds_only_expressions(kind)) {
      if (!sees_uses()) {
        return step::skip;
      }
      check_uses(current);
    } else if (declares_symbol(kind)) {
      return enter_declaration(current, kind);
    } else if (kind == category::block) {
      enter_block(at);
    } else if (is_break_target(kind)) {
      open_scope(current);
    }
    return step::descend;
  }

  HEDDLE_INLINE void leave(any_node /*node*/, const cursor<Host>& at) {
    if (!is_cxx_ && !scopes_.empty() && host_.category(at.node()) == category::declaration) {
      declare(host_.symbol_of(at.node()));
    }
    while (!scopes_.empty() && scopes_.top().owner == at.node()) {
      close_scope();
    }
  }

 private:
  using key = decltype(name_key_of(std::declval<Host&>(), symbol{}));
  static constexpr bool has_undeclared_symbols =
      requires(Host& host, symbol named) { host.is_implicit(named); };

  // Bindings and entries are named by one more than their index, so that 0 is none.
  struct binding {
    key name{};
    std::uint32_t entry = 0;
    std::uint32_t hidden = 0;
    bool hides = false;
  };

  struct scope {
    node owner{};
    std::size_t first_binding = 0;
    std::size_t first_rival = 0;  // From this binding on, a name cannot be declared again.
  };

  void declare_items(node list) {
    for (std::size_t slot = 0; slot < host_.child_count(list); ++slot) {
      const node item = host_.child(list, slot);
      const category kind = host_.category(item);
      if (kind == category::group) {
        declare_items(item);
      } else if (declares_symbol(kind)) {
        declare(host_.symbol_of(item), kind == category::function && host_.is_entry_point(item));
      }
    }
  }

  bool sees_uses() const { return hiding_ != 0 || has_undeclared_symbols; }

  step enter_declaration(node current, category kind) {
    if (kind == category::type_declaration) {
      structs.push(current);
    }
    if (!is_cxx_) {
      check_uses(current);
      // The variable comes into scope after its initialiser.
      if (kind == category::declaration && sees_uses()) {
        return step::descend;
      }
    }
    if (kind == category::function && host_.child(current, 0)) {
      open_scope(current);
      for (std::size_t index = 0; index < host_.parameter_count(current); ++index) {
        declare(host_.parameter(current, index));
      }
    } else if (!scopes_.empty()) {
      declare(host_.symbol_of(current));
    }
    if (is_cxx_) {
      check_uses(current);
    }
    return kind == category::function || (is_cxx_ && sees_uses()) ? step::descend : step::skip;
  }

  void enter_block(const cursor<Host>& at) {
    const category around = host_.category(at.parent());
    if (around == category::loop && at.slot() == loop_slot::body) {
      const node update = host_.child(at.parent(), loop_slot::update);
      const bool reaches_update =
          host_.language().has_continuing_blocks && is_a(host_, update, category::block);
      scopes_.push({reaches_update ? at.parent() : at.node(), bindings_.size(),
                    is_cxx_ ? scopes_.top().first_binding : bindings_.size()});
    } else if (around != category::function) {
      open_scope(at.node());
    }
  }

  void open_scope(node owner) { scopes_.push({owner, bindings_.size(), bindings_.size()}); }

  void close_scope() {
    const std::size_t first = scopes_.pop().first_binding;
    while (bindings_.size() > first) {
      const binding last = bindings_.pop();
      hiding_ -= last.hides ? 1 : 0;
      if (!entries[last.entry - 1].must_change) {
        innermost_[last.name] = last.hidden;
      }
    }
  }

  // Returns null for a symbol that has no name, or that has been seen.
  HEDDLE_INLINE entry* add_entry(symbol named, bool is_entry_point) {
    const std::string_view name = named ? host_.name(named) : std::string_view();
    if (name.empty() || entry_of_.get(named) != 0) {
      return nullptr;
    }
    entries.push({.named = named,
                  .is_public = is_entry_point || has_public_name(host_, named),
                  .must_change = is_reserved_(name)});
    entry_of_[named] = static_cast<std::uint32_t>(entries.size());
    return &entries.top();
  }

  void declare(symbol named, bool is_entry_point = false) {
    entry* const added = add_entry(named, is_entry_point);
    if (added == nullptr) {
      return;
    }
    added->is_local = !scopes_.empty();
    added->rank =
        static_cast<std::uint32_t>(added->is_local ? bindings_.size() - module_bindings_ : 0);
    binding fresh{name_key_of(host_, named), static_cast<std::uint32_t>(entries.size())};
    std::uint32_t& innermost = innermost_[fresh.name];
    if (innermost > (added->is_local ? scopes_.top().first_rival : 0)) {
      // Of two in one scope, the later gives way unless its name is public.
      if (added->is_public && !entries[bindings_[innermost - 1].entry - 1].is_public) {
        unbind(innermost);
      } else {
        added->must_change = true;
      }
    }
    if (!added->must_change) {
      fresh.hidden = std::exchange(innermost, static_cast<std::uint32_t>(bindings_.size() + 1));
      fresh.hides = fresh.hidden != 0 || is_builtin_name(host_.name(named));
      hiding_ += fresh.hides ? 1 : 0;
    }
    bindings_.push(fresh);
  }

  void unbind(std::uint32_t& innermost) {
    const binding& captor = bindings_[innermost - 1];
    entries[captor.entry - 1].must_change = true;
    innermost = captor.hidden;
  }

  // Whatever stands between a use of `name` and the entry that it means must change its name.
  void uncover(key name, std::uint32_t meant) {
    std::uint32_t& innermost = innermost_[name];
    while (innermost != 0 && bindings_[innermost - 1].entry != meant) {
      unbind(innermost);
    }
  }

  HEDDLE_INLINE void check_uses(node current) {
    if (sees_uses()) {
      uncover_uses(current);
    }
  }

  HEDDLE_NOINLINE void uncover_uses(node current) {
    for_each_use(host_, current, [&](symbol used) { check_use(used); });
    if constexpr (lists_builtin_names<Host>) {
      host_.for_each_builtin_name(current, [&](std::string_view name) { uncover(name, 0); });
    }
  }

  void check_use(symbol used) {
    if (is_implicit(host_, used)) {
      adopt(used);
    }
    const std::uint32_t meant = entry_of_.get(used);
    if (meant != 0 && !entries[meant - 1].must_change) {
      uncover(name_key_of(host_, used), meant);
    }
  }

  // A host without declaration nodes still has variables of the user's own. Any other implicit
  // symbol is built in or part of the interface, and keeps its name.
  void adopt(symbol used) {
    if (entry* const added = add_entry(used, false)) {
      const storage where = host_.storage(used);
      if (where != storage::local && where != storage::invocation && where != storage::workgroup) {
        added->is_public = true;
        added->must_change = false;
      }
    }
  }

  Host& host_;
  const IsReserved& is_reserved_;
  bool is_cxx_;
  std::size_t hiding_ = 0;  // Bindings in scope that hide something.
  std::size_t module_bindings_ = 0;
  small_stack<binding, 128> bindings_{scratch_of(host_)};
  small_stack<scope> scopes_;
  side_table<key, std::uint32_t> innermost_{scratch_of(host_)};
  side_table<symbol, std::uint32_t> entry_of_{scratch_of(host_)};
};

}  // namespace detail

}  // namespace heddle

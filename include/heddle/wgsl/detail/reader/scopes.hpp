// Declares names in functions, and finds what a name stands for. Each name points straight at its
// innermost declaration, so a look-up is no search.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/core/spelling_guess.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/dialects.hpp>

namespace heddle::wgsl::detail::parsing {

// Forgets every local from `first` on.
inline void forget_locals(context& in, local_id first) {
  for (std::uint32_t index = in.locals.next_key().index(); index != first.index(); --index) {
    const local& leaving = in.locals[local_id(index - 1)];
    in.names[leaving.name].local = leaving.hidden;
  }
  in.locals.truncate(first);
}

// Locals that are declared while this lives go out of scope with it.
class scope {
 public:
  explicit scope(context& in) : in_(in), outer_start_(in.scope_start) {
    in.scope_start = in.locals.next_key();
  }

  scope(const scope&) = delete;
  scope& operator=(const scope&) = delete;

  ~scope() {
    forget_locals(in_, in_.scope_start);
    in_.scope_start = outer_start_;
  }

 private:
  context& in_;
  local_id outer_start_;
};

inline failure fail_redeclared(context& in, ast::name_id name, std::uint32_t offset,
                               std::uint32_t first_offset) {
  in.fail(offset, name, " is already declared in this scope");
  return in.note(first_offset, "the first declaration is here");
}

// A null symbol keeps the name from causing more errors.
inline bool declare_local(context& in, ast::name_id name, ast::symbol_id symbol,
                          std::uint32_t offset) {
  const local_id hidden = in.names[name].local;
  if (hidden >= in.scope_start) {
    return fail_redeclared(in, name, offset, in.locals[hidden].offset);
  }
  in.names[name].local = in.locals.add({name, symbol, hidden, offset});
  return true;
}

HEDDLE_NOINLINE inline void add_use(context& in, use link) {
  in.uses.append(in.current_uses, link);
}

// Notes that the current declaration depends on `target`.
inline void record_use(context& in, global_id target, std::uint32_t offset) {
  if (in.globals[target].last_user != in.current) {
    in.globals[target].last_user = in.current;
    add_use(in, {target, offset});
  }
}

// Notes a call or a `let` for the alias analysis.
inline void record_pointer_node(context& in, ast::node_id node) {
  in.pointer_nodes.append(in.globals[in.current].pointer_nodes, node);
}

HEDDLE_NOINLINE HEDDLE_COLD inline void report_unknown_name(context& in, token name) {
  if (const std::string_view cause = explain_unknown_name(in.tree[name.name()]); !cause.empty()) {
    in.fail(name.offset(), "unknown name ", name.name(), cause);
    return;
  }
  spelling_guess guess(in.tree[name.name()]);
  for (const local& candidate : in.locals) {
    guess.consider(in.tree[candidate.name]);
  }
  for (const global& candidate : in.globals) {
    if (candidate.name.kind() == token_kind::identifier) {
      guess.consider(in.tree[candidate.name.name()]);
    }
  }
  for (const word_table::entry& candidate : words.entries()) {
    if (candidate.meaning.kind != word_kind::reserved) {
      guess.consider(candidate.text);
    }
  }
  in.fail(name.offset(), "unknown name ", name.name(), std::string_view(guess.hint()));
}

HEDDLE_NOINLINE HEDDLE_COLD inline void report_bypassed(context& in, const local& skipped,
                                                        std::uint32_t used_at) {
  in.fail(skipped.bypassed_at, "this 'continue' skips the declaration of ", skipped.name,
          ", which the 'continuing' block uses");
  in.note(skipped.offset, skipped.name, " is declared here");
  in.note(used_at, skipped.name, " is used here");
}

// The kind is `broken` if there is an error.
HEDDLE_INLINE inline meaning look_up(context& in, token name) {
  const name_entry& entry = in.names[name.name()];
  if (entry.local) {
    const local& found = in.locals[entry.local];
    if (found.bypassed_at != ast::no_offset) [[unlikely]] {
      report_bypassed(in, found, name.offset());
      return {word_kind::broken};
    }
    return {found.symbol ? word_kind::value : word_kind::broken, found.symbol.index()};
  }
  if (entry.global) {
    record_use(in, entry.global, name.offset());
    return in.globals[entry.global].meaning;
  }
  if (entry.predeclared.kind > word_kind::reserved) {
    return entry.predeclared;
  }
  if (entry.predeclared.kind == word_kind::none) {
    report_unknown_name(in, name);
  }
  return {word_kind::broken};
}

constexpr std::string_view describe(word_kind kind) {
  switch (kind) {
    case word_kind::builtin:
      return "a built-in function";
    case word_kind::address_space:
      return "an address space";
    case word_kind::access_mode:
      return "an access mode";
    case word_kind::texel_format:
      return "a texel format";
    case word_kind::value:
      return "a value";
    case word_kind::function:
      return "a function";
    default:
      return "a type";
  }
}

// For a name that stands for the wrong kind of thing.
HEDDLE_NOINLINE HEDDLE_COLD inline failure fail_misused(context& in, token name, meaning found,
                                                        word_kind wanted) {
  if (found.kind == word_kind::broken) {
    return {};
  }
  in.fail(name.offset(), name.name(), " is ", describe(found.kind), ", not ", describe(wanted));
  const name_entry& entry = in.names[name.name()];
  if (entry.local) {
    in.note(in.locals[entry.local].offset, name.name(), " is declared here");
  } else if (entry.global) {
    in.note(in.globals[entry.global].name.offset(), name.name(), " is declared here");
  }
  return {};
}

// Some enums have values that only an import can give a module.
template <named_enum Enum>
constexpr bool can_be_spelled([[maybe_unused]] Enum value) {
  if constexpr (requires { is_in_wgsl(value); }) {
    return is_in_wgsl(value);
  }
  return true;
}

// Reads one of the names that mean something only in one place, such as `flat` in @interpolate.
// `what` is "interpolation type" and so on.
template <named_enum Enum>
bool parse_enumerator(context& in, Enum& result, std::string_view what) {
  if (!is_word(in.peek().kind())) {
    return in.expected(token_kind::identifier);
  }
  const token name = in.take();
  if (const auto found = from_name<Enum>(in.tree[name.name()]); found && can_be_spelled(*found)) {
    result = *found;
    return true;
  }
  spelling_guess guess(in.tree[name.name()]);
  for (std::size_t index = 0; index < enum_names<Enum>.size(); ++index) {
    if (can_be_spelled(static_cast<Enum>(index))) {
      guess.consider(enum_names<Enum>[index]);
    }
  }
  return in.fail(name.offset(), "unknown ", what, " ", name.name(), std::string_view(guess.hint()));
}

}  // namespace heddle::wgsl::detail::parsing

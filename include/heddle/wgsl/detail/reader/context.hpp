// The state of one reading, with the means to step through tokens and to report errors.
//
// Every parsing function takes this as `in`. One that fails has reported why, or has met a name
// whose declaration was already reported, and returns false or a null handle.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/module.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/ast/typing/typer.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/detail/reader/workspace.hpp>
#include <heddle/wgsl/limits.hpp>

namespace heddle::wgsl::detail::parsing {

// Converts to whatever means "failed".
struct failure {
  constexpr operator bool() const { return false; }

  template <class Tag>
  constexpr operator handle<Tag>() const {
    return {};
  }
};

class context : public workspace {
 public:
  context(workspace&& memory, ast::module& module, diagnostics& sink, const limits& stated)
      : workspace(std::move(memory)),
        tree(module),
        messages(sink),
        bounds(stated),
        typing(module, sink),
        errors_before_(sink.error_count()) {}

  ast::module& tree;
  diagnostics& messages;
  const limits bounds;
  ast::typing::typer typing;

  token* cursor = nullptr;
  std::uint32_t expression_depth = 0;
  bool lost = false;  // A syntax error leaves no safe place to go on from in this declaration.

  std::size_t stage_variables = 0;  // The inputs and outputs that entry points get from structs.

  global_id current{};
  slice<use> current_uses{};
  bool in_function = false;
  local_id scope_start{1};

  token peek() const { return *cursor; }
  token take() { return *cursor++; }
  bool at(token_kind kind) const { return cursor->kind() == kind; }
  std::uint32_t offset() const { return cursor->offset(); }
  std::uint32_t position() const { return static_cast<std::uint32_t>(cursor - tokens.data()); }

  bool accept(token_kind kind) {
    if (!at(kind)) {
      return false;
    }
    ++cursor;
    return true;
  }

  bool expect(token_kind kind) { return accept(kind) || expected(kind); }

  // Ends a list whose last item may have a comma after it.
  bool close_list(token_kind closer) {
    accept(token_kind::comma);
    return expect(closer);
  }

  // After an item of such a list: steps over the comma, and says whether another item follows.
  bool list_continues(token_kind closer) { return accept(token_kind::comma) && !at(closer); }

  // The nodes on the `pending` stack from `first` on.
  std::span<const ast::node_id> pending_from(std::size_t first) const {
    return pending.from(first);
  }

  // Makes them the children of a new node.
  ast::node_id adopt_pending(const ast::node& parent, std::size_t first) {
    const ast::node_id result = tree.add(parent, pending_from(first));
    pending.truncate(first);
    return result;
  }

  bool has_failed() const { return messages.error_count() != errors_before_; }
  bool has_given_up() const {
    return messages.error_count() - errors_before_ >= std::max(bounds.errors, 1U);
  }

  // The parts of a message may be text, numbers, enumerators, names and types. Names and types are
  // quoted. Nothing is formatted in the caller, whose stack frame stays small.
  template <class... Parts>
  HEDDLE_NOINLINE HEDDLE_COLD failure fail(std::uint32_t where, Parts... parts) {
    messages.error(tree.locate(where), concat(spell(parts)...));
    return {};
  }

  // Adds to the last message.
  template <class... Parts>
  HEDDLE_NOINLINE HEDDLE_COLD failure note(std::uint32_t where, Parts... parts) {
    messages[messages.size() - 1].add_note(tree.locate(where), concat(spell(parts)...));
    return {};
  }

  template <class... Parts>
  HEDDLE_NOINLINE HEDDLE_COLD failure fail_syntax(Parts... parts) {
    lost = true;
    return fail(offset(), parts...);
  }

  HEDDLE_NOINLINE HEDDLE_COLD failure expected(std::string_view wanted) {
    const std::string found =
        at(token_kind::identifier) ? spell(peek().name()) : spell(peek().kind());
    return fail_syntax("expected ", wanted, ", but found ", std::string_view(found));
  }

  HEDDLE_NOINLINE HEDDLE_COLD failure expected(token_kind wanted) {
    return expected(spell(wanted));
  }

  // `what` is "@location", "the type f16" and so on.
  template <class... Parts>
  bool require(ast::extension needed, std::uint32_t where, Parts... what) {
    return tree.enables(needed) || fail(where, what..., " needs 'enable ", needed, ";'");
  }

 private:
  static std::string_view spell(std::string_view text) { return text; }
  static std::int64_t spell(std::int64_t number) { return number; }
  static std::string_view spell(named_enum auto value) { return name_of(value); }
  std::string spell(ast::name_id name) const { return concat('\'', tree[name], '\''); }
  std::string spell(ast::type_id type) const { return concat('\'', type_name(tree, type), '\''); }

  static std::string spell(token_kind kind) {
    const std::string_view quote = kind < token_kind::identifier ? "'" : "";
    return concat(quote, name_of(kind), quote);
  }

  std::size_t errors_before_;
};

// Expressions in types, attributes and assertions leave no node in the tree.
class node_mark {
 public:
  explicit node_mark(const ast::module& tree)
      : next_node_(tree.nodes.next_key()), child_count_(tree.child_lists.size()) {}

  void roll_back(ast::module& tree) const {
    tree.nodes.truncate(next_node_);
    tree.child_lists.truncate(child_count_);
  }

 private:
  ast::node_id next_node_;
  std::uint32_t child_count_;
};

// The second of two entries with the same number, which is right after the first; or else null.
inline const numbered* find_repeat(std::span<numbered> entries) {
  std::sort(entries.begin(), entries.end());
  const auto first = std::adjacent_find(
      entries.begin(), entries.end(),
      [](const numbered& left, const numbered& right) { return left.number == right.number; });
  return first == entries.end() ? nullptr : &first[1];
}

// Checks the entries of `numbers`. `what` is "the case value " and so on.
inline bool check_unique(context& in, std::string_view what) {
  const numbered* const repeat = find_repeat(in.numbers);
  if (repeat == nullptr) {
    return true;
  }
  in.fail(repeat->offset, what, repeat->number, " is used twice");
  return in.note(repeat[-1].offset, "the first use is here");
}

}  // namespace heddle::wgsl::detail::parsing

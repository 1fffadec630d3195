// Parses calls: of constructors, of built-in functions and of the shader's own functions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>
#include <heddle/wgsl/detail/reader/stages.hpp>
#include <heddle/wgsl/detail/reader/type_specifiers.hpp>

namespace heddle::wgsl::detail::parsing {

// Pushes them on the `pending` stack.
inline bool parse_arguments(context& in) {
  if (!in.expect(token_kind::open_paren)) {
    return false;
  }
  if (!in.at(token_kind::close_paren)) {
    do {
      const ast::node_id argument = parse_expression(in);
      if (!argument) {
        return false;
      }
      in.pending.push(argument);
    } while (in.list_continues(token_kind::close_paren));
  }
  return in.expect(token_kind::close_paren);
}

inline bool check_callee(context& in, token name, ast::symbol_id callee, std::size_t count) {
  const ast::signature& signature = in.tree.signature_of(callee);
  if (!in.in_function) {
    return in.fail(name.offset(), name.name(), " cannot be called outside a function body");
  }
  if (signature.stage != shader_stage::none) {
    return in.fail(name.offset(), name.name(), " is an entry point, so it cannot be called");
  }
  if (signature.parameters.count != count) {
    in.fail(name.offset(), name.name(), " takes ", signature.parameters.count,
            signature.parameters.count == 1 ? " argument" : " arguments", ", not ", count);
    return in.note(in.tree[callee].source_offset, name.name(), " is declared here");
  }
  return true;
}

inline ast::node_id call_function(context& in, token name, ast::symbol_id callee,
                                  std::span<const ast::node_id> arguments) {
  if (!check_callee(in, name, callee, arguments.size())) {
    return {};
  }
  const ast::node_id call = in.typing.call(callee, arguments, name.offset());
  const auto is_pointer = [&](ast::node_id argument) {
    return in.tree.type_of(argument).kind == ast::type_kind::pointer;
  };
  if (call && std::ranges::any_of(arguments, is_pointer)) {
    record_pointer_node(in, call);
  }
  return call;
}

inline ast::node_id construct_inferred_array(context& in, token name,
                                             std::span<const ast::node_id> arguments) {
  const ast::node_id array = in.typing.construct_array(arguments, name.offset());
  return array && check_composite(in, in.tree[array].type, name.offset()) ? array : ast::node_id{};
}

// `written` is the type to construct or the template argument of a built-in, if there is one.
HEDDLE_NOINLINE inline ast::node_id finish_call(context& in, token name, meaning callee,
                                                ast::type_id written,
                                                std::span<const ast::node_id> arguments) {
  if (callee.kind == word_kind::function) {
    return call_function(in, name, callee.as<ast::symbol_id>(), arguments);
  }
  if (callee.kind == word_kind::builtin) {
    const auto function = callee.as<builtin_function>();
    forbid_stages(in, stages_without_builtin[callee.value], name);
    return in.typing.call_builtin(function, written, arguments, name.offset());
  }
  if (written) {
    return in.typing.construct(written, arguments, name.offset());
  }
  if (callee.kind == word_kind::array) {
    return construct_inferred_array(in, name, arguments);
  }
  const ast::type& shape = in.tree[callee.as<ast::type_id>()];
  return in.typing.construct_numeric(shape.rows, shape.columns, arguments, name.offset());
}

// Reads what stands between the callee's name and its arguments.
inline bool parse_callee(context& in, token name, meaning callee, ast::type_id& written) {
  const bool has_template = in.at(token_kind::template_start);
  if (callee.names_type()) {
    const bool can_infer =
        callee.kind == word_kind::numeric_generator || callee.kind == word_kind::array;
    if (can_infer && !has_template) {
      return true;
    }
    written = finish_type(in, name, callee);
    return written && (in.at(token_kind::open_paren) ||
                       in.fail(name.offset(), written, " is a type, not a value"));
  }
  if (callee.kind == word_kind::builtin && in.accept(token_kind::template_start)) {
    written = parse_type_argument(in);
    return written && in.close_list(token_kind::template_end);
  }
  if (has_template && callee.kind != word_kind::broken) {
    return fail_template_list(in, name);
  }
  return callee.kind == word_kind::builtin || callee.kind == word_kind::function ||
         fail_misused(in, name, callee, word_kind::function);
}

// The name has been read, and `(` or a template list is next.
HEDDLE_NOINLINE inline ast::node_id parse_call(context& in, token name) {
  const meaning callee = look_up(in, name);
  const std::size_t first = in.pending.size();
  ast::type_id written;
  if (!parse_callee(in, name, callee, written) || !parse_arguments(in)) {
    return {};
  }
  const ast::node_id call = finish_call(in, name, callee, written, in.pending_from(first));
  in.pending.truncate(first);
  return call;
}

}  // namespace heddle::wgsl::detail::parsing

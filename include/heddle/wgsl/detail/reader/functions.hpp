// Parses a function in two steps: its signature, which callers need, and later its body.
#pragma once

#include <cstdint>

#include <heddle/wgsl/detail/reader/attributes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/interface.hpp>
#include <heddle/wgsl/detail/reader/statements.hpp>

namespace heddle::wgsl::detail::parsing {

// Reads the attributes before a parameter or a return type.
inline bool parse_io_attributes(context& in, const ast::signature& signature,
                                attribute_list& list) {
  if (signature.stage == shader_stage::none) {
    return parse_attributes(in, {"an input or output of a function that is no entry point"}, list);
  }
  return parse_attributes(in, {"a parameter or a return type", io_attributes}, list);
}

// Reads the type that such attributes describe into `carrier`.
inline bool parse_io_type(context& in, const attribute_list& list, ast::symbol& carrier) {
  carrier.type = parse_type(in);
  carrier.attributes = keep_attributes(in, list);
  return carrier.type && (list.present == 0 || check_io_attributes(in, list, carrier.type));
}

// Appends to `parameters`.
inline bool parse_parameter(context& in, const ast::signature& signature) {
  if (in.parameters.size() == in.bounds.function_parameters) {
    return in.fail(in.offset(), "a function cannot have more than ", in.bounds.function_parameters,
                   " parameters");
  }
  attribute_list list;
  if (!parse_io_attributes(in, signature, list)) {
    return false;
  }
  const token name = in.peek();
  ast::symbol parameter{
      .kind = ast::symbol_kind::parameter, .name = name.name(), .source_offset = name.offset()};
  if (!in.expect(token_kind::identifier) || !in.expect(token_kind::colon) ||
      !parse_io_type(in, list, parameter)) {
    return false;
  }
  in.parameters.push(in.tree.symbols.add(parameter));
  return can_be_passed(in.tree[parameter.type]) ||
         in.fail(name.offset(), "a parameter cannot have the type ", parameter.type);
}

inline bool parse_parameters(context& in, ast::signature& signature) {
  in.parameters.clear();
  if (!in.expect(token_kind::open_paren)) {
    return false;
  }
  if (!in.at(token_kind::close_paren)) {
    do {
      if (!parse_parameter(in, signature)) {
        return false;
      }
    } while (in.list_continues(token_kind::close_paren));
  }
  signature.parameters = in.tree.parameter_lists.add(in.parameters);
  return in.expect(token_kind::close_paren);
}

// Starts after the `->`.
inline bool parse_result(context& in, const ast::signature& signature, ast::symbol& function) {
  attribute_list list;
  if (!parse_io_attributes(in, signature, list)) {
    return false;
  }
  const std::uint32_t offset = in.offset();
  return parse_io_type(in, list, function) &&
         (in.tree[function.type].constructible ||
          in.fail(offset, "a function cannot return the type ", function.type));
}

inline bool check_function_attributes(context& in, const attribute_list& list,
                                      const ast::symbol& function) {
  using enum attribute;
  for (const attribute size : {workgroup_size, subgroup_size}) {
    if (list.has(size) && !list.has(compute)) {
      return in.fail(list.offset_of(size), "only a compute shader can have @", size);
    }
  }
  if (list.has(compute) && !list.has(workgroup_size)) {
    return in.fail(list.offset_of(compute), "a compute shader needs @workgroup_size");
  }
  return !list.has(must_use) || function.type ||
         in.fail(list.offset_of(must_use), "a function with @must_use must return a value");
}

// Starts at the keyword, and stops before the body.
inline ast::symbol_id parse_signature(context& in, const attribute_list& list) {
  ++in.cursor;
  const token name = in.take();
  ast::signature signature = list.signature;
  ast::symbol function{.kind = ast::symbol_kind::function,
                       .at_module_scope = true,
                       .name = name.name(),
                       .source_offset = name.offset()};
  if (!parse_parameters(in, signature) ||
      (in.accept(token_kind::arrow) && !parse_result(in, signature, function)) ||
      !check_function_attributes(in, list, function)) {
    return {};
  }
  function.signature = in.tree.signatures.add(signature);
  const ast::symbol_id symbol = in.tree.symbols.add(function);
  const bool is_valid = signature.stage == shader_stage::none || check_entry_point(in, symbol);
  return is_valid ? symbol : ast::symbol_id{};
}

// Starts where `parse_signature` stopped.
inline void parse_body(context& in, token name, ast::symbol_id function) {
  const scope parameters(in);
  for (const ast::symbol_id id : in.tree.parameters(function)) {
    if (!declare_local(in, in.tree[id].name, id, in.tree[id].source_offset)) {
      return;
    }
    if (in.tree[in.tree[id].type].kind == ast::type_kind::pointer) {
      in.globals[in.current].takes_pointers = true;
    }
  }
  const ast::node_id body = body_parser(in, in.tree[function].type).parse(name);
  in.tree[function].declaration =
      in.tree.add({.payload = ast::function{function}, .source_offset = name.offset()}, {body});
}

}  // namespace heddle::wgsl::detail::parsing

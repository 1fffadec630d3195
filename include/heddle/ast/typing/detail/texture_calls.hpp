// Calls of the texture functions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/ast/typing/detail/conversions.hpp>
#include <heddle/host/builtin_function.hpp>

namespace heddle::ast::typing::detail {

namespace textures = builtins::textures;
using textures::role;
using role_list = decltype(textures::overload::parameters);

// A row of the table, for one type of texture.
class texture_signature {
 public:
  // A scalar or a vector.
  struct operand {
    scalar_set kinds{};
    std::uint8_t rows = 0;
  };

  texture_signature(const textures::overload& row, const type& texture) : texture_(&texture) {
    applies_ = row.kinds.contains(texture.texture) && row.dimensions.contains(texture.dimension);
    for (const role parameter : row.parameters) {
      applies_ = applies_ && allows(parameter);
      if (has(parameter)) {
        parameters_.push_back(parameter);
      }
    }
  }

  bool applies() const { return applies_; }
  const role_list& parameters() const { return parameters_; }

  bool takes(std::size_t count) const {
    return count == parameters_.size() ||
           (count + 1 == parameters_.size() && parameters_[count] == role::offset);
  }

  bool accepts(role parameter, const type& argument) const {
    const operand wanted = operand_for(parameter);
    if (wanted.rows == 0) {
      return argument.kind == handle_for(parameter);
    }
    return argument.rows == wanted.rows && argument.columns == 1 &&
           !(wanted.kinds & targets_of(argument.scalar)).empty();
  }

  // It has no rows if the role is that of a texture or a sampler.
  operand operand_for(role parameter) const {
    const bool is_depth = texture_->texture == texture_kind::depth ||
                          texture_->texture == texture_kind::depth_multisampled;
    switch (parameter) {
      case role::position:
        return {scalars::f32, axes()};
      case role::address:
        return {scalars::concrete_integers, axes()};
      case role::offset:
        return {scalars::i32, axes()};
      case role::layer:
      case role::channel:
      case role::integer:
        return {scalars::concrete_integers, 1};
      case role::number:
        return {scalars::f32, 1};
      case role::texel:
        return is_depth ? operand{scalars::f32, 1} : operand_for_channels();
      case role::four_texels:
        return operand_for_channels();
      case role::extent:
        return is_cube() ? operand{scalars::u32, 2} : operand{scalars::u32, axes()};
      case role::count:
        return {scalars::u32, 1};
      default:
        return {};
    }
  }

  static type_kind handle_for(role parameter) {
    if (parameter == role::sampler) {
      return type_kind::sampler;
    }
    return parameter == role::comparison_sampler ? type_kind::comparison_sampler
                                                 : type_kind::texture;
  }

 private:
  operand operand_for_channels() const { return {scalar_set(texture_->scalar), 4}; }
  bool is_cube() const { return !textures::sets::not_cubes.contains(texture_->dimension); }

  std::uint8_t axes() const {
    if (texture_->dimension == texture_dimension::d1) {
      return 1;
    }
    return texture_->dimension == texture_dimension::d3 || is_cube() ? 3 : 2;
  }

  bool allows(role parameter) const {
    return (parameter != role::float_texture || texture_->scalar == scalar_kind::f32) &&
           (parameter != role::readable_texture || texture_->access != access_mode::write) &&
           (parameter != role::writable_texture || texture_->access != access_mode::read);
  }

  bool has(role parameter) const {
    if (parameter == role::layer) {
      return textures::sets::arrays.contains(texture_->dimension);
    }
    return parameter != role::offset || (axes() > 1 && !is_cube());
  }

  const type* texture_;
  role_list parameters_;
  bool applies_ = false;
};

inline bool matches(const context& in, const texture_signature& signature, node_span arguments) {
  if (!signature.applies() || !signature.takes(arguments.size())) {
    return false;
  }
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!signature.accepts(signature.parameters()[index], in.tree.type_of(arguments[index]))) {
      return false;
    }
  }
  return true;
}

inline bool require_range(context& in, node_id argument, std::int64_t lowest, std::int64_t highest,
                          std::string_view what) {
  return require_constant(in, argument, what) &&
         in.evaluator.check_range(argument, lowest, highest, what);
}

inline bool fit_argument(context& in, const texture_signature& signature, role parameter,
                         node_id argument) {
  const type& type = in.tree.type_of(argument);
  if (type.is_abstract() &&
      !coerce(in, argument,
              (signature.operand_for(parameter).kinds & targets_of(type.scalar)).first())) {
    return false;
  }
  if (parameter == role::offset) {
    return require_range(in, argument, -8, 7, "a texel offset");
  }
  return parameter != role::channel || require_range(in, argument, 0, 3, "the component to gather");
}

inline node_id add_call(context& in, builtin_function function, const textures::overload& row,
                        const texture_signature& signature, node_span arguments,
                        std::uint32_t offset) {
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (!fit_argument(in, signature, signature.parameters()[index], arguments[index])) {
      return {};
    }
  }
  const texture_signature::operand result = signature.operand_for(row.result);
  return in.add(
      {.payload = intrinsic{function},
       .type = result.rows == 0 ? type_id{} : numeric_type(result.kinds.first(), result.rows),
       .source_offset = offset},
      arguments);
}

// The caller adds a note for each overload.
HEDDLE_COLD inline diagnostic& report_no_overload(const context& in, builtin_function function,
                                                  node_span arguments, std::uint32_t offset) {
  return in.report(
      offset, concat("no overload of '", name_of(function), "' takes ", in.list_types(arguments)));
}

// `i32 or u32`.
inline std::string list_scalars(scalar_set kinds) {
  std::string text;
  for (std::size_t index = 1; index < enum_names<scalar_kind>.size(); ++index) {
    const auto kind = static_cast<scalar_kind>(index);
    if (kinds.contains(kind) && is_in_wgsl(kind)) {
      text += concat(text.empty() ? "" : " or ", name_of(kind));
    }
  }
  return text;
}

inline std::string describe(const context& in, const texture_signature& signature,
                            node_id texture) {
  std::string text;
  for (const role parameter : signature.parameters()) {
    text += concat(text.empty() ? "" : ", ", parameter == role::offset ? "optionally " : "");
    const texture_signature::operand wanted = signature.operand_for(parameter);
    if (wanted.rows > 1) {
      text += concat("vec", wanted.rows, '<', list_scalars(wanted.kinds), '>');
    } else if (wanted.rows == 1) {
      text += list_scalars(wanted.kinds);
    } else if (texture_signature::handle_for(parameter) == type_kind::texture) {
      append_type_name(text, in.tree, in.tree[texture].type);
    } else {
      text += parameter == role::sampler ? "sampler" : "sampler_comparison";
    }
  }
  return concat('(', text, ')');
}

HEDDLE_COLD inline node_id fail_to_match(const context& in, builtin_function function,
                                         node_id texture, node_span arguments,
                                         std::uint32_t offset) {
  diagnostic& error = report_no_overload(in, function, arguments, offset);
  for (const textures::overload& row : builtins::row_of(function).texture_overloads) {
    const texture_signature signature(row, in.tree.type_of(texture));
    if (signature.applies()) {
      error.add_note({}, concat("with this texture it takes ", describe(in, signature, texture)));
    }
  }
  if (error.notes.empty()) {
    error.add_note({}, concat("it cannot be used with ", in.quote_type_of(texture)));
  }
  return {};
}

inline node_id call_texture_function(context& in, builtin_function function, node_span arguments,
                                     std::uint32_t offset) {
  const auto texture = std::ranges::find_if(arguments, [&](node_id argument) {
    return in.tree.type_of(argument).kind == type_kind::texture;
  });
  if (texture == arguments.end()) {
    return in.fail(offset, "'", name_of(function), "' needs a texture, but is given ",
                   in.list_types(arguments));
  }
  for (const textures::overload& row : builtins::row_of(function).texture_overloads) {
    const texture_signature signature(row, in.tree.type_of(*texture));
    if (matches(in, signature, arguments)) {
      return add_call(in, function, row, signature, arguments, offset);
    }
  }
  return fail_to_match(in, function, *texture, arguments, offset);
}

}  // namespace heddle::ast::typing::detail

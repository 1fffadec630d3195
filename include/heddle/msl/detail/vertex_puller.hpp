// Reads the inputs of a vertex shader from buffers with a given layout.
//
//   @location(1) colour: vec3f   =>   (float4(wgsl::fetch_vertex<uchar>(...)) / 255.0f).xyz
//
// A fetch that would end outside its buffer gives zeros.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/stage_attributes.hpp>

namespace heddle::msl::detail {

// How the bytes of a format become four components.
struct vertex_decoding {
  std::string_view family;  // What the names of the formats start with.
  scalar_kind result;
  std::uint32_t width;       // Of a component, in bytes.
  std::string_view pattern;  // `$0` is a `uint4` with the bits of each component.
};

inline constexpr vertex_decoding vertex_decodings[] = {
    {"unorm8x4-bgra", scalar_kind::f32, 1, "(float4($0.zyxw) / 255.0f)"},
    {"unorm10-10-10-2", scalar_kind::f32, 4,
     "(float4(($0.xxxx >> uint4(0u, 10u, 20u, 30u)) & 1023u) / "
     "float4(1023.0f, 1023.0f, 1023.0f, 3.0f))"},
    {"uint8", scalar_kind::u32, 1, "$0"},
    {"uint16", scalar_kind::u32, 2, "$0"},
    {"uint32", scalar_kind::u32, 4, "$0"},
    {"sint8", scalar_kind::i32, 1, "(int4($0 << 24u) >> 24)"},
    {"sint16", scalar_kind::i32, 2, "(int4($0 << 16u) >> 16)"},
    {"sint32", scalar_kind::i32, 4, "int4($0)"},
    {"unorm8", scalar_kind::f32, 1, "(float4($0) / 255.0f)"},
    {"unorm16", scalar_kind::f32, 2, "(float4($0) / 65535.0f)"},
    {"snorm8", scalar_kind::f32, 1, "max(float4(int4($0 << 24u) >> 24) / 127.0f, float4(-1.0f))"},
    {"snorm16", scalar_kind::f32, 2,
     "max(float4(int4($0 << 16u) >> 16) / 32767.0f, float4(-1.0f))"},
    {"float16", scalar_kind::f32, 2, "float4(as_type<half4>(ushort4($0)))"},
    {"float32", scalar_kind::f32, 4, "as_type<float4>($0)"}};

constexpr const vertex_decoding& decoding_of(vertex_format format) {
  return *std::ranges::find_if(vertex_decodings, [&](const vertex_decoding& decoding) {
    return name_of(format).starts_with(decoding.family);
  });
}

// The components that are stored apart.
constexpr std::uint32_t stored_components(vertex_format format) {
  const std::size_t at = name_of(format).find('x');
  return at == std::string_view::npos ? 1
                                      : static_cast<std::uint32_t>(name_of(format)[at + 1] - '0');
}

class vertex_puller {
 public:
  vertex_puller(target& host, node_id function, diagnostics& messages)
      : host_(host), tree_(host.tree()), function_(function), messages_(messages) {}

  node_id read(const ast::member& input) {
    const std::uint32_t location = tree_[input.attributes].location.value_or(0);
    std::size_t matches = 0;
    node_id value;
    for (std::size_t index = 0; index < host_.settings().vertex_buffers.size(); ++index) {
      for (const vertex_attribute& source : host_.settings().vertex_buffers[index].attributes) {
        if (source.location == location && ++matches == 1) {
          value = read(input, index, source);
        }
      }
    }
    if (matches != 1) {
      return fail(input, concat("the vertex buffers have ", matches, " attributes at location ",
                                location, ", and need one"));
    }
    return value;
  }

 private:
  node_id fail(const ast::member& input, std::string_view message) const {
    messages_.error(tree_.locate(input.source_offset), message);
    return host_.build().zero(input.type);
  }

  node_id read(const ast::member& input, std::size_t buffer, const vertex_attribute& source) {
    const vertex_decoding& decoding = decoding_of(source.format);
    const ast::type wanted = tree_[input.type];
    if ((is_float(wanted.scalar) ? scalar_kind::f32 : wanted.scalar) != decoding.result) {
      return fail(input, concat("the vertex format ", name_of(source.format), " cannot give '",
                                name_of(wanted.scalar), "' to location ", source.location));
    }
    const type_id quadruple = ast::numeric_type(decoding.result, 4);
    node_id value = host_.make_native({decoding.pattern}, quadruple, {fetch(buffer, source)});
    if (wanted.rows < 4) {
      constexpr std::uint8_t in_order = 0b11'10'01'00;
      value = host_.build().value(ast::swizzle{wanted.rows, in_order},
                                  ast::numeric_type(decoding.result, wanted.rows), {value});
    } else if (stored_components(source.format) < 4 &&
               source.format != vertex_format::unorm10_10_10_2) {
      value = host_.make_native(
          {is_float(wanted.scalar)
               ? "$T($0.xyz, 1.0f)"
               : (wanted.scalar == scalar_kind::u32 ? "$T($0.xyz, 1u)" : "$T($0.xyz, 1)")},
          quadruple, {value});
    }
    return host_.convert(value, input.type);
  }

  node_id fetch(std::size_t buffer, const vertex_attribute& source) {
    const vertex_buffer_layout& layout = host_.settings().vertex_buffers[buffer];
    const std::uint32_t width = decoding_of(source.format).width;
    // Metal binds a buffer at a multiple of four bytes.
    const std::uint32_t alignment = layout.stride | source.offset | width;
    const std::string_view unit =
        alignment % 4 == 0 ? "uint" : (alignment % 2 == 0 ? "ushort" : "uchar");
    const name_id pattern = host_.intern("wgsl::fetch_vertex<", unit, ", ", width, ", ",
                                         stored_components(source.format), ">($0, $1, $2, $3, $4)");
    const builtin_value step = layout.step == step_mode::vertex ? builtin_value::vertex_index
                                                                : builtin_value::instance_index;
    const symbol_id data = variable_for(buffer);
    return host_.make_native(
        {tree_[pattern], helper::fetch_vertex}, ast::numeric_type(scalar_kind::u32, 4),
        {host_.make_reference(data), host_.binding_size(data),
         host_.input(function_, builtin_attribute(step), name_of(step), ast::u32_type),
         host_.make_unsigned(layout.stride), host_.make_unsigned(source.offset)});
  }

  symbol_id variable_for(std::size_t buffer) {
    host_.vertex_buffers.resize(host_.settings().vertex_buffers.size());
    if (!host_.vertex_buffers[buffer]) {
      host_.vertex_buffers[buffer] = host_.add_engine_buffer(
          address_space::storage, tree_.types.intern({.kind = type_kind::buffer}),
          concat("vertex_buffer_", buffer));
    }
    return host_.vertex_buffers[buffer];
  }

  target& host_;
  ast::module& tree_;
  node_id function_;
  diagnostics& messages_;
};

}  // namespace heddle::msl::detail

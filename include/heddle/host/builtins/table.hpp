// All that Heddle knows of each built-in function, in one row.
//
// To add a function, give it an enumerator and a row: -Wswitch refuses one without the other. If it
// folds, numeric/detail/builtins.hpp does not compile until it has the arithmetic.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <heddle/host/builtins/function.hpp>
#include <heddle/host/builtins/signatures.hpp>
#include <heddle/host/builtins/traits.hpp>

namespace heddle::builtins {

// The first overload that fits is the best.
struct row {
  std::string_view name{};
  builtins::traits traits{};
  short_list<overload, 2> overloads{};
  short_list<textures::overload, 2> texture_overloads{};
  bool is_in_wgsl = true;
};

// Only an import that allows extensions makes a call of such a function.
constexpr row beyond_wgsl(row given) {
  given.is_in_wgsl = false;
  return given;
}

// Like any atomic function, it yields the old value. Only the first channel counts.
constexpr row texture_atomic(std::string_view name, bool compares = false) {
  using enum textures::role;
  textures::overload only{{texture_kind::storage},
                          textures::sets::not_cubes,
                          {writable_texture, address, layer, texel},
                          texel};
  if (compares) {
    only.parameters.push_back(texel);
  }
  return beyond_wgsl(
      {name, writes(builtin_family::texture_write, collective::varying, not_vertex), {}, {only}});
}

// An overload is {what S may be, {parameters}, result}, where `s` is the scalar S, `v` a vector of
// it, and `t` either. That of a texture function is {kinds, dimensions, {parameters}, result}.
constexpr row make_row(builtin_function function) {
  using enum builtin_function;
  using enum textures::role;
  using namespace patterns;
  using namespace scalars;
  using namespace textures::sets;
  switch (function) {
      // clang-format off
    case bitcast: return {"bitcast", pure};  // Its overloads follow from the sizes of two types.
    case all: return {"all", pure, {{boolean, {t}, s}}};
    case any: return {"any", pure, {{boolean, {t}, s}}};
    case select: return {"select", pure,
        {{any_scalar, {t, t, a_bool}, t}, {any_scalar, {v, v, bools}, v}}};
    case abs: return {"abs", pure, {{numbers, {t}, t}}};
    case acos: return {"acos", pure, {{floats, {t}, t}}};
    case acosh: return {"acosh", pure, {{floats, {t}, t}}};
    case asin: return {"asin", pure, {{floats, {t}, t}}};
    case asinh: return {"asinh", pure, {{floats, {t}, t}}};
    case atan: return {"atan", pure, {{floats, {t}, t}}};
    case atanh: return {"atanh", pure, {{floats, {t}, t}}};
    case atan2: return {"atan2", pure, {{floats, {t, t}, t}}};
    case ceil: return {"ceil", pure, {{floats, {t}, t}}};
    case clamp: return {"clamp", pure, {{numbers, {t, t, t}, t}}};
    case cos: return {"cos", pure, {{floats, {t}, t}}};
    case cosh: return {"cosh", pure, {{floats, {t}, t}}};
    case count_leading_zeros: return {"countLeadingZeros", pure, {{concrete_integers, {t}, t}}};
    case count_one_bits: return {"countOneBits", pure, {{concrete_integers, {t}, t}}};
    case count_trailing_zeros: return {"countTrailingZeros", pure, {{concrete_integers, {t}, t}}};
    case cross: return {"cross", pure, {{floats, {vec3, vec3}, vec3}}};
    case degrees: return {"degrees", pure, {{floats, {t}, t}}};
    case determinant: return {"determinant", pure, {{floats, {square_matrix}, s}}};
    case distance: return {"distance", pure, {{floats, {t, t}, s}}};
    case dot: return {"dot", pure, {{floats | concrete_integers | abstract_int, {v, v}, s}}};
    case dot4_u8_packed: return {"dot4U8Packed", pure, {{u32, {a_u32, a_u32}, s}}};
    case dot4_i8_packed: return {"dot4I8Packed", pure, {{i32, {a_u32, a_u32}, s}}};
    case exp: return {"exp", pure, {{floats, {t}, t}}};
    case exp2: return {"exp2", pure, {{floats, {t}, t}}};
    case extract_bits: return {"extractBits", pure, {{concrete_integers, {t, a_u32, a_u32}, t}}};
    case face_forward: return {"faceForward", pure, {{floats, {v, v, v}, v}}};
    case first_leading_bit: return {"firstLeadingBit", pure, {{concrete_integers, {t}, t}}};
    case first_trailing_bit: return {"firstTrailingBit", pure, {{concrete_integers, {t}, t}}};
    case floor: return {"floor", pure, {{floats, {t}, t}}};
    case fma: return {"fma", pure, {{floats, {t, t, t}, t}}};
    case fract: return {"fract", pure, {{floats, {t}, t}}};
    case frexp: return {"frexp", pure, {{floats, {t}, result_struct}}};
    case insert_bits: return {"insertBits", pure, {{concrete_integers, {t, t, a_u32, a_u32}, t}}};
    case inverse_sqrt: return {"inverseSqrt", pure, {{floats, {t}, t}}};
    case ldexp: return {"ldexp", pure,
        {{abstract_float, {t, abstract_ints}, t}, {concrete_floats, {t, i32s}, t}}};
    case length: return {"length", pure, {{floats, {t}, s}}};
    case log: return {"log", pure, {{floats, {t}, t}}};
    case log2: return {"log2", pure, {{floats, {t}, t}}};
    case max: return {"max", pure, {{numbers, {t, t}, t}}};
    case min: return {"min", pure, {{numbers, {t, t}, t}}};
    case mix: return {"mix", pure, {{floats, {t, t, t}, t}, {floats, {v, v, s}, v}}};
    case modf: return {"modf", pure, {{floats, {t}, result_struct}}};
    case normalize: return {"normalize", pure, {{floats, {v}, v}}};
    case pow: return {"pow", pure, {{floats, {t, t}, t}}};
    case quantize_to_f16: return {"quantizeToF16", pure, {{f32, {t}, t}}};
    case radians: return {"radians", pure, {{floats, {t}, t}}};
    case reflect: return {"reflect", pure, {{floats, {v, v}, v}}};
    case refract: return {"refract", pure, {{floats, {v, v, s}, v}}};
    case reverse_bits: return {"reverseBits", pure, {{concrete_integers, {t}, t}}};
    case round: return {"round", pure, {{floats, {t}, t}}};
    case saturate: return {"saturate", pure, {{floats, {t}, t}}};
    case sign: return {"sign", pure, {{signed_numbers, {t}, t}}};
    case sin: return {"sin", pure, {{floats, {t}, t}}};
    case sinh: return {"sinh", pure, {{floats, {t}, t}}};
    case smoothstep: return {"smoothstep", pure, {{floats, {t, t, t}, t}}};
    case sqrt: return {"sqrt", pure, {{floats, {t}, t}}};
    case step: return {"step", pure, {{floats, {t, t}, t}}};
    case tan: return {"tan", pure, {{floats, {t}, t}}};
    case tanh: return {"tanh", pure, {{floats, {t}, t}}};
    case transpose: return {"transpose", pure, {{floats, {matrix}, transposed}}};
    case trunc: return {"trunc", pure, {{floats, {t}, t}}};
    case pack4x8snorm: return {"pack4x8snorm", pure, {{f32, {vec4}, a_u32}}};
    case pack4x8unorm: return {"pack4x8unorm", pure, {{f32, {vec4}, a_u32}}};
    case pack4x_i8: return {"pack4xI8", pure, {{i32, {vec4}, a_u32}}};
    case pack4x_u8: return {"pack4xU8", pure, {{u32, {vec4}, a_u32}}};
    case pack4x_i8_clamp: return {"pack4xI8Clamp", pure, {{i32, {vec4}, a_u32}}};
    case pack4x_u8_clamp: return {"pack4xU8Clamp", pure, {{u32, {vec4}, a_u32}}};
    case pack2x16snorm: return {"pack2x16snorm", pure, {{f32, {vec2}, a_u32}}};
    case pack2x16unorm: return {"pack2x16unorm", pure, {{f32, {vec2}, a_u32}}};
    case pack2x16float: return {"pack2x16float", pure, {{f32, {vec2}, a_u32}}};
    case unpack4x8snorm: return {"unpack4x8snorm", pure, {{f32, {a_u32}, vec4}}};
    case unpack4x8unorm: return {"unpack4x8unorm", pure, {{f32, {a_u32}, vec4}}};
    case unpack4x_i8: return {"unpack4xI8", pure, {{i32, {a_u32}, vec4}}};
    case unpack4x_u8: return {"unpack4xU8", pure, {{u32, {a_u32}, vec4}}};
    case unpack2x16snorm: return {"unpack2x16snorm", pure, {{f32, {a_u32}, vec2}}};
    case unpack2x16unorm: return {"unpack2x16unorm", pure, {{f32, {a_u32}, vec2}}};
    case unpack2x16float: return {"unpack2x16float", pure, {{f32, {a_u32}, vec2}}};

    case array_length: return {"arrayLength", buffer_query, {{u32, {array_pointer}, s}}};
    case buffer_view: return {"bufferView", buffer_query,
        {{u32, {buffer_pointer, an_integer}, view}}};
    case buffer_array_view: return {"bufferArrayView", buffer_query,
        {{u32, {buffer_pointer, an_integer, an_integer}, view}}};
    case buffer_length: return {"bufferLength", buffer_query, {{u32, {buffer_pointer}, s}}};
    case buffer_at: return beyond_wgsl({"bufferAt", buffer_query,
        {{u64, {s}, given_pointer}, {u64, {s, a_u32}, given_pointer}}});

    case dpdx: return {"dpdx", derivative, {{f32, {t}, t}}};
    case dpdx_coarse: return {"dpdxCoarse", derivative, {{f32, {t}, t}}};
    case dpdx_fine: return {"dpdxFine", derivative, {{f32, {t}, t}}};
    case dpdy: return {"dpdy", derivative, {{f32, {t}, t}}};
    case dpdy_coarse: return {"dpdyCoarse", derivative, {{f32, {t}, t}}};
    case dpdy_fine: return {"dpdyFine", derivative, {{f32, {t}, t}}};
    case fwidth: return {"fwidth", derivative, {{f32, {t}, t}}};
    case fwidth_coarse: return {"fwidthCoarse", derivative, {{f32, {t}, t}}};
    case fwidth_fine: return {"fwidthFine", derivative, {{f32, {t}, t}}};

    case texture_sample: return {"textureSample", implicit_sample, {},
        {{{sampled, depth}, every, {float_texture, sampler, position, layer, offset}, texel}}};
    case texture_sample_bias: return {"textureSampleBias", implicit_sample, {},
        {{{sampled}, not_1d, {float_texture, sampler, position, layer, number, offset}, texel}}};
    case texture_sample_compare: return {"textureSampleCompare", implicit_sample, {},
        {{{depth}, every, {texture, comparison_sampler, position, layer, number, offset}, texel}}};

    case texture_gather: return {"textureGather", texture_read, {},
        {{{sampled}, with_faces,
          {channel, texture, sampler, position, layer, offset}, four_texels},
         {{depth}, every, {texture, sampler, position, layer, offset}, four_texels}}};
    case texture_gather_compare: return {"textureGatherCompare", texture_read, {},
        {{{depth}, every,
          {texture, comparison_sampler, position, layer, number, offset}, four_texels}}};
    case texture_load: return {"textureLoad", texture_read, {},
        {{{sampled, multisampled, depth, depth_multisampled}, not_cubes,
          {texture, address, layer, integer}, texel},
         {{storage_kind, external}, every, {readable_texture, address, layer}, texel}}};
    case texture_sample_compare_level: return {"textureSampleCompareLevel", texture_read, {},
        {{{depth}, every, {texture, comparison_sampler, position, layer, number, offset}, texel}}};
    case texture_sample_grad: return {"textureSampleGrad", texture_read, {},
        {{{sampled}, not_1d,
          {float_texture, sampler, position, layer, position, position, offset}, texel}}};
    case texture_sample_level: return {"textureSampleLevel", texture_read, {},
        {{{sampled}, every, {float_texture, sampler, position, layer, number, offset}, texel},
         {{depth}, every, {texture, sampler, position, layer, integer, offset}, texel}}};
    case texture_sample_base_clamp_to_edge: return {"textureSampleBaseClampToEdge", texture_read, {},
        {{{sampled, external}, {d2}, {float_texture, sampler, position}, texel}}};

    case texture_dimensions: return {"textureDimensions", texture_query, {},
        {{any_kind, every, {texture}, extent},
         {{sampled, depth}, every, {texture, integer}, extent}}};
    case texture_num_layers: return {"textureNumLayers", texture_query, {},
        {{{sampled, depth, storage_kind}, arrays, {texture}, count}}};
    case texture_num_levels: return {"textureNumLevels", texture_query, {},
        {{{sampled, depth}, every, {texture}, count}}};
    case texture_num_samples: return {"textureNumSamples", texture_query, {},
        {{{multisampled, depth_multisampled}, every, {texture}, count}}};

    case texture_store: return {"textureStore", texture_write, {},
        {{{storage_kind}, every, {writable_texture, address, layer, texel}, no_result}}};

    case atomic_load: return {"atomicLoad", atomic, {{concrete_integers, {atomic_pointer}, s}}};
    case atomic_store: return {"atomicStore", atomic,
        {{concrete_integers, {atomic_pointer, s}, nothing}}};
    case atomic_add: return {"atomicAdd", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_sub: return {"atomicSub", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_max: return {"atomicMax", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_min: return {"atomicMin", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_and: return {"atomicAnd", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_or: return {"atomicOr", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_xor: return {"atomicXor", atomic, {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_exchange: return {"atomicExchange", atomic,
        {{concrete_integers, {atomic_pointer, s}, s}}};
    case atomic_compare_exchange_weak: return {"atomicCompareExchangeWeak", atomic,
        {{concrete_integers, {atomic_pointer, s, s}, result_struct}}};

    case storage_barrier: return {"storageBarrier", barrier, {{u32, {}, nothing}}};
    case texture_barrier: return {"textureBarrier", barrier, {{u32, {}, nothing}}};
    case workgroup_barrier: return {"workgroupBarrier", barrier, {{u32, {}, nothing}}};
    case workgroup_uniform_load: return {"workgroupUniformLoad", uniform_load,
        {{u32, {workgroup_pointer}, loaded}}};

    case subgroup_add: return {"subgroupAdd", reduction, {{concrete_numbers, {t}, t}}};
    case subgroup_exclusive_add: return {"subgroupExclusiveAdd", exchange,
        {{concrete_numbers, {t}, t}}};
    case subgroup_inclusive_add: return {"subgroupInclusiveAdd", exchange,
        {{concrete_numbers, {t}, t}}};
    case subgroup_all: return {"subgroupAll", reduction, {{boolean, {s}, s}}};
    case subgroup_and: return {"subgroupAnd", reduction, {{concrete_integers, {t}, t}}};
    case subgroup_any: return {"subgroupAny", reduction, {{boolean, {s}, s}}};
    case subgroup_ballot: return {"subgroupBallot", reduction, {{u32, {a_bool}, vec4}}};
    case subgroup_broadcast: return {"subgroupBroadcast", reduction,
        {{concrete_numbers, {t, a_constant}, t}}};
    case subgroup_broadcast_first: return {"subgroupBroadcastFirst", reduction,
        {{concrete_numbers, {t}, t}}};
    case subgroup_elect: return {"subgroupElect", exchange, {{boolean, {}, s}}};
    case subgroup_max: return {"subgroupMax", reduction, {{concrete_numbers, {t}, t}}};
    case subgroup_min: return {"subgroupMin", reduction, {{concrete_numbers, {t}, t}}};
    case subgroup_mul: return {"subgroupMul", reduction, {{concrete_numbers, {t}, t}}};
    case subgroup_exclusive_mul: return {"subgroupExclusiveMul", exchange,
        {{concrete_numbers, {t}, t}}};
    case subgroup_inclusive_mul: return {"subgroupInclusiveMul", exchange,
        {{concrete_numbers, {t}, t}}};
    case subgroup_or: return {"subgroupOr", reduction, {{concrete_integers, {t}, t}}};
    case subgroup_shuffle: return {"subgroupShuffle", exchange,
        {{concrete_numbers, {t, an_integer}, t}}};
    case subgroup_shuffle_down: return {"subgroupShuffleDown", shift,
        {{concrete_numbers, {t, a_u32}, t}}};
    case subgroup_shuffle_up: return {"subgroupShuffleUp", shift,
        {{concrete_numbers, {t, a_u32}, t}}};
    case subgroup_shuffle_xor: return {"subgroupShuffleXor", shift,
        {{concrete_numbers, {t, a_u32}, t}}};
    case subgroup_xor: return {"subgroupXor", reduction, {{concrete_integers, {t}, t}}};

    case quad_broadcast: return {"quadBroadcast", quad, {{concrete_numbers, {t, a_constant}, t}}};
    case quad_swap_diagonal: return {"quadSwapDiagonal", quad, {{concrete_numbers, {t}, t}}};
    case quad_swap_x: return {"quadSwapX", quad, {{concrete_numbers, {t}, t}}};
    case quad_swap_y: return {"quadSwapY", quad, {{concrete_numbers, {t}, t}}};

    case texture_sample_compare_bias: return beyond_wgsl({"textureSampleCompareBias", implicit_sample, {},
        {{{depth}, every, {texture, comparison_sampler, position, layer, number, number, offset}, texel}}});
    case texture_sample_compare_at_level: return beyond_wgsl({"textureSampleCompareAtLevel", texture_read, {},
        {{{depth}, every, {texture, comparison_sampler, position, layer, number, number, offset}, texel}}});
    case texture_sample_compare_grad: return beyond_wgsl({"textureSampleCompareGrad", texture_read, {},
        {{{depth}, every,
          {texture, comparison_sampler, position, layer, number, position, position, offset}, texel}}});
    case texture_sample_integer: return beyond_wgsl({"textureSampleInteger", implicit_sample, {},
        {{{sampled}, every, {texture, sampler, position, layer, offset}, texel}}});
    case texture_sample_integer_level: return beyond_wgsl({"textureSampleIntegerLevel", texture_read, {},
        {{{sampled}, every, {texture, sampler, position, layer, number, offset}, texel}}});
    // The level that would be sampled, and the same before it is clamped, in the first two channels.
    case texture_query_level: return beyond_wgsl({"textureQueryLevel", implicit_sample, {},
        {{{sampled}, not_1d, {float_texture, sampler, position}, texel}}});
    case texture_atomic_add: return texture_atomic("textureAtomicAdd");
    case texture_atomic_min: return texture_atomic("textureAtomicMin");
    case texture_atomic_max: return texture_atomic("textureAtomicMax");
    case texture_atomic_and: return texture_atomic("textureAtomicAnd");
    case texture_atomic_or: return texture_atomic("textureAtomicOr");
    case texture_atomic_xor: return texture_atomic("textureAtomicXor");
    case texture_atomic_exchange: return texture_atomic("textureAtomicExchange");
    case texture_atomic_compare_exchange: return texture_atomic("textureAtomicCompareExchange", true);
    // Orders this invocation's accesses to all shared memory, for the whole device. It does not wait.
    case memory_fence: return beyond_wgsl({"memoryFence",
        writes(builtin_family::barrier, collective::none, every_stage), {{u32, {}, nothing}}});
    case is_helper_invocation: return beyond_wgsl({"isHelperInvocation",
        cooperates(builtin_family::fragment_query, collective::varying, only_fragment), {{boolean, {}, s}}});
    case sample_position: return beyond_wgsl({"samplePosition",
        {.family = builtin_family::fragment_query, .stages = only_fragment}, {{f32, {a_u32}, vec2}}});
      // clang-format on
  }
  return {};
}

inline constexpr std::size_t function_count = [] {
  std::size_t rows = 0;
  while (!make_row(static_cast<builtin_function>(rows)).name.empty()) {
    ++rows;
  }
  return rows;
}();

inline constexpr auto table = [] {
  std::array<row, function_count> rows{};
  for (std::size_t index = 0; index < rows.size(); ++index) {
    rows[index] = make_row(static_cast<builtin_function>(index));
  }
  return rows;
}();

constexpr const row& row_of(builtin_function function) {
  return table[static_cast<std::size_t>(function)];
}

}  // namespace heddle::builtins

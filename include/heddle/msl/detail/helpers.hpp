// The MSL functions that lowerings call. Each is printed only if it is used.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace heddle::msl {

// A helper stands after the one that it calls.
enum class helper : std::uint8_t {
  none,
  opaque_zero,
  aliasing,
  sized_aliasing,
  abs,
  long_abs,
  dot,
  dot_int8,
  dot_uint8,
  pack_snorm8,
  pack_unorm8,
  pack_snorm16,
  pack_unorm16,
  unpack_snorm16,
  unpack_unorm16,
  tanh,
  fwidth_fine,
  set_component,
  ballot,
  degrees,
  radians,
  smoothstep,
  first_leading_bit,
  first_trailing_bit,
  extract_bits,
  insert_bits,
  frexp,
  modf,
  compare_exchange,
  uniform_load,
  uniform_atomic_load,
  size_2d,
  size_3d,
  read_2d,
  read_2d_array,
  read_3d,
  write_1d,
  write_2d,
  write_2d_array,
  write_3d,
  fenced_write,
  fenced_texel_write,
  exchange_texel,
  memory_fence,
  sample_clamped,
  fetch_vertex,
  view_offset,
  view_size,
  linear_index,
  zero
};

inline constexpr std::size_t helper_count = static_cast<std::size_t>(helper::zero) + 1;

namespace detail {

struct helper_definition {
  helper name{};
  helper calls{};
  std::string_view text{};
};

inline constexpr std::array<helper_definition, helper_count> helper_definitions{{
    {},
    {helper::opaque_zero, {}, R"(
volatile constexpr constant uint opaque_zero = 0u;)"},
    {helper::aliasing, {}, R"(
typedef int __attribute__((may_alias)) aliasing_int;
typedef uint __attribute__((may_alias)) aliasing_uint;
typedef half __attribute__((may_alias)) aliasing_half;
typedef float __attribute__((may_alias)) aliasing_float;)"},
    {helper::sized_aliasing, {}, R"(
typedef short __attribute__((may_alias)) aliasing_short;
typedef ushort __attribute__((may_alias)) aliasing_ushort;
typedef long __attribute__((may_alias)) aliasing_long;
typedef ulong __attribute__((may_alias)) aliasing_ulong;)"},
    {helper::abs, {}, R"(
template <typename T>
T abs(T x) {
  return select(metal::abs(max(x, T(-2147483647))), x, x == T(-2147483647 - 1));
})"},
    {helper::long_abs, {}, R"(
template <typename T>
T long_abs(T x) {
  const T largest = T(9223372036854775807l);
  return select(metal::abs(max(x, -largest)), x, x < -largest);
})"},
    {helper::dot, {}, R"(
inline uint dot(uint2 a, uint2 b) { return a.x * b.x + a.y * b.y; }
inline uint dot(uint3 a, uint3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline uint dot(uint4 a, uint4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; })"},
    {helper::dot_int8, helper::dot, R"(
inline int dot_int8(uint a, uint b) {
  return int(dot(uint4(int4(as_type<char4>(a))), uint4(int4(as_type<char4>(b)))));
})"},
    {helper::dot_uint8, helper::dot, R"(
inline uint dot_uint8(uint a, uint b) {
  return dot(uint4(as_type<uchar4>(a)), uint4(as_type<uchar4>(b)));
})"},
    // WGSL rounds a tie up, and Metal's own functions round it to even.
    {helper::pack_snorm8, {}, R"(
inline uint pack_snorm8(float4 x) {
  return as_type<uint>(char4(floor(0.5f + 127.0f * clamp(x, float4(-1.0f), float4(1.0f)))));
})"},
    {helper::pack_unorm8, {}, R"(
inline uint pack_unorm8(float4 x) {
  return as_type<uint>(uchar4(floor(0.5f + 255.0f * saturate(x))));
})"},
    {helper::pack_snorm16, {}, R"(
inline uint pack_snorm16(float2 x) {
  return as_type<uint>(short2(floor(0.5f + 32767.0f * clamp(x, float2(-1.0f), float2(1.0f)))));
})"},
    {helper::pack_unorm16, {}, R"(
inline uint pack_unorm16(float2 x) {
  return as_type<uint>(ushort2(floor(0.5f + 65535.0f * saturate(x))));
})"},
    {helper::unpack_snorm16, {}, R"(
inline float2 unpack_snorm16(uint x) {
  return max(float2(int2(uint2(x << 16u, x)) >> 16) / 32767.0f, float2(-1.0f));
})"},
    {helper::unpack_unorm16, {}, R"(
inline float2 unpack_unorm16(uint x) {
  return float2(uint2(x & 65535u, x >> 16u)) / 65535.0f;
})"},
    // Metal's own overflows to NaN for a large argument. From 10 on the result rounds to 1.
    {helper::tanh, {}, R"(
template <typename T>
T tanh(T x) {
  return metal::tanh(min(max(x, T(-10.0f)), T(10.0f)));
})"},
    {helper::fwidth_fine, {}, R"(
template <typename T>
T fwidth_fine(T x) {
  return metal::abs(dfdx(x)) + metal::abs(dfdy(x));
})"},
    {helper::set_component, {}, R"(
inline void set_component(thread bool2* v, uint i, bool x) {
  *v = select(*v, bool2(x), uint2(i) == uint2(0u, 1u));
}
inline void set_component(thread bool3* v, uint i, bool x) {
  *v = select(*v, bool3(x), uint3(i) == uint3(0u, 1u, 2u));
}
inline void set_component(thread bool4* v, uint i, bool x) {
  *v = select(*v, bool4(x), uint4(i) == uint4(0u, 1u, 2u, 3u));
})"},
    {helper::ballot, {}, R"(
inline uint4 ballot(bool vote, uint width) {
  const uint2 bits = as_type<uint2>(simd_vote::vote_t(simd_ballot(vote)));
  const uint low = width < 32u ? ~0u >> (32u - width) : ~0u;
  const uint high = width > 32u ? ~0u >> (64u - width) : 0u;
  return uint4(bits.x & low, bits.y & high, 0u, 0u);
})"},
    {helper::degrees, {}, R"(
template <typename T>
T degrees(T angle) {
  return angle * T(57.29578f);
})"},
    {helper::radians, {}, R"(
template <typename T>
T radians(T angle) {
  return angle * T(0.017453292f);
})"},
    // Metal's own is undefined unless the first edge is the lower.
    {helper::smoothstep, {}, R"(
template <typename T>
T smoothstep(T edge0, T edge1, T x) {
  const T t = saturate((x - edge0) / (edge1 - edge0));
  return t * t * (T(3.0f) - T(2.0f) * t);
})"},
    {helper::first_leading_bit, {}, R"(
template <typename T>
T first_leading_bit(T x) {
  return T(31) - clz(select(x, ~x, x < T(0)));
})"},
    {helper::first_trailing_bit, {}, R"(
template <typename T>
T first_trailing_bit(T x) {
  return select(ctz(x), ~T(0), x == T(0));
})"},
    {helper::extract_bits, {}, R"(
template <typename T>
T extract_bits(T x, uint offset, uint count) {
  return metal::extract_bits(x, min(offset, 31u), min(count, 32u - min(offset, 32u)));
})"},
    {helper::insert_bits, {}, R"(
template <typename T>
T insert_bits(T x, T bits, uint offset, uint count) {
  return metal::insert_bits(x, bits, min(offset, 31u), min(count, 32u - min(offset, 32u)));
})"},
    {helper::frexp, {}, R"(
template <typename Result, typename T>
Result frexp(T x) {
  Result result = {};
  result.fract = metal::frexp(x, result.exp);
  return result;
})"},
    {helper::modf, {}, R"(
template <typename Result, typename T>
Result modf(T x) {
  T whole;
  const T fraction = metal::modf(x, whole);
  return Result{fraction, whole};
})"},
    {helper::compare_exchange, {}, R"(
template <typename Result, typename Pointer, typename T>
Result compare_exchange(Pointer target, T expected, T value) {
  const bool exchanged = atomic_compare_exchange_weak_explicit(
      target, &expected, value, memory_order_relaxed, memory_order_relaxed);
  return Result{expected, exchanged};
})"},
    {helper::uniform_load, {}, R"(
template <typename T, typename Pointer>
T uniform_load(Pointer source) {
  threadgroup_barrier(mem_flags::mem_threadgroup);
  const T value = *source;
  threadgroup_barrier(mem_flags::mem_threadgroup);
  return value;
})"},
    {helper::uniform_atomic_load, {}, R"(
template <typename T, typename Pointer>
T uniform_atomic_load(Pointer source) {
  threadgroup_barrier(mem_flags::mem_threadgroup);
  const T value = atomic_load_explicit(source, memory_order_relaxed);
  threadgroup_barrier(mem_flags::mem_threadgroup);
  return value;
})"},
    {helper::size_2d, {}, R"(
template <typename Texture>
uint2 size_2d(Texture t, uint lod) {
  lod = min(lod, t.get_num_mip_levels() - 1u);
  return uint2(t.get_width(lod), t.get_height(lod));
})"},
    {helper::size_3d, {}, R"(
template <typename Texture>
uint3 size_3d(Texture t, uint lod) {
  lod = min(lod, t.get_num_mip_levels() - 1u);
  return uint3(t.get_width(lod), t.get_height(lod), t.get_depth(lod));
})"},
    {helper::read_2d, helper::size_2d, R"(
template <typename Texel, typename Texture>
Texel read_2d(Texture t, uint2 at, uint lod) {
  lod = min(lod, t.get_num_mip_levels() - 1u);
  return t.read(min(at, size_2d(t, lod) - 1u), lod);
})"},
    {helper::read_2d_array, helper::size_2d, R"(
template <typename Texel, typename Texture>
Texel read_2d_array(Texture t, uint2 at, uint layer, uint lod) {
  lod = min(lod, t.get_num_mip_levels() - 1u);
  return t.read(min(at, size_2d(t, lod) - 1u), min(layer, t.get_array_size() - 1u), lod);
})"},
    {helper::read_3d, helper::size_3d, R"(
template <typename Texel, typename Texture>
Texel read_3d(Texture t, uint3 at, uint lod) {
  lod = min(lod, t.get_num_mip_levels() - 1u);
  return t.read(min(at, size_3d(t, lod) - 1u), lod);
})"},
    {helper::write_1d, {}, R"(
template <typename Texture, typename Texel>
void write(Texture t, uint at, Texel value) {
  if (at < t.get_width()) {
    t.write(value, at);
  }
})"},
    {helper::write_2d, {}, R"(
template <typename Texture, typename Texel>
void write(Texture t, uint2 at, Texel value) {
  if (at.x < t.get_width() && at.y < t.get_height()) {
    t.write(value, at);
  }
})"},
    {helper::write_2d_array, {}, R"(
template <typename Texture, typename Texel>
void write(Texture t, uint2 at, uint layer, Texel value) {
  if (at.x < t.get_width() && at.y < t.get_height() && layer < t.get_array_size()) {
    t.write(value, at, layer);
  }
})"},
    {helper::write_3d, {}, R"(
template <typename Texture, typename Texel>
void write(Texture t, uint3 at, Texel value) {
  if (at.x < t.get_width() && at.y < t.get_height() && at.z < t.get_depth()) {
    t.write(value, at);
  }
})"},
    // The fences keep earlier loads before the store, and later ones after it.
    {helper::fenced_write, {}, R"(
template <typename Texture, typename... Operands>
void fenced_write(Texture t, Operands... operands) {
  t.fence();
  write(t, operands...);
  t.fence();
})"},
    {helper::fenced_texel_write, {}, R"(
template <typename Texture, typename... Operands>
void fenced_texel_write(Texture t, Operands... operands) {
  t.fence();
  t.write(operands...);
  t.fence();
})"},
    {helper::exchange_texel, {}, R"(
template <typename Texture, typename T, typename... Place>
T exchange_texel(Texture t, T expected, T value, Place... place) {
  T seen = expected;
  while (!t.atomic_compare_exchange_weak(place..., &seen, value) && seen.x == expected.x) {
  }
  return seen;
})"},
    {helper::memory_fence, {}, R"(
inline void memory_fence() {
  atomic_thread_fence(mem_flags::mem_device | mem_flags::mem_threadgroup | mem_flags::mem_texture,
                      memory_order_seq_cst, thread_scope_device);
})"},
    {helper::sample_clamped, {}, R"(
inline float4 sample_clamped(texture2d<float> t, sampler s, float2 at) {
  const float2 margin = float2(0.5f) / float2(uint2(t.get_width(), t.get_height()));
  return t.sample(s, clamp(at, margin, float2(1.0f) - margin), level(0.0f));
})"},
    // `Unit` is the widest integer that the layout keeps aligned, and at most a component.
    {helper::fetch_vertex, {}, R"(
template <typename Unit, uint Width, uint Count>
uint4 fetch_vertex(const device uchar* data, uint size, uint index, uint stride, uint offset) {
  uint4 bits = uint4(0u);
  if (offset > size || size - offset < Width * Count ||
      (stride != 0u && index > (size - offset - Width * Count) / stride)) {
    return bits;
  }
  const device Unit* source = reinterpret_cast<const device Unit*>(data + index * stride + offset);
  for (uint at = 0u; at < Width * Count; at += uint(sizeof(Unit))) {
    bits[at / Width] |= uint(source[at / sizeof(Unit)]) << (8u * (at % Width));
  }
  return bits;
})"},
    {helper::view_offset, {}, R"(
inline uint view_offset(uint offset, uint buffer_size, uint least_size, uint alignment) {
  return min(offset, max(buffer_size, least_size) - least_size) & ~(alignment - 1u);
})"},
    {helper::view_size, {}, R"(
inline uint view_size(uint size, uint offset, uint buffer_size, uint least_size) {
  return clamp(size, least_size, max(buffer_size, least_size) - offset);
})"},
    {helper::linear_index, {}, R"(
inline uint linear_index(uint3 id, uint3 extent) {
  return id.x + extent.x * (id.y + extent.y * id.z);
})"},
    {helper::zero, {}, R"(
template <typename Word>
void zero(threadgroup void* memory, uint size, uint first, uint stride) {
  for (uint i = first; i < size / sizeof(Word); i += stride) {
    static_cast<threadgroup Word*>(memory)[i] = Word(0);
  }
})"},
}};

static_assert([] {
  for (std::size_t index = 1; index < helper_count; ++index) {
    const helper_definition& entry = helper_definitions[index];
    if (entry.name != static_cast<helper>(index) || entry.calls >= entry.name) {
      return false;
    }
  }
  return true;
}());

}  // namespace detail

}  // namespace heddle::msl

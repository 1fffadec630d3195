// Build settings, and the one place for what compilers spell in their own ways.
#pragma once

// The large non-template parts (the WGSL reader, the emitters) are inline by default. Linking
// heddle::compiled defines HEDDLE_SEPARATE_COMPILATION, so that they are compiled once instead.
#ifdef HEDDLE_SEPARATE_COMPILATION
#define HEDDLE_API
#else
#define HEDDLE_API inline
#endif

// HEDDLE_INLINE goes before a function, and HEDDLE_INLINE_LAMBDA after a lambda's parameters.
// Forcing either in an unoptimised build would only make it slower to compile.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define HEDDLE_INLINE [[gnu::always_inline]]
#define HEDDLE_INLINE_LAMBDA __attribute__((always_inline))
#else
#define HEDDLE_INLINE
#define HEDDLE_INLINE_LAMBDA
#endif

#ifdef __GNUC__
#define HEDDLE_NOINLINE [[gnu::noinline]]
#define HEDDLE_COLD [[gnu::cold]]
#define HEDDLE_PURE [[gnu::pure]]
#define HEDDLE_UNROLL _Pragma("GCC unroll 8")
#define HEDDLE_PREFETCH(address) __builtin_prefetch(address)
#else
#define HEDDLE_NOINLINE
#define HEDDLE_COLD
#define HEDDLE_PURE
#define HEDDLE_UNROLL
#define HEDDLE_PREFETCH(address) static_cast<void>(address)
#endif

// Vector types, which GCC and Clang compile to SSE2, NEON or whatever the target has.
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define HEDDLE_HAS_VECTORS
#define HEDDLE_VECTOR(bytes) [[gnu::vector_size(bytes)]]
// They have no operator for the top bit of each byte, which x86 finds in one instruction.
#ifdef __SSE2__
#define HEDDLE_TOP_BITS __builtin_ia32_pmovmskb128
#endif
#endif

// Each stores the wrapped result through its third argument, and says whether it wrapped.
#define HEDDLE_ADD_OVERFLOWS __builtin_add_overflow
#define HEDDLE_SUBTRACT_OVERFLOWS __builtin_sub_overflow
#define HEDDLE_MULTIPLY_OVERFLOWS __builtin_mul_overflow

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

#define HEDDLE_ALWAYS_INLINE HEDDLE_INLINE

#ifdef __GNUC__
#define HEDDLE_NOINLINE [[gnu::noinline]]
#define HEDDLE_COLD [[gnu::cold]]
#else
#define HEDDLE_NOINLINE
#define HEDDLE_COLD
#endif

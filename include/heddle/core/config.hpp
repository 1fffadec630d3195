// Build settings.
#pragma once

// The large non-template parts (the WGSL reader, the emitters) are inline by default. Linking
// heddle::compiled defines HEDDLE_SEPARATE_COMPILATION, so that they are compiled once instead.
#ifdef HEDDLE_SEPARATE_COMPILATION
#define HEDDLE_API
#else
#define HEDDLE_API inline
#endif

// Hints that keep rare paths, such as errors, out of the common ones.
#if defined(__GNUC__) || defined(__clang__)
#define HEDDLE_COLD [[gnu::cold, gnu::noinline]]
#define HEDDLE_NOINLINE [[gnu::noinline]]
#define HEDDLE_ALWAYS_INLINE [[gnu::always_inline]]
#else
#define HEDDLE_COLD
#define HEDDLE_NOINLINE
#define HEDDLE_ALWAYS_INLINE
#endif

// Build settings.
#pragma once

// The large non-template parts (the WGSL reader, the emitters) are inline by default. Linking
// heddle::compiled defines HEDDLE_SEPARATE_COMPILATION, so that they are compiled once instead.
#ifdef HEDDLE_SEPARATE_COMPILATION
#define HEDDLE_API
#else
#define HEDDLE_API inline
#endif

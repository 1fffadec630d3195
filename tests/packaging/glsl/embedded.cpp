// Compiles only if the GLSL was translated with its include folder and its definition.
#include "shaders.hpp"

constexpr const auto& entry = shaders::blur_comp.entry_points[0];
static_assert(entry.threadgroup_size[0] == 32);
static_assert(heddle::msl::embedded::find(entry.resources, "pixels")->binding == 2);

// What the library asks of the runner's textures. Both include this, so it is plain C++.
#pragma once

namespace metal {

enum class coord { normalized, pixel };
enum class filter { nearest, linear };
enum class mip_filter { none, nearest, linear };
enum class address { clamp_to_zero, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
enum class border_color { transparent_black, opaque_black, opaque_white };
enum class compare_func {
  none,
  never,
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  always
};

}  // namespace metal

namespace __cpu {

// Zero is the null texture, and slot `n` is `n + 1`.
enum class texture_handle {};

struct texture_shape {
  unsigned size[3];
  unsigned layers;
  unsigned levels;
  unsigned samples;
};

struct texel_place {
  unsigned position[3];
  unsigned face;
  unsigned layer;
  unsigned level;
  unsigned sample;
};

struct sampler_state {
  metal::coord coordinates = metal::coord::normalized;
  metal::filter magnifying = metal::filter::nearest;
  metal::filter minifying = metal::filter::nearest;
  metal::mip_filter between_levels = metal::mip_filter::none;
  metal::address addressing[3] = {metal::address::clamp_to_edge, metal::address::clamp_to_edge,
                                  metal::address::clamp_to_edge};
  metal::border_color border = metal::border_color::transparent_black;
  metal::compare_func comparison = metal::compare_func::none;
  float least_level = 0;
  float greatest_level = 1000;
};

enum class level_source { quad, gradients, given };

struct sample_request {
  sampler_state sampler;
  float coordinate[3] = {};
  unsigned layer = 0;
  int offset[3] = {};
  level_source source = level_source::quad;
  float gradients[2][3] = {};
  // The level if it is given, and otherwise a bias.
  float level = 0;
  float least_level = 0;
  bool compares = false;
  float reference = 0;
};

}  // namespace __cpu

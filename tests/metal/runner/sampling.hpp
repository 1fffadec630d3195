// Filtering and gathering, by the ideal formulas and in double precision. There is no anisotropy.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "cubes.hpp"
#include "textures.hpp"

namespace runner {

inline colour blend(const colour& a, const colour& b, double weight_of_b) {
  colour result{};
  for (unsigned channel = 0; channel < 4; ++channel) {
    result[channel] = a[channel] + (b[channel] - a[channel]) * weight_of_b;
  }
  return result;
}

inline bool passes(metal::compare_func comparison, double reference, double depth) {
  using enum metal::compare_func;
  switch (comparison) {
    case none:
      report("a comparison needs a sampler with a compare function");
    case never:
      return false;
    case less:
      return reference < depth;
    case less_equal:
      return reference <= depth;
    case greater:
      return reference > depth;
    case greater_equal:
      return reference >= depth;
    case equal:
      return reference == depth;
    case not_equal:
      return reference != depth;
    case always:
      break;
  }
  return true;
}

// The texel that an index names, or nothing for the border.
inline std::optional<long> addressed(metal::address mode, long index, long size) {
  const long in_two_periods = (index % (2 * size) + 2 * size) % (2 * size);
  switch (mode) {
    case metal::address::clamp_to_edge:
      return std::clamp(index, 0L, size - 1);
    case metal::address::repeat:
      return in_two_periods % size;
    case metal::address::mirrored_repeat:
      return std::min(in_two_periods, 2 * size - 1 - in_two_periods);
    default:
      return index >= 0 && index < size ? std::optional(index) : std::nullopt;
  }
}

class sampling {
 public:
  sampling(const texture& image, const __cpu::sample_request& request)
      : image_(image), request_(request), at_(to_point(request.coordinate)) {
    for (const int offset : request.offset) {
      require(offset >= -8 && offset <= 7, "an offset must be from -8 to 7");
    }
    gradients_ = {to_point(request.gradients[0]), to_point(request.gradients[1])};
    if (is_cube()) {
      face_ = face_towards(at_);
      for (point& gradient : gradients_) {
        gradient = cube_faces[face_].project_change(at_, gradient);
      }
      at_ = cube_faces[face_].project(at_);
    }
  }

  colour sample() const {
    const __cpu::sampler_state& sampler = request_.sampler;
    const double detail = level_of_detail();
    const metal::filter filter = detail > 0 ? sampler.minifying : sampler.magnifying;
    const double level = std::clamp(detail, 0.0, image_.shape.levels - 1.0);
    if (sampler.between_levels == metal::mip_filter::none) {
      return filtered(filter, 0);
    }
    if (sampler.between_levels == metal::mip_filter::nearest) {
      return filtered(filter, static_cast<unsigned>(std::ceil(level + 0.5) - 1));
    }
    return blend(filtered(filter, static_cast<unsigned>(level)),
                 filtered(filter, static_cast<unsigned>(std::ceil(level))),
                 level - std::floor(level));
  }

  // Counter-clockwise from the lower left.
  colour gather(int channel) const {
    const indices low = floor_of(in_texels(0, -0.5));
    const auto corner = [&](long right, long down) {
      return fetch({low[0] + right, low[1] + down, 0}, 0).at(static_cast<unsigned>(channel));
    };
    return {corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)};
  }

 private:
  using indices = std::array<long, 3>;

  static point to_point(const float (&values)[3]) { return {values[0], values[1], values[2]}; }

  // A coordinate that is huge or not a number names some texel, as on a GPU.
  static indices floor_of(const point& position) {
    indices result{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      result[axis] =
          static_cast<long>(std::floor(std::fmin(std::fmax(position[axis], -1e15), 1e15)));
    }
    return result;
  }

  bool is_cube() const { return image_.faces == 6; }

  double level_of_detail() const {
    double detail = request_.level;
    if (request_.source != __cpu::level_source::given) {
      detail +=
          std::log2(std::fmax(length_in_texels(gradients_[0]), length_in_texels(gradients_[1])));
    }
    const double least = std::fmax(request_.least_level, request_.sampler.least_level);
    return std::fmin(std::fmax(detail, least), request_.sampler.greatest_level);
  }

  double length_in_texels(const point& gradient) const {
    return std::hypot(gradient[0] * image_.size(0, 0), gradient[1] * image_.size(1, 0),
                      gradient[2] * image_.size(2, 0));
  }

  point in_texels(unsigned level, double shift) const {
    const bool normalized = request_.sampler.coordinates == metal::coord::normalized;
    point result{};
    for (unsigned axis = 0; axis < image_.dimensions; ++axis) {
      const double scale = normalized ? image_.size(axis, level) : 1;
      result[axis] = at_[axis] * scale + request_.offset[axis] + shift;
    }
    return result;
  }

  colour filtered(metal::filter filter, unsigned level) const {
    if (filter == metal::filter::nearest) {
      indices nearest = floor_of(in_texels(level, 0));
      return fetch(is_cube() ? inside_face(nearest, level) : nearest, level);
    }
    const point position = in_texels(level, -0.5);
    std::array<colour, 8> corners{};
    for (unsigned corner = 0; corner < 1U << image_.dimensions; ++corner) {
      const indices low = floor_of(position);
      corners[corner] =
          fetch({low[0] + (corner & 1), low[1] + (corner >> 1 & 1), low[2] + (corner >> 2)}, level);
    }
    for (unsigned axis = image_.dimensions; axis-- > 0;) {
      const double weight = position[axis] - std::floor(position[axis]);
      for (unsigned corner = 0; corner < 1U << axis; ++corner) {
        corners[corner] = blend(corners[corner], corners[corner + (1U << axis)], weight);
      }
    }
    return corners[0];
  }

  colour fetch(indices index, unsigned level) const {
    if (is_cube()) {
      return fetch_across_faces(index, level);
    }
    for (unsigned axis = 0; axis < image_.dimensions; ++axis) {
      const metal::address mode = request_.sampler.addressing[axis];
      const std::optional<long> inside = addressed(mode, index[axis], image_.size(axis, level));
      if (!inside) {
        return compared(border(mode));
      }
      index[axis] = *inside;
    }
    return load(index, 0, level);
  }

  indices inside_face(const indices& index, unsigned level) const {
    const long last = image_.size(0, level) - 1L;
    return {std::clamp(index[0], 0L, last), std::clamp(index[1], 0L, last), 0};
  }

  // Past an edge lies the next face. Past a corner lies the mean of the three texels that meet.
  colour fetch_across_faces(const indices& index, unsigned level) const {
    const indices inside = inside_face(index, level);
    if (index[0] == inside[0] || index[1] == inside[1]) {
      return fetch_by_direction(index, level);
    }
    const colour neighbours = blend(fetch_by_direction({index[0], inside[1], 0}, level),
                                    fetch_by_direction({inside[0], index[1], 0}, level), 0.5);
    return blend(neighbours, fetch_by_direction(inside, level), 1.0 / 3);
  }

  colour fetch_by_direction(const indices& index, unsigned level) const {
    const double size = image_.size(0, level);
    const auto centre = [&](long texel) { return (static_cast<double>(texel) + 0.5) / size; };
    const point direction = cube_faces[face_].direction_to(centre(index[0]), centre(index[1]));
    const unsigned face = face_towards(direction);
    const point there = cube_faces[face].project(direction);
    return load(inside_face(floor_of({there[0] * size, there[1] * size, 0}), level), face, level);
  }

  colour load(const indices& index, unsigned face, unsigned level) const {
    __cpu::texel_place place{{}, face, std::min(request_.layer, image_.shape.layers - 1), level, 0};
    for (unsigned axis = 0; axis < 3; ++axis) {
      place.position[axis] = static_cast<unsigned>(index[axis]);
    }
    return compared(image_.load(place));
  }

  colour border(metal::address mode) const {
    const metal::border_color chosen = request_.sampler.border;
    if (mode == metal::address::clamp_to_zero || chosen == metal::border_color::transparent_black) {
      return {0, 0, 0, image_.channels < 4 ? 1.0 : 0.0};
    }
    return chosen == metal::border_color::opaque_black ? colour{0, 0, 0, 1} : colour{1, 1, 1, 1};
  }

  colour compared(colour texel) const {
    if (request_.compares) {
      texel[0] = passes(request_.sampler.comparison, request_.reference, texel[0]) ? 1 : 0;
    }
    return texel;
  }

  const texture& image_;
  const __cpu::sample_request& request_;
  point at_;
  std::array<point, 2> gradients_{};
  unsigned face_ = 0;
};

}  // namespace runner

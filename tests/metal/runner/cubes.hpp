// The faces of a cube, in the order +x, -x, +y, -y, +z, -z.
#pragma once

#include <array>
#include <cmath>

namespace runner {

using point = std::array<double, 3>;

inline double dot(const point& a, const point& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

struct cube_face {
  point outward;
  std::array<point, 2> axes;

  // Where a direction meets the face, from 0 to 1 along each axis.
  point project(const point& direction) const {
    const double distance = 2 * dot(direction, outward);
    return {dot(direction, axes[0]) / distance + 0.5, dot(direction, axes[1]) / distance + 0.5, 0};
  }

  // The derivative of `project`, by the quotient rule.
  point project_change(const point& direction, const point& change) const {
    const double distance = dot(direction, outward);
    point result{};
    for (unsigned axis = 0; axis < 2; ++axis) {
      result[axis] =
          (dot(change, axes[axis]) * distance - dot(direction, axes[axis]) * dot(change, outward)) /
          (2 * distance * distance);
    }
    return result;
  }

  point direction_to(double u, double v) const {
    point result{};
    for (unsigned axis = 0; axis < 3; ++axis) {
      result[axis] = outward[axis] + (2 * u - 1) * axes[0][axis] + (2 * v - 1) * axes[1][axis];
    }
    return result;
  }
};

inline constexpr std::array<cube_face, 6> cube_faces = {{{{1, 0, 0}, {{{0, 0, -1}, {0, -1, 0}}}},
                                                         {{-1, 0, 0}, {{{0, 0, 1}, {0, -1, 0}}}},
                                                         {{0, 1, 0}, {{{1, 0, 0}, {0, 0, 1}}}},
                                                         {{0, -1, 0}, {{{1, 0, 0}, {0, 0, -1}}}},
                                                         {{0, 0, 1}, {{{1, 0, 0}, {0, -1, 0}}}},
                                                         {{0, 0, -1}, {{{-1, 0, 0}, {0, -1, 0}}}}}};

inline unsigned face_towards(const point& direction) {
  unsigned major = 0;
  for (unsigned axis = 1; axis < 3; ++axis) {
    if (std::abs(direction[axis]) >= std::abs(direction[major])) {
      major = axis;
    }
  }
  return 2 * major + (direction[major] < 0 ? 1 : 0);
}

}  // namespace runner

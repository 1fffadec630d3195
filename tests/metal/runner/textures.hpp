// A texture's texels, and the rules for loading and storing them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include "../stdlib/requests.hpp"
#include "report.hpp"

namespace runner {

// A double holds each 32-bit float and integer exactly.
using colour = std::array<double, 4>;

enum class lane_type : char { real = 'f', signed_integer = 'i', unsigned_integer = 'u' };

struct texture {
  lane_type lane = lane_type::real;
  unsigned channels = 4;
  unsigned dimensions = 2;
  unsigned faces = 1;
  __cpu::texture_shape shape{};
  // By level, layer, face, z, y, x and sample, with four words for each texel.
  std::vector<std::uint32_t> words;

  unsigned size(unsigned axis, unsigned level) const {
    return std::max(shape.size[axis] >> level, 1U);
  }

  std::size_t first_word(const __cpu::texel_place& place) const {
    require(place.level < shape.levels && place.layer < shape.layers && place.face < faces &&
                place.sample < shape.samples,
            "a texel is out of bounds");
    std::size_t index = std::size_t{place.layer} * faces + place.face;
    for (unsigned axis = 3; axis-- > 0;) {
      require(place.position[axis] < size(axis, place.level), "a texel is out of bounds");
      index = index * size(axis, place.level) + place.position[axis];
    }
    for (unsigned level = 0; level < place.level; ++level) {
      index += std::size_t{shape.layers} * faces * size(0, level) * size(1, level) * size(2, level);
    }
    return 4 * (index * shape.samples + place.sample);
  }

  double decode(std::uint32_t word) const {
    if (lane == lane_type::real) {
      return std::bit_cast<float>(word);
    }
    if (lane == lane_type::signed_integer) {
      return std::bit_cast<std::int32_t>(word);
    }
    return word;
  }

  std::uint32_t encode(double value) const {
    return lane == lane_type::real ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                   : static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  }

  colour load(const __cpu::texel_place& place) const {
    const std::size_t first = first_word(place);
    colour texel = {0, 0, 0, 1};
    for (unsigned channel = 0; channel < channels; ++channel) {
      texel[channel] = decode(words.at(first + channel));
    }
    return texel;
  }
};

enum class texel_access { load, store };

// What one thread did to each texel since its last fence. Metal orders a load after a store only
// across a fence, and on Apple's GPUs a load may also see a later store.
class unfenced_accesses {
 public:
  void note(const texture& image, const __cpu::texel_place& place, texel_access access) {
    const auto earlier = accesses_[&image].try_emplace(image.first_word(place), access).first;
    require(earlier->second == access, access == texel_access::load
                                           ? "a texel is stored and then loaded with no fence"
                                           : "a texel is loaded and then stored with no fence");
  }

  void fence(const texture& image) { accesses_.erase(&image); }
  void fence_all() { accesses_.clear(); }

 private:
  std::map<const texture*, std::map<std::size_t, texel_access>> accesses_;
};

}  // namespace runner

// The buffers and textures of a run, and their text on standard input and output.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <vector>

#include "report.hpp"
#include "textures.hpp"

namespace runner {

// Each buffer is an allocation of its exact size, so that the address sanitizer guards both ends.
using buffer_table = std::map<int, std::vector<unsigned char>>;

inline unsigned read_number() {
  unsigned number = 0;
  require(std::scanf("%u", &number) == 1, "the runner's input lacks a number");
  return number;
}

inline std::vector<std::uint32_t> read_words(std::size_t count) {
  std::vector<std::uint32_t> words(count);
  std::generate(words.begin(), words.end(), read_number);
  return words;
}

inline std::vector<unsigned char> read_buffer() {
  const std::size_t size = read_number();
  const std::vector<std::uint32_t> words = read_words((size + 3) / 4);
  const auto* bytes = reinterpret_cast<const unsigned char*>(words.data());
  return {bytes, bytes + size};
}

inline texture read_texture() {
  // The elements of a braced list are evaluated in order.
  return {.lane = static_cast<lane_type>(read_number()),
          .channels = read_number(),
          .dimensions = read_number(),
          .faces = read_number(),
          .shape = {.size = {read_number(), read_number(), read_number()},
                    .layers = read_number(),
                    .levels = read_number(),
                    .samples = read_number()},
          .words = read_words(read_number())};
}

inline void write_words(char kind, int slot, const std::vector<std::uint32_t>& words) {
  std::printf("%c %d", kind, slot);
  for (const std::uint32_t word : words) {
    std::printf(" %u", word);
  }
  std::printf("\n");
}

struct memory {
  buffer_table buffers;
  std::map<int, texture> textures;
  std::map<int, std::vector<std::byte>> threadgroup;

  void read() {
    char kind = 0;
    int slot = 0;
    while (std::scanf(" %c %d", &kind, &slot) == 2) {
      if (kind == 'b') {
        buffers[slot] = read_buffer();
      } else {
        textures[slot] = read_texture();
      }
    }
  }

  void write() const {
    for (const auto& [slot, bytes] : buffers) {
      std::vector<std::uint32_t> words((bytes.size() + 3) / 4);
      std::copy(bytes.begin(), bytes.end(), reinterpret_cast<unsigned char*>(words.data()));
      write_words('b', slot, words);
    }
    for (const auto& [slot, image] : textures) {
      write_words('t', slot, image.words);
    }
  }

  // In place, as the shader holds pointers.
  void restore(const buffer_table& saved) {
    for (const auto& [slot, bytes] : saved) {
      std::copy(bytes.begin(), bytes.end(), buffers[slot].begin());
    }
  }
};

}  // namespace runner

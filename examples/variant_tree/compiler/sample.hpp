// A small compute shader, in which each thread moves one particle:
//
//   struct Particle { float2 position; float2 velocity; };
//   buffer(0) Particle[8] particles;
//   int steps = 0;
//
//   float2 advance(inout Particle moved) {
//     steps++;
//     return moved.position += moved.velocity * 0.5;
//   }
//
//   compute void main() {
//     const uint slot = min(thread_id, 7u);
//     Particle own = particles[slot];
//     barrier();
//     while (steps < 2) {
//       own.velocity = own.position.yx - advance(own);
//     }
//     particles[slot] = own;
//   }
#pragma once

#include "variant_tree/compiler/ast.hpp"

namespace sl {

Program sample_program();

}  // namespace sl

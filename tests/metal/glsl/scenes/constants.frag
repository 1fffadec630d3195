#version 450
layout(constant_id = 0) const int shift = 2;
layout(constant_id = 2) const uint steps = 1;
layout(constant_id = 3) const bool is_lit = false;
layout(constant_id = 8) const int not_given = 11;
const uvec2 limits = uvec2(steps, steps << 1u);
const int chosen = is_lit ? shift : not_given;
layout(location = 0) in vec3 values;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 derived;
void main() {
  colour = vec4(values, 0);
  for (uint i = 0u; i < steps; i++) {
    colour.w += is_lit ? i : 100;
  }
  derived = vec4(limits, chosen, not_given + shift);
}

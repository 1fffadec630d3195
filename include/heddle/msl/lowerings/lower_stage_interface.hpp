// Gives entry points the parameters and results that Metal asks for: a parameter for each built-in
// input, one `[[stage_in]]` struct for the other inputs, and one struct for the outputs.
//
//   @fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f { return f(uv); }
//
//   =>   struct shade_in { float2 uv [[user(locn0)]]; };
//        struct shade_out { float4 value [[color(0)]]; };
//        fragment shade_out shade(shade_in in [[stage_in]]) {
//          const float2 uv = in.uv;
//          return shade_out{.value = f(uv)};
//        }
//
// It also applies the options for vertex buffers, point size, depth and the sample mask.
// Establishes metal_interface. Costs a rebuild of the statements of each entry point with a result.
#pragma once

#include <string_view>

#include <heddle/msl/detail/stage_inputs.hpp>
#include <heddle/msl/detail/stage_outputs.hpp>

namespace heddle::msl {

struct lower_stage_interface : detail::lowering {
  static constexpr std::string_view name = "lower-stage-interface";
  static constexpr auto establishes = properties<metal_interface>;

  static void run(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      if (!messages.has_errors()) {
        const detail::stage_boundary boundary(host, function, messages);
        detail::input_lowerer(boundary).run();
        detail::output_lowerer(boundary).run();
      }
    });
    host.declare_new_globals();
  }
};

}  // namespace heddle::msl

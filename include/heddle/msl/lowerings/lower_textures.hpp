// A local rewrite that turns the functions of textures into Metal's member functions.
//
//   textureSampleLevel(t, s, uv, 2.0)   =>   t.sample(s, uv, level(2.0f))
//   textureLoad(t, at, 0)               =>   wgsl::read_2d<float4>(t, uint2(at), 0u)
//
// A load is clamped to the texture, and a store outside it is dropped. A store to a texture that
// can also be read stands between two fences. Costs a step of a fused rebuild.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

namespace detail {

// Writes the pattern of one call, taking the operands from first to last.
class texture_call {
 public:
  texture_call(target& host, node_id id) : host_(host), id_(id), pattern_(host.scratch_text) {
    pattern_.clear();
    // The component that textureGather reads comes before the texture.
    next_ = host.tree().type_of(host.child(id, 0)).kind == type_kind::texture ? 0 : 1;
    texture_ = host.tree().type_of(host.child(id, next_));
    name_ = take();
  }

  void sample(builtin_function function) {
    using enum builtin_function;
    const bool gathers = function == texture_gather || function == texture_gather_compare;
    const bool compares =
        host_.tree().type_of(host_.child(id_, next_)).kind == type_kind::comparison_sampler;
    write(name_, gathers ? ".gather" : ".sample", compares ? "_compare(" : "(", take());
    write(", ", take());
    if (is_layered()) {
      const bool is_signed = host_.type_of(host_.child(id_, next_)) == ast::i32_type;
      write(is_signed ? ", uint(max(" : ", ", take(), is_signed ? ", 0))" : "");
    }
    if (compares) {
      write(", ", take());
    }
    write_level_of_detail(function);
    const bool has_offset = has_operand() && texture_.dimension != texture_dimension::d1;
    if (has_offset) {
      write(", ", take());
    }
    if (gathers && name_ != "$0") {
      const auto component = static_cast<std::size_t>(*host_.integer_value(host_.child(id_, 0)));
      write(has_offset || is_cube() ? "" : ", int2(0)", ", component::", "xyzw"[component]);
    }
    write(')');
  }

  void dimensions() {
    if (has_operand() && texture_.dimension != texture_dimension::d1) {
      const bool is_3d = texture_.dimension == texture_dimension::d3;
      calls_ = is_3d ? helper::size_3d : helper::size_2d;
      write(is_3d ? "wgsl::size_3d(" : "wgsl::size_2d(", name_, ", ", take_unsigned(), ')');
    } else {
      write_size();
    }
  }

  void load() {
    const bool clamps = host_.safety().clamp_texels;
    const bool is_1d = texture_.dimension == texture_dimension::d1;
    const bool has_samples = texture_.texture == texture_kind::multisampled ||
                             texture_.texture == texture_kind::depth_multisampled;
    const bool has_levels = !is_1d && (texture_.texture == texture_kind::sampled ||
                                       texture_.texture == texture_kind::depth);
    if (clamps && has_levels) {
      calls_ = by_shape(helper::none, helper::read_2d, helper::read_2d_array, helper::read_3d);
      write("wgsl::read_", name_of(texture_.dimension), "<$T>($0");
      write_unsigned_operands(host_.child_count(id_));
    } else if (clamps) {
      write("$0.read(min(", take_unsigned(), ", ");
      write_size();
      write(" - 1u)");
      if (is_layered() || has_samples) {
        write(", min(", take_unsigned(),
              has_samples ? ", $0.get_num_samples()" : ", $0.get_array_size()", " - 1u)");
      }
    } else {
      write("$0.read(", take_unsigned());
      write_unsigned_operands(is_1d ? 0 : host_.child_count(id_));
    }
    write(')');
  }

  void store() {
    const std::size_t value = host_.child_count(id_) - 1;
    const bool is_fenced = texture_.access == access_mode::read_write;
    if (host_.safety().clamp_texels) {
      host_.use(
          by_shape(helper::write_1d, helper::write_2d, helper::write_2d_array, helper::write_3d));
      calls_ = is_fenced ? helper::fenced_write : helper::none;
      write(is_fenced ? "wgsl::fenced_write($0" : "wgsl::write($0");
      write_unsigned_operands(value);
      write(", ", take(), ')');
    } else {
      calls_ = is_fenced ? helper::fenced_texel_write : helper::none;
      write(is_fenced ? "wgsl::fenced_texel_write($0, " : "$0.write(", placeholder(value));
      write_unsigned_operands(value);
      write(')');
      ++next_;
    }
  }

  // The place is clamped to the texture.
  void update(builtin_function function) {
    constexpr std::array<std::string_view, 7> methods{
        "fetch_add", "fetch_min", "fetch_max", "fetch_and", "fetch_or", "fetch_xor", "exchange"};
    const std::size_t last = host_.child_count(id_) - 1;
    const bool compares = function == builtin_function::texture_atomic_compare_exchange;
    if (compares) {
      calls_ = helper::exchange_texel;
      write("wgsl::exchange_texel($0, ", placeholder(last - 1), ", ", placeholder(last), ", ");
    } else {
      const auto first = static_cast<std::size_t>(builtin_function::texture_atomic_add);
      write("$0.atomic_", methods.at(static_cast<std::size_t>(function) - first), '(');
    }
    write("min(", take_unsigned(), ", ");
    write_size();
    write(" - 1u)");
    if (is_layered()) {
      write(", min(", take_unsigned(), ", $0.get_array_size() - 1u)");
    }
    write(compares ? "" : ", ", compares ? "" : placeholder(last), ')');
    next_ = last + 1;
  }

  void finish() {
    // A one-dimensional texture has only one level, but the operand may still have an effect.
    if (has_operand() && !host_.tree()[host_.child(id_, next_)].value) {
      pattern_ = concat("((void)", take(), ", ", pattern_, ')');
    }
    host_.respell(id_, {pattern_, calls_});
  }

 private:
  template <class... Parts>
  void write(const Parts&... parts) {
    ((pattern_ += parts), ...);
  }

  static std::string_view placeholder(std::size_t slot) {
    return std::string_view("$0$1$2$3$4$5$6$7").substr(2 * slot, 2);
  }

  bool has_operand() const { return next_ < host_.child_count(id_); }
  std::string_view take() { return placeholder(next_++); }

  std::string_view take_unsigned() {
    host_.convert_operand(id_, next_, scalar_kind::u32);
    return take();
  }

  void write_unsigned_operands(std::size_t end) {
    while (next_ < end) {
      write(", ", take_unsigned());
    }
  }

  bool is_cube() const { return texture_.dimension >= texture_dimension::cube; }

  bool is_layered() const {
    return texture_.dimension == texture_dimension::d2_array ||
           texture_.dimension == texture_dimension::cube_array;
  }

  template <class Choice>
  Choice by_shape(Choice d1, Choice d2, Choice d2_array, Choice d3) const {
    switch (texture_.dimension) {
      case texture_dimension::d1:
        return d1;
      case texture_dimension::d2_array:
        return d2_array;
      case texture_dimension::d3:
        return d3;
      default:
        return d2;
    }
  }

  void write_size() {
    constexpr std::string_view flat = "uint2($0.get_width(), $0.get_height())";
    write(by_shape<std::string_view>("$0.get_width()", flat, flat,
                                     "uint3($0.get_width(), $0.get_height(), $0.get_depth())"));
  }

  void write_level_of_detail(builtin_function function) {
    if (function == builtin_function::texture_sample_compare_level) {
      write(", level(0.0f)");
    } else if (function == builtin_function::texture_sample_bias ||
               function == builtin_function::texture_sample_compare_bias) {
      write(", bias(clamp(", take(), ", -16.0f, 15.99f))");
    } else if (function == builtin_function::texture_sample_grad ||
               function == builtin_function::texture_sample_compare_grad) {
      const bool is_3d = texture_.dimension == texture_dimension::d3;
      write(", gradient", is_cube() ? "cube" : (is_3d ? "3d" : "2d"), '(', take());
      write(", ", take(), ')');
    } else if ((function == builtin_function::texture_sample_level ||
                function == builtin_function::texture_sample_compare_at_level ||
                function == builtin_function::texture_sample_integer_level) &&
               texture_.dimension != texture_dimension::d1) {
      host_.convert_operand(id_, next_, scalar_kind::f32);
      write(", level(", take(), ')');
    }
  }

  target& host_;
  node_id id_;
  ast::type texture_;
  std::string_view name_;
  std::size_t next_ = 0;
  std::string& pattern_;
  helper calls_{};
};

}  // namespace detail

struct lower_textures : detail::local_rewrite {
  static constexpr std::string_view name = "lower-textures";

  static void rewrite(const ast::intrinsic& node, const detail::local_at& at) {
    using enum builtin_function;
    if (node.function >= texture_sample && node.function <= texture_atomic_compare_exchange &&
        detail::spelling_of(node.function).text.empty()) {
      lower(at.host(), at.node(), node.function);
    }
  }

 private:
  static void lower(target& host, node_id id, builtin_function function) {
    detail::texture_call call(host, id);
    if (function == builtin_function::texture_load) {
      call.load();
    } else if (function == builtin_function::texture_store) {
      call.store();
    } else if (family_of(function) == builtin_family::texture_write) {
      call.update(function);
    } else if (function == builtin_function::texture_dimensions) {
      call.dimensions();
    } else {
      call.sample(function);
    }
    call.finish();
  }
};

}  // namespace heddle::msl

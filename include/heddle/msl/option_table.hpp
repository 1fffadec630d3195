// The options as text, for command lines and build systems. `heddlec` and `heddle_add_shaders` both
// take theirs from this table.
//
//   heddle::msl::options settings;
//   std::string problem = heddle::msl::find_option("gpu")->apply(settings, "apple");
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/msl/detail/option_parsers.hpp>

namespace heddle::msl {

struct option_description {
  std::string_view name;   // Without the leading `--`.
  std::string_view value;  // How its value is written. It is empty for a flag.
  std::string_view help;
  // Returns an empty string, or else what is wrong with the value.
  std::string (*read)(options&, std::string_view value);
  // Whether it means something for output other than MSL.
  bool is_for_any_output = false;

  // Returns an empty string, or else a message that names the option.
  std::string apply(options& settings, std::string_view given = {}) const {
    std::string problem = read(settings, given);
    if (problem != detail::malformed) {
      return problem;
    }
    return concat("expected --", name, ' ', value, ", not '", given, "'");
  }
};

inline constexpr auto option_table = std::to_array<option_description>({
    {"entry", "NAME", "Keep only this entry point", detail::read_text<&options::entry_point>, true},
    {"override", "NAME=VALUE", "Fix an override, by its name or its @id", detail::read_override,
     true},
    {"checked", "", "Validate the tree after every pass", detail::set_flag<&options::checked, true>,
     true},
    {"metal-version", "MAJOR.MINOR", "The version of MSL to write", detail::read_version},
    {"gpu", "FAMILY", "any (the default), apple, apple8, amd or intel",
     detail::read_choice<&options::gpu>},
    {"math-mode", "MODE", "relaxed (the default), safe or fast",
     detail::read_choice<&options::math>},
    {"bind", "GROUP:BINDING=SLOT", "Choose a resource's slot", detail::read_binding},
    {"sizes-slot", "NUMBER", "The buffer slot of the sizes of buffers",
     detail::read_number<&options::sizes_slot>},
    {"immediates-slot", "NUMBER", "The buffer slot of the immediates",
     detail::read_number<&options::immediates_slot>},
    {"no-function-constants", "", "Give overrides that are not fixed their defaults",
     detail::set_flag<&options::function_constants, false>},
    {"no-safety", "NAME,...",
     "Switch off any of these measures:\n"
     "clamp-indices, clamp-texels, bound-loops,\n"
     "guard-division, mask-shifts, wrap-signed,\n"
     "clamp-float-to-int, zero-variables, zero-workgroup-memory,\n"
     "preserve-padding, or all",
     detail::read_unsafe},
    {"point-size", "", "Write [[point_size]], to draw points",
     detail::set_flag<&options::writes_point_size, true>},
    {"sample-mask", "NUMBER", "The pipeline's sample mask, such as 0x5",
     detail::read_number<&options::sample_mask>},
    {"clamp-frag-depth", "", "Clamp frag_depth to a range given in a buffer",
     detail::set_flag<&options::clamps_frag_depth, true>},
    {"depth-range-slot", "NUMBER", "The buffer slot of that range",
     detail::read_number<&options::depth_range_slot>},
    {"vertex-buffer", "LAYOUT",
     "Read vertex inputs from one more buffer, such as\n"
     "stride=16,step=instance,slot=5,0=float32x3@0,1=unorm8x4@12",
     detail::read_vertex_buffer},
    {"line-directive-file", "FILE", "Refer to this file with #line",
     detail::read_text<&options::line_directive_file>},
});

// Null if there is no such option.
constexpr const option_description* find_option(std::string_view name) {
  const auto found = std::ranges::find(option_table, name, &option_description::name);
  return found == option_table.end() ? nullptr : &*found;
}

}  // namespace heddle::msl

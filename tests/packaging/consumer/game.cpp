#include <iostream>

#include "shaders.hpp"

using heddle::msl::embedded::find;

constexpr const auto& entry = *find(shaders::scale_wgsl.entry_points, "scale");
static_assert(entry.threadgroup_size[0] == 64);
static_assert(find(entry.resources, "values")->table == heddle::msl::table::buffer);
static_assert(find(find(shaders::scale_wgsl.structures, "Settings")->members, "bias")->offset ==
              12);

int main() {
  std::cout << shaders::scale_wgsl.text << shaders::scale_wgsl.reflection_json;
}

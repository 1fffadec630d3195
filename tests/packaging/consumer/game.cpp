#include <iostream>
#include <string_view>

#include "points.hpp"
#include "web.hpp"

// With every option at its default.
#include "shaders.hpp"

using heddle::msl::embedded::find;

constexpr const auto& entry = *find(shaders::scale_wgsl.entry_points, "scale");
static_assert(entry.threadgroup_size[0] == 64);
static_assert(find(entry.resources, "values")->table == heddle::msl::table::buffer);
static_assert(find(find(shaders::scale_wgsl.structures, "Settings")->members, "bias")->offset ==
              12);

constexpr auto absent = std::string_view::npos;
static_assert(points::dots_wgsl.text.find("[[point_size]]") != absent);
static_assert(points::dots_wgsl.entry_points[0].vertex_buffers[0].slot == 29);
static_assert(web::dots_wgsl.text.find("fn place(") != absent);
static_assert(web::dots_wgsl.text.find("centre") == absent);

int main() {
  std::cout << shaders::scale_wgsl.text << shaders::scale_wgsl.reflection_json;
}

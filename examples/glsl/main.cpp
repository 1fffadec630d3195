// glsl_translate: prints a Vulkan GLSL shader as MSL or WGSL. See docs/glslang.md.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/core/render.hpp>

#include "glsl/translate.hpp"

namespace {

int fail(std::string_view message) {
  std::cerr << message << '\n';
  return 2;
}

}  // namespace

int main(int count, char** arguments) {
  const std::string_view target = count == 3 ? arguments[1] : "";
  if (target != "msl" && target != "wgsl") {
    return fail("usage: glsl_translate msl|wgsl FILE.vert|FILE.frag|FILE.comp");
  }
  const std::string path = arguments[2];
  const auto stage = heddle::glsl::stage_for(std::filesystem::path(path).extension().string());
  if (!stage) {
    return fail(path + ": error: the name must end in .vert, .frag or .comp, to give the stage");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) {
    return fail(path + ": error: cannot read this file");
  }
  const std::string source(std::istreambuf_iterator<char>(file), {});

  heddle::diagnostics messages;
  const auto translate = target == "msl" ? glsl_example::to_msl : glsl_example::to_wgsl;
  std::cout << translate(source, *stage, messages);
  std::cerr << heddle::render(messages, heddle::source_map(source), {.file_name = path});
  if (!std::cout.flush()) {
    return fail("error: cannot write the output");
  }
  return messages.has_errors() ? 1 : 0;
}

// Finds barriers, derivatives and subgroup operations in divergent control flow, in glslang's tree.
//
//   lint_glsl blur.comp
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/core/render.hpp>

int main(int argc, char** argv) {
  const std::string path = argc == 2 ? argv[1] : "";
  std::ifstream file(path, std::ios::binary);
  if (!file || !(path.ends_with(".comp") || path.ends_with(".frag"))) {
    std::cerr << "usage: lint_glsl FILE.comp or FILE.frag, which must be readable\n";
    return 2;
  }
  const std::string source(std::istreambuf_iterator<char>(file), {});

  const heddle::glsl::shader shader(source,
                                    path.ends_with(".comp") ? EShLangCompute : EShLangFragment);
  heddle::diagnostics messages = shader.diagnostics();
  if (shader) {
    heddle::glsl::adapter host{shader.unit()};
    heddle::uniformity{}.run(host, messages);
  }
  std::cerr << heddle::render(messages, heddle::source_map(source), {.file_name = path});
  return messages.has_errors() ? 1 : 0;
}

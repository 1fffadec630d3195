// The program behind heddle_add_shaders:
//
//   heddle_embed HEADER NAMESPACE METAL_MAJOR METAL_MINOR [NAME FILE]...
//
// It needs nothing but Heddle, so a project that embeds shaders gains no other dependency.
#include <cstdint>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/core/render.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/reader.hpp>

#include "header_writer.hpp"

namespace {

bool add_shader(heddle::embed::header_writer& header, const std::string& name,
                const std::string& path, const heddle::msl::options& settings) {
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    std::cerr << path << ": error: cannot read this file\n";
    return false;
  }
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const std::string_view source = heddle::wgsl::without_byte_order_mark(bytes);

  // Lowering changes the module, so it is reflected as soon as it is read.
  heddle::ast::reflection facts;
  const heddle::msl::observer reflector{
      .after = [&](std::string_view phase, heddle::ast::module& tree) {
        if (phase == "read" && tree.root) {
          facts = heddle::ast::reflect(tree);
        }
      }};
  heddle::msl::compiler compiler;
  const heddle::msl::result& metal = compiler.compile(source, settings, reflector);
  heddle::diagnostics messages = metal.diagnostics;
  messages.append(facts.diagnostics);
  std::cerr << heddle::render(messages, heddle::source_map(source), {.file_name = path});
  header.add(name, metal, facts);
  return !messages.has_errors();
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() < 4 || arguments.size() % 2 != 0) {
    std::cerr << "usage: heddle_embed HEADER NAMESPACE METAL_MAJOR METAL_MINOR [NAME FILE]...\n";
    return 2;
  }
  const heddle::msl::options settings{
      .metal_version = {static_cast<std::uint32_t>(std::stoul(arguments[2])),
                        static_cast<std::uint32_t>(std::stoul(arguments[3]))}};
  heddle::embed::header_writer header;
  bool translated = true;
  for (std::size_t index = 4; index < arguments.size(); index += 2) {
    translated = add_shader(header, arguments[index], arguments[index + 1], settings) && translated;
  }
  if (!translated) {
    return 1;
  }
  if (!(std::ofstream(arguments[0], std::ios::binary)
        << header.finish(arguments[1]) << std::flush)) {
    std::cerr << arguments[0] << ": error: cannot write this file\n";
    return 2;
  }
}

// What one call of heddlec is asked to do.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include <heddle/core/enum_names.hpp>
#include <heddle/msl/options.hpp>

namespace heddlec {

// The exit code. With many files it is the worst of theirs.
enum class status : std::uint8_t { success, shader_error, usage_or_io_error };

// A mistake in the command, or a file that cannot be read or written.
struct failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class format : std::uint8_t { msl, wgsl, ast, reflection, spirv };

constexpr auto names_of(format /*tag*/) {
  return heddle::spellings({"msl", "wgsl", "ast", "reflection", "spirv"});
}

class output_files;

struct settings {
  std::vector<std::string> inputs;
  std::string output = "-";
  std::string output_folder;
  bool check_only = false;
  format emit = format::msl;
  bool minify = false;

  std::string stage;  // As a file's extension, such as ".frag". With it, every input is GLSL.
  std::vector<std::string> include_folders;
  std::vector<std::string> definitions;
  std::string dependency_file;

  std::vector<std::string> passes;
  bool uniformity = true;
  std::string uniformity_graph;
  output_files* outputs = nullptr;  // While passes run, where they put the files that they make.
  std::vector<std::string> dump_after;
  bool time_passes = false;

  // Its entry point, overrides and checked mode apply to every format.
  heddle::msl::options compile;
  bool line_directives = false;
  std::string msl_info;

  bool json_diagnostics = false;
  bool colour = false;
};

}  // namespace heddlec

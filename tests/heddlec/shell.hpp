// Runs heddlec from a shell, as its users do.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include <sys/wait.h>
#include <unistd.h>

#include "support/catch.hpp"

namespace heddlec_tests {

namespace fs = std::filesystem;

inline constexpr auto good = R"(override size = 2u;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;
fn next() -> u32 { words[0]++; return words[0]; }
@compute @workgroup_size(size) fn main() { while next() < 3 { words[1] = next() / size; } }
@fragment fn other() { _ = 0.5; }
)";

inline constexpr auto divergent = R"(@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) index: u32) {
  if index == 0 { workgroupBarrier(); }
}
)";

// A folder with a few shaders in it, and the streams of the last command that ran there.
struct shell {
  shell() {
    fs::create_directories(folder / "work" / "sub");
    std::ofstream(folder / "work" / "good.wgsl") << good;
    std::ofstream(folder / "work" / "divergent.wgsl") << divergent;
    std::ofstream(folder / "work" / "bad.wgsl") << "\nconst a = b;\n";
  }

  ~shell() { fs::remove_all(folder); }

  int run(const std::string& command) {
    const std::string line = "cd '" + folder.string() +
                             "/work' && PATH='" HEDDLEC_FOLDER "':$PATH && (" + command +
                             ") >../out 2>../errors </dev/null";
    const int state = std::system(line.c_str());
    out = read("../out");
    errors = read("../errors");
    return WEXITSTATUS(state);
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(folder / "work" / name).rdbuf();
    return text.str();
  }

  fs::path folder = fs::temp_directory_path() / ("heddlec-test-" + std::to_string(getpid()));
  std::string out;
  std::string errors;
};

}  // namespace heddlec_tests

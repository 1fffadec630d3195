// heddle_benchmarks [Google Benchmark's options] [FILE.wgsl...]
// heddle_benchmarks --print-shader BYTES
//
// `run`, beside this file, turns the results into tables.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <benchmark/benchmark.h>

#include "compiler_benchmark.hpp"
#include "generator.hpp"
#include "many_shaders.hpp"

int main(int count, char** arguments) {
  if (count == 3 && std::string_view(arguments[1]) == "--print-shader") {
    std::cout << benchmarks::generated_shader(std::strtoull(arguments[2], nullptr, 10));
    return 0;
  }
  benchmark::Initialize(&count, arguments);
  benchmark::AddCustomContext("compiler", __VERSION__);
  int number = 0;
  std::vector<std::string> sources;
  for (const char* path : std::span(arguments + 1, arguments + count)) {
    std::ifstream file(path, std::ios::binary);
    std::string source;
    std::getline(file, source, '\0');
    if (!file.eof()) {
      std::cerr << "heddle_benchmarks: cannot read '" << path << "' as text\n";
      return 2;
    }
    benchmarks::register_shader(number++, source);
    sources.push_back(std::move(source));
  }
  benchmarks::register_many_shaders(std::move(sources));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}

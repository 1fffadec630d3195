#include <iostream>

#include <heddle/msl/compiler.hpp>

int main() {
  const char* source = "@fragment fn shade() -> @location(0) vec4f { return vec4(0.25); }";
  const auto metal = heddle::wgsl_to_msl(source, {.entry_point = "shade"});
  std::cerr << metal.diagnostics;
  std::cout << metal.text;
  return metal ? 0 : 1;
}

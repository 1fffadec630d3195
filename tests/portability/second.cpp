#include <string>

#include <heddle/msl/compiler.hpp>

bool translates(const std::string& source) {
  return heddle::wgsl_to_msl(source).text.find("0.1f") != std::string::npos;
}

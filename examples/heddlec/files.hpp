// Whole files. The path `-` is the standard stream. Each function throws `failure` if it cannot.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace heddlec {

// Keeps its memory from one file to the next.
class file_reader {
 public:
  // Stops once it has more than `limit` bytes. The view lasts until the next call.
  std::string_view read(const std::string& path, std::size_t limit);

 private:
  std::unique_ptr<char[]> bytes_;
  std::size_t capacity_ = 0;
};

// An old file at `path` is replaced whole, or left as it was.
void write_file(const std::string& path, std::string_view text);

void write_error_stream(std::string_view text);

}  // namespace heddlec

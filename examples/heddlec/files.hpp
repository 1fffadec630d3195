// Reads whole files, and says why a file cannot be read or written.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace heddlec {

// Keeps its memory from one file to the next.
class file_reader {
 public:
  // The path `-` is standard input. Drops a byte-order mark, and stops once it has more than
  // `limit` bytes. Throws `failure` if it cannot read. The view lasts until the next call.
  std::string_view read(const std::string& path, std::size_t limit);

 private:
  std::unique_ptr<char[]> bytes_;
  std::size_t capacity_ = 0;
};

// That of the last call of the C library.
std::error_code last_error();

// Throws `failure`. `action` is "read" or "write".
[[noreturn]] void fail_to(std::string_view action, const std::string& path, std::error_code error);

void write_error_stream(std::string_view text);

}  // namespace heddlec

#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/reader.hpp>

#include "settings.hpp"

namespace heddlec {
namespace {

struct close_file {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, close_file>;

}  // namespace

std::error_code last_error() {
  return {errno, std::generic_category()};
}

void fail_to(std::string_view action, const std::string& path, std::error_code error) {
  const bool is_folder = error == std::errc::is_a_directory;
  throw failure(heddle::concat("cannot ", action, " '", path,
                               "': ", is_folder ? "it is a folder, not a file" : error.message()));
}

std::string_view file_reader::read(const std::string& path, std::size_t limit) {
  const open_file opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) {
    fail_to("read", path, last_error());
  }
  std::setvbuf(file, nullptr, _IONBF, 0);
  std::size_t size = 0;
  while (size <= limit && std::feof(file) == 0) {
    if (size == capacity_) {
      // Pages that are never filled cost nothing.
      constexpr std::size_t first_capacity = std::size_t{1} << 20U;
      capacity_ = std::max(2 * capacity_, first_capacity);
      auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
      std::copy_n(bytes_.get(), size, larger.get());
      bytes_ = std::move(larger);
    }
    size += std::fread(bytes_.get() + size, 1, std::min(capacity_, limit + 1) - size, file);
    if (std::ferror(file) != 0) {
      fail_to("read", path, last_error());
    }
  }
  // A file that was cut short must stay over the limit.
  const std::string_view bytes(bytes_.get(), size);
  return size > limit ? bytes : heddle::wgsl::without_byte_order_mark(bytes);
}

void write_error_stream(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace heddlec

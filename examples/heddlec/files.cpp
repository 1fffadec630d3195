#include "files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include <unistd.h>

#include <heddle/core/diagnostics.hpp>

#include "settings.hpp"

namespace heddlec {
namespace {

namespace fs = std::filesystem;

struct close_file {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using open_file = std::unique_ptr<std::FILE, close_file>;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

[[noreturn]] void fail(std::string_view action, const std::string& path, std::error_code error) {
  const bool is_folder = error == std::errc::is_a_directory;
  throw failure(heddle::concat("cannot ", action, " '", path,
                               "': ", is_folder ? "it is a folder, not a file" : error.message()));
}

std::error_code write_all(std::FILE* file, std::string_view text) {
  if (file == nullptr) {
    return last_error();
  }
  std::setvbuf(file, nullptr, _IONBF, 0);
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() ? std::error_code()
                                                                       : last_error();
}

// Writes beside the target and then renames, which is atomic. A link keeps pointing at its file.
std::error_code replace(const fs::path& path, fs::file_status old, std::string_view text) {
  std::error_code error;
  const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
  const fs::path draft = target.parent_path() / heddle::concat(".heddlec-", getpid(), ".tmp");
  open_file file(error ? nullptr : std::fopen(draft.c_str(), "wbx"));
  if (!file) {
    return error ? error : last_error();
  }
  error = write_all(file.get(), text);
  if (std::fclose(file.release()) != 0) {
    error = last_error();
  }
  if (!error && fs::exists(old)) {
    fs::permissions(draft, old.permissions(), error);
  }
  if (!error) {
    fs::rename(draft, target, error);
  }
  if (error) {
    std::remove(draft.c_str());
  }
  return error;
}

}  // namespace

std::string_view file_reader::read(const std::string& path, std::size_t limit) {
  const open_file opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : opened.get();
  if (file == nullptr) {
    fail("read", path, last_error());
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
      fail("read", path, last_error());
    }
  }
  return {bytes_.get(), size};
}

void write_file(const std::string& path, std::string_view text) {
  std::error_code error;
  if (path == "-") {
    error = write_all(stdout, text);
  } else if (const fs::file_status old = fs::status(path, error);
             fs::exists(old) && !fs::is_regular_file(old)) {
    // A device or a pipe must not be replaced.
    error = write_all(open_file(std::fopen(path.c_str(), "wb")).get(), text);
  } else {
    error = replace(path, old, text);
  }
  if (error) {
    fail("write", path, error);
  }
}

void write_error_stream(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace heddlec

// Writes files so that nothing is lost. The path `-` is standard output. Each function throws
// `failure` if it cannot do its work.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace heddlec {

// Files that change together: if one cannot be written, all are left as they were.
class output_files {
 public:
  void add(std::string path, std::string text) {
    files_.emplace_back(std::move(path), std::move(text));
  }

  // Writes those that were added, and forgets them.
  void commit();

  void clear() { files_.clear(); }

 private:
  std::vector<std::pair<std::string, std::string>> files_;
};

void write_file(std::string path, std::string text);

// A device and an inode.
using file_identity = std::pair<std::uint64_t, std::uint64_t>;

// Refuses, before anything is written, to write over an input or to write one file twice, whatever
// links lead there.
class output_guard {
 public:
  // `-` is standard input.
  void protect(const std::string& input);

  // `input` is what the output is made from. An empty path is no output.
  void claim(const std::string& output, std::string_view input);

 private:
  std::set<file_identity> inputs_;
  // By the folder of an output, and its name there.
  std::map<std::pair<file_identity, std::string>, std::string_view> writers_;
};

}  // namespace heddlec

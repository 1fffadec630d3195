// Finds the files of `#include`, and joins them with the shader into one text. A location in the
// tree is then a line of that text, and `source_map::origin` tells which file it is from.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <glslang/Public/ShaderLang.h>

#include <heddle/core/source_map.hpp>

namespace heddle::glsl::detail {

class source_files final : public glslang::TShader::Includer {
 public:
  // Each bounds the work that a file which includes itself can cause.
  static constexpr std::size_t max_include_depth = 64;
  static constexpr std::size_t max_included_bytes = std::size_t{64} << 20U;

  source_files(std::string_view text, const std::string& name, std::vector<std::string> folders)
      : folders_(std::move(folders)) {
    add_file(name, text);
  }

  std::string_view main_text() const { return files_.front().text; }
  source_map joined() const { return source_map(joined_, parts_); }
  std::span<const std::string> included() const { return included_; }

  // The line of the joined text, from the name and the line that glslang gives. An included file is
  // named by its number here. A place that only `#line` speaks of gets an empty line of its own.
  std::uint32_t joined_line(std::string_view name, std::uint32_t line) {
    const file* const known = file_named(name);
    if (known != nullptr && line <= known->line_count) {
      return known->lines_before + line;
    }
    const std::string path = known != nullptr ? known->path : std::string(name);
    const auto [entry, is_new] = renumbered_.try_emplace({path, line}, line_count_ + 1);
    if (is_new) {
      append(path, "", line);
    }
    return entry->second;
  }

  IncludeResult* includeLocal(const char* name, const char* from, std::size_t depth) override {
    const file* const includer = file_named(from);
    if (files_.front().path.empty() && (includer == nullptr || includer == &files_.front())) {
      return nullptr;
    }
    const std::filesystem::path beside = (includer != nullptr ? *includer : files_.front()).path;
    return include(beside.parent_path() / name, depth);
  }

  IncludeResult* includeSystem(const char* name, const char* from, std::size_t depth) override {
    for (const std::string& folder : folders_) {
      if (IncludeResult* const found = include(std::filesystem::path(folder) / name, depth)) {
        return found;
      }
    }
    // glslang asks here after `includeLocal` has refused a file, and keeps only this answer.
    return is_over_limit(depth) ? includeLocal(name, from, depth)
                                : answer("", "cannot find this file, or cannot read it,");
  }

  void releaseInclude(IncludeResult* result) override { delete result; }

  // For another parse of the same shader.
  void restart() {
    included_bytes_ = 0;
    for (file& known : files_) {
      known.was_included = false;
    }
  }

 private:
  struct file {
    std::string path;
    std::string text;
    std::uint32_t lines_before = 0;
    std::uint32_t line_count = 0;
    bool is_once_only = false;
    bool was_included = false;
  };

  static IncludeResult* answer(const std::string& name, std::string_view text) {
    return new IncludeResult(name, text.data(), text.size(), nullptr);
  }

  bool is_over_limit(std::size_t depth) const {
    return depth > max_include_depth || included_bytes_ > max_included_bytes;
  }

  IncludeResult* include(const std::filesystem::path& path, std::size_t depth) {
    if (is_over_limit(depth)) {
      return answer("", "includes are nested more than 64 deep, or come to more than 64 MiB,");
    }
    std::error_code error;
    const std::filesystem::path identity = std::filesystem::canonical(path, error);
    if (error || !std::filesystem::is_regular_file(identity, error)) {
      return nullptr;
    }
    if (!numbers_.contains(identity) && !load(path, identity)) {
      return nullptr;
    }
    const std::size_t number = numbers_[identity];
    file& found = files_[number];
    const bool is_skipped = std::exchange(found.was_included, true) && found.is_once_only;
    const std::string_view text = is_skipped ? std::string_view("") : found.text;
    included_bytes_ += text.size() + 64;
    return answer(concat('#', number), text);
  }

  bool load(const std::filesystem::path& path, const std::filesystem::path& identity) {
    std::ifstream stream(path, std::ios::binary);
    if (stream) {
      numbers_[identity] = files_.size();
      add_file(included_.emplace_back(path.string()),
               std::string(std::istreambuf_iterator<char>(stream), {}));
    }
    return stream.is_open();
  }

  void add_file(const std::string& path, std::string_view text) {
    text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    const std::uint32_t before = line_count_;
    append(path, text, 1);
    const bool is_once_only =
        text.starts_with("#pragma once") || text.find("\n#pragma once") != text.npos;
    files_.push_back({path, std::string(text), before, line_count_ - before, is_once_only});
  }

  void append(const std::string& path, std::string_view text, std::uint32_t own_line) {
    parts_.push_back({path, line_count_ + 1, own_line});
    const std::size_t start = joined_.size();
    joined_.append(text).append(text.ends_with('\r') ? "\r\n" : "\n");
    const std::string_view added = std::string_view(joined_).substr(start);
    line_count_ += source_map(added).locate(added.size()).line - 1;
  }

  // The shader itself has no name, or the number that `#line` gives its string.
  const file* file_named(std::string_view name) const {
    if (name.find_first_not_of("0123456789") == name.npos) {
      return &files_.front();
    }
    std::size_t number = files_.size();
    std::from_chars(name.data() + 1, name.data() + name.size(), number);
    return name.front() == '#' && number < files_.size() ? &files_[number] : nullptr;
  }

  std::vector<std::string> folders_;
  std::deque<file> files_;  // glslang points into their texts.
  std::map<std::filesystem::path, std::size_t> numbers_;
  std::map<std::pair<std::string, std::uint32_t>, std::uint32_t> renumbered_;
  std::vector<std::string> included_;
  std::size_t included_bytes_ = 0;
  std::string joined_;
  std::vector<source_part> parts_;
  std::uint32_t line_count_ = 0;
};

}  // namespace heddle::glsl::detail

#include "outputs.hpp"

#include <charconv>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

#include <heddle/core/diagnostics.hpp>

#include "files.hpp"
#include "settings.hpp"

namespace heddlec {
namespace {

using heddle::concat;

// Paths stay strings here. Parsing each into a `filesystem::path` costs as much as a small shader.
std::string name_in(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

// Another name in the same folder.
std::string beside(const std::string& path, std::string_view name) {
  return concat(std::string_view(path).substr(0, path.rfind('/') + 1), name);
}

file_identity identity_in(const struct stat& facts) {
  return {facts.st_dev, facts.st_ino};
}

std::optional<file_identity> identity_of(const std::string& path) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 ? std::optional(identity_in(facts)) : std::nullopt;
}

// Where a path leads, once its links are followed.
struct destination {
  std::string path{};
  std::optional<struct stat> existing{};
  std::optional<int> descriptor{};  // For a name such as /dev/stdout.

  // A device or a pipe must not be replaced, and nor must a file that the shell has opened.
  bool is_stream() const { return descriptor || (existing && !S_ISREG(existing->st_mode)); }
};

std::optional<int> descriptor_named_by(const std::string& path) {
  const std::string name = name_in(path);
  const char* const end = name.data() + name.size();
  int number = 0;
  const auto [stop, error] = std::from_chars(name.data(), end, number);
  if (error != std::errc{} || stop != end) {
    return std::nullopt;
  }
  const std::optional<file_identity> folder = identity_of(beside(path, "."));
  return folder && folder == identity_of("/dev/fd") ? std::optional(number) : std::nullopt;
}

destination follow_links(const std::string& output) {
  if (output == "-") {
    return {.descriptor = STDOUT_FILENO};
  }
  constexpr int most_links = 40;
  std::string path = output;
  for (int links = 0; links < most_links; ++links) {
    const std::optional<int> descriptor = descriptor_named_by(path);
    struct stat facts{};
    if (descriptor || lstat(path.c_str(), &facts) != 0) {
      return {.path = path, .descriptor = descriptor};
    }
    if (!S_ISLNK(facts.st_mode)) {
      return {.path = path, .existing = facts};
    }
    const std::string target = std::filesystem::read_symlink(path).string();
    path = target.starts_with('/') ? target : beside(path, target);
  }
  fail_to("write", output, std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

// Closes the file too, which may be null because it could not be opened.
std::error_code write_and_close(std::FILE* file, std::string_view text) {
  if (file == nullptr) {
    return last_error();
  }
  std::setvbuf(file, nullptr, _IONBF, 0);
  const bool is_written = std::fwrite(text.data(), 1, text.size(), file) == text.size();
  const std::error_code error = is_written ? std::error_code() : last_error();
  return std::fclose(file) == 0 ? error : last_error();
}

void write_stream(const std::string& output, const destination& to, std::string_view text) {
  std::FILE* const file =
      to.descriptor ? fdopen(dup(*to.descriptor), "wb") : std::fopen(to.path.c_str(), "wb");
  if (const std::error_code error = write_and_close(file, text)) {
    fail_to("write", output, error);
  }
}

// Each text is written beside its file and then renamed, which is atomic. Signals wait until no
// draft is left.
class drafts {
 public:
  drafts() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &blocked_before_);
  }

  drafts(const drafts&) = delete;
  drafts& operator=(const drafts&) = delete;

  ~drafts() {
    for (const draft& left : unplaced_) {
      std::remove(left.path.c_str());
    }
    sigprocmask(SIG_SETMASK, &blocked_before_, nullptr);
  }

  void add(const std::string& output, const destination& to, std::string_view text) {
    const std::string path =
        beside(to.path, concat(".heddlec-", getpid(), '-', unplaced_.size(), ".tmp"));
    std::FILE* const file = std::fopen(path.c_str(), "wbx");
    if (file != nullptr) {
      unplaced_.push_back({output, path, to.path});
    }
    std::error_code error = write_and_close(file, text);
    if (!error && to.existing && chmod(path.c_str(), to.existing->st_mode & ALLPERMS) != 0) {
      error = last_error();
    }
    if (error) {
      fail_to("write", output, error);
    }
  }

  void put_in_place() {
    for (; !unplaced_.empty(); unplaced_.pop_back()) {
      const draft& last = unplaced_.back();
      if (std::rename(last.path.c_str(), last.target.c_str()) != 0) {
        fail_to("write", last.output, last_error());
      }
    }
  }

 private:
  struct draft {
    std::string output;
    std::string path;
    std::string target;
  };

  sigset_t blocked_before_{};
  std::vector<draft> unplaced_;
};

}  // namespace

// What a stream has been given cannot be taken back, so streams go first.
void output_files::commit() {
  const auto files = std::exchange(files_, {});
  std::vector<destination> destinations;
  destinations.reserve(files.size());
  for (const auto& [output, text] : files) {
    if (destinations.emplace_back(follow_links(output)).is_stream()) {
      write_stream(output, destinations.back(), text);
    }
  }
  drafts written;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (!destinations[index].is_stream()) {
      written.add(files[index].first, destinations[index], files[index].second);
    }
  }
  written.put_in_place();
}

void write_file(std::string path, std::string text) {
  output_files only;
  only.add(std::move(path), std::move(text));
  only.commit();
}

void output_guard::protect(const std::string& input) {
  struct stat facts{};
  if ((input == "-" ? fstat(STDIN_FILENO, &facts) : stat(input.c_str(), &facts)) == 0) {
    inputs_.insert(identity_in(facts));
  }
}

void output_guard::claim(const std::string& output, std::string_view input) {
  if (output.empty()) {
    return;
  }
  const destination to = follow_links(output);
  if (to.is_stream()) {
    return;
  }
  if (to.existing && inputs_.contains(identity_in(*to.existing))) {
    throw failure(concat("'", output, "' is an input, and would be overwritten"));
  }
  const std::optional<file_identity> folder = identity_of(beside(to.path, "."));
  if (!folder) {
    fail_to("write", output, last_error());
  }
  if (const auto [earlier, is_new] = writers_.emplace(std::pair(*folder, name_in(to.path)), input);
      !is_new) {
    throw failure(concat("'", output, "' would be written twice, for '", earlier->second,
                         "' and for '", input, "'"));
  }
}

}  // namespace heddlec

#include "reporter.hpp"

#include <utility>

#include <heddle/core/render.hpp>

#include "files.hpp"

namespace heddlec {

void write_json(heddle::json_writer& out, const filed_note& filed) {
  out.field("file", filed.file);
  write_json(out, filed.entry);
}

void write_json(heddle::json_writer& out, const filed_diagnostic& filed) {
  write_json(out, filed.main);
  out.field("severity", filed.level);
  out.field("notes", filed.notes);
}

void reporter::report(std::string_view file, const heddle::source_map& source,
                      const heddle::diagnostics& messages) {
  const auto filed = [&](heddle::source_location where, const std::string& message) {
    const auto [own_file, own] = source.origin(where);
    return filed_note{std::string(own_file.empty() ? file : own_file), {own, message}};
  };
  if (json_) {
    for (const heddle::diagnostic& entry : messages) {
      held_.push_back({filed(entry.location, entry.message), entry.level});
      for (const heddle::note& extra : entry.notes) {
        held_.back().notes.push_back(filed(extra.location, extra.message));
      }
    }
  } else if (!messages.empty()) {
    write_error_stream(heddle::render(messages, source, {file, colour_}));
  }
}

void reporter::report_failure(std::string_view message) {
  heddle::diagnostics messages;
  messages.error({}, message);
  report("heddlec", {}, messages);
}

void reporter::finish() const {
  if (json_) {
    write_error_stream(heddle::to_json(held_));
  }
}

}  // namespace heddlec

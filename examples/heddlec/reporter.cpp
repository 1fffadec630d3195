#include "reporter.hpp"

#include <utility>

#include <heddle/core/render.hpp>

#include "files.hpp"

namespace heddlec {

void write_json(heddle::json_writer& out, const filed_diagnostic& filed) {
  out.field("file", filed.file);
  write_json(out, filed.entry);
}

void reporter::report(std::string_view file, std::string_view source,
                      const heddle::diagnostics& messages) {
  if (json_) {
    for (const heddle::diagnostic& entry : messages) {
      held_.push_back({std::string(file), entry});
    }
  } else if (!messages.empty()) {
    write_error_stream(heddle::render(messages, heddle::source_map(source), {file, colour_}));
  }
}

void reporter::report_failure(std::string message) {
  heddle::diagnostics messages;
  messages.error({}, std::move(message));
  report("heddlec", {}, messages);
}

void reporter::finish() const {
  if (json_) {
    write_error_stream(heddle::to_json(held_));
  }
}

}  // namespace heddlec

// Writes diagnostics to standard error: as text at once, or as one JSON array at the end.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/source_map.hpp>

#include "settings.hpp"

namespace heddlec {

struct filed_note {
  std::string file;
  heddle::note entry;
};

struct filed_diagnostic {
  filed_note main;
  heddle::severity level{};
  std::vector<filed_note> notes{};
};

class reporter {
 public:
  explicit reporter(const settings& asked = {})
      : json_(asked.json_diagnostics), colour_(asked.colour) {}

  void report(std::string_view file, const heddle::source_map& source,
              const heddle::diagnostics& messages);

  // An error that is about the call, and not about a shader.
  void report_failure(std::string_view message);

  void finish() const;

 private:
  bool json_;
  bool colour_;
  std::vector<filed_diagnostic> held_;
};

}  // namespace heddlec

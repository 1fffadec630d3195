// A collective operation that some invocations may not reach together, with the reason.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle {

struct uniformity_step {
  enum class kind : std::uint8_t { collective, call, branch, flow, source };

  kind role{};
  source_location location{};
  std::string message{};
};

struct uniformity_violation {
  severity level{};
  uniformity_scope scope{};
  // From the guilty operation, through calls, branches and assignments, to what varies.
  std::vector<uniformity_step> path{};
};

// The first step is the message, and the others are its notes. A long path keeps its two ends.
constexpr void report(const uniformity_violation& violation, diagnostics& messages) {
  constexpr std::size_t kept_at_each_end = 8;
  const std::vector<uniformity_step>& path = violation.path;
  diagnostic& entry = messages.report(violation.level, path[0].location, path[0].message);
  for (std::size_t index = 1; index < path.size(); ++index) {
    if (index == kept_at_each_end && path.size() > 2 * kept_at_each_end + 1) {
      index = path.size() - kept_at_each_end;
      entry.add_note({}, concat(index - kept_at_each_end, " more steps are left out"));
    }
    entry.add_note(path[index].location, path[index].message);
  }
}

// The paths as a Graphviz graph, with one chain of boxes for each violation.
constexpr std::string to_graphviz(std::span<const uniformity_violation> violations) {
  constexpr std::string_view colours[] = {"mistyrose", "white", "lightyellow", "white",
                                          "lightblue"};
  std::string text = "digraph uniformity {\n  node [shape=box, style=filled];\n";
  std::size_t box = 0;
  for (const uniformity_violation& violation : violations) {
    for (const uniformity_step& item : violation.path) {
      text += concat("  step", box, " [fillcolor=", colours[static_cast<std::size_t>(item.role)],
                     ", label=\"line ", item.location.line, "\\n");
      for (const char letter : item.message) {
        text += letter == '"' || letter == '\\' ? "\\" : "";
        text += letter == '&' ? std::string("&amp;") : std::string(1, letter);
      }
      text += "\"];\n";
      if (&item != violation.path.data()) {
        text += concat("  step", box - 1, " -> step", box, ";\n");
      }
      ++box;
    }
  }
  return text + "}\n";
}

}  // namespace heddle

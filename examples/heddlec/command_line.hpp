// Turns arguments into settings.
#pragma once

#include <optional>

#include "settings.hpp"

namespace heddlec {

// Returns nothing if the call was a question, such as `--help`, that is now answered. Throws
// `failure` for a mistake.
std::optional<settings> parse_command_line(int count, const char* const* arguments);

}  // namespace heddlec

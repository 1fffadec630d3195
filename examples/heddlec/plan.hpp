// Decides which passes run, and in what order.
#pragma once

#include <string>
#include <vector>

#include "passes.hpp"
#include "settings.hpp"

namespace heddlec {

// The passes that the settings name or imply, each after any that it needs. Throws `failure` for
// a name that no pass has.
std::vector<const named_pass*> plan_passes(const settings& asked);

// The text of `--list-passes`.
std::string describe_passes();

}  // namespace heddlec

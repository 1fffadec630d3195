// Decides which passes run, and in what order.
#pragma once

#include <string>
#include <vector>

#include "passes.hpp"
#include "settings.hpp"

namespace heddlec {

// The passes that the settings name or imply, each after any that it needs. Throws `failure` for
// a name that no pass has, or for a pass that cannot run on the tree that the output needs.
std::vector<const named_pass*> plan_passes(const settings& asked, bool is_glsl);

// The text of `--list-passes`.
std::string describe_passes();

}  // namespace heddlec

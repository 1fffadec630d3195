// Takes each input through the reader, the passes and an emitter.
#pragma once

#include "reporter.hpp"
#include "settings.hpp"

namespace heddlec {

// A file that fails does not stop the others. Throws `failure` for a mistake in the settings.
status run(const settings& asked, reporter& messages);

}  // namespace heddlec

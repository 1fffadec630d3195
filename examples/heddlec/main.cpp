// heddlec: checks WGSL and GLSL, and translates them to MSL or WGSL. See
// docs/reference/command-line.md.
#include <csignal>
#include <exception>
#include <new>

#include "command_line.hpp"
#include "driver.hpp"
#include "reporter.hpp"

int main(int count, char** arguments) {
  using namespace heddlec;
  // A limit on the size of files is then an error like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  reporter messages;
  status result = status::usage_or_io_error;
  try {
    const std::optional<settings> asked = parse_command_line(count, arguments);
    if (!asked) {
      return 0;
    }
    messages = reporter(*asked);
    result = run(*asked, messages);
  } catch (const std::bad_alloc&) {
    messages.report_failure("out of memory");
  } catch (const std::exception& error) {
    messages.report_failure(error.what());
  }
  messages.finish();
  return static_cast<int>(result);
}

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "round_trip.hpp"
#include "support/catch.hpp"

namespace inputs_test {

TEST_CASE("the seeds of the fuzzer, and all that it once failed on, go round without a fault") {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("inputs")) {
    std::ostringstream source;
    source << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    const std::string fault = fuzz::find_fault(source.str());
    CAPTURE(entry.path(), fault);
    CHECK(fault.empty());
    ++count;
  }
  CHECK(count != 0);
}

}  // namespace inputs_test

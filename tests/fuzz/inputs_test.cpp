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
    CAPTURE(entry.path());
    CHECK(fuzz::find_fault(source.str()) == std::string());
    ++count;
  }
  CHECK(count != 0);
}

}  // namespace inputs_test

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "heddlec/shell.hpp"

namespace command_line_test {

using namespace heddlec_tests;
using nlohmann::json;

TEST_CASE("heddlec answers questions") {
  shell user;
  CHECK(user.run("heddlec --help") == 0);
  CHECK(contains(user.out, "Examples:"));
  CHECK(user.run("heddlec --version") == 0);
  CHECK(user.out.starts_with("heddlec 0."));
  CHECK(user.run("heddlec --list-passes") == 0);
  CHECK(contains(user.out, "\nseparate-expressions "));
}

TEST_CASE("a mistake in the command exits 2 and names the cause") {
  const auto [arguments, cause] =
      GENERATE(std::pair{"", "no input"}, std::pair{"missing.wgsl", "cannot read 'missing.wgsl'"},
               std::pair{"--check sub", "it is a folder"}, std::pair{"--frob good.wgsl", "--frob"},
               std::pair{"--emit spirv good.wgsl", "is for GLSL"},
               std::pair{"--passes inline good.wgsl", "no pass 'inline'"},
               std::pair{"--override size=1,5 good.wgsl", "'size=1,5'"},
               std::pair{"--bind 0=1 good.wgsl", "GROUP:BINDING=SLOT"},
               std::pair{"--no-safety belts good.wgsl", "'belts'"},
               std::pair{"--minify good.wgsl", "needs --emit wgsl"},
               std::pair{"--emit wgsl --line-directives good.wgsl", "needs --emit msl"},
               std::pair{"--check --dump-after rename good.wgsl", "'rename' did not run"},
               std::pair{"good.wgsl bad.wgsl", "--output-dir"},
               std::pair{"good.wgsl -o ./good.wgsl", "would be overwritten"},
               std::pair{"good.wgsl sub/good.wgsl --output-dir sub", "written twice"},
               std::pair{"good.wgsl -o nowhere/a.metal", "cannot write 'nowhere/a.metal'"},
               std::pair{"good.wgsl -o sub", "it is a folder"});
  shell user;
  CAPTURE(arguments);
  CHECK(user.run(std::string("heddlec ") + arguments) == 2);
  CHECK(user.errors.starts_with("heddlec: error: "));
  CHECK(contains(user.errors, cause));
  CHECK(user.out.empty());
}

TEST_CASE("every file is checked, and the worst result is the exit code") {
  shell user;
  CHECK(user.run("heddlec --check good.wgsl - good.wgsl") == 0);
  CHECK(user.run("heddlec --check bad.wgsl divergent.wgsl good.wgsl") == 1);
  CHECK(user.errors.starts_with("bad.wgsl:2:11: error: "));
  CHECK(contains(user.errors, "| const a = b;\n      |           ^\n"));
  CHECK(contains(user.errors, "\ndivergent.wgsl:3:19: error: "));
  CHECK_FALSE(contains(user.errors, "\x1B"));
  CHECK(user.run("heddlec --check --color always missing.wgsl - < bad.wgsl") == 2);
  CHECK(contains(user.errors, "\x1B[1m<stdin>:2:11: "));
}

TEST_CASE("JSON diagnostics are one array") {
  shell user;
  CHECK(user.run("heddlec --check --diagnostics json bad.wgsl missing.wgsl") == 2);
  const json all = json::parse(user.errors);
  CHECK(all.size() == 2);
  CHECK(all[0]["file"] == "bad.wgsl");
  CHECK(all[0]["line"] == 2);
}

TEST_CASE("an output file is replaced whole or not at all") {
  shell user;
  user.run("echo old > real && chmod 640 real && ln -s real link");
  CHECK(user.run("heddlec bad.wgsl -o link") == 1);
  CHECK(user.read("real") == "old\n");
  // No file may grow, so the write fails after it has begun.
  CHECK(user.run("ulimit -f 0; heddlec good.wgsl -o link") == 2);
  CHECK(user.read("real") == "old\n");
  CHECK(user.run("heddlec good.wgsl -o link && test -L link && ls -lA") == 0);
  CHECK(contains(user.read("real"), "metal_stdlib"));
  CHECK(contains(user.out, "-rw-r-----"));
  CHECK_FALSE(contains(user.out, ".tmp"));
}

TEST_CASE("no link leads an output to an input or to another output") {
  shell user;
  user.run("cp bad.wgsl sub/good.wgsl && ln -s sub/good.wgsl link.wgsl && ln -s . here");
  CHECK(user.run("heddlec --emit wgsl --output-dir sub good.wgsl link.wgsl") == 2);
  CHECK(user.read("link.wgsl") == user.read("bad.wgsl"));
  CHECK(user.run("heddlec -o good.wgsl - < good.wgsl") == 2);
  CHECK(user.run("heddlec good.wgsl -o a --msl-info here/a") == 2);
  CHECK(contains(user.errors, "written twice"));
}

TEST_CASE("an output goes where its name leads") {
  shell user;
  CHECK(user.run("echo earlier > log && heddlec good.wgsl -o /dev/stdout >> log") == 0);
  CHECK(user.read("log").starts_with("earlier\n"));
  CHECK(contains(user.read("log"), "metal_stdlib"));
  CHECK(user.run("ln -s ../new sub/link && heddlec good.wgsl -o sub/link && test -L sub/link") ==
        0);
  CHECK(contains(user.read("new"), "metal_stdlib"));
  CHECK(user.run("ln -s ring ring && heddlec good.wgsl -o ring") == 2);
}

TEST_CASE("the outputs of a shader change together") {
  const std::string outputs =
      GENERATE("-o missing/a --msl-info old", "-o old --msl-info missing/a",
               "-o old --msl-info sub", "-o missing/a --uniformity-graph old");
  shell user;
  CHECK(user.run("echo old > old && heddlec good.wgsl " + outputs) == 2);
  CHECK(user.read("old") == "old\n");
  user.run("ls -A");
  CHECK_FALSE(contains(user.out, ".tmp"));
}

TEST_CASE("a byte-order mark changes nothing") {
  shell user;
  user.run("heddlec good.wgsl");
  const std::string plain = user.out;
  CHECK(user.run(R"((printf '\357\273\277'; cat good.wgsl) | heddlec -)") == 0);
  CHECK(user.out == plain);
}

TEST_CASE("a file's output does not depend on the files before it") {
  shell user;
  user.run("heddlec --no-uniformity divergent.wgsl bad.wgsl good.wgsl --output-dir sub");
  CHECK(user.run("heddlec - < good.wgsl") == 0);
  CHECK(user.read("sub/good.metal") == user.out);
  CHECK_FALSE(fs::exists(user.folder / "work/sub/bad.metal"));
}

TEST_CASE("a list of passes is completed with those that it needs") {
  shell user;
  CHECK(user.run("heddlec --emit wgsl --checked --time-passes --passes separate-expressions "
                 "good.wgsl | heddlec --check -") == 0);
  CHECK(user.errors.find("simplify-loop-conditions") < user.errors.find("separate-expressions"));
  CHECK(user.run("heddlec --emit wgsl --passes ref-to-ptr --dump-after ref-to-ptr good.wgsl") == 0);
  CHECK(contains(user.errors, "  load : u32"));
  CHECK(contains(user.out, "fn main()"));
}

TEST_CASE("every pass that is listed runs") {
  shell user;
  CHECK(user.run("heddlec --list-passes | while read -r pass rest; do "
                 "heddlec --emit wgsl --checked --passes $pass good.wgsl -o a.wgsl && "
                 "heddlec --checked --passes $pass a.wgsl || exit 1; done") == 0);
  CHECK(user.errors.empty());
}

TEST_CASE("the entry point and overrides apply to every format") {
  shell user;
  CHECK(user.run("heddlec --emit reflection --entry main --override size=16 good.wgsl") == 0);
  const json entries = json::parse(user.out)["entry_points"];
  CHECK(entries.size() == 1);
  CHECK(entries[0]["workgroup_size"][0]["value"] == 16);
  CHECK(user.run("heddlec --entry main --override size=16 --bind 0:1=5 --sizes-slot 9 "
                 "--msl-info info.json good.wgsl") == 0);
  const json entry = json::parse(user.read("info.json"))["entry_points"][0];
  CHECK(entry["threadgroup_size"] == json{16, 1, 1});
  CHECK(entry["resources"][0]["slot"] == 5);
  CHECK(entry["sizes_slot"] == 9);
  CHECK(user.run("heddlec --emit wgsl --entry mian good.wgsl") == 1);
  CHECK(contains(user.errors, "'mian'"));
}

TEST_CASE("a uniformity error can be drawn") {
  shell user;
  CHECK(user.run("heddlec --check --uniformity-graph why.dot divergent.wgsl") == 1);
  CHECK(user.read("why.dot").starts_with("digraph"));
  CHECK(contains(user.read("why.dot"), "workgroupBarrier"));
}

}  // namespace command_line_test

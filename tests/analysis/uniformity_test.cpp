#include <string>

#include <heddle/analysis/uniformity_analysis.hpp>

#include "analysis/support.hpp"

namespace uniformity_test {

using namespace analysis;
using heddle::category;

// `same` is uniform, `mine` is not, and `team` is uniform in a subgroup.
std::string kernel(std::string_view body, std::string_view declarations = "") {
  return heddle::concat(R"(enable subgroups;
    @group(0) @binding(0) var<uniform> same: u32;
    fn sync() { workgroupBarrier(); })",
                        declarations, R"(
    @compute @workgroup_size(4)
    fn main(@builtin(local_invocation_index) mine: u32, @builtin(subgroup_id) team: u32) {)",
                        body, "}");
}

constexpr verdict_case cases[] = {
    {true, "if mine > 1 { } sync();"},
    {false, "if mine > 1 { return; } sync();"},
    {true, "if same > 1 { return; } else if mine > 1 { } sync();"},
    {false, "if same > 1 { } else if mine > 1 { return; } sync();"},
    {true, "return; if mine > 1 { sync(); }"},
    {true, "var n = mine; n = same; if n > 1 { sync(); }"},
    {false, "var n = vec2(mine); n.x = same; if n.x > 1 { sync(); }"},
    {true, "var n = same; if same > 1 { n = mine; return; } if n > 1 { sync(); }"},
    {false, "var n = same; if same > 2 { } else if same > 1 { n = mine; } if n > 1 { sync(); }"},
    {true,
     "var n = mine; if same > 2 { n = 1; } else if same > 1 { n = 2; } else { n = 3; }"
     "if n > 1 { sync(); }"},
    {false,
     "var a = 0u; var b = 0u; for (var i = 0u; i < same; i++) {"
     "if a > 1 { sync(); } a = b; b = mine; }"},
    {true, "for (var i = 0u; i < mine; i++) { } sync();"},
    {false, "var i = 0u; while i < mine { i++; } if i > 1 { sync(); }"},
    {false, "loop { sync(); continuing { break if mine > 1; } }"},
    {true, "var n = 0u; loop { if same > 1 { break; } n = mine; n = 0; } if n > 1 { sync(); }"},
    {false, "var n = 0u; loop { if same > 1 { break; } n = mine; } if n > 1 { sync(); }"},
    {true, "switch mine { case 1 { break; } default { } } sync();"},
    {false, "loop { switch mine { case 1 { continue; } default { } } sync(); break; }"},
    {true, "var n = 0u; switch same { case 1 { n = mine; } default { if n > 1 { sync(); } } }"},
    {false, "_ = mine > 1 && synced();", "fn synced() -> bool { sync(); return true; }"},
    {true, "_ = synced() && mine > 1;", "fn synced() -> bool { sync(); return true; }"},
    {true, "var n = mine; reset(&n); if n > 1 { sync(); }",
     "fn reset(p: ptr<function, u32>) { *p = 1; }"},
    {false, "var n = mine; _ = same > 1 && reset(&n); if n > 1 { sync(); }",
     "fn reset(p: ptr<function, u32>) -> bool { *p = 1; return true; }"},
    {true, "var n = 0u; n += spoil(&n, mine); if n > 1 { sync(); }",
     "fn spoil(p: ptr<function, u32>, v: u32) -> u32 { *p = v; return 1; }"},
    {true, "var a = mine; var b = same; swap(&a, &b); if a > 1 { sync(); }",
     "fn swap(p: ptr<function, u32>, q: ptr<function, u32>) { let t = *p; *p = *q; *q = t; }"},
    {false, "var a = mine; var b = same; swap(&a, &b); if b > 1 { sync(); }",
     "fn swap(p: ptr<function, u32>, q: ptr<function, u32>) { let t = *p; *p = *q; *q = t; }"},
    {false, "var n = 0u; late(&n, mine); if n > 1 { sync(); }",
     "fn late(p: ptr<function, u32>, v: u32) { loop { if same > 1 { return; } *p = v; } }"},
    {true, "var n = 0u; once(&n, mine); if n > 1 { sync(); }",
     "fn once(p: ptr<function, u32>, v: u32) {"
     "loop { if same > 1 { return; } loop { *p = v; if same > 2 { break; } } *p = 0; } }"},
    {true, "if second(mine, same) > 1 { sync(); }",
     "fn second(a: u32, b: u32) -> u32 { return b; }"},
    {true, "if arrayLength(&data) > 1 { sync(); }",
     "@group(0) @binding(1) var<storage, read_write> data: array<u32>;"},
    {true, "if workgroupUniformLoad(&cell) > 1 { sync(); }", "var<workgroup> cell: u32;"},
    {true, "if subgroupMax(team) > 1 { _ = subgroupElect(); }"},
    {false, "if subgroupElect() { _ = subgroupMax(1); }"},
    {false, "_ = subgroupShuffleUp(1, mine);"},
    {true, "@diagnostic(off, subgroup_uniformity) if mine > 1 { _ = subgroupElect(); }"},
    {false, "@diagnostic(off, subgroup_uniformity) if mine > 1 { sync(); }"},
};

TEST_CASE("verdicts follow the rules of WGSL") {
  for (const verdict_case& item : cases) {
    INFO(item.body);
    wgsl_shader shader(kernel(item.body, item.declarations));
    CHECK(is_uniform(shader.host) == item.accepted);
  }
}

constexpr std::string_view divergent = R"(var<private> seed: u32;
fn pick() -> u32 { return seed; }
fn wait_if(wanted: bool) {
  if wanted { workgroupBarrier(); }
}
@compute @workgroup_size(4) fn main(@builtin(workgroup_id) group: vec3u) {
  let choice = pick();
  wait_if(group.x == 0);
  wait_if(choice == 0);
  if seed == 0 {
    storageBarrier();
  }
})";

TEST_CASE("each violation is traced from the guilty call to what varies") {
  wgsl_shader shader{std::string(divergent)};
  std::string lines;
  const auto violations = heddle::uniformity_violations(shader.host);
  for (const heddle::uniformity_violation& violation : violations) {
    for (const heddle::uniformity_step& step : violation.path) {
      lines += heddle::concat(step.location.line, ": ", step.message, "\n");
    }
  }
  CHECK(lines ==
        "4: 'workgroupBarrier' must only be called from uniform control flow\n"
        "4: control flow depends on this condition\n"
        "9: 'wait_if' requires argument 1 to be uniform\n"
        "7: 'choice' gets its value here\n"
        "7: the result of 'pick' may differ between invocations\n"
        "2: 'seed' may differ between invocations\n"
        "11: 'storageBarrier' must only be called from uniform control flow\n"
        "10: control flow depends on this condition\n"
        "10: 'seed' may differ between invocations\n");
  CHECK(contains(to_graphviz(violations), "step4 -> step5;"));
  CHECK_FALSE(contains(to_graphviz(violations), "step5 -> step6;"));
}

TEST_CASE("a message stays text in a graph") {
  const heddle::uniformity_violation violation{.path = {{.message = R"("]; a\ & b)"}}};
  CHECK(contains(heddle::to_graphviz({&violation, 1}), R"(\"]; a\\ &amp; b"];)"));
}

TEST_CASE("the nearest filter gives the severity") {
  wgsl_shader shader(R"(diagnostic(info, derivative_uniformity);
    @diagnostic(warning, derivative_uniformity) fn slope(x: f32) { _ = dpdx(x); }
    @fragment fn main(@location(0) x: f32) {
      if x > 0 { slope(x); _ = dpdy(x); }
    })");
  const auto violations = heddle::uniformity_violations(shader.host);
  REQUIRE(violations.size() == 2);
  CHECK(violations[0].level == heddle::severity::warning);
  CHECK(violations[1].level == heddle::severity::info);
}

TEST_CASE("a host can ask about expressions, statements and functions") {
  wgsl_shader shader{std::string(divergent)};
  heddle::uniformity_analysis facts(shader.host);
  CHECK(facts.violations().size() == 2);
  CHECK(facts.is_uniform(shader.find(category::binary, 8)));
  CHECK_FALSE(facts.is_uniform(shader.find(category::binary, 9)));
  CHECK_FALSE(facts.is_uniform(shader.find(category::reference, 4)));  // One caller is enough.
  CHECK(facts.has_uniform_control(shader.find(category::branch, 4)));
  CHECK_FALSE(facts.has_uniform_control(shader.find(category::intrinsic, 11)));
  CHECK(facts.summary_of(shader.function_on(2)).result_may_vary);

  const heddle::uniformity_summary waits = facts.summary_of(shader.function_on(3));
  CHECK(waits.call_site == heddle::severity::error);
  CHECK(waits.parameters[0].value == heddle::severity::error);
  CHECK(facts.summary_of(shader.function_on(3), heddle::uniformity_scope::subgroup).call_site ==
        heddle::severity::off);
}

TEST_CASE("a value crosses many pointer parameters") {
  std::string parameters;
  std::string body;
  std::string locals;
  std::string arguments;
  for (int index = 0; index < 100; ++index) {
    parameters += heddle::concat("p", index, ": ptr<function, u32>,");
    body += index == 0 ? "" : heddle::concat("*p", index, " += *p", index - 1, ";");
    locals += heddle::concat("var v", index, " = ", index == 70 ? "mine;" : "same;");
    arguments += heddle::concat("&v", index, ",");
  }
  const int tested = GENERATE(69, 70, 99);
  wgsl_shader shader(
      kernel(heddle::concat(locals, "spread(", arguments, "); if v", tested, " > 1 { sync(); }"),
             heddle::concat("fn spread(", parameters, ") {", body, "}")));
  CHECK(is_uniform(shader.host) == (tested < 70));
}

}  // namespace uniformity_test

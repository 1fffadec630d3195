#include "battery/ast_subject.hpp"
#include "battery/building.hpp"

namespace ast_test {

using namespace battery;
namespace ast = heddle::ast;

TEST_CASE("reference AST: ordering traps") {
  check_traps<ast_subject>();
}

TEST_CASE("reference AST: long chains stay flat") {
  check_chains_stay_flat<ast_subject>();
}

TEST_CASE("reference AST: random programs") {
  check_random_programs<ast_subject>(12);
}

TEST_CASE("reference AST: what is constant or cannot be copied stays where it is") {
  ast_subject program(R"(
    const size = 2 + 3 * 4;
    var<private> start = size * 2 + 1;
    @group(0) @binding(0) var image: texture_2d<f32>;
    @group(0) @binding(1) var filtering: sampler;
    @group(0) @binding(2) var<storage, read_write> list: array<f32>;
    fn next() -> f32 { start++; return 1.0; }
    @fragment fn main() {
      let x: f32 = 1 + 2;
      let p = &list[0];
      *p = next();
      list[i32(next())] = textureSample(image, filtering, vec2(next()), vec2(1 + 1, 2)).x + x;
    })");
  REQUIRE(separate(program, heddle::separation::everything) == no_messages);
  const std::string text = program.text();
  INFO(text);
  CHECK(contains(text, "size * 2 + 1;"));
  CHECK(contains(text, "1 + 2;"));
  CHECK(contains(text, "*p = "));
  CHECK(contains(text, "textureSample(image, filtering, "));
  CHECK(contains(text, "1 + 1, 2))"));
  CHECK_FALSE(contains(text, "= list;"));
  CHECK_NOTHROW(ast_subject(text));
}

TEST_CASE("reference AST: preserve lifetimes makes no aliased arguments") {
  ast_subject program(program_around(
      dialect::wgsl, "fn f(p: ptr<function, i32>) { var inner = 3; *p += bump(&inner); }",
      "var moved = 1; var stays = 2; let p = &stays; f(p); words[1] = bump(&moved) * 10 + stays;"));
  REQUIRE(transform(program, heddle::preserve_lifetimes{}) == no_messages);
  const std::string text = program.text();
  CHECK(contains(text, "bump(&context.inner)"));
  CHECK(contains(text, "bump(&context.moved)"));
  CHECK(contains(text, "&stays"));
  CHECK(ast_subject(text).run().words[1] == 26);
}

TEST_CASE("reference AST: preserve lifetimes leaves what WGSL could not say in a struct") {
  const std::string main =
      GENERATE("var parts = modf(1.5f); let p = &parts;",
               "var a = 1; var b = g0; let p = &a; let q = &b; if a > 0 { workgroupBarrier(); }");
  ast_subject program(program_around(dialect::wgsl, "", main));
  const std::string before = program.text();
  REQUIRE(transform(program, heddle::preserve_lifetimes{}) == no_messages);
  CHECK(program.text() == before);
}

template <class Payload>
ast::node_id first(ast_subject& program) {
  ast::node_id found;
  heddle::for_each_node(program.host(), program.tree().root, [&](ast::node_id item) {
    found = !found && program.tree()[item].is<Payload>() ? item : found;
  });
  return found;
}

TEST_CASE("validate: WGSL's scopes") {
  ast_subject program(
      "struct S { x: i32 } alias A = S; var<private> g = frexp(1.5f);\n"
      "fn f() { let S = 1; var a: A; loop { let b = a.x;\n"
      "if b > S { continue; } continuing { _ = b; break if true; } } }");
  CHECK(transform(program, heddle::validate{}) == no_messages);
  const std::span<ast::node_id> loop = program.tree().children(first<ast::loop>(program));
  SECTION("a continue cannot skip what the continuing block uses") {
    const ast::node_id skip = program.host().build().statement(ast::continue_statement{});
    program.host().splice(loop[heddle::loop_slot::body], 0, 0, {&skip, 1});
    CHECK(transform(program, heddle::validate{}) ==
          "3:41: error: a continue skips the declaration of 'b'\n");
  }
  SECTION("break-if comes last") {
    std::ranges::reverse(program.tree().children(loop[heddle::loop_slot::update]));
    CHECK(contains(transform(program, heddle::validate{}), "must end the update block"));
  }
  SECTION("a continuing block is no target") {
    program.tree().overwrite(first<ast::expression_statement>(program),
                             {ast::continue_statement{}});
    CHECK(contains(transform(program, heddle::validate{}), "this continue has no target"));
  }
  SECTION("a cycle ends every check, even when it is not reported") {
    program.host().put(first<ast::member_access>(program), 0, first<ast::member_access>(program));
    CHECK(contains(transform(program, heddle::validate{}), "this member is its own ancestor"));
    heddle::diagnostics messages;
    heddle::validate{{.single_parent = false}}.run(program.host(), messages);
    CHECK(messages.empty());
  }
}

TEST_CASE("reference AST: a program can be built, and any body cloned") {
  check_building<ast_subject>();
  check_cloning<ast_subject>(6);
}

}  // namespace ast_test

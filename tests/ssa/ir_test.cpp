// The SSA example as a host: its own compiler, and the passes that run on it.
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/rename.hpp>

#include "ssa/random_ir.hpp"
#include "ssa/support.hpp"
#include "support/small_stack.hpp"

namespace ir_test {

using namespace ssa_tests;

std::string in_main(const std::string& body) {
  return "@binding 0 %out: ptr<storage, array<i32, 2>> = var\n@compute fn %main() {\n" + body +
         "\n}";
}

std::string parse_error(const std::string& source) {
  try {
    ssa::parse(source);
  } catch (const ssa::error& problem) {
    return heddle::concat(problem.where.line, ": ", problem.what());
  }
  return "";
}

// Whether memory is reached only through references, and only pointers are kept or passed.
bool is_raised(ssa::adapter& host) {
  return heddle::for_each_node(host, host.root(), [&](ssa::view item) {
    if (item.item->is_operand || item.item == host.root().item) {
      return heddle::step::descend;
    }
    const auto& own = *static_cast<ssa::instruction*>(item.item);
    const bool touches = own.code >= ssa::opcode::access && own.code <= ssa::opcode::store_element;
    const ssa::value* const first = touches ? own.operands[0]->used : own.result;
    const bool is_left =
        (touches || own.code == ssa::opcode::var) && first->type->kind == ssa::type_kind::pointer;
    return is_left ? heddle::step::stop : heddle::step::descend;
  });
}

TEST_CASE("the example counts and sums its words by remainder") {
  const std::vector<std::uint32_t> words = ssa::interpret(ssa::parse(example_source())).words;
  CHECK(std::vector(words.begin() + 31, words.begin() + 41) ==
        std::vector<std::uint32_t>{31, 8, 8, 8, 8, 112, 120, 128, 136, 40});
}

TEST_CASE("the interpreter has WGSL's arithmetic") {
  const auto [body, expected] = GENERATE(table<std::string, std::int32_t>({
      {"%r = div 7i, 0i", 7},
      {"%r = div -2147483648i, -1i", INT32_MIN},
      {"%r = rem -7i, 2i", -1},
      {"%r = shr -8i, 33i", -4},
      {"%u = shr 4294967295u, 28u\n%r: i32 = construct %u", 15},
      {"%f = mul 2.5f, -3f\n%r: i32 = construct %f", -7},
      {"%r: i32 = construct 1e30f", 2147483520},
      {"%c = lt 1u, 4294967295u\n%m = min -1i, 1i\n%r = select 5i, %m, %c", -1},
  }));
  CAPTURE(body);
  const ir subject(in_main(body + "\n%e = access %out, 0i\nstore %e, %r"));
  CHECK(behaviour_of(subject.program).words[0] == expected);
}

TEST_CASE("the parser says where the text is wrong") {
  CHECK(parse_error(in_main("%x = add 1i, 2u")) ==
        "3: 'add' needs two scalars or vectors of one type");
  CHECK(parse_error(in_main("%x = load %y")) == "3: expected an earlier value");
  CHECK(parse_error(in_main("%x = let 1i\n%x = let 2i")) == "4: '%x' is defined twice");
  CHECK(parse_error(in_main("%x = access %out, 2i")) ==
        "3: 'access' needs a constant index in range");
  CHECK(parse_error(in_main("%x: f32 = let 1i")) == "3: the result is i32, not f32");
  CHECK(parse_error(in_main("call %main")) == "3: expected an earlier function");
  CHECK(parse_error(in_main("loop {")) == "4: expected '}'");
}

TEST_CASE("no truncation of the example crashes the parser") {
  const std::string source = example_source();
  std::size_t refused = 0;
  for (std::size_t size = 0; size < source.size(); size += 7) {
    refused += parse_error(source.substr(0, size)).empty() ? 0 : 1;
  }
  CHECK(refused > source.size() / 14);
}

TEST_CASE("validate checks that definitions dominate their uses") {
  const auto [body, message] = GENERATE(table<std::string, std::string>({
      {"if true {\n%x = let 1i\n}\n%y = neg %x", "6:10: error: 'x' is not in scope here"},
      {"loop {\nif true { continue }\n%x = let true\n} continuing {\nbreak_if %x\n}",
       "a continue skips the declaration of 'x'"},
      {"break", "this break has no target"},
  }));
  ir subject(in_main(body));
  CHECK(contains(run_checked(subject.host, heddle::validate{}), message));
}

TEST_CASE("validate checks use lists") {
  ir subject(in_main("%x = let 1i\n%y = let 2i\n%z = neg %x"));
  const auto& body = subject.program.root()->nested[1]->nested[0]->nested;
  body[2]->operands[0]->used = body[1]->result;
  const std::string messages = run_checked(subject.host, heddle::validate{});
  CHECK(contains(messages, "the use list of 'x' has a stale use"));
  CHECK(contains(messages, "the use list of 'y' has a missing use"));
}

TEST_CASE("ptr to ref converts where an operand has the wrong form") {
  ir subject(R"(struct Box { target: ptr<function, i32> }
fn %f(%p: ptr<function, array<i32, 2>>, %box: Box) {
  %e = access %p, 1i
  %q = let %e
  %t = access %box, 0u
  %x = load %t
  store %e, %x
})");
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  CHECK(ssa::print(subject.program) == R"(struct Box { target: ptr<function, i32> }
fn %f(%p: ptr<function, array<i32, 2>>, %box: Box) {
  %p.1: ref<function, array<i32, 2>> = dereference %p
  %e: ref<function, i32> = access %p.1, 1i
  %e.1: ptr<function, i32> = address_of %e
  %q: ptr<function, i32> = let %e.1
  %t: ptr<function, i32> = access %box, 0u
  %t.1: ref<function, i32> = dereference %t
  %x: i32 = load %t.1
  store %e, %x
}
)");
}

TEST_CASE("ptr to ref does not depend on the order of the module") {
  ir subject("%g: ptr<private, i32> = var\nfn %f() {\n%x = load %g\n%p = let %g\n}");
  std::swap(subject.program.root()->nested[0], subject.program.root()->nested[1]);
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  CHECK(contains(ssa::print(subject.program), "%x: i32 = load %g\n"));
  CHECK(contains(ssa::print(subject.program), "= address_of %g\n"));
}

TEST_CASE("ptr to ref refuses the address of a component, and changes nothing") {
  ir subject(in_main("%v: ptr<function, vec2<i32>> = var\n%x = access %v, 0i\n%p = let %x"));
  const std::string before = ssa::print(subject.program);
  CHECK(run_checked(subject.host, heddle::ptr_to_ref{}) ==
        "5:10: error: a component of a vector has no address\n");
  CHECK(ssa::print(subject.program) == before);
}

// Shows the IR's calls as operations that Heddle knows nothing about.
struct secretive_adapter : ssa::adapter {
  using adapter::adapter;

  static heddle::category category(node item) {
    const heddle::category kind = adapter::category(item);
    return kind == heddle::category::call ? heddle::category::opaque : kind;
  }
};

TEST_CASE("a pointer operand of an unknown operation is refused") {
  ssa::module program = ssa::parse(example_source());
  heddle::diagnostics messages;
  secretive_adapter host{program};
  heddle::ptr_to_ref{}.run(host, messages);
  CHECK(
      contains(battery::text_of(messages), "it is not known what this opaque does with a pointer"));
}

TEST_CASE("rename and prune unused keep what the IR does") {
  ir subject("%spare: ptr<private, i32> = var\n" + example_source() +
             "fn %unused() {\n%e = access %words, 0i\nstore %spare, 1i\n}");
  const ssa::run_result expected = ssa::interpret(subject.program);
  REQUIRE(run_checked(subject.host, heddle::prune_unused{}, heddle::rename<>{.shorten = true}) ==
          no_messages);
  const std::string text = ssa::print(subject.program);
  CHECK(subject.program.root()->nested.size() == 4);
  CHECK_FALSE(contains(text, "%counter"));
  CHECK(ssa::interpret(ssa::parse(text)) == expected);
}

TEST_CASE("random IR does the same raised, lowered again, imported and printed as WGSL") {
  for (std::uint32_t seed = 0; seed < battery::program_count(16); ++seed) {
    const bool stores_pointers = seed % 2 == 1;
    ir subject(random_ir(seed, stores_pointers));
    const std::string original = ssa::print(subject.program);
    INFO("seed " << seed << ":\n" << original);
    const battery::behaviour expected = behaviour_of(subject.program);

    REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
    REQUIRE(is_raised(subject.host));
    battery::require_same(behaviour_of(ssa::parse(ssa::print(subject.program))), expected);

    heddle::ast::module tree;
    REQUIRE(import_into(tree, subject.host) == no_messages);
    battery::require_same(battery::interpret(tree), expected);
    if (!stores_pointers) {
      battery::require_same(battery::ast_subject(wgsl_of(tree)).run(), expected);
    }

    REQUIRE(run_checked(subject.host, heddle::ref_to_ptr{}) == no_messages);
    REQUIRE(ssa::print(subject.program) == original);
  }
}

TEST_CASE("deeply nested IR needs no deep stack") {
  constexpr int depth = 10'000;
  std::string body = "%e = access %out, 1i\n%p = let %e\n";
  for (int level = 0; level < depth; ++level) {
    body += "if true {\n";
  }
  const std::string result = on_small_stack([&] {
    ir subject(in_main(body + "store %p, 42i\n" + std::string(depth, '}')));
    heddle::ast::module tree;
    std::string messages = run_checked(subject.host, heddle::ptr_to_ref{});
    messages += import_into(tree, subject.host);
    return heddle::concat(messages,
                          ssa::interpret(ssa::parse(ssa::print(subject.program))).words[1]);
  });
  CHECK(result == "42");
}

}  // namespace ir_test

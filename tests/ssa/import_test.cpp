// Import from the two example hosts. The GLSL tests cover stages, textures and matrices.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <heddle/msl/compiler.hpp>

#include "battery/class_tree_subject.hpp"
#include "battery/traps.hpp"
#include "ssa/support.hpp"
#include "support/small_stack.hpp"

namespace import_test {

using namespace ssa_tests;
namespace ast = heddle::ast;

// Checks the module, and the WGSL for it if WGSL can say it.
void check_import(const std::string& source, std::optional<heddle::separation> policy,
                  bool is_wgsl) {
  INFO("source:\n" << source);
  battery::class_tree_subject program(source);
  const battery::behaviour expected = program.run();
  if (!is_wgsl) {
    const heddle::thread_context threading{heddle::threading::invocation_variables};
    REQUIRE(battery::transform(program, threading) == no_messages);
  }
  if (policy) {
    REQUIRE(battery::separate(program, *policy) == no_messages);
  }
  const std::string before = program.text();
  ast::module tree;
  REQUIRE(import_into(tree, program.host()) == no_messages);
  CHECK(program.text() == before);
  battery::require_same(battery::interpret(tree), expected);
  if (is_wgsl) {
    const std::string text = wgsl_of(tree);
    INFO("became:\n" << text);
    battery::require_same(battery::ast_subject(text).run(), expected);
  }
}

std::string c_like(const std::string& functions, const std::string& body) {
  return "buffer Data { int[64] words; };\n" + functions + "\ncompute void main() {\n" + body +
         "\n}";
}

std::string refusal(const std::string& source) {
  battery::class_tree_subject program(source);
  ast::module tree;
  const std::string messages = import_into(tree, program.host());
  CHECK_FALSE(tree.root);
  return messages;
}

TEST_CASE("what C has and WGSL lacks is imported with its meaning") {
  const auto [functions, body] = GENERATE(table<std::string, std::string>({
      {"",
       "for (int i = 0; i < 6; i++) { switch (i) { case 0: words[i] += 1; default: words[i] *= 2;"
       " case 2: case 3: words[i] += 5; break; case 4: continue; } words[i + 8] = i; }"},

      {"", "int i = 0; do { i++; if (i == 2) continue; words[i] = 9; } while (i < 3);"},
      {"", "int a = 1, b = a + 1; { int a = 5; b += a; } words[0] = a * 10 + b;"},
      {"", "words[0] = words[1] > 0 ? 3 : 4; for (;;) { if (words[0]++ > 5) return; }"},
      {"int twice(int x) { x *= 2; return x; }", "int x = 4; words[0] = twice(x) + x;"},
      {"void both(inout int a, inout int b) { a = 1; b += 2; }",
       "int x = 5; both(x, x); words[0] = x;"},
      {"void move(inout int i, inout int e) { i = 3; e = 7; }", "int i = 1; move(i, words[i]);"},
      {"int g; int set(inout int a) { a = 2; return g; }",
       "g = 1; words[0] = set(g); words[1] = g;"},
      {"int g; int next() { return ++g; } void f(int a, inout int b) {}",
       "f(next(), g); words[0] = g;"},
      {"int g; int next() { return ++g; }", "g += next(); words[0] = g;"},
      {"int first = 3 + 1;", "words[0] = first;"},
      {"int sign(int x) { if (x > 0) return 1; for (;;) {} }", "words[0] = sign(1);"},
      {"", "int loop = 1; int __x = 2; int i32 = 3; words[0] = loop + __x + i32;"},
      {"", "words[0] = 2147483647 + 1; if (words[1] == 0) words[64] = 1;"},
  }));
  check_import(c_like(functions, body), heddle::separation::everything, true);
  check_import(c_like(functions, body), std::nullopt, true);
}

TEST_CASE("the import orders operands by itself") {
  for (const battery::trap& entry : battery::ordering_traps(battery::dialect::class_tree)) {
    INFO(entry.name);
    check_import(entry.source, std::nullopt, false);
  }
  for (std::uint32_t seed = 0; seed < battery::program_count(18); ++seed) {
    CAPTURE(seed);
    check_import(battery::random_program(battery::dialect::class_tree, seed), std::nullopt, false);
  }
}

TEST_CASE("operands are ordered however many variables there are") {
  std::string globals;
  std::string stores;
  for (int index = 0; index < 60; ++index) {
    globals += heddle::concat("int g", index, " = 1;");
    stores += heddle::concat("g", index, " = 1;");
  }
  const std::string functions =
      "int f(inout int v) { v = 7; return 1; } void all() {" + stores + "}";
  check_import(c_like(globals + functions, "all(); words[0] = g0 + f(g0);"), std::nullopt, true);
}

TEST_CASE("operands are ordered by the rules of the host's language") {
  const auto imported = [](const std::string& statement) {
    battery::ast_subject program(
        "var<private> i: i32; var<workgroup> counts: array<atomic<i32>, 2>;"
        "fn next() -> i32 { i += 1; return i; }"
        "@compute @workgroup_size(1) fn main() {" +
        statement + "}");
    ast::adapter host{program.tree()};
    ast::module tree;
    REQUIRE(import_into(tree, host) == no_messages);
    return wgsl_of(tree);
  };
  CHECK(contains(imported("i += next();"), "let tmp = i;\n  i = tmp + next();"));
  CHECK(contains(imported("atomicAdd(&counts[i], next());"), "atomicAdd(&counts[tmp], next())"));
}

TEST_CASE("pointer arguments that alias become WGSL that the reader takes") {
  const std::string functions = R"(
struct S { int x; int[4] a; };
int both(thread int* p, thread int* q) { *p += 1; *q *= 2; return *p; }
int outer(thread S* s, thread int* p) { (*s).x += 3; return both(&(*s).a[1], p); })";
  const std::string body = GENERATE(
      "int x = 3; words[0] = both(&x, &x); words[1] = x;",
      "S s; s.a[1] = 5; s.a[2] = 9; int i = 1; words[0] = both(&s.a[i], &s.a[words[1]]); "
      "words[1] = both(&s.a[i++], &s.a[i]);",
      "S s; s.x = 0; s.a[1] = 5; words[0] = outer(&s, &s.a[1]); words[1] = outer(&s, &s.x) + s.x;",
      "int[4] a; a[1] = 1; a[2] = 2; int i = 1; thread int* p = &a[i]; i = 2; "
      "words[0] = both(p, &a[i]); words[1] = a[2];");
  check_import(c_like(functions, body), std::nullopt, true);
}

TEST_CASE("random class trees keep their meaning") {
  for (std::uint32_t seed = 0; seed < battery::program_count(18); ++seed) {
    CAPTURE(seed);
    check_import(battery::random_program(battery::dialect::class_tree, seed),
                 static_cast<heddle::separation>(seed % 3), false);
  }
}

TEST_CASE("what cannot be imported gets a located error") {
  CHECK(refusal(c_like("int f() { return f(); }", "")) ==
        "2:18: error: recursion is not supported\n");
  CHECK(contains(refusal(c_like("int g;", "thread int* p = &g;")), "run thread_context"));
  ir pointers(example_source());
  ast::module tree;
  CHECK(import_into(tree, pointers.host) ==
        "8:3: error: the tree is in pointer form, so run ptr_to_ref before the import\n");
}

TEST_CASE("the SSA example is imported as WGSL that does the same") {
  ir subject(example_source());
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  ast::module tree;
  REQUIRE(import_into(tree, subject.host) == no_messages);
  const std::string text = wgsl_of(tree);
  CHECK(contains(text, "(*bins).counts[bin] = one_more;"));
  CHECK(contains(text, "= &(*bins).sums[bin];"));
  CHECK(battery::ast_subject(text).text() == text);
}

TEST_CASE("the SSA example is imported as MSL") {
  ir subject(example_source());
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  ast::module tree;
  REQUIRE(import_into(tree, subject.host) == no_messages);
  const heddle::msl::result metal = heddle::msl::translate(tree, {.checked = true});
  CHECK(battery::text_of(metal.diagnostics) == no_messages);
  CHECK(contains(metal.text, "void add_to(thread int*"));
}

TEST_CASE("operands that WGSL rejects as constants are left to run time") {
  ir subject(R"(@compute fn %main() {
  %x = let 5i
  %a = div %x, 0i
  %b = shl %x, 40i
  %c = mul 3e38f, 3e38f
  %d = div -2147483648i, -1i
  %v: ptr<function, vec2<i32>> = var
  %e = load_element %v, 9i
})");
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  ast::module tree;
  REQUIRE(import_into(tree, subject.host) == no_messages);
  CHECK_NOTHROW(battery::ast_subject(wgsl_of(tree)));
}

// Gives `min` another meaning, and the storage variable another layout.
struct dialect_adapter : ssa::adapter {
  std::string formula{};
  heddle::memory_layout layout{};
  std::uint32_t second_offset = 0;

  heddle::operation describe_operation(node item) const {
    if (category(item) == heddle::category::intrinsic) {
      return heddle::operations::formula{formula};
    }
    return adapter::describe_operation(item);
  }

  heddle::symbol_facts<symbol> describe_symbol(symbol named) const {
    heddle::symbol_facts<symbol> facts = adapter::describe_symbol(named);
    facts.layout = layout;
    return facts;
  }

  heddle::member_facts describe_member(type whole, std::size_t index) const {
    heddle::member_facts facts = adapter::describe_member(whole, index);
    facts.offset = index == 1 && second_offset != 0 ? std::optional(second_offset) : std::nullopt;
    return facts;
  }
};

TEST_CASE("a formula spells an operation") {
  ir subject(R"(@binding 0 %out: ptr<storage, array<i32, 8>> = var
@compute fn %main() {
  %e = access %out, 7i
  %seven = load %e
  %r = min %seven, 2i
  store %e, %r
})");
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  ast::module tree;
  SECTION("that is well formed") {
    const auto [text, expected] = GENERATE(table<std::string, std::int32_t>({
        {"$0 - $1 * 3 - 4", -3},
        {"-($0 - $1) & ~1 | 1", -5},
        {"let d = $0 - $1; let e = d * d; e + d", 30},
        {"select(10, 20, $0 > $1 == true)", 20},
        {"vec3($1, $0, 5).y + vec2($0)[1]", 14},
        {"u32($0) * 2u", 14},
    }));
    CAPTURE(text);
    dialect_adapter host{subject.host, text};
    REQUIRE(import_into(tree, host) == no_messages);
    CHECK(battery::ast_subject(wgsl_of(tree)).run().words[7] == expected);
  }
  SECTION("that WGSL's types do not allow") {
    dialect_adapter host{subject.host, "sqrt($0)"};
    CHECK(import_into(tree, host) == "5:3: error: no overload of 'sqrt' takes (i32)\n");
  }
  SECTION("that is not") {
    const std::string text =
        GENERATE("", "$2", "($0", "$0 +", "nothing($0)", "$0.y", "1x", "$0 $1");
    CAPTURE(text);
    dialect_adapter host{subject.host, text};
    CHECK(import_into(tree, host).starts_with("5:3: error: the adapter's formula"));
  }
}

TEST_CASE("a buffer keeps the host's offsets and strides") {
  ir subject(R"(struct Block { flag: bool, row: array<i32, 3>, last: i32 }
@binding 0 %block: ptr<storage, Block> = var
@compute fn %main() {
  %whole = load %block
  store %block, %whole
})");
  REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
  ast::module tree;
  const auto offsets = [&](heddle::memory_layout layout, std::uint32_t second) {
    dialect_adapter host{subject.host, "", layout, second};
    REQUIRE(import_into(tree, host) == no_messages);
    // The reader lays the printed struct out again, by WGSL's rules.
    battery::ast_subject printed(wgsl_of(tree));
    const auto buffer = std::ranges::find(printed.tree().symbols, heddle::address_space::storage,
                                          &ast::symbol::space);
    std::vector<std::uint32_t> found;
    for (const ast::member& field : printed.tree().types.members(buffer->type)) {
      found.push_back(field.offset);
    }
    return found;
  };
  using enum heddle::memory_layout;
  CHECK(offsets(std430, 0) == std::vector<std::uint32_t>{0, 4, 16});
  CHECK(offsets(std140, 0) == std::vector<std::uint32_t>{0, 16, 64});
  CHECK(offsets(std430, 40) == std::vector<std::uint32_t>{0, 40, 52});
  dialect_adapter misaligned{subject.host, "", std430, 6};
  CHECK(import_into(tree, misaligned) ==
        "2:1: error: the offset 6 of the member 'row' is not supported\n");
}

TEST_CASE("a type that is nested too deeply is refused") {
  std::string structs = "struct S0 { int x; };";
  for (int level = 1; level <= 64; ++level) {
    structs += heddle::concat("struct S", level, " { S", level - 1, " x; };");
  }
  CHECK(contains(refusal(c_like(structs, "S64 deep;")),
                 "a type nested more than 63 deep is not supported"));
}

TEST_CASE("a long sum goes through import and both pointer passes on a small stack") {
  battery::class_tree_subject program(
      c_like("", "words[0] = words[1]" + battery::repeat(" + 1", 30'000) + ";"));
  ast::module tree;
  const std::string result = on_small_stack([&] {
    heddle::diagnostics messages;
    if (ast::import(program.host(), tree, messages)) {
      ast::adapter host{tree};
      heddle::pipeline(heddle::ref_to_ptr{}, heddle::ptr_to_ref{}).run(host, messages);
    }
    return battery::text_of(messages);
  });
  CHECK(result == no_messages);
  CHECK(tree.nodes.size() > 60'000);
}

}  // namespace import_test

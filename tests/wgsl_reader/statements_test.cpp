#include "verdicts.hpp"

namespace reader_tests {

TEST_CASE("simple statements") {
  accepts({body("var a: array<i32, 2>; a[0]++; (a)[1]--; *&a[0] = 1; (*(&a))[1] %= 2; _ = &a;;"),
           body("_ = 0xFFFFFFFFFF;"), body("var i = 0; for (i = 1; ; _ = i) { break; }")});
  refuses({{body("var a = 1; a$;"), "expected '='"},
           {body("$1 = 2;"), "expected a statement"},
           {"fn g() {}" + body("(g())$;"), "expected '='"},
           {body("var a = 1; _ $+= a;"), "expected '='"},
           {body("for (;; $let a = 1) { break; }"), "expected a statement"},
           {body("if $1 {}"), "a condition"},
           {body("@diagnostic(off, a.b) $return;"), "cannot be applied"}});
}

TEST_CASE("assignments to swizzles") {
  const auto with_vector = [](std::string_view statements) {
    return concat("@group(0) @binding(0) var<uniform> u: vec4u;",
                  body(concat("var v: vec4u; var i = 0; let p = &v; let l = v; ", statements)));
  };
  accepts(
      {with_vector("v.zx = vec2(1, 2); (p.ba) += 1; v.xxy.yz = l.xy; v.xx.x = 1; v.zy[i] *= 2;"),
       with_vector("for (v.xy = l.xy; i < 1; v.xy <<= vec2(1)) { continue; }")});
  refuses({{with_vector("v.xy.xx $= l.xy;"), "a component twice"},
           {with_vector("v.xy = l.$xyz;"), "the new value of a swizzle"},
           {with_vector("l.$xy = v.xy;"), "a 'let'"},
           {with_vector("$u.xy = v.xy;"), "read-only"},
           {with_vector("v.xy.$x++;"), "swizzle"},
           {with_vector("_ = $&v.xy;"), "swizzle"},
           {"fn g(p: ptr<function, vec4u>, q: ptr<function, vec4u>) { p.xy = q.zw; }" +
                with_vector("g(p, $p);"),
            "two arguments"}});
}

TEST_CASE("what other dialects have is named") {
  refuses({{"$#include \"lights.wgsl\"", "cannot include a file"},
           {"$#version 450", "GLSL"},
           {body("\n$#ifdef FOG\n"), "'override'"},
           {"const a = 1; $import package::lights;", "link the modules"},
           {"const $import = 1;", "reserved"},
           {"var<$push_constant> scale: f32;", "var<immediate>"}});
}

TEST_CASE("switches") {
  accepts({body("switch 1u { case 1, default, 2,: {} case 3 { break; } }"),
           body("switch 1 { case 2u {} default: {} }")});
  refuses({{body("switch 1 { $}"), "'case' or 'default'"},
           {body("$switch 1 { case 1 {} }"), "needs a 'default'"},
           {body("switch 1 { default {} case $default {} }"), "only one 'default'"},
           {body("switch 1 { case 1 {} case $0x1, default {} }"), "value 1 is used twice"},
           {body("switch $1.0 { default {} }"), "i32 or a u32"},
           {body("switch 1i { case $1u, default {} }"), "one type"},
           {body("let a = 1; switch 1 { case $a, default {} }"), "const-expression"}});
}

TEST_CASE("jumps") {
  accepts({body("loop { continuing { switch 1 { default { break; } } break if true; } }"),
           body("loop { continuing { for (; true;) { continue; } break if true; } }"),
           body("loop { let a = true; if a { continue; } let b = 1; continuing { break if a; } }"),
           body("loop { while true { continue; } let a = true; continuing { break if a; } }")});
  refuses(
      {{body("$break;"), "inside a loop or a switch"},
       {body("switch 1 { default { $continue; } }"), "inside a loop"},
       {body("loop { break; continuing { $break; } }"), "use 'break if'"},
       {body("loop { break; continuing { switch 1 { default { $continue; } } } }"), "cannot leave"},
       {body("loop { break; continuing { loop { $return; } } }"), "cannot return"},
       {body("loop { $break if true; }"), "last statement"},
       {body("loop { continuing { break if true; $_ = 1; } }"), "nothing can follow"},
       {body("while true { $continuing {} }"), "body of a 'loop'"},
       {body("loop { { $continue; } let a = true; continuing { break if a; } }"), "skips"},
       {body("return $1;"), "no return type"},
       {"fn f() -> i32 { $return; }", "must return a value"}});
}

TEST_CASE("behaviours") {
  accepts({"fn f() -> i32 { if true { return 1; } else if false { return 2; } else { return 3; } }",
           "fn f() -> i32 { loop { return 1; continuing { break if true; } } }",
           "fn f() -> i32 { return 1; _ = 2; }", body("while true {}")});
  refuses({{"fn f() -> i32 { if true { return 1; } else if false { return 2; } $}", "its end"},
           {"fn f() -> i32 { while true { return 1; } $}", "its end"},
           {"fn f() -> i32 { switch 1 { default { break; return 1; } } $}", "its end"},
           {"fn f() -> i32 { discard; $}", "its end"},
           {body("$for (;;) {}"), "never ends"},
           {body("return; $loop { continue; break; }"), "never ends"}});
}

TEST_CASE(
    "independent errors are all reported, in source order, and nothing that follows from them") {
  const reading result(R"(fn f() -> i32 {
  let a = missing;
  let b = a + broken;
  if 1 { } else { }
  for (;;) { let c: u32 = -1; break; }
  return b;
}
const broken: Missing = 1;
fn g() { let d = ; let e = absent; }
fn h() { _ = false && unknown; _ = 1 / 0; })");
  std::string lines;
  for (const diagnostic& each : result.messages) {
    lines += concat(each.location.line, ' ');
  }
  CHECK(lines == "2 4 5 8 9 10 10 ");
}

}  // namespace reader_tests

"""Shaders whose text grows in step with `n`, and on which a uniformity analysis may not."""


def repeat(count, pattern):
    return "".join(pattern.format(i=index, next=index + 1) + "\n" for index in range(count))


def shader(declarations, body):
    return ("@group(0) @binding(0) var<uniform> limit: i32;\n" + declarations
            + "@compute @workgroup_size(1) fn main() {\n" + body + "workgroupBarrier();\n}\n")


def loops(n):
    return shader("", repeat(n, "var v{i} = 0;") + repeat(n, "while v{i} < limit {{ v{i}++; }}"))


def exits(n):
    body = repeat(n, "v{i}++; if v{i} > limit {{ break; }}")
    return shader("", repeat(n, "var v{i} = 0;") + "loop {\n" + body + "}\n")


def globals_and_functions(n):
    return shader(repeat(n, "var<private> g{i}: i32; fn f{i}() {{ g{i} = limit; }}"),
                  repeat(n, "f{i}();"))


def calls(n):
    return shader("fn f0(x: i32) { if x > 0 { workgroupBarrier(); } }\n"
                  + repeat(n, "fn f{next}(x: i32) {{ f{i}(x + 1); }}"), f"f{n}(limit);\n")


def pointers(n):
    function = ("fn f(\n" + repeat(n + 1, "p{i}: ptr<function, i32>,") + ") {\n"
                + repeat(n, "*p{next} += *p{i};") + "}\n")
    return shader(function, repeat(n + 1, "var v{i} = 0;") + "f(" + repeat(n + 1, "&v{i},") + ");\n")


# Each with its smaller `n`. WGSL promises only 255 parameters.
SHAPES = {
    "variables and loops": (loops, 100),
    "variables and exits": (exits, 100),
    "globals and functions": (globals_and_functions, 100),
    "call depth": (calls, 100),
    "pointer parameters": (pointers, 25),
}

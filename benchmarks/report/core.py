"""The tables for traversals and passes."""
import math
import sys

from .table import Table

TRAVERSALS = {
    "recursive_switch": "recursive switch",
    "iterative_switch": "iterative switch",
    "virtual_visitor": "virtual visitor",
    "walk": "walk",
    "walk_leave": "walk, leave hooks",
    "scan": "scan",
    "rebuild": "rebuild, no change",
    "four_walks": "four walks",
    "four_fused": "four fused",
}
FUNCTION_COUNTS = (4, 40, 400)


def require_success(runs):
    for run in runs:
        if "error_message" in run:
            sys.exit(f"{run['name']} failed: {run['error_message']}")


def by_pass(runs):
    """Reads the counters of a pass_meter: maps each pass, in order, to its least figures."""
    passes = {}
    counters = [(key.split(" "), value) for run in runs for key, value in run.items() if " " in key]
    for (_, name, unit), value in sorted(counters, key=lambda counter: int(counter[0][0])):
        figures = passes.setdefault(name, {})
        figures[unit] = min(value, figures.get(unit, math.inf))
    return passes


def traversal(bench):
    best = bench.best("traversal/", seconds=0.02)
    require_success(best.values())
    runs = {name: [best[f"traversal/{name}/{size}"] for size in (2_000, 1_000_000)]
            for name in TRAVERSALS}
    cost = {name: [run["cpu_time"] / run["nodes"] for run in runs[name]] for name in runs}
    sizes = [f"{run['nodes']:,.0f} nodes" for run in runs["walk"]]
    yield Table("Traversal, ns for each node", ["traversal", *sizes, "allocations"],
                [[label, *cost[name], int(runs[name][-1]["allocations"])]
                 for name, label in TRAVERSALS.items()])

    cost["switch"] = list(map(min, cost["recursive_switch"], cost["iterative_switch"]))
    ratios = [("walk / faster switch", "walk", "switch", "at most 1.1"),
              ("virtual visitor / walk", "virtual_visitor", "walk", "at least 2"),
              ("virtual visitor / scan", "virtual_visitor", "scan", ""),
              ("rebuild / walk", "rebuild", "walk", "at most 1.5"),
              ("rebuild / walk, leave hooks", "rebuild", "walk_leave", "at most 1.5"),
              ("four walks / four fused", "four_walks", "four_fused", "")]
    yield Table("Traversal, ratios of time", ["ratio", *sizes, "target"],
                [[label, *(a / b for a, b in zip(cost[above], cost[below])), target]
                 for label, above, below, target in ratios])


MANY_SHADERS = {
    "virtual_visitor": "census, virtual visitor",
    "walk": "census, walk",
    "first_walk": "census, first walk, which builds the index",
    "rebuild": "census, rebuild with no change",
    "virtual_visitor_of_calls": "calls, virtual visitor",
    "walk_of_calls": "calls, walk",
    "virtual_visitor_lowered": "census after the lowerings, virtual visitor",
    "walk_lowered": "census after the lowerings, walk",
    "variant_by_hand": "variant tree, recursive visit",
    "variant_walk": "variant tree, walk",
    "variant_visitor_of_statements": "variant tree, statements, visit of everything",
    "variant_walk_of_statements": "variant tree, statements, walk",
    "validate": "validate",
}


def many_shaders(bench):
    best = bench.best("many_shaders/", bench.options.shaders, seconds=0.03)
    require_success(best.values())
    runs = {name: best[f"many_shaders/{name}"] for name in MANY_SHADERS}
    cost = {name: run["cpu_time"] / run["nodes"] if run["nodes"] else math.nan
            for name, run in runs.items()}
    size = f"{runs['walk']['shaders']:,.0f} shaders in turn, with {runs['walk']['nodes']:,.0f} nodes"
    yield Table(f"Traversal of {size}", ["traversal", "ns for each node"],
                [[label, cost[name]] for name, label in MANY_SHADERS.items()])

    ratios = [("virtual visitor / walk", "virtual_visitor", "walk", "at least 2.5"),
              ("the same, for calls only", "virtual_visitor_of_calls", "walk_of_calls",
               "at least 15"),
              ("virtual visitor / rebuild", "virtual_visitor", "rebuild", "at least 1.5"),
              ("virtual visitor / walk, after the lowerings", "virtual_visitor_lowered",
               "walk_lowered", "at least 1.5"),
              ("variant tree: walk / recursive visit", "variant_walk", "variant_by_hand",
               "at most 1.1"),
              ("variant tree, statements: visit of everything / walk",
               "variant_visitor_of_statements", "variant_walk_of_statements", "at least 3")]
    yield Table("Traversal of many shaders, ratios of time", ["ratio", "figure", "target"],
                [[label, cost[above] / cost[below], target] for label, above, below, target in ratios])


def glslang(bench):
    best = bench.best("glslang_")
    if not best:
        yield Table("glslang", [], [], ["glslang is skipped: it was not found at build time."])
        return
    require_success(best.values())
    cost = {}
    for name, run in best.items():
        cost.setdefault(name.partition("/functions")[0], []).append(1e9 / run["items_per_second"])
    for count, target in (("one", 1), ("eight", 3)):
        pairs = zip(cost[f"glslang_traverser<{count}>"], cost[f"glslang_walk<{count}>"])
        cost[f"traverser / walk, {count} (at least {target})"] = [a / b for a, b in pairs]
    yield Table("On glslang's tree, ns for each node",
                ["work", *(f"{count} functions" for count in FUNCTION_COUNTS)],
                [[name.removeprefix("glslang_"), *figures] for name, figures in cost.items()])


def glsl_to_msl(bench):
    title = "From glslang's tree to MSL"
    best = bench.best("glsl_to_msl/")
    if not best:
        yield Table(title, [], [], ["This is skipped: glslang or SPIRV-Cross was not found."])
        return
    require_success(best.values())
    cost = {}
    for name, run in best.items():
        cost.setdefault(name.split("/")[1], []).append(run["cpu_time"] / 1e6)
    yield Table(title, ["route", *(f"{count} functions" for count in FUNCTION_COUNTS)],
                [["Heddle, ms", *cost["heddle"]],
                 ["GlslangToSpv and SPIRV-Cross, ms", *cost["spirv_cross"]],
                 ["ratio (at least 5)",
                  *(a / b for a, b in zip(cost["spirv_cross"], cost["heddle"]))]])


def passes(bench):
    results = bench.results("[a-z_]+_passes/")
    require_success(runs[0] for runs in results.values())
    for host, label in (("reference_ast", "reference AST"), ("class_tree", "class tree"),
                        ("ssa", "SSA IR")):
        sizes = [by_pass(results[f"{host}_passes/functions:{count}"]) for count in FUNCTION_COUNTS]
        columns = [f"{size['validate']['nodes']:,.0f} nodes" for size in sizes]
        rows = [[name, *(size[name]["ns"] / size[name]["nodes"] for size in sizes),
                 int(sizes[-1][name]["allocations"])] for name in sizes[0]]
        yield Table(f"Passes on the {label}, ns for each node",
                    ["pass", *columns, "allocations, largest"], rows)

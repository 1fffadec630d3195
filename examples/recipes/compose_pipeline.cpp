// Translates a WGSL file to MSL, with a pass of its own among Heddle's.
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/render.hpp>
#include <heddle/msl/lower.hpp>
#include <heddle/wgsl/reader.hpp>

namespace ast = heddle::ast;
using host = heddle::msl::target;

// pow(x, 3.0)  =>  x * x * x
struct expand_cubes {
  static constexpr std::string_view name = "expand-cubes";

  static heddle::edit<host> rewrite(const ast::intrinsic& call,
                                    const heddle::local_cursor<host>& at) {
    const ast::module& tree = at.host().tree();
    if (call.function != heddle::builtin_function::pow || !is_cube(tree, at.node())) {
      return at.keep();
    }
    const ast::builder build = at.host().build();
    const ast::node base = tree[at.child(0)];
    const auto times_base = [&](ast::node_id left) {
      const ast::node_id right = build.reference_to(base.as<ast::reference>().symbol);
      return build.value(ast::binary{heddle::binary_operator::multiply}, base.type, {left, right});
    };
    return at.replace(times_base(times_base(at.take(0))));
  }

  static bool is_cube(const ast::module& tree, ast::node_id call) {
    const ast::node& exponent = tree[tree.child(call, 1)];
    return tree[call].phase == ast::phase::runtime &&
           tree[tree.child(call, 0)].is<ast::reference>() && exponent.type == ast::f32_type &&
           exponent.value && tree[exponent.value].real() == 3.0;
  }
};

constexpr auto to_metal =
    heddle::msl::lowerings(heddle::validate{}, heddle::uniformity{}, expand_cubes{})
        .then(heddle::msl::emit{});

int main(int argc, char** argv) {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) {
    std::cerr << "usage: compose_pipeline FILE.wgsl, which must be readable\n";
    return 2;
  }
  const std::string source(std::istreambuf_iterator<char>(file), {});

  ast::module tree;
  heddle::msl::result metal;
  if (heddle::wgsl::read(source, tree, metal.diagnostics)) {
    const heddle::msl::options settings;
    host target(tree, settings, metal);
    to_metal.run(target, metal.diagnostics);
  }
  std::cerr << heddle::render(metal.diagnostics, heddle::source_map(source),
                              {.file_name = argv[1]});
  std::cout << metal.text;
  return metal ? 0 : 1;
}

// A file that runs on the variant tree each of the five algorithms that applies: that tree has no
// pointer form. `run --only build` times its compilation.
#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

#include "variant_tree/adapter.hpp"

namespace variant_passes {

bool lower(sl::Program& program) {
  constexpr auto passes =
      heddle::pipeline(heddle::validate{}, heddle::uniformity{}, heddle::preserve_lifetimes{},
                       heddle::simplify_loop_conditions{}, heddle::separate_expressions{});
  variant_tree::adapter host(program);
  return bool(passes(host));
}

}  // namespace variant_passes

#include "passes.hpp"

#include <vector>

namespace heddlec {

std::span<const named_pass> all_passes() {
  static const std::vector<named_pass> passes = [] {
    std::vector<named_pass> all;
    for (const auto group : {
             checking_passes,
             expression_passes,
             variable_passes,
             declaration_passes,
             optimising_passes,
             guard_passes,
         }) {
      all.insert(all.end(), group().begin(), group().end());
    }
    return all;
  }();
  return passes;
}

}  // namespace heddlec

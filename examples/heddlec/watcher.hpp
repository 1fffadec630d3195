// Does `--dump-after` and `--time-passes`, for the phases of heddlec and of the MSL compiler alike.
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/module.hpp>

#include "settings.hpp"

namespace heddlec {

class watcher {
 public:
  explicit watcher(const settings& asked) : asked_(asked) {}

  bool is_active() const { return asked_.time_passes || !asked_.dump_after.empty(); }

  void before();
  void after(std::string_view phase, const heddle::ast::module& tree);

  // Prints the times, summed over all inputs.
  void print_times() const;

  // Throws `failure` if a dump was asked for after a phase that did not run.
  void check_dumps() const;

 private:
  using clock = std::chrono::steady_clock;

  struct total {
    std::string phase;
    clock::duration time{};
  };

  const settings& asked_;
  clock::time_point start_;
  std::vector<total> totals_;  // In order of first run.
};

}  // namespace heddlec

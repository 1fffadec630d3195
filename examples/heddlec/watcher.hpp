// Does `--dump-after` and `--time-passes`, for the phases of heddlec and of the MSL compiler alike.
#pragma once

#include <string>
#include <string_view>

#include <heddle/ast/module.hpp>
#include <heddle/core/pass_timer.hpp>

#include "settings.hpp"

namespace heddlec {

class watcher {
 public:
  explicit watcher(const settings& asked) : asked_(asked) {}

  bool is_active() const { return asked_.time_passes || !asked_.dump_after.empty(); }

  void before(std::string_view phase, const heddle::ast::module& tree);
  void after(std::string_view phase, const heddle::ast::module& tree);

  // Summed over all inputs.
  std::string times() const { return timer_.table(); }

  // Throws `failure` if a dump was asked for after a phase that did not run.
  void check_dumps() const;

 private:
  const settings& asked_;
  heddle::pass_timer<> timer_;
};

}  // namespace heddlec

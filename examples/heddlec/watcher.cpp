#include "watcher.hpp"

#include <algorithm>
#include <cstdio>

#include <heddle/ast/dump.hpp>

#include "files.hpp"

namespace heddlec {

void watcher::before() {
  if (is_active()) {
    start_ = clock::now();
  }
}

void watcher::after(std::string_view phase, const heddle::ast::module& tree) {
  if (!is_active()) {
    return;
  }
  const clock::duration time = clock::now() - start_;
  const auto known = std::ranges::find(totals_, phase, &total::phase);
  (known == totals_.end() ? totals_.emplace_back(total{std::string(phase)}) : *known).time += time;
  const auto is_wanted = [&](const std::string& name) {
    return name == phase || (name == "all" && phase != "emit");
  };
  if (tree.root && std::ranges::any_of(asked_.dump_after, is_wanted)) {
    write_error_stream(heddle::concat("// after ", phase, '\n', heddle::ast::dump(tree)));
  }
}

void watcher::print_times() const {
  const auto print = [](const std::string& phase, clock::duration time) {
    std::fprintf(stderr, "%12.3f ms  %s\n", std::chrono::duration<double, std::milli>(time).count(),
                 phase.c_str());
  };
  clock::duration sum{};
  for (const auto& [phase, time] : totals_) {
    print(phase, time);
    sum += time;
  }
  print("total", sum);
}

void watcher::check_dumps() const {
  for (const std::string& name : asked_.dump_after) {
    if (name != "all" && std::ranges::find(totals_, name, &total::phase) == totals_.end()) {
      std::string names;
      for (const total& ran : totals_) {
        names += heddle::concat(names.empty() ? "" : ", ", ran.phase);
      }
      throw failure(heddle::concat("--dump-after: '", name, "' did not run; these did: ", names));
    }
  }
}

}  // namespace heddlec

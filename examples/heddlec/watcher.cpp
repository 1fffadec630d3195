#include "watcher.hpp"

#include <algorithm>

#include <heddle/ast/dump.hpp>

#include "files.hpp"

namespace heddlec {

void watcher::before(std::string_view phase, const heddle::ast::module& tree) {
  if (is_active()) {
    timer_.before(phase, tree);
  }
}

void watcher::after(std::string_view phase, const heddle::ast::module& tree) {
  if (!is_active()) {
    return;
  }
  timer_.after(phase, tree);
  const auto is_wanted = [&](const std::string& name) {
    return name == phase || (name == "all" && phase != "emit");
  };
  if (tree.root && std::ranges::any_of(asked_.dump_after, is_wanted)) {
    write_error_stream(heddle::concat("// after ", phase, '\n', heddle::ast::dump(tree)));
  }
}

void watcher::check_dumps() const {
  const std::span<const heddle::pass_time> phases = timer_.passes();
  for (const std::string& name : asked_.dump_after) {
    if (name != "all" &&
        std::ranges::find(phases, name, &heddle::pass_time::name) == phases.end()) {
      std::string names;
      for (const heddle::pass_time& ran : phases) {
        names += heddle::concat(names.empty() ? "" : ", ", ran.name);
      }
      throw failure(heddle::concat("--dump-after: '", name, "' did not run; these did: ", names));
    }
  }
}

}  // namespace heddlec

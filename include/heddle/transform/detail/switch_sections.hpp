// Reads a switch as sections: labels that stand together, and the statements that follow them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/detail/conditions.hpp>

namespace heddle::detail {

class switch_sections {
 public:
  // The slots of the switch from `first` up to `end`.
  struct section {
    std::size_t first = 0;
    std::size_t end = 0;
    bool has_statements = false;
    bool reaches_its_end = true;
  };

  template <roles_tier Host>
  switch_sections(Host& host, const behaviours<Host>& exits, node_of<Host> choice)
      : falls_through_(host.language().cases_fall_through) {
    for (std::size_t slot = 1; slot < host.child_count(choice); ++slot) {
      node_of<Host> item = host.child(choice, slot);
      const bool is_label = host.category(item) == category::case_clause;
      if (all.empty() || (is_label && all.back().has_statements)) {
        all.push_back({slot});
      }
      shares_declarations_ = shares_declarations_ || is_declaring(host.category(item));
      item = is_label ? host.child(item, host.child_count(item) - 1) : item;
      section& last = all.back();
      last.end = slot + 1;
      last.has_statements = last.has_statements || !is_empty_statement(host, item);
      last.reaches_its_end = last.reaches_its_end && has(exits.of(item), behaviour::next);
    }
  }

  bool stand_alone() const {
    const auto runs_on = [](const section& own) { return own.reaches_its_end; };
    return !falls_through_ || all.size() < 2 ||
           (!shares_declarations_ && std::none_of(all.begin(), all.end() - 1, runs_on));
  }

  std::vector<section> all;

 private:
  bool falls_through_;
  bool shares_declarations_ = false;
};

}  // namespace heddle::detail

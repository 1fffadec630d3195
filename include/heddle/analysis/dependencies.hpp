// Which items of a module an item needs: the functions, variables, constants and types that its
// text names, and what those need in turn. Each item is scanned once, when it is first reached.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/core/pool.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/names.hpp>

namespace heddle {

// An item is named by its slot in the module.
template <symbols_tier Host>
class dependencies {
 public:
  explicit dependencies(Host& host) : host_(host), items_(host.child_count(host.root())) {
    for (std::uint32_t slot = 0; slot < items_.size(); ++slot) {
      const node_of<Host> item = host.child(host.root(), slot);
      if (is_a(host, item, category::group)) {
        for (std::size_t part = 0; part < host.child_count(item); ++part) {
          record(host.child(item, part), slot);
        }
      } else {
        record(item, slot);
      }
    }
  }

  // `roots` and all that they need, in the order of the module.
  std::vector<std::uint32_t> needed_by(std::span<const std::uint32_t> roots) {
    ++query_;
    std::vector<std::uint32_t> found;
    const auto reach = [&](std::span<const std::uint32_t> slots) {
      for (const std::uint32_t slot : slots) {
        if (items_[slot].reached_in != query_) {
          items_[slot].reached_in = query_;
          found.push_back(slot);
        }
      }
    };
    reach(roots);
    for (std::size_t done = 0; done != found.size();) {
      reach(uses_of(found[done++]));
    }
    std::sort(found.begin(), found.end());
    return found;
  }

 private:
  struct item_facts {
    slice<std::uint32_t> uses{};
    std::uint32_t reached_in = 0;  // The last query that reached it.
    std::uint32_t last_user = 0;   // One more than the slot of the last item seen to use it.
    bool scanned = false;
  };

  // A function may have prototypes, so a symbol's declarations form a list. 0 ends it.
  struct declared_at {
    std::uint32_t slot = 0;
    std::uint32_t earlier = 0;
  };

  void record(node_of<Host> node, std::uint32_t slot) {
    if (node && declares_symbol(host_.category(node))) {
      std::uint32_t& latest = latest_[host_.symbol_of(node)];
      declarations_.push_back({slot, latest});
      latest = static_cast<std::uint32_t>(declarations_.size() - 1);
    }
  }

  std::span<const std::uint32_t> uses_of(std::uint32_t slot) {
    if (!items_[slot].scanned) {
      items_[slot].scanned = true;
      items_[slot].uses.first = uses_.size();
      for_each_node(host_, host_.child(host_.root(), slot), [&](node_of<Host> node) {
        for_each_use(host_, node, [&](symbol_of<Host> used) { add_use(slot, used); });
      });
    }
    return uses_[items_[slot].uses];
  }

  void add_use(std::uint32_t user, symbol_of<Host> used) {
    for (std::uint32_t link = latest_.get(used); link != 0; link = declarations_[link].earlier) {
      const std::uint32_t slot = declarations_[link].slot;
      if (items_[slot].last_user != user + 1) {
        items_[slot].last_user = user + 1;
        uses_.append(items_[user].uses, slot);
      }
    }
  }

  Host& host_;
  std::vector<item_facts> items_;
  std::vector<declared_at> declarations_{declared_at{}};
  side_table<symbol_of<Host>, std::uint32_t> latest_;
  pool<std::uint32_t> uses_;
  std::uint32_t query_ = 0;
};

}  // namespace heddle

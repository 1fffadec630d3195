// What an expression or a function may read and write.
//
// Memory is a set of 64 regions, so that every question costs a few instructions. Variables share
// regions once there are many, which can only make two effects seem to conflict when they do not.
// Building the analysis costs two walks of the module.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle {

enum class regions : std::uint64_t {
  none = 0,
  shared = 1,    // Buffers, textures and workgroup variables, any of which may overlap.
  indirect = 2,  // Whatever a pointer can reach.
  activity = 4,  // Which invocations are running.
  all = ~std::uint64_t{0}
};

constexpr regions operator|(regions left, regions right) {
  return static_cast<regions>(static_cast<std::uint64_t>(left) | static_cast<std::uint64_t>(right));
}

constexpr regions operator&(regions left, regions right) {
  return static_cast<regions>(static_cast<std::uint64_t>(left) & static_cast<std::uint64_t>(right));
}

constexpr bool overlap(regions left, regions right) {
  return (left & right) != regions::none;
}

struct effects {
  regions reads{};
  regions writes{};

  constexpr effects& operator|=(effects other) {
    reads = reads | other.reads;
    writes = writes | other.writes;
    return *this;
  }

  constexpr effects within(regions part) const { return {reads & part, writes & part}; }

  // Whether leaving it out could show: it writes, or works with other invocations.
  constexpr bool is_observable() const {
    return writes != regions::none || overlap(reads, regions::activity);
  }

  friend constexpr effects operator|(effects left, effects right) { return left |= right; }
  friend constexpr bool operator==(effects, effects) = default;
};

// Whether swapping the two could change what a program does.
constexpr bool conflict(effects left, effects right) {
  return overlap(left.writes, right.reads | right.writes) || overlap(right.writes, left.reads);
}

constexpr effects effects_of(intrinsic_effect effect) {
  constexpr regions memory = regions::shared | regions::indirect;
  switch (effect) {
    case intrinsic_effect::none:
      return {};
    case intrinsic_effect::reads_shared:
      return {.reads = regions::shared};
    case intrinsic_effect::collective:
      return {.reads = regions::activity};
    case intrinsic_effect::writes_shared:
      return {memory | regions::activity, memory};
    default:
      return {regions::all, regions::all};
  }
}

template <semantics_tier Host>
class effect_analysis {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr explicit effect_analysis(Host& host) : host_(&host) {
    for_each_node<category::address_of, category::call, category::intrinsic, category::function>(
        host, host.root(), [&](node item) { find_addresses(item); });
    // A module whose functions stand before their calls needs no call graph.
    if (!summarise_in_source_order()) {
      const call_graph graph(host);
      for (const symbol function : graph.callees_first()) {
        summarise(graph.definition(function));
      }
    }
  }

  // Whether something takes the variable's address, or passes it by reference.
  constexpr bool is_address_taken(symbol variable) const {
    return symbols_.get(variable).address_taken;
  }

  // What a caller can observe of a call, apart from its `out` and `inout` arguments.
  constexpr effects of_function(symbol function) const {
    const facts& known = symbols_.get(function);
    return known.summary ? summaries_[known.summary] : effects_of(intrinsic_effect::unknown);
  }

  // Gives locals their regions afresh, so that fewer share one. Earlier answers about locals can no
  // longer be compared with later ones.
  constexpr void forget_locals() {
    ++epoch_;
    locals_ = 0;
    shared_regions_ &= static_cast<std::uint64_t>(beyond_locals());
  }

  // All that a callee can reach, except through its arguments.
  static constexpr regions beyond_locals() {
    return static_cast<regions>((std::uint64_t{1} << first_local_region) - 1);
  }

  // The regions that no two variables have had to share.
  constexpr regions unshared_regions() const { return static_cast<regions>(~shared_regions_); }

  // Where a variable is. One that never changes is nowhere.
  constexpr regions of_variable(symbol variable) {
    if (!host_->is_mutable(variable)) {
      return regions::none;
    }
    facts& known = symbols_[variable];
    if (known.region == 0 || (known.region > first_local_region && known.epoch != epoch_)) {
      known.region = next_region(host_->storage(variable));
      known.epoch = epoch_;
    }
    const auto own = static_cast<regions>(std::uint64_t{1} << (known.region - 1U));
    return known.address_taken ? own | regions::indirect : own;
  }

  // The memory that an expression designates, which is none unless it is a place.
  constexpr regions of_place(node expression) {
    const node root = access_root(*host_, expression);
    const category kind = host_->category(root);
    if (kind == category::reference) {
      return of_variable(host_->symbol_of(root));
    }
    return kind == category::dereference ? pointees_ : regions::none;
  }

  // What a node does once its operands are evaluated. Reading a place is not part of that.
  constexpr effects of_operation(node item) {
    switch (host_->category(item)) {
      case category::assignment:
        return {.writes = of_place(host_->child(item, 0))};
      case category::compound_assignment:
      case category::increment:
        return {of_place(host_->child(item, 0)), of_place(host_->child(item, 0))};
      case category::call:
      case category::intrinsic:
        return of_call(item);
      case category::load:
      case category::load_element:
        return {.reads = regions::indirect | regions::shared};
      case category::store:
      case category::store_element:
        return {.writes = regions::indirect | regions::shared};
      case category::discard:
        return {.writes = regions::activity | regions::shared};
      case category::opaque:
        return effects_of(intrinsic_effect::unknown);
      default:
        return {};
    }
  }

  // Everything that a subtree may do. A place that it names counts as read. It costs one walk.
  constexpr effects of(node root) {
    effects total;
    for_each_node(*host_, root, [&](node item) {
      const category kind = host_->category(item);
      if (kind == category::reference || kind == category::dereference) {
        total.reads = total.reads | of_place(item);
      } else if (kind == category::declaration) {
        total.writes = total.writes | of_variable(host_->symbol_of(item));
      } else if (may_touch_memory(kind) || kind == category::discard) {
        total |= of_operation(item);
      }
    });
    return total;
  }

 private:
  using summary_id = handle<effects>;

  struct facts {
    summary_id summary{};
    std::uint32_t epoch = 0;
    std::uint8_t region = 0;  // One more than its bit.
    bool address_taken = false;
    bool has_body = false;
  };

  static constexpr unsigned first_global_region = 3;
  static constexpr unsigned first_local_region = 32;

  constexpr std::uint8_t next_region(storage where) {
    if (where >= storage::workgroup) {
      return 1;
    }
    const bool is_local = is_function_scope(where);
    const unsigned first = is_local ? first_local_region : first_global_region;
    const unsigned count = (is_local ? 64 : first_local_region) - first;
    const unsigned number = (is_local ? locals_ : globals_)++;
    const unsigned bit = first + number % count;
    shared_regions_ |= number < count ? 0 : std::uint64_t{1} << bit;
    return static_cast<std::uint8_t>(bit + 1);
  }

  constexpr void take_address(node place) {
    if (const symbol variable = heddle::variable_of(*host_, place)) {
      symbols_[variable].address_taken = true;
    }
  }

  constexpr void find_addresses(node item) {
    const category kind = host_->category(item);
    if (kind == category::address_of) {
      take_address(host_->child(item, 0));
    } else if (kind == category::call || kind == category::intrinsic) {
      if (kind == category::intrinsic && host_->is_pointer(item)) {
        pointees_ = regions::indirect | regions::shared;
      }
      for (std::size_t slot = 0; slot < host_->child_count(item); ++slot) {
        if (passing_of(*host_, item, slot) == passing::reference) {
          take_address(host_->child(item, slot));
        }
      }
    } else if (kind == category::function && host_->child(item, 0)) {
      symbols_[host_->symbol_of(item)].has_body = true;
      for (std::size_t index = 0; index < host_->parameter_count(item); ++index) {
        if (passing_of(*host_, item, index) == passing::reference) {
          symbols_[host_->parameter(item, index)].address_taken = true;
        }
      }
    }
  }

  constexpr effects of_call(node call) {
    effects total;
    if (host_->category(call) == category::call && symbols_.get(host_->symbol_of(call)).has_body) {
      met_unsummarised_ = met_unsummarised_ || !symbols_.get(host_->symbol_of(call)).summary;
      total = of_function(host_->symbol_of(call));
    } else {
      total = effects_of(host_->effect(call));
    }
    for (std::size_t slot = 0; slot < host_->child_count(call); ++slot) {
      if (passing_of(*host_, call, slot) != passing::value) {
        const regions place = of_place(host_->child(call, slot));
        total |= {place, place};
      }
    }
    return total;
  }

  // Where variables outlast their scope, a pointer that an earlier call made to a parameter sees
  // the argument of this one.
  constexpr effects of_entry(node function) {
    effects total;
    for (std::size_t index = 0; index < host_->parameter_count(function); ++index) {
      if (is_address_taken(host_->parameter(function, index)) &&
          passing_of(*host_, function, index) != passing::reference) {
        total.writes = regions::indirect;
      }
    }
    return total;
  }

  constexpr void summarise(node function) {
    if (!host_->is_entry_point(function)) {
      const effects total = of(function) | of_entry(function);
      const summary_id id = summaries_.add(total.within(beyond_locals()));
      symbols_[host_->symbol_of(function)].summary = id;
      forget_locals();
    }
  }

  constexpr bool summarise_in_source_order() {
    for_each_function(*host_, [&](node function) { summarise(function); });
    return !met_unsummarised_;
  }

  Host* host_;
  // A pointer that is made from a number may point into any buffer.
  regions pointees_ = host_->language().has_buffer_addresses ? regions::indirect | regions::shared
                                                             : regions::indirect;
  side_table<symbol, facts> symbols_{scratch_of(*host_)};
  arena<summary_id, effects> summaries_;
  std::uint64_t shared_regions_ = 0;
  std::uint32_t epoch_ = 0;
  unsigned locals_ = 0;
  unsigned globals_ = 0;
  bool met_unsummarised_ = false;
};

}  // namespace heddle

// Makes a write to a buffer or a texture depend on a flag.
#pragma once

#include <cstddef>

#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/helper_writes.hpp>

namespace heddle::detail {

// Each function takes a detached write whose operands have been separated. It adds statements to
// `run`, and returns what stands for the write's value, or null.
template <class Host>
class write_masker {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  write_masker(Host& host, symbol discarded)
      : host_(host), build_(host), hoist_(host), discarded_(discarded) {}

  hoister<Host>& hoist() { return hoist_; }

  node mask(node write, bool is_value_used, statement_run& run) {
    if (copies_to_buffer(host_, write)) {
      return mask_copies(write, is_value_used, run);
    }
    // A helper must still make the calls, and take part in the derivatives.
    if (is_update(host_.category(write)) && host_.child_count(write) == 2 &&
        !is_repeatable(host_, host_.child(write, 1))) {
      hoist_.hoist_operand(run, write, 1);
    }
    if (!is_value_used) {
      hoist_.append(run, unless_discarded(build_.statement(write)));
      return {};
    }
    if (build_.facts_of(write).family == type_family::structure) {
      return exchange_with_itself(write);
    }
    const type_of<Host> held = host_.type_of(write);
    const symbol result = build_.variable("result", held);
    hoist_.append(run, build_.declare(result, build_.zero(held)));
    hoist_.append(run, unless_discarded(build_.assign(build_.reference(result), write)));
    return build_.reference(result);
  }

 private:
  node unless_discarded(node statement) const {
    const node is_live = build_.logical_not(build_.reference(discarded_));
    return build_.branch(is_live, build_.block({statement}));
  }

  // WGSL cannot declare a variable for the result of a compare-exchange. So a helper makes one too,
  // which stores the value that it compares with.
  node exchange_with_itself(node exchange) const {
    const node is_helper = build_.reference(discarded_);
    const node compared = clone(host_, host_.child(exchange, 1));
    host_.put(exchange, 2, build_.select(is_helper, compared, host_.take(exchange, 2)));
    return exchange;
  }

  node mask_copies(node call, bool is_value_used, statement_run& run) {
    statement_run copies;
    for (std::size_t slot = 0; slot < host_.child_count(call); ++slot) {
      if (is_copied_to_buffer(host_, call, slot)) {
        hoist_.hoist_subscripts(run, call, slot);
        const node place = host_.take(call, slot);
        const symbol copy = hoist_.temporary(place, mutability::assignable);
        const bool is_read = passing_of(host_, call, slot) == passing::inout;
        hoist_.append(run, build_.declare(copy, is_read ? clone(host_, place)
                                                        : build_.zero(host_.type_of(place))));
        host_.put(call, slot, build_.reference(copy));
        hoist_.append(copies, unless_discarded(build_.assign(place, build_.reference(copy))));
      }
    }
    const node value = is_value_used ? hoist_.keep(run, call) : node{};
    if (!is_value_used) {
      hoist_.append(run, build_.statement(call));
    }
    hoist_.append(run, copies);
    return value;
  }

  Host& host_;
  builder<Host> build_;
  hoister<Host> hoist_;
  symbol discarded_;
};

}  // namespace heddle::detail

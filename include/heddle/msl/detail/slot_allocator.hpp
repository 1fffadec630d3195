// Hands out the slots of one entry point's argument tables.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <heddle/core/diagnostics.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

// Each function reports an error at the variable if it cannot give it a slot.
class slot_allocator {
 public:
  enum class from : std::uint8_t { lowest, highest };

  slot_allocator(target& host, diagnostics& messages) : host_(host), messages_(messages) {}

  void claim(table which, std::uint32_t slot, symbol_id variable) {
    if (slot >= slot_count(which)) {
      fail(variable, concat("cannot have ", name_of(which), " slot ", slot, ": the last is ",
                            slot_count(which) - 1));
    } else if (const symbol_id rival = std::exchange(owner(which, slot), variable)) {
      fail(variable, concat("cannot have ", name_of(which), " slot ", slot, ": '",
                            host_.name(rival), "' has it"));
    }
  }

  std::uint32_t claim_free(table which, from end, symbol_id variable) {
    const std::uint32_t count = slot_count(which);
    for (std::uint32_t step = 0; step < count; ++step) {
      const std::uint32_t slot = end == from::lowest ? step : count - 1 - step;
      if (!owner(which, slot)) {
        owner(which, slot) = variable;
        return slot;
      }
    }
    fail(variable, concat("has no slot: an entry point can use only ", count, ' ', name_of(which),
                          "s in Metal"));
    return 0;
  }

 private:
  symbol_id& owner(table which, std::uint32_t slot) {
    return owners_[static_cast<std::size_t>(which)][slot];
  }

  void fail(symbol_id variable, std::string_view problem) {
    messages_.error(host_.tree().locate(host_.tree()[variable].source_offset),
                    concat('\'', host_.name(variable), "' ", problem));
  }

  target& host_;
  diagnostics& messages_;
  std::array<std::array<symbol_id, slot_count(table::texture)>, 3> owners_{};
};

}  // namespace heddle::msl::detail

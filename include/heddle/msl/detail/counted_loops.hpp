// Recognises loops such as `for (var i = 0; i < n; i++)`. They end, and their counters never
// overflow, so they need neither a bound nor wrapping arithmetic.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

inline bool refers_to(target& host, node_id id, symbol_id variable) {
  return host.tree()[id].is<ast::reference>() && host.symbol_of(id) == variable;
}

// Turns `i = i + n` into `i += n`.
inline void make_update_compound(target& host, node_id update, symbol_id variable) {
  if (!host.tree()[update].is<ast::assignment>()) {
    return;
  }
  const node_id value = host.child(update, 1);
  const auto* sum = host.tree()[value].try_as<ast::binary>();
  if (sum != nullptr && sum->operation <= binary_operator::subtract &&
      refers_to(host, host.child(value, 0), variable) && host.tree()[host.child(value, 1)].value) {
    host.tree().set_payload(update, ast::compound_assignment{sum->operation});
    host.put(update, 1, host.child(value, 1));
    host.has.compound_updates = true;
  }
}

// What an update adds to its variable, or 0 if that is not a constant.
inline std::int64_t step_of(target& host, node_id update) {
  const ast::node& item = host.tree()[update];
  if (const auto* unit = item.try_as<ast::increment>()) {
    return unit->operation == binary_operator::add ? 1 : -1;
  }
  const auto* compound = item.try_as<ast::compound_assignment>();
  if (compound == nullptr || compound->operation > binary_operator::subtract) {
    return 0;
  }
  const std::int64_t amount = host.integer_value(host.child(update, 1)).value_or(0);
  return compound->operation == binary_operator::add ? amount : -amount;
}

// Describes the variable that `test` compares and that moves by `step` on each pass.
inline counter count_with(target& host, node_id test, std::int64_t step, node_id start) {
  using enum binary_operator;
  const bool is_signed = host.type_of(host.child(test, 0)) == ast::i32_type;
  const std::int64_t lowest = is_signed ? std::numeric_limits<std::int32_t>::min() : 0;
  const std::int64_t highest = lowest + std::numeric_limits<std::uint32_t>::max();
  const binary_operator comparison = host.tree()[test].as<ast::binary>().operation;
  const std::optional<std::int64_t> bound = host.integer_value(host.child(test, 1));
  if (step < 0 && (comparison == greater || comparison == greater_equal)) {
    const std::int64_t last = bound.value_or(lowest) + (comparison == greater ? 1 : 0);
    return {.is_counter = last + step >= lowest};
  }
  if (step <= 0 || (comparison != less && comparison != less_equal)) {
    return {};
  }
  const std::int64_t last = bound.value_or(highest) - (comparison == less ? 1 : 0);
  if (last + step > highest) {
    return {};
  }
  const bool starts_at_zero_or_more = !is_signed || !start || host.integer_value(start) >= 0;
  if (!starts_at_zero_or_more || last < 0 || (!start && !host.safety().zero_variables)) {
    return {.is_counter = true};
  }
  return {.is_counter = true, .greatest = static_cast<std::uint32_t>(last)};
}

// The variable that a loop's update writes, if the loop declares it and compares it. Else null.
inline symbol_id loop_variable(target& host, node_id loop) {
  const node_id first = host.child(loop, loop_slot::initialiser);
  const node_id test = host.child(loop, loop_slot::condition);
  const node_id update = host.child(loop, loop_slot::update);
  if (!is_a(host, first, category::declaration) || !is_a(host, test, category::binary) || !update ||
      !is_update(host.category(update))) {
    return {};
  }
  const symbol_id variable = host.symbol_of(first);
  const type_id held = host.symbol_type(variable);
  const bool fits = (held == ast::i32_type || held == ast::u32_type) &&
                    refers_to(host, host.child(test, 0), variable) &&
                    refers_to(host, host.child(update, 0), variable);
  return fits ? variable : symbol_id{};
}

// `variable` is the loop's, and nothing but the loop's update may change it.
inline counter count_loop(target& host, node_id loop, symbol_id variable) {
  const node_id update = host.child(loop, loop_slot::update);
  make_update_compound(host, update, variable);
  return count_with(host, host.child(loop, loop_slot::condition), step_of(host, update),
                    host.child(host.child(loop, loop_slot::initialiser), 0));
}

inline bool is_counted(target& host, node_id loop) {
  return host.counters.get(loop_variable(host, loop)).is_counter;
}

}  // namespace heddle::msl::detail

// Tests of the Building tier that every host runs.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <heddle/host/builder.hpp>
#include <heddle/transform/clone.hpp>

#include "battery/battery.hpp"

namespace battery {

// int added(int n) {
//   int total = 0;
//   for (int i = 0; i < n; i = i + 1) {
//     switch (i) { case 1: { continue; } case 4: { return total; } default: { break; } }
//     total = total + select(i == 2, 10, -i);
//   }
//   return 99;
// }
template <class Host>
heddle::symbol_of<Host> build_sum(const heddle::builder<Host>& build) {
  using enum heddle::binary_operator;
  using heddle::op;
  const auto integer = build.numeric_type(heddle::scalar_kind::i32);
  const auto limit = build.parameter("n", integer);
  const auto total = build.variable("total", integer);
  const auto index = build.variable("i", integer);
  const auto use = [&](heddle::symbol_of<Host> named) { return build.reference(named); };
  const auto increase = [&](heddle::symbol_of<Host> named, heddle::node_of<Host> amount) {
    return build.assign(use(named), build.binary(op<add>, use(named), amount));
  };
  const auto choice = build.switch_(
      use(index),
      {build.clause({build.literal(1)}, false, build.block({build.continue_()})),
       build.clause({build.literal(4)}, false, build.block({build.return_(use(total))})),
       build.clause({}, true, build.block({build.break_()}))});
  const auto step =
      build.select(build.binary(op<equal>, use(index), build.literal(2)), build.literal(10),
                   build.unary(op<heddle::unary_operator::negate>, use(index)));
  const auto loop = build.loop(
      build.declare(index, build.literal(0)), build.binary(op<less>, use(index), use(limit)),
      increase(index, build.literal(1)), build.block({choice, increase(total, step)}));
  return build.function("added", integer, std::array{limit},
                        build.block({build.declare(total, build.zero(integer)), loop,
                                     build.return_(build.literal(99))}));
}

template <subject Subject>
void check_building() {
  Subject program(program_around(Subject::language, "", "words[1] = 12345;"));
  auto& host = program.host();
  using node = heddle::node_of<decltype(host)>;
  using field = heddle::field_request<heddle::type_of<decltype(host)>>;
  const heddle::builder build(host);
  const auto integer = build.numeric_type(heddle::scalar_kind::i32);
  const auto sum = build_sum(build);
  const auto offset = build.global("offset", integer, 100);
  const std::array fields{field{"first", integer}, field{"rest", build.array_type(integer, 2)}};
  const auto record = host.make_structure("Record", fields);
  const node table = build.member(build.constant(record, std::array{1.0, 2.0, 3.0}), 1);

  node value =
      build.binary(heddle::op<heddle::binary_operator::multiply>,
                   build.call(sum, {build.literal(6)}), build.index(table, build.literal(1)));
  value = build.binary(heddle::op<heddle::binary_operator::add>, value, build.reference(offset));
  heddle::for_each_node(host, host.root(), [&](node item) {
    if (host.category(item) == heddle::category::assignment &&
        host.integer_value(host.child(item, 1)) == 12345) {
      host.put(item, 1, value);
      return heddle::step::stop;
    }
    return heddle::step::descend;
  });
  REQUIRE(transform(program, heddle::validate{}) == no_messages);
  CHECK(program.run(operand_order::left_to_right).words[1] == (10 - 3) * 3 + 100);
}

// Gives each function a copy of its own body.
template <subject Subject>
void check_cloning(std::uint32_t sample) {
  for (std::uint32_t seed = 0; seed < program_count(sample); ++seed) {
    const std::string source = random_program(Subject::language, seed);
    INFO("seed " << seed << ":\n" << source);
    Subject program(source);
    const behaviour expected = program.run(operand_order::left_to_right);
    auto& host = program.host();
    using node = heddle::node_of<decltype(host)>;
    heddle::for_each_function(host, [&](node function) {
      const bool declares_no_type = heddle::for_each_node(host, function, [&](node item) {
        return host.category(item) == heddle::category::type_declaration ? heddle::step::stop
                                                                         : heddle::step::descend;
      });
      if (declares_no_type) {
        heddle::symbol_map<std::remove_reference_t<decltype(host)>> symbols;
        host.put(function, 0, heddle::clone(host, host.child(function, 0), symbols));
      }
    });
    require_behaviour(program, transform(program, heddle::validate{}), expected);
  }
}

}  // namespace battery

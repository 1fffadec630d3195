// The tests that every host runs. A host takes part through a subject: one parsed program.
#pragma once

#include <concepts>
#include <cstdint>
#include <sstream>
#include <string>

#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>

#include "battery/behaviour.hpp"
#include "battery/random_program.hpp"
#include "battery/traps.hpp"
#include "support/catch.hpp"

namespace battery {

// `run` may ignore an order that it cannot choose. If the subject has `text()`, the printed program
// must also parse and do the same.
template <class Subject>
concept subject = std::constructible_from<Subject, std::string> && requires(Subject& program) {
  { Subject::language } -> std::convertible_to<dialect>;
  { program.run(operand_order::left_to_right) } -> std::same_as<behaviour>;
  program.host();
};

// Comparing with this makes a failing test show the messages.
inline const std::string no_messages;

inline std::string text_of(const heddle::diagnostics& messages) {
  std::ostringstream stream;
  stream << messages;
  return stream.str();
}

// Runs passes in checked mode, and returns their messages.
template <subject Subject, class... Passes>
std::string transform(Subject& program, Passes... passes) {
  const heddle::pipeline all(passes...);
  return text_of(all(program.host(), heddle::checked{heddle::validate{}}).diagnostics());
}

template <subject Subject>
std::string separate(Subject& program, heddle::separation policy) {
  return transform(program, heddle::simplify_loop_conditions{policy},
                   heddle::separate_expressions{policy});
}

inline void require_same(const behaviour& actual, const behaviour& expected) {
  REQUIRE(actual.words == expected.words);
  REQUIRE(actual.log == expected.log);
}

// `messages` are those of the passes that have just changed the program.
template <subject Subject>
void require_behaviour(Subject& program, const std::string& messages, const behaviour& expected,
                       operand_order order = operand_order::left_to_right) {
  if constexpr (requires { program.text(); }) {
    const std::string printed = program.text();
    INFO("became:\n" << printed);
    REQUIRE(messages == no_messages);
    require_same(program.run(order), expected);
    require_same(Subject(printed).run(operand_order::left_to_right), expected);
  } else {
    REQUIRE(messages == no_messages);
    require_same(program.run(order), expected);
  }
}

template <subject Subject>
void check_separation(const std::string& source, const behaviour& expected) {
  using enum heddle::separation;
  for (const heddle::separation policy : {everything, side_effects, where_order_matters}) {
    INFO("separation policy " << static_cast<int>(policy));
    Subject program(source);
    require_behaviour(program, separate(program, policy), expected, operand_order::right_to_left);
  }
}

template <subject Subject>
void check_lifetimes(const std::string& source, const behaviour& expected) {
  using enum heddle::preservation;
  for (const heddle::preservation policy : {address_taken, outliving}) {
    INFO("preservation policy " << static_cast<int>(policy));
    Subject program(source);
    require_behaviour(program, transform(program, heddle::preserve_lifetimes{policy}), expected);
  }
}

template <subject Subject, class Pass>
void check_pass(const std::string& source, const behaviour& expected, Pass pass) {
  INFO(Pass::name);
  Subject program(source);
  require_behaviour(program, transform(program, pass), expected);
}

// Checks each transform on a program, and returns what the program does.
template <subject Subject>
behaviour check_program(const std::string& source) {
  INFO("source:\n" << source);
  Subject original(source);
  REQUIRE(transform(original, heddle::validate{}) == no_messages);
  behaviour expected = original.run(operand_order::left_to_right);
  check_pass<Subject>(source, expected, heddle::simplify_loop_conditions{});
  check_separation<Subject>(source, expected);
  check_pass<Subject>(source, expected,
                      heddle::thread_context{heddle::threading::invocation_variables});
  if constexpr (Subject::language != dialect::glsl) {
    check_lifetimes<Subject>(source, expected);
  }
  return expected;
}

template <subject Subject>
void check_traps() {
  for (const trap& entry : ordering_traps(Subject::language)) {
    SECTION(entry.name) {
      CHECK(check_program<Subject>(entry.source).words[1] == entry.result);
    }
  }
}

// Nesting in step with these would pass WGSL's limit, so the printed program would not parse.
template <subject Subject>
void check_chains_stay_flat() {
  constexpr std::int32_t count = 200;
  for (const auto chain : {long_sum, long_conjunction, long_else_if_chain}) {
    CHECK(check_program<Subject>(chain(Subject::language, count)).words[1] == count);
  }
}

template <subject Subject>
void check_random_programs(std::uint32_t sample) {
  for (std::uint32_t seed = 0; seed < program_count(sample); ++seed) {
    CAPTURE(seed);
    check_program<Subject>(random_program(Subject::language, seed));
  }
}

}  // namespace battery

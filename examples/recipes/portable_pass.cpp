// Writes one pass, and runs it on three trees that have nothing in common.
#include <iostream>
#include <string_view>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/host/builder.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

#include "class_tree/adapter.hpp"
#include "variant_tree/adapter.hpp"
#include "variant_tree/compiler/printer.hpp"
#include "variant_tree/compiler/sample.hpp"

// Counts the calls that each invocation makes, in a new variable.
struct count_calls {
  static constexpr std::string_view name = "count-calls";
  static constexpr auto invalidates = heddle::properties<heddle::final_names>;

  template <heddle::building_tier Host>
  void run(Host& host, heddle::diagnostics& /*messages*/) const {
    const heddle::builder build(host);
    const auto calls = build.global("calls", build.numeric_type(heddle::scalar_kind::i32), 0);
    heddle::for_each_function(host, [&](heddle::node_of<Host> function) {
      if (!host.is_entry_point(function)) {
        const auto sum = build.binary(heddle::op<heddle::binary_operator::add>,
                                      build.reference(calls), build.literal(1));
        build.prepend(host.child(function, 0), {build.assign(build.reference(calls), sum)});
      }
    });
  }
};

int main() {
  heddle::diagnostics messages;

  heddle::ast::module module;
  heddle::wgsl::read("fn one() -> i32 { return 1; }", module, messages);
  const auto classes = class_tree::parse("int one() { return 1; }");
  sl::Program variants = sl::sample_program();

  heddle::ast::adapter first{module};
  class_tree::adapter second{*classes};
  variant_tree::adapter third{variants};
  count_calls{}.run(first, messages);
  count_calls{}.run(second, messages);
  count_calls{}.run(third, messages);

  std::cout << heddle::wgsl::emit(module, messages) << class_tree::print(*classes)
            << sl::print(variants) << messages;
  return messages.has_errors() ? 1 : 0;
}

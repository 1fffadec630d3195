// The laws that hold between tiers, which can each say something of one node or symbol.
#pragma once

#include <optional>

#include <heddle/host/collectives.hpp>
#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/types.hpp>

namespace heddle::detail {

template <class Host>
std::optional<builtin_function> described_builtin([[maybe_unused]] Host& host,
                                                  [[maybe_unused]] node_of<Host> intrinsic) {
  if constexpr (types_tier<Host>) {
    const operation meaning = host.describe_operation(intrinsic);
    if (const auto* const function = boost::variant2::get_if<builtin_function>(&meaning)) {
      return *function;
    }
  }
  return std::nullopt;
}

template <class Host>
void check_symbol_agreement(law_book<Host>& laws, symbol_of<Host> named) {
  const storage where = laws.host.storage(named);
  const attributes said = laws.host.describe_symbol(named).attributes;
  laws.require(said.builtin == builtin_value::none || where == storage::input ||
                   where == storage::output || where == storage::parameter,
               "a built-in value is an input, an output or a parameter");
  laws.require(!said.binding || is_resource(where), "what has a binding is a buffer or a handle");
}

template <class Host>
void check_agreement_with_types(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if (kind == category::reference) {
    check_symbol_agreement(laws, host.symbol_of(at.node));
  } else if (kind == category::call) {
    laws.require(host.has_value(at.node) != host.is_void(host.symbol_type(host.symbol_of(at.node))),
                 "a call has a value if its function returns one");
  } else if (kind == category::intrinsic) {
    if (const std::optional<builtin_function> function = described_builtin(host, at.node)) {
      laws.require(host.effect(at.node) >= effect_of(*function),
                   "a built-in function has the effect that describe_operation implies");
    }
  }
}

template <class Host>
void check_collective_kind(law_book<Host>& laws, node_of<Host> intrinsic) {
  Host& host = laws.host;
  const collective kind = host.collective(intrinsic);
  laws.require(!needs_uniformity(kind) || host.effect(intrinsic) != intrinsic_effect::none,
               "an operation that needs uniform control flow has an effect");
  if (const std::optional<builtin_function> function = described_builtin(host, intrinsic)) {
    const collective implied = collective_of(*function);
    laws.require(kind == implied || (implied == collective::none && !needs_uniformity(kind)),
                 "a built-in function has the collective kind that describe_operation implies");
  }
}

template <class Host>
void check_collectives_laws(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if (kind == category::intrinsic) {
    check_collective_kind(laws, at.node);
  }
  if constexpr (types_tier<Host>) {
    const symbol_of<Host> named =
        kind == category::reference ? host.symbol_of(at.node) : symbol_of<Host>{};
    if (named && at.function && host.storage(named) == storage::input) {
      const builtin_value builtin = host.describe_symbol(named).attributes.builtin;
      laws.require(
          builtin == builtin_value::none ||
              host.variation(named, at.function) >= variation_of(builtin, shader_stage::compute),
          "an input varies as the built-in value that describe_symbol gives");
    }
  }
}

}  // namespace heddle::detail

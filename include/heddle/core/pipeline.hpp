// Composes passes, and checks their order at compile time.
//
//   constexpr auto lower = heddle::pipeline(simplify_loop_conditions{}, separate_expressions{});
//   if (auto result = lower(host); !result) std::cerr << result.diagnostics();
//
// A pass is an object with `void run(Host&, diagnostics&) const`, or a policy for walk or rebuild,
// which is copied for each run. A pass fails by reporting an error, and that ends the run.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <heddle/core/declared.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

template <class Pass>
concept pass = std::copy_constructible<Pass> && hook_policy<Pass>;

// The name that observers and messages use: the pass's `name`, if it has one.
template <pass Pass>
constexpr std::string_view pass_name() {
  if constexpr (requires { std::string_view{Pass::name}; }) {
    return Pass::name;
  } else {
    return detail::fused_policy<Pass> ? "fused" : "unnamed";
  }
}

// An observer has any of `before(name, host)` and `after(name, host)`.
template <class Observer, class Host>
concept observer_of = requires(Observer& observer, Host& host) {
  observer.before(std::string_view{}, host);
} || requires(Observer& observer, Host& host) { observer.after(std::string_view{}, host); };

// Checked mode: `lower(host, heddle::checked{heddle::validate{}})`. After each pass it runs the
// validator and the checker of every property that should hold, and names the pass that broke one.
template <pass Validator>
struct checked {
  Validator validator;
};

template <pass Validator>
checked(Validator) -> checked<Validator>;

// A pass that does nothing, and tells the pipeline what is already true of its input.
template <property... Properties>
struct assume {
  static constexpr std::string_view name = "assume";
  static constexpr auto establishes = properties<Properties...>;
  static constexpr auto preserves = all_properties;

  constexpr void run(tree_tier auto& /*host*/, diagnostics& /*messages*/) const {}
};

namespace detail {

template <class Option>
constexpr bool is_checked = false;
template <class Validator>
constexpr bool is_checked<checked<Validator>> = true;

template <class Pass, class Host>
constexpr void run_pass(const Pass& pass, Host& host, diagnostics& messages) {
  if constexpr (requires { pass.run(host, messages); }) {
    watch_edits(host, messages, [&] { pass.run(host, messages); }, pass_name<Pass>());
  } else if constexpr (has_hook<rewrite_phase, Pass>()) {
    heddle::rebuild(host, host.root(), Pass(pass), messages);
  } else if constexpr (is_for_walk<Pass>()) {
    heddle::walk(host, Pass(pass));
  } else {
    pass.run(host, messages);  // For the compiler's own account of what is wrong.
  }
}

template <class Pass, class Property, bool Holds>
struct pass_needs_property {
  static_assert(Holds || historical_property<Property>,
                "heddle: wrong pass order: this pass needs a property that no earlier pass "
                "establishes, or that a pass in between does not preserve");
  static_assert(Holds || !historical_property<Property>,
                "heddle: wrong pass order: this pass needs a property that an earlier pass "
                "invalidates, so run this pass before that one");
};

template <class Pass, class Held, class... Needed>
constexpr void check_needs(kind_list<Needed...> /*needed*/) {
  (static_cast<void>(sizeof(pass_needs_property<Pass, Needed, holds<Held, Needed>>)), ...);
}

template <class Entry>
struct holds_at_the_end {};

template <std::derived_from<holds_of_output> Property>
struct holds_at_the_end<invalidated<Property>> {
  static_assert(!property<Property>,
                "heddle: wrong pass order: a later pass invalidates a property that must hold at "
                "the end, so run the pass that establishes it after that one");
};

template <class... Held>
constexpr void check_end(kind_list<Held...> /*held*/) {
  (static_cast<void>(sizeof(holds_at_the_end<Held>)), ...);
}

template <class Entry, class Host>
constexpr void check_property([[maybe_unused]] Host& host, [[maybe_unused]] diagnostics& messages) {
  if constexpr (property<Entry> && !historical_property<Entry>) {
    const std::size_t first = messages.size();
    Entry::check(host, messages);
    for (std::size_t index = first; index < messages.size(); ++index) {
      messages[index].add_note({}, concat("the property '", Entry::name, "' should hold"));
    }
  }
}

constexpr void blame_pass(std::string_view name, diagnostics& messages, std::size_t first) {
  for (std::size_t index = first; index < messages.size(); ++index) {
    messages[index].add_note({}, concat("found after the pass '", name, "'"));
  }
}

template <class Host, class... Presumed>
constexpr void check_presumed(std::string_view name, [[maybe_unused]] Host& host,
                              diagnostics& messages, kind_list<Presumed...> /*presumed*/) {
  const std::size_t first = messages.size();
  (check_property<Presumed>(host, messages), ...);
  blame_pass(name, messages, first);
}

template <class Option, class Host, class... Held>
constexpr void check_after([[maybe_unused]] std::string_view name, [[maybe_unused]] Option& option,
                           Host& host, diagnostics& messages, kind_list<Held...> /*held*/) {
  if constexpr (is_checked<std::remove_const_t<Option>>) {
    const std::size_t first = messages.size();
    const std::size_t earlier_errors = messages.error_count();
    run_pass(option.validator, host, messages);
    // A property's checker may rely on a sound tree.
    if (messages.error_count() == earlier_errors) {
      (check_property<Held>(host, messages), ...);
    }
    blame_pass(name, messages, first);
  }
}

template <class Option, class Host>
constexpr void notify_before([[maybe_unused]] std::string_view name,
                             [[maybe_unused]] Option& option, [[maybe_unused]] Host& host) {
  if constexpr (requires { option.before(name, host); }) {
    option.before(name, host);
  }
}

template <class Option, class Host>
constexpr void notify_after([[maybe_unused]] std::string_view name, [[maybe_unused]] Option& option,
                            [[maybe_unused]] Host& host) {
  if constexpr (requires { option.after(name, host); }) {
    option.after(name, host);
  }
}

}  // namespace detail

template <class Option, class Host>
concept pipeline_option =
    detail::is_checked<std::remove_cvref_t<Option>> || observer_of<Option, Host>;

template <pass... Passes>
class pipeline {
 public:
  constexpr explicit pipeline(Passes... passes) : passes_(std::move(passes)...) {
    (detail::check_property_names<Passes>(), ...);
    check_order(std::index_sequence_for<Passes...>{});
  }

  // This pipeline followed by more passes.
  template <pass... More>
  constexpr pipeline<Passes..., More...> then(More... more) const {
    return boost::hana::unpack(passes_, [&](const Passes&... passes) {
      return pipeline<Passes..., More...>(passes..., std::move(more)...);
    });
  }

  // Runs the passes and reports to `messages`. Returns false after an error.
  template <tree_tier Host, pipeline_option<Host>... Options>
  constexpr bool run(Host& host, diagnostics& messages, Options&&... options) const {
    detail::check_end(held_before<sizeof...(Passes)>{});
    return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      return (run_one<Index>(host, messages, options...) && ...);
    }(std::index_sequence_for<Passes...>{});
  }

  template <tree_tier Host, pipeline_option<Host>... Options>
  constexpr outcome operator()(Host& host, Options&&... options) const {
    diagnostics messages;
    run(host, messages, options...);
    return outcome(std::move(messages));
  }

 private:
  template <std::size_t Index>
  using pass_at = std::remove_cvref_t<decltype(boost::hana::at_c<Index>(
      std::declval<boost::hana::basic_tuple<Passes...>&>()))>;

  template <std::size_t Index>
  using held_before = detail::mp::mp_fold<detail::mp::mp_take_c<kind_list<Passes...>, Index>,
                                          kind_list<>, detail::held_after>;

  // What holds before the pass at `Index`, and is needed by it or by a later one.
  template <std::size_t Index>
  using relied_on = detail::mp::mp_set_intersection<
      held_before<Index>,
      detail::mp::mp_unique<detail::mp::mp_apply<
          detail::mp::mp_append,
          detail::mp::mp_drop_c<kind_list<decltype(detail::needed_by<Passes>())..., kind_list<>>,
                                Index>>>>;

  template <std::size_t... Index>
  static constexpr void check_order(std::index_sequence<Index...> /*indices*/) {
    (detail::check_needs<Passes, held_before<Index>>(detail::needed_by<Passes>()), ...);
  }

  template <std::size_t Index, class Host, class... Options>
  constexpr bool run_one(Host& host, diagnostics& messages, Options&... options) const {
    [[maybe_unused]] constexpr std::string_view name = pass_name<pass_at<Index>>();
    const std::size_t earlier_errors = messages.error_count();
    (detail::notify_before(name, options, host), ...);
    detail::run_pass(boost::hana::at_c<Index>(passes_), host, messages);
    (detail::notify_after(name, options, host), ...);
    if constexpr (detail::is_presumed_harmless<pass_at<Index>>()) {
      if (messages.error_count() == earlier_errors) {
        detail::check_presumed(name, host, messages, relied_on<Index + 1>{});
      }
    }
    if (messages.error_count() == earlier_errors) {
      (detail::check_after(name, options, host, messages, held_before<Index + 1>{}), ...);
    }
    return messages.error_count() == earlier_errors;
  }

  boost::hana::basic_tuple<Passes...> passes_;
};

}  // namespace heddle

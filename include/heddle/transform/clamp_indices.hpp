// Keeps each subscript inside its array, matrix or vector.
//
//   table[i]   =>   table[min(u32(i), 7u)]
//   list[i]    =>   list[min(u32(i), max(arrayLength(&list), 1u) - 1u)]
//
// A subscript that is out of range chooses the last part. On a tree with no unsigned integers it
// chooses the nearest. One that value_ranges proves to be in range is left alone, and so is one
// of an array that `is_unbounded`.
//
// Needs nothing before it, and establishes indices_in_range. Costs a rebuild of the subscripts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/guarding.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle {

struct clamp_options {
  // A buffer can be bound with no room for any element of its last array. WebGPU rules that out.
  bool arrays_can_be_empty = true;
};

// The policy of clamp_indices, for a rebuild of your own. Call `finish` after that rebuild.
template <guarding_host Host>
class index_clamper {
 public:
  using node = node_of<Host>;

  static constexpr bool shares_traversal = true;

  index_clamper(Host& host, value_ranges<Host>& ranges, clamp_options options = {})
      : host_(host), build_(host), ranges_(&ranges), options_(options) {}

  edit<Host> rewrite(is<category::index> /*node*/, const local_cursor<Host>& at) {
    const std::optional<std::uint32_t> length = detail::length_indexed_by(host_, at.node());
    if (!length || !detail::may_be_out_of_range(host_, *ranges_, at, *length)) [[likely]] {
      return at.keep();
    }
    return *length != 0 ? clamp(at, detail::make_count(build_, *length - 1)) : clamp_unsized(at);
  }

  void finish(diagnostics& messages) {
    postponed_.finish(host_, messages, [&](node function, value_ranges<Host>& fresh) {
      index_clamper again(host_, fresh, options_);
      again.is_separated_ = true;
      rebuild(host_, function, again, messages);
    });
  }

 private:
  // Whether a place is the same whenever it is evaluated, so that it can be named twice.
  bool is_fixed(node place) const {
    for (; host_.category(place) != category::reference; place = host_.child(place, 0)) {
      const category kind = host_.category(place);
      if (kind != category::member && kind != category::dereference &&
          kind != category::address_of &&
          (kind != category::index || !host_.is_constant(host_.child(place, 1)))) {
        return false;
      }
    }
    return true;
  }

  edit<Host> clamp_unsized(const local_cursor<Host>& at) {
    if constexpr (has_computed_sizes<Host>) {
      if (const node length = computed_length(detail::type_indexed_by(host_, at.node()))) {
        return clamp_to_length(at, length);
      }
      if (!is_separated_ && !is_fixed(at.child(0))) {
        return postponed_.postpone(at);
      }
      if (const node length = host_.make_runtime_length(clone(host_, at.child(0)))) {
        return clamp(at, last_of(options_.arrays_can_be_empty ? at_least_one(length) : length));
      }
    }
    // Such an array is as long as its constant subscripts need.
    return host_.integer_value(at.child(1))
               ? at.keep()
               : at.fail(
                     has_computed_sizes<Host>
                         ? "this subscript cannot be clamped: the length of its array is not known"
                         : "this subscript cannot be clamped, as the language does not set "
                           "has_computed_sizes");
  }

  // Making a length may cost a search, and a shader has few such types.
  node computed_length(type_of<Host> array) {
    for (const auto& [known, length] : lengths_) {
      if (host_.same_type(known, array)) {
        return clone(host_, length);
      }
    }
    const node length = host_.make_length(array);
    if (length && lengths_.size() < most_lengths) {
      lengths_.emplace_back(array, clone(host_, length));
    }
    return length;
  }

  edit<Host> clamp_to_length(const local_cursor<Host>& at, node length) {
    const std::optional<std::int64_t> number = host_.integer_value(length);
    if (!number) {
      return clamp(at, last_of(length));
    }
    const auto count = static_cast<std::uint32_t>(*number);
    return detail::may_be_out_of_range(host_, *ranges_, at, count)
               ? clamp(at, detail::make_count(build_, count - 1))
               : at.keep();
  }

  node at_least_one(node length) const {
    return build_.call(op<builtin_function::max>, length, detail::make_count(build_, 1));
  }

  node last_of(node length) const {
    return build_.binary(op<binary_operator::subtract>, length, detail::make_count(build_, 1));
  }

  edit<Host> clamp(const local_cursor<Host>& at, node last) const {
    const node object = at.take(0);
    node subscript = at.take(1);
    if constexpr (detail::counting_scalar<Host> == scalar_kind::u32) {
      subscript = build_.call(op<builtin_function::min>, as_unsigned(subscript), last);
    } else {
      static_assert(makes_operation<Host, builtin_function::clamp>,
                    "heddle: clamp_indices needs `clamp`, or `min` and an unsigned literal");
      subscript = build_.call(op<builtin_function::clamp>, subscript, build_.literal(0), last);
    }
    return at.replace(host_.make_copy(at.node(), detail::node_list<node>{object, subscript}));
  }

  node as_unsigned(node subscript) const {
    const std::optional<std::int64_t> value = host_.integer_value(subscript);
    return value ? detail::make_count(build_, static_cast<std::uint32_t>(*value))
                 : build_.convert(subscript, scalar_kind::u32);
  }

  static constexpr std::size_t most_lengths = 16;

  Host& host_;
  builder<Host> build_;
  value_ranges<Host>* ranges_;
  clamp_options options_;
  detail::postponed_guards<Host> postponed_;
  bool is_separated_ = false;
  std::vector<std::pair<type_of<Host>, node>> lengths_;
};

struct clamp_indices {
  static constexpr std::string_view name = "clamp-indices";
  static constexpr auto establishes = properties<indices_in_range>;
  static constexpr auto preserves = properties<defined_arithmetic>;
  static constexpr auto invalidates = properties<final_names>;

  clamp_options options{};

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages, value_ranges<Host>& ranges) const {
    index_clamper<Host> clamper(host, ranges, options);
    if (rebuild(host, host.root(), clamper, messages)) {
      clamper.finish(messages);
    }
  }

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    value_ranges<Host> ranges(host);
    run(host, messages, ranges);
  }
};

}  // namespace heddle

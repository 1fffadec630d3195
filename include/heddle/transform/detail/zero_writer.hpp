// Makes the statements that set a place of any type to zero, part by part where it is large or
// holds atomics. It recurses only on the nesting of the type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/guarding.hpp>
#include <heddle/transform/detail/unset_variables.hpp>

namespace heddle::detail {

// Structs of structs can describe more parts than any program should spell out.
inline constexpr std::size_t most_zeroed_parts = 65536;

template <class Host>
class zero_writer {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  using statements = std::vector<node>;

  zero_writer(Host& host, diagnostics& messages) : host_(host), build_(host), messages_(messages) {}

  // One invocation does it all. `place` is detached.
  void zero(node place, statements& out) {
    parts_left_ = most_zeroed_parts;
    zero_alone(place, out);
  }

  // The invocations of a workgroup share the arrays, and the first does the rest. `index` is the
  // number of this one, and `count` is a detached expression for how many there are.
  void zero_together(node place, symbol index, node count, statements& by_all,
                     statements& by_first) {
    parts_left_ = most_zeroed_parts;
    zero_shared(place, {index, count, by_all, by_first});
  }

 private:
  struct team {
    symbol index;
    node count;
    statements& by_all;
    statements& by_first;
  };

  node copy(node original) const { return clone(host_, original); }

  bool take_part(node place) {
    if (parts_left_ == 0) {
      return false;
    }
    if (--parts_left_ == 0) {
      const symbol variable = variable_of(host_, place);
      messages_.error({}, concat("'", host_.name(variable), "' is too complex to set to zero: the ",
                                 "limit is ", most_zeroed_parts, " separate parts"));
    }
    return true;
  }

  // Null unless the place is an array whose length is known.
  node length_of(node place) const {
    const type_facts facts = build_.facts_of(place);
    if (facts.family == type_family::array && facts.count != 0) {
      return make_count(build_, facts.count);
    }
    if constexpr (has_computed_sizes<Host>) {
      if (facts.family == type_family::array || facts.family == type_family::unsupported) {
        const node length = host_.make_length(host_.type_of(place));
        return length && !host_.integer_value(length) ? length : node{};
      }
    }
    return {};
  }

  void zero_alone(node place, statements& out) {
    if (!take_part(place)) {
      return;
    }
    const type_facts facts = build_.facts_of(place);
    if (host_.is_copyable(place) && is_zeroed_whole(host_, host_.type_of(place))) {
      out.push_back(build_.assign(place, build_.zero(host_.type_of(place))));
    } else if (has_members(facts)) {
      for (std::uint32_t index = 0; index < facts.count; ++index) {
        zero_alone(member_of(place, index), out);
      }
    } else if (const node length = length_of(place)) {
      const symbol counter = make_counter();
      add_loop(counter, make_count(build_, 0), length, make_count(build_, 1),
               build_.index(place, build_.reference(counter)), out);
    } else {
      zero_leaf(place, facts, out);
    }
  }

  // What is left is an atomic, a number that the Types tier has no word for, or has no zero.
  void zero_leaf(node place, const type_facts& facts, statements& out) const {
    if (facts.family == type_family::atomic) {
      if constexpr (makes_operation<Host, builtin_function::atomic_store> &&
                    makes<Host, category::address_of>) {
        out.push_back(build_.statement(build_.call_as(
            build_.void_type(), op<builtin_function::atomic_store>,
            {build_.address_of(place), build_.zero(build_.numeric_type(facts.scalar))})));
      }
    } else if (host_.is_copyable(place) && !host_.is_pointer(place)) {
      out.push_back(build_.assign(place, build_.zero(host_.type_of(place))));
    }
  }

  symbol make_counter() const {
    return build_.variable("i", build_.numeric_type(counting_scalar<Host>));
  }

  void add_loop(symbol counter, node first, node end, node stride, node element, statements& out) {
    statements body;
    zero_alone(element, body);
    if (body.empty()) {
      return;
    }
    const auto value = [&] { return build_.reference(counter); };
    out.push_back(build_.loop(
        build_.declare(counter, first), build_.binary(op<binary_operator::less>, value(), end),
        build_.assign(value(), build_.binary(op<binary_operator::add>, value(), stride)),
        build_.block(body)));
  }

  static bool has_members(const type_facts& facts) {
    return makes<Host, category::member> && facts.family == type_family::structure;
  }

  node member_of([[maybe_unused]] node place, [[maybe_unused]] std::uint32_t index) {
    if constexpr (makes<Host, category::member>) {
      return build_.member(copy(place), index);
    } else {
      return {};
    }
  }

  void zero_shared(node place, const team& workers) {
    const type_facts facts = build_.facts_of(place);
    if (has_members(facts) && !is_zeroed_whole(host_, host_.type_of(place))) {
      for (std::uint32_t index = 0; index < facts.count && take_part(place); ++index) {
        zero_shared(member_of(place, index), workers);
      }
    } else if (const node length = length_of(place)) {
      share_array(place, length, workers);
    } else {
      zero_alone(place, workers.by_first);
    }
  }

  // The lengths of the arrays that are directly inside one another, as far as one counter can run
  // through them all.
  std::vector<std::uint64_t> dimensions_of(type_of<Host> array) const {
    constexpr std::uint64_t most_elements = 1U << 30U;
    std::vector<std::uint64_t> lengths;
    std::uint64_t total = 1;
    for (;; array = host_.part_type(array, 0)) {
      const type_facts facts = host_.describe_type(array);
      total *= facts.count;
      if (facts.family != type_family::array || total == 0 || total > most_elements) {
        return lengths;
      }
      lengths.push_back(facts.count);
    }
  }

  void share_array(node place, node length, const team& workers) {
    const symbol counter = make_counter();
    const std::vector<std::uint64_t> lengths = dimensions_of(host_.type_of(place));
    if (lengths.size() > 1 && makes_operation<Host, binary_operator::remainder>) {
      std::uint64_t stride = 1;
      for (const std::uint64_t own : lengths) {
        stride *= own;
      }
      length = make_count(build_, stride);
      for (std::size_t level = 0; level < lengths.size(); ++level) {
        stride /= lengths[level];
        place = build_.index(place, digit_of(counter, stride, level == 0 ? 0 : lengths[level]));
      }
    } else {
      place = build_.index(place, build_.reference(counter));
    }
    add_loop(counter, build_.reference(workers.index), length, copy(workers.count), place,
             workers.by_all);
  }

  // `counter / stride % length`. A length of 0 leaves out the remainder.
  node digit_of(symbol counter, std::uint64_t stride, std::uint64_t length) const {
    node digit = build_.reference(counter);
    if (stride != 1) {
      digit = build_.binary(binary_operator::divide, digit, make_count(build_, stride));
    }
    return length == 0
               ? digit
               : build_.binary(binary_operator::remainder, digit, make_count(build_, length));
  }

  Host& host_;
  builder<Host> build_;
  diagnostics& messages_;
  std::size_t parts_left_ = 0;
};

}  // namespace heddle::detail

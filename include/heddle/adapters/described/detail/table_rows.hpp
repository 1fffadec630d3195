// Looks facts up in a table: the row of a type, and what its nodes can mean.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/families.hpp>
#include <heddle/adapters/described/table.hpp>

namespace heddle::detail {

template <class Type>
concept case_label = std::is_integral_v<Type> || std::is_enum_v<Type>;

template <class Type>
using is_case_label = std::bool_constant<case_label<Type>>;

template <class Row>
using subject_of = typename Row::subject;

// What one value of an operator means in a row that has a category. It is opaque if such a node
// cannot have that operator, so that rows can share one list.
constexpr table::meaning meaning_in_row(category own, table::meaning listed) {
  table::meaning unfit;
  unfit.is_unfit = true;
  if (!listed.is_implied) {
    return !is_update(own) || is_update(listed.kind) ? listed : unfit;
  }
  const auto* const arithmetic = get_if<binary_operator>(&listed.operation);
  const bool fits = own == listed.kind ||
                    (arithmetic != nullptr &&
                     ((own == category::compound_assignment && !is_comparison(*arithmetic)) ||
                      (own == category::increment && (*arithmetic == binary_operator::add ||
                                                      *arithmetic == binary_operator::subtract))));
  return fits ? table::meaning{own, listed.operation} : unfit;
}

template <const auto& Table>
struct table_rows {
  using description = std::remove_cvref_t<decltype(Table)>;
  using root = typename description::root;
  using rows = typename description::row_types;
  using subjects = mp11::mp_transform<subject_of, rows>;

  template <class Subject>
  static constexpr bool has_row = mp11::mp_contains<subjects, Subject>::value;

  template <class Subject>
  static constexpr const auto& row() {
    return boost::hana::at_c<mp11::mp_find<subjects, Subject>::value>(Table.rows);
  }

  template <class Subject, fact_name Name>
  static constexpr bool has = [] {
    if constexpr (has_row<Subject>) {
      return has_fact<mp11::mp_at<rows, mp11::mp_find<subjects, Subject>>, Name>;
    } else {
      return false;
    }
  }();

  template <class Subject, fact_name Name>
  using fact_type = std::remove_cvref_t<decltype(fact_in<Name>(
      std::declval<mp11::mp_at<rows, mp11::mp_find<subjects, Subject>>>()))>;

  template <class Subject, fact_name Name>
  static constexpr fact_type<Subject, Name> get = fact_in<Name>(row<Subject>());

  template <fact_name Name>
  struct having {
    template <class Subject>
    using fn = std::bool_constant<has<Subject, Name>>;
  };

  template <fact_name Name>
  using subjects_with = mp11::mp_filter_q<having<Name>, subjects>;

  // The structs that are nodes, in the order of the table.
  using listed_kinds = subjects_with<fact_name::slots>;

  template <class Derived>
  struct base_of {
    template <class Base>
    using fn = typename is_or_base_of<Base>::template fn<Derived>;
  };

  // A type and those of its base classes that have a row.
  template <class Derived>
  using described_parts = mp11::mp_filter_q<base_of<Derived>, subjects>;

  // The root of the hierarchy that a class is in, or else the class.
  template <class Held>
  using family_of = mp11::mp_front<mp11::mp_push_back<
      mp11::mp_filter_q<base_of<Held>, subjects_with<fact_name::dispatch>>, Held>>;

  // All that a node of a kind can mean: one entry, or one for each value of its operator. Labels
  // and lists of statements are nodes with no row.
  template <class Kind>
  static constexpr auto meanings = [] {
    if constexpr (has<Kind, fact_name::operators>) {
      constexpr auto& cases = get<Kind, fact_name::operators>.cases;
      constexpr bool can_be_empty =
          optional_like<member_at<decltype(get<Kind, fact_name::operators>.member)>>;
      std::array<table::meaning, cases.size() + (can_be_empty ? 1 : 0)> all;
      all.back() = category::assignment;
      for (std::size_t index = 0; index < cases.size(); ++index) {
        all[index] = cases[index].means;
        if constexpr (has<Kind, fact_name::meaning>) {
          all[index] = meaning_in_row(get<Kind, fact_name::meaning>.kind, all[index]);
        }
      }
      return all;
    } else if constexpr (has<Kind, fact_name::meaning>) {
      return std::array{get<Kind, fact_name::meaning>};
    } else if constexpr (has_row<Kind>) {
      return std::array<table::meaning, 1>{};
    } else {
      return std::array{table::meaning(case_label<Kind> ? category::literal : category::block)};
    }
  }();

  template <class Kind>
  static constexpr bool can_be(std::predicate<category> auto test) {
    for (const table::meaning& means : meanings<Kind>) {
      if (test(means.kind)) {
        return true;
      }
    }
    return false;
  }

  template <class Kind>
  static constexpr bool can_be(category wanted) {
    return can_be<Kind>([&](category own) { return own == wanted; });
  }

  // Of a node that has an operator. It is null if the row does not list that.
  template <class Kind>
  static constexpr const table::meaning* meaning_of(const Kind& node) {
    const auto& held = node.*get<Kind, fact_name::operators>.member;
    if constexpr (optional_like<std::remove_cvref_t<decltype(held)>>) {
      return held ? find_operator<Kind>(*held) : &meanings<Kind>.back();
    } else {
      return find_operator<Kind>(held);
    }
  }

  template <class Kind>
  static constexpr const table::meaning* find_operator(auto value) {
    constexpr auto& cases = get<Kind, fact_name::operators>.cases;
    // Most tables list an enum in its own order.
    std::size_t index = static_cast<std::size_t>(value) - static_cast<std::size_t>(cases[0].value);
    if (index >= cases.size() || cases[index].value != value) {
      for (index = 0; index < cases.size() && cases[index].value != value;) {
        ++index;
      }
    }
    return index < cases.size() ? &meanings<Kind>[index] : nullptr;
  }
};

// Hana reaches a member through a type that has its pointer as an argument.
template <template <class Pointer, Pointer> class Accessor, class Pointer, Pointer Member>
constexpr std::integral_constant<Pointer, Member> pointer_in(Accessor<Pointer, Member> /*access*/) {
  return {};
}

struct list_member_pointers {
  template <class... Accessors>
  constexpr auto operator()(Accessors... each) const {
    return kind_list<decltype(pointer_in(boost::hana::second(each)))...>{};
  }
};

template <class Struct>
constexpr auto member_pointers() {
  if constexpr (reflected<Struct>) {
    return decltype(boost::hana::unpack(boost::hana::accessors<Struct>(),
                                        list_member_pointers{})){};
  } else {
    return kind_list<>{};
  }
}

template <class Left, class Right>
constexpr bool is_same_member([[maybe_unused]] Left left, [[maybe_unused]] Right right) {
  if constexpr (std::equality_comparable_with<Left, Right>) {
    return left == right;
  } else {
    return false;
  }
}

// Whether a row gives a member as one of its facts.
template <const auto& Table, class Subject, fact_name Name>
constexpr bool lists_member([[maybe_unused]] auto member) {
  if constexpr (!table_rows<Table>::template has<Subject, Name>) {
    return false;
  } else {
    constexpr auto& listed = table_rows<Table>::template get<Subject, Name>;
    if constexpr (Name == fact_name::slots || Name == fact_name::ignored) {
      return boost::hana::unpack(
          listed, [&](auto... each) { return (is_same_member(each, member) || ...); });
    } else if constexpr (Name == fact_name::arena) {
      return is_same_member(listed.container, member);
    } else {
      return is_same_member(listed, member);
    }
  }
}

}  // namespace heddle::detail

// Answers from a table's `variable` row what the user would otherwise say of each variable.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <utility>

#include <heddle/adapters/described/detail/table_check.hpp>
#include <heddle/host/types.hpp>

namespace heddle::detail {

template <const auto& Table, class Meaning, class Variable>
class variable_row : public Meaning {
  using rows = table_rows<Table>;

  template <fact_name Name>
  static constexpr typename rows::template fact_type<table::variable_tag<Variable>, Name> fact =
      rows::template get<table::variable_tag<Variable>, Name>;

  static constexpr auto& storage_cases = fact<fact_name::storages>;

  static constexpr auto find(auto kind) {
    return std::ranges::find_if(storage_cases.cases,
                                [&](const auto& listed) { return listed.value == kind; });
  }

  static constexpr bool is_listed(member_at<decltype(storage_cases.member)> kind) {
    return find(kind) != storage_cases.cases.end();
  }

  static constexpr const table::variable_kind& kind_of(const Variable* own) {
    const auto found = find(own->*storage_cases.member);
    if (found == storage_cases.cases.end()) [[unlikely]] {
      std::abort();  // The value is not one of its enum's.
    }
    return found->means;
  }

 public:
  constexpr explicit variable_row(Meaning own) : Meaning(std::move(own)) {
    check_enumerators<member_at<decltype(storage_cases.member)>, &is_listed>();
  }

  // Gives a new variable the first storage in the table that suits the request, if its own does
  // not.
  static constexpr void choose_storage(Variable* own, const auto& asked) {
    const auto suits = [&](const table::variable_kind& kind) {
      const bool is_global =
          asked.where == heddle::storage::invocation && kind.where == heddle::storage::local;
      return (kind.where == asked.where || is_global) && kind.mode == asked.mode &&
             kind.builtin == asked.builtin && (kind.is_mutable || !asked.is_mutable);
    };
    for (const auto& listed : storage_cases.cases) {
      if (!suits(kind_of(own)) && suits(listed.means)) {
        own->*storage_cases.member = listed.value;
      }
    }
  }

  static constexpr std::string_view name(const Variable* own) {
    return own->*fact<fact_name::symbol_name>;
  }
  static constexpr void set_name(Variable* own, std::string_view text) {
    own->*fact<fact_name::symbol_name> = text;
  }
  static constexpr auto symbol_type(const Variable* own) {
    return own->*fact<fact_name::symbol_type>;
  }
  static constexpr heddle::storage storage(const Variable* own) { return kind_of(own).where; }
  static constexpr bool is_mutable(const Variable* own) { return kind_of(own).is_mutable; }
  static constexpr heddle::passing passing(const Variable* own) { return kind_of(own).mode; }
  static constexpr bool is_implicit(const Variable* own) {
    return kind_of(own).builtin != builtin_value::none;
  }

  static constexpr symbol_facts<Variable*> describe_symbol(const Variable* own) {
    attributes said{.builtin = kind_of(own).builtin};
    if constexpr (rows::template has<table::variable_tag<Variable>, fact_name::binding>) {
      if (is_resource(storage(own))) {
        said.group = 0;
        said.binding = static_cast<std::uint32_t>(own->*fact<fact_name::binding>);
      }
    }
    return {said};
  }
};

template <const auto& Table>
using variable_rows = typename table_rows<Table>::template subjects_with<fact_name::storages>;

template <const auto& Table, class Meaning, class Rows = variable_rows<Table>>
struct meaning_with_table : std::type_identity<Meaning> {};

template <const auto& Table, class Meaning, class Variable>
struct meaning_with_table<Table, Meaning, kind_list<table::variable_tag<Variable>>>
    : std::type_identity<variable_row<Table, Meaning, Variable>> {};

}  // namespace heddle::detail

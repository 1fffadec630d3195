// The Roles tier of a described tree, and the facts that its table points to.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <heddle/adapters/described/detail/table_check.hpp>
#include <heddle/adapters/described/detail/tree_editor.hpp>
#include <heddle/host/roles.hpp>

namespace heddle::detail {

template <const auto& Table, class Root>
class table_reader : public tree_access<table_layout<Table>, Root> {
  using base = tree_access<table_layout<Table>, Root>;

 public:
  using typename base::node;

  constexpr explicit table_reader(Root& root) : base(root) { table_check<Table>::check(); }

  static constexpr heddle::language language() { return Table.language; }

  constexpr heddle::category category(node item) const {
    const table::meaning* const means = meaning_of(item);
    return means != nullptr ? means->kind : heddle::category::opaque;
  }

  using pruned_host = table_reader;

  // An operator that its row does not list makes a node opaque.
  static constexpr bool kind_has_category(std::size_t kind, heddle::category wanted) {
    return [&]<class... Kinds>(kind_list<Kinds...>) {
      return std::array{(rows::template can_be<Kinds>(wanted) ||
                         (wanted == heddle::category::opaque &&
                          rows::template has<Kinds, fact_name::operators>))...}[kind];
    }(typename base::kinds{});
  }

  constexpr bool is_default_case(node clause) const {
    bool is_default = this->child_count(clause) == 1;
    with_fact<fact_name::is_default>(clause, [&](bool flag) { is_default = flag; });
    return is_default;
  }

  constexpr source_location location(node item) const {
    source_location found;
    with_fact<fact_name::location>(item, [&](const auto& where) {
      const auto& [line, column] = where;
      found = {static_cast<std::uint32_t>(line), static_cast<std::uint32_t>(column)};
    });
    return found;
  }

 protected:
  using rows = table_rows<Table>;

  // Null for an operator that its row does not list.
  HEDDLE_INLINE constexpr const table::meaning* meaning_of(node item) const {
    const std::size_t index = this->kind_index(item);
    return only_meanings[index] != nullptr
               ? only_meanings[index]
               : meaning_by_operator(item, index,
                                     typename rows::template subjects_with<fact_name::operators>{});
  }

  // Calls `function(number)` on the value of a literal or a label. It may be a variant.
  template <class Function>
  constexpr void with_number(node item, Function function) const {
    with_fact<fact_name::value>(item, function);
    with_label(item, function);
  }

  template <class Function>
  constexpr void with_label(node item, Function function) const {
    [&]<class... Labels>(kind_list<Labels...>) {
      ((this->template get_if<Labels>(item) != nullptr
            ? function(*this->template get_if<Labels>(item))
            : void()),
       ...);
    }(mp11::mp_filter<is_case_label, typename base::families>{});
  }

  constexpr double number_in(node literal) const {
    double found = 0;
    const auto read = [&](auto number) { found = static_cast<double>(number); };
    with_number(literal, [&]<class Number>(const Number& held) {
      if constexpr (variant_like<Number>) {
        visit_variant(held, read);
      } else {
        read(held);
      }
    });
    return found;
  }

  // Calls `function(member)` if the node, its wrapper or a base class has a member for the fact.
  template <fact_name Name, class Function>
  constexpr void with_fact(node item, Function function) const {
    [&]<class... Subjects>(kind_list<Subjects...>) {
      static_cast<void>((with_fact_of<Subjects, Name>(item, function) || ...));
    }(typename rows::template subjects_with<Name>{});
  }

 private:
  static constexpr auto only_meanings = []<class... Kinds>(kind_list<Kinds...>) {
    return std::array<const table::meaning*, sizeof...(Kinds)>{
        (rows::template has<Kinds, fact_name::operators>
             ? nullptr
             : rows::template meanings<Kinds>.data())...};
  }(typename base::kinds{});

  template <class... Kinds>
  constexpr const table::meaning* meaning_by_operator([[maybe_unused]] node item,
                                                      [[maybe_unused]] std::size_t index,
                                                      kind_list<Kinds...> /*kinds*/) const {
    const table::meaning* found = nullptr;
    static_cast<void>(((index == mp11::mp_find<typename base::kinds, Kinds>::value &&
                        (found = rows::meaning_of(*this->template get_if<Kinds>(item)), true)) ||
                       ...));
    return found;
  }

  template <class Subject, fact_name Name, class Function>
  constexpr bool with_fact_of(node item, Function& function) const {
    auto* const object = this->template get_if<Subject>(item);
    return object != nullptr && (function(object->*rows::template get<Subject, Name>), true);
  }
};

}  // namespace heddle::detail

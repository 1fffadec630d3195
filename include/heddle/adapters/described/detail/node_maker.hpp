// Makes the structs of a described tree, with their slots still to be filled.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/table_reader.hpp>

namespace heddle::detail {

constexpr bool is_same_operation(const basic_operation& left, const basic_operation& right) {
  bool same = left.index() == right.index();
  visit_variant(left, [&]<class Operation>([[maybe_unused]] const Operation& own) {
    if constexpr (std::is_enum_v<Operation>) {
      same = same && own == *get_if<Operation>(&right);
    }
  });
  return same;
}

// An operation that is left open matches any.
constexpr bool can_mean(const table::meaning& listed, const table::meaning& wanted) {
  const bool names_operation = listed.operation.index() != 0 && wanted.operation.index() != 0;
  return listed.kind == wanted.kind &&
         (!names_operation || is_same_operation(listed.operation, wanted.operation));
}

template <class Number>
constexpr scalar_kind scalar_for() {
  if constexpr (std::is_same_v<Number, bool>) {
    return scalar_kind::boolean;
  } else if constexpr (std::is_floating_point_v<Number>) {
    return scalar_kind::f32;
  } else {
    return std::is_unsigned_v<Number> ? scalar_kind::u32 : scalar_kind::i32;
  }
}

template <const auto& Table>
class node_maker : public table_reader<Table, typename table_rows<Table>::root> {
  using base = table_reader<Table, typename table_rows<Table>::root>;
  using rows = table_rows<Table>;
  using layout = table_layout<Table>;
  using nodes = table_nodes<Table>;

 public:
  using base::base;
  using typename base::kinds;
  using typename base::node;

 protected:
  using typename base::kind_set;

  static constexpr kind_set any_kind = [] {
    kind_set all;
    all.fill(true);
    return all;
  }();

  static constexpr bool kind_can_be(std::size_t index, category wanted) {
    const maker& own = *std::ranges::find(makers, index, &maker::index);
    return own.position_of(wanted) < own.meanings.size();
  }

  static constexpr bool has_kind_for(const table::meaning& wanted) {
    return std::ranges::any_of(makers, [&](const maker& own) {
      return !own.is_label && own.position_of(wanted) < own.meanings.size();
    });
  }

  constexpr node make_empty(const table::meaning& wanted, std::span<const node> children,
                            const kind_set& allowed) {
    for (const maker& own : makers) {
      const std::size_t position = own.position_of(wanted);
      if (allowed[own.index] && position < own.meanings.size()) {
        const node made = (this->*own.create)(position);
        if (make_room(made, children)) {
          return made;
        }
      }
    }
    return {};
  }

  // The copy has as many slots as the original.
  constexpr node copy_without_children(node original) {
    const auto own = std::ranges::find(makers, this->kind_index(original), &maker::index);
    const node copy = (this->*own->create)(0);
    (this->*own->copy)(original, copy);
    [&]<class... Wrappers>(kind_list<Wrappers...>) {
      (copy_part<Wrappers, Wrappers>(original, copy), ...);
    }(typename rows::template subjects_with<fact_name::variant>{});
    return copy;
  }

  constexpr void set_location(node item, source_location where) {
    this->template with_fact<fact_name::location>(item, [&](auto& own) {
      auto& [line, column] = own;
      line = static_cast<std::remove_reference_t<decltype(line)>>(where.line);
      column = static_cast<std::remove_reference_t<decltype(column)>>(where.column);
    });
  }

  // `scalar` chooses among the alternatives of a variant.
  constexpr void set_number(node literal, scalar_kind scalar, double value) {
    this->with_number(literal, [&]<class Number>(Number& held) {
      if constexpr (variant_like<Number>) {
        mp11::mp_for_each<alternatives_of<Number>>([&]<class Own>(Own /*zero*/) {
          if (scalar_for<Own>() == scalar) {
            overwrite(held, Number(convert<Own>(value)));
          }
        });
      } else {
        held = convert<Number>(value);
      }
    });
  }

 private:
  // A literal of one C++ type may keep the bits of an unsigned number in a signed one.
  template <class Number>
  static constexpr Number convert(double value) {
    if constexpr (std::is_floating_point_v<Number>) {
      return static_cast<Number>(value);
    } else {
      return static_cast<Number>(static_cast<std::int64_t>(value));
    }
  }

  // How to make one kind of node.
  struct maker {
    std::size_t index;  // In `kinds`.
    std::span<const table::meaning> meanings;
    bool has_postfix_flag;
    bool is_label;
    node (node_maker::*create)(std::size_t meaning);
    void (node_maker::*copy)(node from, node to);

    constexpr std::size_t position_of(const table::meaning& wanted) const {
      const bool is_either = has_postfix_flag || wanted.operation.index() == 0;
      const auto suits = [&](const table::meaning& own) {
        return can_mean(own, wanted) && (is_either || own.is_postfix == wanted.is_postfix);
      };
      return static_cast<std::size_t>(std::ranges::find_if(meanings, suits) - meanings.begin());
    }
  };

  template <class Kind>
  struct has_kind {
    template <class Family>
    using fn = mp11::mp_contains<typename layout::template kinds_in<Family>, Kind>;
  };

  // A struct that can be a statement is made as one, since its handle then lasts in a list.
  template <class Kind>
  using home_of = mp11::mp_front<mp11::mp_push_back<
      mp11::mp_remove<mp11::mp_filter_q<has_kind<Kind>, typename layout::families>, Kind>, Kind>>;

  template <class Kind>
  constexpr node create_kind([[maybe_unused]] std::size_t meaning) {
    using family = home_of<Kind>;
    node made{};
    if constexpr (is_or_base_of<family>::template fn<Kind>::value) {
      made = this->template create<family, Kind>();
    } else {
      made = this->template create<family>(layout::template make_family<family>(Kind{}));
    }
    if constexpr (rows::template has<Kind, fact_name::operators>) {
      constexpr auto& operators = rows::template get<Kind, fact_name::operators>;
      if (meaning < operators.cases.size()) {
        this->template get_if<Kind>(made)->*operators.member = operators.cases[meaning].value;
      }
    }
    return made;
  }

  // Lengthens the node's list. Returns false if a child would have no slot.
  constexpr bool make_room(node fresh, std::span<const node> children) {
    std::size_t spare = children.size() - std::min(this->child_count(fresh), children.size());
    std::size_t next = 0;
    bool has_room = true;
    this->find_member(fresh, [&]<class Slots>(Slots member, std::size_t /*first*/) {
      if constexpr (Slots::form == slot_form::list) {
        for (; spare != 0; --spare) {
          member.member->push_back(empty_link<typename Slots::member_type::value_type>());
        }
      }
      next += Slots::form == slot_form::optional ? std::min<std::size_t>(spare, 1) : member.size();
      has_room = Slots::form != slot_form::absent || next > children.size() || !children[next - 1];
      return !has_room;
    });
    return has_room && next == children.size();
  }

  template <class Link>
  static constexpr Link empty_link() {
    if constexpr (inline_link<Link, nodes>) {
      return Link{};
    } else {
      return base::template null_link<Link>();
    }
  }

  template <class Kind>
  constexpr void copy_kind(node from, node to) {
    if constexpr (rows::template has_row<Kind>) {
      copy_parts<Kind>(from, to, typename rows::template described_parts<Kind>{});
    } else {
      copy_shape(*this->template get_if<Kind>(from), *this->template get_if<Kind>(to));
    }
  }

  template <class Kind, class... Parts>
  constexpr void copy_parts(node from, node to, kind_list<Parts...> /*parts*/) {
    (copy_part<Kind, Parts>(from, to), ...);
  }

  template <class Subject, class Part>
  constexpr void copy_part(node from, node to) {
    const Subject* const original = this->template get_if<Subject>(from);
    Subject* const copy = this->template get_if<Subject>(to);
    if (original != nullptr && copy != nullptr) {
      copy_members(*original, *copy, member_pointers<Part>());
    }
  }

  template <class Subject, class... Members>
  static constexpr void copy_members([[maybe_unused]] const Subject& from,
                                     [[maybe_unused]] Subject& to, kind_list<Members...> /*all*/) {
    (copy_member<Subject, Members::value>(from, to), ...);
  }

  template <class Subject, auto Member>
  static constexpr void copy_member([[maybe_unused]] const Subject& from,
                                    [[maybe_unused]] Subject& to) {
    if constexpr (lists_member<Table, Subject, fact_name::slots>(Member)) {
      copy_shape(from.*Member, to.*Member);
    } else if constexpr (!lists_member<Table, Subject, fact_name::variant>(Member) &&
                         !std::is_same_v<Subject, typename rows::root>) {
      overwrite(to.*Member, member_at<decltype(Member)>(from.*Member));
    }
  }

  // Copies all of a member but the nodes in it.
  template <class Member>
  static constexpr void copy_shape([[maybe_unused]] const Member& from, Member& to) {
    if constexpr (node_link<Member, nodes>) {
      overwrite(to, empty_link<Member>());
    } else if constexpr (!has_links<Member, nodes>) {
      overwrite(to, Member(from));
    } else if constexpr (sequence<Member>) {
      for (const auto& item : from) {
        copy_shape(item, to.emplace_back());
      }
    } else if constexpr (optional_like<Member>) {
      if (from) {
        copy_shape(*from, to.emplace());
      }
    } else {
      with_parts(from, [&](const auto&... originals) {
        with_parts(to, [&](auto&... copies) { (copy_shape(originals, copies), ...); });
      });
    }
  }

  template <class... Kinds>
  static constexpr std::array<maker, sizeof...(Kinds)> makers_for(kind_list<Kinds...> /*kinds*/) {
    return {maker{mp11::mp_find<kinds, Kinds>::value, rows::template meanings<Kinds>,
                  rows::template has<Kinds, fact_name::is_postfix>, case_label<Kinds>,
                  &node_maker::create_kind<Kinds>, &node_maker::copy_kind<Kinds>}...};
  }

  // In the order of the table, and then the kinds that have no row.
  static constexpr std::array<maker, mp11::mp_size<kinds>::value> makers =
      makers_for(mp11::mp_set_union<typename rows::listed_kinds, kinds>{});
};

}  // namespace heddle::detail

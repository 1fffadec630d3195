// Checks a table against the structs that it describes. Each rule is a function whose template
// arguments are the struct or the member at fault, so that the compiler's message names them.
#pragma once

#include <cstddef>
#include <optional>
#include <source_location>
#include <string_view>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/table_layout.hpp>

namespace heddle::detail {

#define HEDDLE_TABLE_RULE(name, subject, message) \
  template <subject Subject, bool Holds>          \
  constexpr void name() {                         \
    static_assert(Holds, "heddle: " message);     \
  }

HEDDLE_TABLE_RULE(struct_needs_a_row, class, "the table has no row for this struct")
HEDDLE_TABLE_RULE(struct_needs_reflection, class,
                  "this struct needs BOOST_HANA_DEFINE_STRUCT or BOOST_HANA_ADAPT_STRUCT")
HEDDLE_TABLE_RULE(struct_needs_a_slot, class, "no slot in the table can hold this struct")
HEDDLE_TABLE_RULE(row_needs_a_category, class, "this row needs a category, or .with(...)")
HEDDLE_TABLE_RULE(row_needs_each_slot, class,
                  "this row must list one member, or absent, for each slot of its category")
HEDDLE_TABLE_RULE(row_needs_a_fact, class,
                  "this row lacks a fact that its category needs: .naming or .named for a symbol, "
                  ".value, .field, .lanes, .postfix_if, or an operator")
HEDDLE_TABLE_RULE(node_needs_a_fixed_address, class,
                  "nodes that others point to, or that are inside a node of a growing arena, "
                  "cannot be held by value")
HEDDLE_TABLE_RULE(member_needs_a_slot, auto,
                  "this member can reach a node: list it as a slot, or under .ignoring")
HEDDLE_TABLE_RULE(slot_needs_nodes, auto,
                  "this member is listed as a slot, but Heddle finds no described node in it")
HEDDLE_TABLE_RULE(slot_needs_other_nodes, auto,
                  "this member holds the wrong sort of node for its slot: check the order of the "
                  "members against host/category.hpp")
HEDDLE_TABLE_RULE(enumerator_needs_a_meaning, auto, "no row says what this enumerator means")
HEDDLE_TABLE_RULE(tag_needs_a_row, auto, "no class in the table has this tag")
#undef HEDDLE_TABLE_RULE

// GCC and Clang write a value that has no name as a cast.
template <auto Value>
constexpr bool is_enumerator() {
  const std::string_view signature = std::source_location::current().function_name();
  return signature.find("= (") == std::string_view::npos;
}

// Only an enum with a fixed underlying type has room for one more value to try.
template <class Enum, auto IsListed>
constexpr void check_enumerators() {
  if constexpr (std::is_enum_v<Enum> && requires { Enum{0}; }) {
    constexpr Enum missing = [] {
      std::size_t number = 0;
      while (IsListed(static_cast<Enum>(number))) {
        ++number;
      }
      return static_cast<Enum>(number);
    }();
    enumerator_needs_a_meaning<missing, !is_enumerator<missing>()>();
  }
}

template <const auto& Table>
class table_check {
  using layout = table_layout<Table>;
  using nodes = table_nodes<Table>;
  using rows = table_rows<Table>;
  using enum fact_name;

  template <class Family>
  using kinds_in = typename layout::template kinds_in<Family>;
  using kinds =
      mp11::mp_unique<mp11::mp_flatten<mp11::mp_transform<kinds_in, typename layout::families>>>;

 public:
  // It does nothing when it runs.
  static constexpr void check() {
    []<class... Kinds, class... Subjects>(kind_list<Kinds...>, kind_list<Subjects...>) {
      (check_kind<Kinds>(), ...);
      (check_subject<Subjects>(), ...);
    }(kinds{}, typename rows::subjects{});
  }

 private:
  template <class Subject, fact_name Name>
  static constexpr bool has = rows::template has<Subject, Name>;

  template <class Subject, fact_name Name>
  static constexpr typename rows::template fact_type<Subject, Name> get =
      rows::template get<Subject, Name>;

  template <class Kind>
  static constexpr void check_kind() {
    struct_needs_a_row<Kind, has<Kind, slots> || case_label<Kind> || link_list<Kind, nodes>>();
  }

  template <class Subject>
  static constexpr void check_subject() {
    if constexpr (!has<Subject, arena>) {
      struct_needs_reflection<Subject, reflected<Subject> || has_no_data<Subject>()>();
      check_members<Subject>(member_pointers<Subject>());
      check_tags<Subject>();
    }
    if constexpr (has<Subject, slots>) {
      check_row<Subject>();
    }
  }

  template <class Subject>
  static constexpr bool has_no_data() {
    return std::is_empty_v<Subject> || []<class... Parts>(kind_list<Parts...>) {
      return ((!std::is_same_v<Parts, Subject> && sizeof(Parts) == sizeof(Subject)) || ...);
    }(typename rows::template described_parts<Subject>{});
  }

  template <class Subject, auto Member>
  static constexpr bool is_accounted_for() {
    using held = member_at<decltype(Member)>;
    if constexpr (!has_links<held, nodes> || std::is_arithmetic_v<held>) {
      return true;
    } else {
      return []<class... Parts, class... Arenas>(kind_list<Parts...>, kind_list<Arenas...>) {
        return ((lists_member<Table, Parts, slots>(Member) ||
                 lists_member<Table, Parts, ignored>(Member) ||
                 lists_member<Table, Parts, symbol>(Member) ||
                 lists_member<Table, Parts, variant>(Member)) ||
                ...) ||
               (lists_member<Table, Arenas, arena>(Member) || ...);
      }(typename rows::template described_parts<Subject>{},
             typename rows::template subjects_with<arena>{});
    }
  }

  template <class Subject, class... Members>
  static constexpr void check_members(kind_list<Members...> /*members*/) {
    (member_needs_a_slot<Members::value, is_accounted_for<Subject, Members::value>()>(), ...);
  }

  template <class Subject>
  static constexpr void check_tags() {
    if constexpr (has<Subject, dispatch>) {
      if constexpr (requires { get<Subject, dispatch>.last; }) {
        constexpr auto missing = []<class... Kinds>(kind_list<Kinds...>) {
          constexpr auto& tags = get<Subject, dispatch>;
          std::size_t number = 0;
          while (((number_of(tags.of_class(std::type_identity<Kinds>{})) == number) || ...)) {
            ++number;
          }
          return static_cast<decltype(tags.last)>(number);
        }(kinds_in<Subject>{});
        tag_needs_a_row<missing, (missing > get<Subject, dispatch>.last)>();
      }
    }
  }

  template <class Kind>
  static constexpr void check_row() {
    using positions = std::make_index_sequence<layout::template member_count<Kind>>;
    struct_needs_a_slot<Kind, mp11::mp_contains<kinds, Kind>::value>();
    row_needs_a_category<Kind, has<Kind, meaning> || has<Kind, operators>>();
    row_needs_each_slot<Kind, has_each_slot<Kind>(positions{})>();
    row_needs_a_fact<Kind, has_each_fact<Kind>()>();
    check_operators<Kind>();
    if constexpr (has_each_slot<Kind>(positions{})) {
      check_slots<Kind>(positions{});
    }
  }

  template <class Kind, std::size_t Position>
  using slots_at = decltype(layout::template slots_at<Position>(std::declval<Kind&>()));

  template <class Slots>
  static constexpr std::optional<std::size_t> fixed_size() {
    if constexpr (Slots::form == slot_form::nested) {
      return fixed_link_count<nodes, typename Slots::member_type>();
    } else if constexpr (Slots::form == slot_form::one || Slots::form == slot_form::absent) {
      return 1;
    } else {
      return std::nullopt;
    }
  }

  template <class Kind, std::size_t... Position>
  static constexpr bool has_each_slot(std::index_sequence<Position...> /*positions*/) {
    constexpr std::size_t fixed = (fixed_size<slots_at<Kind, Position>>().value_or(0) + ... + 0);
    constexpr bool can_grow = (!fixed_size<slots_at<Kind, Position>>() || ...);
    return !rows::template can_be<Kind>([](category kind) {
      const child_shape shape = shape_of(kind);
      if (can_grow) {
        return sizeof...(Position) != 1 && (!shape.has_list || fixed < shape.fixed);
      }
      return shape.has_list ? fixed < shape.fixed : fixed != shape.fixed;
    });
  }

  // Whether a node of one category can stand in a member of another.
  static constexpr bool may_stand(category child, category parent, std::size_t position,
                                  std::size_t members) {
    if (parent == category::case_clause) {
      return is_expression(child) == (position + 1 < members);
    }
    if (parent == category::switch_ && position != 0) {
      return child == category::case_clause;
    }
    if (parent == category::function || is_statement_slot(parent, position)) {
      return !is_expression(child) || shape_of(parent).has_list;
    }
    const bool is_header = parent == category::loop && position != loop_slot::condition;
    return is_expression(child) || is_header || parent == category::opaque;
  }

  template <class Kind, std::size_t Position, class Link>
  static constexpr bool can_fill() {
    using held = held_by<nodes, Link>;
    using family = typename layout::template family_of<held>;
    return []<class... Children>(kind_list<Children...>) {
      const auto fits = [](category child) {
        return rows::template can_be<Kind>([&](category parent) {
          return may_stand(child, parent, Position, layout::template member_count<Kind>);
        });
      };
      return (((std::is_same_v<held, family> || std::is_base_of_v<held, Children>) &&
               rows::template can_be<Children>(fits)) ||
              ...);
    }(kinds_in<family>{});
  }

  // A node that is held by value moves when its list is spliced, or when the arena that has its
  // parent grows.
  template <class Kind, class Link, slot_form Form>
  static constexpr bool can_move() {
    using held = held_by<nodes, Link>;
    return !inline_link<typename without_optional<Link>::type, nodes> ||
           (!has<held, own_name> && !nodes::template is_indexed<held> &&
            (Form == slot_form::list || !is_in_indexed_arena<Kind>()));
  }

  template <class Kind>
  static constexpr bool is_in_indexed_arena() {
    return []<class... Families>(kind_list<Families...>) {
      return ((nodes::template is_indexed<Families> &&
               mp11::mp_contains<kinds_in<Families>, Kind>::value) ||
              ...);
    }(typename layout::families{});
  }

  template <class Kind, std::size_t Position, class... Links>
  static constexpr void check_slot(kind_list<Links...> /*links*/) {
    using own = slots_at<Kind, Position>;
    if constexpr (own::form != slot_form::absent) {
      constexpr auto member = layout::template slot_pointer<Kind, Position>;
      constexpr bool is_known =
          sizeof...(Links) != 0 && !(std::is_same_v<Links, unreachable_child> || ...);
      slot_needs_nodes<member, is_known>();
      if constexpr (is_known) {
        slot_needs_other_nodes<member, own::form == slot_form::nested ||
                                           (can_fill<Kind, Position, Links>() && ...)>();
        node_needs_a_fixed_address<Kind, (can_move<Kind, Links, own::form>() && ...)>();
      }
    }
  }

  template <class Kind, std::size_t... Position>
  static constexpr void check_slots(std::index_sequence<Position...> /*positions*/) {
    (check_slot<Kind, Position>(links_behind<slots_at<Kind, Position>>{}), ...);
  }

  template <class Kind>
  static constexpr bool has_each_fact() {
    for (const table::meaning& means : rows::template meanings<Kind>) {
      if (!has_facts_for<Kind>(means)) {
        return false;
      }
    }
    return true;
  }

  template <class Kind>
  static constexpr bool has_facts_for(const table::meaning& means) {
    switch (means.kind) {
      case category::function:
        return has<Kind, symbol> || has<Kind, own_name>;
      case category::type_declaration:
      case category::declaration:
      case category::reference:
      case category::call:
        return has<Kind, symbol>;
      case category::literal:
        return has<Kind, value>;
      case category::member:
        return has<Kind, field>;
      case category::swizzle:
        return has<Kind, lanes>;
      case category::increment:
        return means.operation.index() != 0 &&
               (has<Kind, is_postfix> || !rows::template has<Kind, meaning> ||
                !has<Kind, operators>);
      case category::opaque:
        return true;
      default:
        return !has_operation(means.kind) || means.operation.index() != 0;
    }
  }

  template <class Kind, class Value>
  static constexpr bool lists_operator([[maybe_unused]] Value wanted) {
    if constexpr (std::is_same_v<operator_at<decltype(get<Kind, operators>.member)>, Value>) {
      return rows::template find_operator<Kind>(wanted) != nullptr;
    } else {
      return false;
    }
  }

  template <class Value>
  static constexpr bool is_listed_operator(Value wanted) {
    return [&]<class... Kinds>(kind_list<Kinds...>) {
      return (lists_operator<Kinds>(wanted) || ...);
    }(typename rows::template subjects_with<operators>{});
  }

  // Rows may divide one enum among them, but none of it may be left out.
  template <class Kind>
  static constexpr void check_operators() {
    if constexpr (has<Kind, operators>) {
      using own = operator_at<decltype(get<Kind, operators>.member)>;
      check_enumerators<own, &is_listed_operator<own>>();
    }
  }
};

}  // namespace heddle::detail

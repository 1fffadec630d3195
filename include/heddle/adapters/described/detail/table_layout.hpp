// The layout of a tree that has a table: its families, and the slots of each kind.
#pragma once

#include <array>
#include <cstddef>
#include <cstdlib>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include <boost/mp11/set.hpp>

#include <heddle/adapters/described/detail/slots.hpp>
#include <heddle/adapters/described/detail/table_rows.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/host/soundness.hpp>

namespace heddle::detail {

template <class Id>
constexpr std::size_t number_of(Id id) {
  if constexpr (std::is_class_v<Id>) {
    const auto& [number] = id;
    return static_cast<std::size_t>(number);
  } else {
    return static_cast<std::size_t>(id);
  }
}

template <class Id>
constexpr Id id_from(std::size_t value) {
  Id id{};
  if constexpr (std::is_class_v<Id>) {
    auto& [number] = id;
    number = static_cast<std::remove_reference_t<decltype(number)>>(value);
  } else {
    id = static_cast<Id>(value);
  }
  return id;
}

// Which types a table makes nodes.
template <const auto& Table>
struct table_nodes : table_rows<Table> {
  using rows = table_rows<Table>;
  static constexpr bool follows_pointers = true;

  template <class Family>
  static constexpr bool has_arena = rows::template has_row<std::type_identity<Family>>;

  template <class Family>
  static constexpr const auto& place_of() {
    return rows::template get<std::type_identity<Family>, fact_name::arena>;
  }

  template <class Family>
  using id_of = decltype(place_of<Family>().null);

  template <class Family>
  static constexpr bool is_indexed = [] {
    if constexpr (has_arena<Family>) {
      return !std::is_null_pointer_v<id_of<Family>>;
    } else {
      return false;
    }
  }();

  template <class Id>
  struct has_index {
    template <class Arena>
    using fn = std::is_same<id_of<typename Arena::type>, Id>;
  };

  template <class Id>
  using indexed_by = typename mp11::mp_front<mp11::mp_push_back<
      mp11::mp_filter_q<has_index<Id>, typename rows::template subjects_with<fact_name::arena>>,
      std::type_identity<void>>>::type;

  template <class Type>
  using is_listed = std::bool_constant<rows::template has_row<Type>>;

  template <class Type>
  static constexpr bool is_node = [] {
    if constexpr (!requires { sizeof(Type); }) {
      return false;
    } else if constexpr (variant_like<Type>) {
      return mp11::mp_any_of<kinds_in_variant<Type>, is_listed>::value;
    } else {
      return !mp11::mp_empty<typename rows::template described_parts<Type>>::value;
    }
  }();
};

template <const auto& Table>
struct table_layout : table_nodes<Table> {
  using nodes = table_nodes<Table>;
  using rows = table_rows<Table>;
  using typename rows::root;

  template <class Held>
  using family_of = typename rows::template family_of<Held>;

  // Which of a category's slots a member stands for depends on its type and on its position.
  template <class Kind, class Member>
  static constexpr slot_form form_of(std::size_t position, std::size_t members) {
    const category kind = rows::template meanings<Kind>.front().kind;
    const bool is_only_list = members == 1 && rows::template has<Kind, fact_name::operators>;
    const bool in_list = kind == category::case_clause
                             ? position + 1 < members
                             : kind == category::comma ||
                                   (shape_of(kind).has_list && position >= shape_of(kind).fixed);
    if constexpr (std::is_same_v<Member, no_member>) {
      return slot_form::absent;
    } else if constexpr (sequence<Member>) {
      if (link_list<Member, nodes> || case_label<typename Member::value_type>) {
        return in_list || is_only_list || is_expression(kind) ? slot_form::list : slot_form::one;
      }
      return slot_form::nested;
    } else if constexpr (node_link<Member, nodes> || case_label<held_by<nodes, Member>>) {
      const bool can_be_null = !inline_link<Member, nodes>;
      return in_list && kind == category::case_clause && can_be_null ? slot_form::optional
                                                                     : slot_form::one;
    } else {
      return link_list<held_by<nodes, Member>, nodes> && !in_list ? slot_form::one
                                                                  : slot_form::nested;
    }
  }

  template <class Kind, std::size_t Position>
  static constexpr auto slot_pointer =
      boost::hana::at_c<Position>(rows::template get<Kind, fact_name::slots>);

  template <class Kind>
  static constexpr std::size_t member_count =
      mp11::mp_size<typename rows::template fact_type<Kind, fact_name::slots>>::value;

  template <std::size_t Position, class Object>
  static constexpr auto slots_at([[maybe_unused]] Object& object) {
    using kind = std::remove_const_t<Object>;
    constexpr auto pointer = slot_pointer<kind, Position>;
    if constexpr (std::is_member_pointer_v<decltype(pointer)>) {
      constexpr slot_form form =
          form_of<kind, member_at<decltype(pointer)>>(Position, member_count<kind>);
      return slots<nodes, form, std::remove_reference_t<decltype(object.*pointer)>>{
          &(object.*pointer)};
    } else {
      return slots<nodes, slot_form::absent, no_member>{};
    }
  }

  template <class Object, class Function, std::size_t... Position>
  HEDDLE_INLINE static constexpr auto with_slots_at([[maybe_unused]] Object& object,
                                                    Function& function,
                                                    std::index_sequence<Position...> /*all*/) {
    return function(slots_at<Position>(object)...);
  }

  template <class Object, class Function>
  HEDDLE_INLINE static constexpr auto with_slots(Object& object, Function function) {
    using kind = std::remove_const_t<Object>;
    if constexpr (rows::template has<kind, fact_name::slots>) {
      return with_slots_at(object, function, std::make_index_sequence<member_count<kind>>{});
    } else if constexpr (sequence<kind>) {
      return function(slots<nodes, slot_form::list, Object>{&object});
    } else {
      return function();
    }
  }

  template <class Kind>
  using links_of = decltype(with_slots(std::declval<Kind&>(), list_links{}));

  using links = mp11::mp_remove<
      mp11::mp_unique<mp11::mp_flatten<mp11::mp_transform<links_of, typename rows::listed_kinds>>>,
      unreachable_child>;

  template <class Link>
  using family_in = family_of<held_by<nodes, Link>>;

  // A list of statements that stands for a block may hold a family that nothing else does.
  template <class Family>
  using item_families =
      mp11::mp_transform<family_in,
                         mp11::mp_eval_if_c<!sequence<Family>, kind_list<>, links_of, Family>>;

  using held_families =
      mp11::mp_set_union<kind_list<family_of<root>>, mp11::mp_transform<family_in, links>>;
  using families =
      mp11::mp_set_union<held_families,
                         mp11::mp_flatten<mp11::mp_transform<item_families, held_families>>>;

  template <class Family>
  static constexpr auto find_kinds() {
    if constexpr (rows::template has<Family, fact_name::variant>) {
      return kinds_in_variant<
          member_at<decltype(rows::template get<Family, fact_name::variant>)>>{};
    } else if constexpr (rows::template has<Family, fact_name::dispatch>) {
      return mp11::mp_filter_q<mp11::mp_bind_front<std::is_base_of, Family>,
                               typename rows::listed_kinds>{};
    } else if constexpr (variant_like<Family>) {
      return kinds_in_variant<Family>{};
    } else {
      return kind_list<Family>{};
    }
  }

  template <class Family>
  using kinds_in = decltype(find_kinds<Family>());

  template <class Object, class Function>
  HEDDLE_INLINE static constexpr void visit_kind(Object& object, Function& function) {
    using family = std::remove_const_t<Object>;
    if constexpr (rows::template has<family, fact_name::variant>) {
      visit_unboxed(object.*rows::template get<family, fact_name::variant>, function);
    } else if constexpr (rows::template has<family, fact_name::dispatch>) {
      dispatch(rows::template get<family, fact_name::dispatch>, object, function,
               kinds_in<family>{});
    } else if constexpr (variant_like<family>) {
      visit_unboxed(object, function);
    } else {
      function(object);
    }
  }

  template <class Object>
  static constexpr auto& variant_of(Object& object) {
    if constexpr (rows::template has<std::remove_const_t<Object>, fact_name::variant>) {
      return object.*rows::template get<std::remove_const_t<Object>, fact_name::variant>;
    } else {
      return object;
    }
  }

  template <class Object>
  HEDDLE_INLINE static constexpr std::size_t position_of([[maybe_unused]] Object& family) {
    using own = std::remove_const_t<Object>;
    if constexpr (rows::template has<own, fact_name::dispatch>) {
      return position_by(rows::template get<own, fact_name::dispatch>, family, kinds_in<own>{});
    } else if constexpr (variant_like<std::remove_cvref_t<decltype(variant_of(family))>>) {
      return variant_of(family).index();
    } else {
      return 0;
    }
  }

  template <class Family, class Kind>
  static constexpr auto make_family(Kind kind) {
    if constexpr (rows::template has<Family, fact_name::variant>) {
      constexpr auto inner = rows::template get<Family, fact_name::variant>;
      Family wrapper{};
      overwrite(wrapper.*inner, make_variant<member_at<decltype(inner)>>(std::move(kind)));
      return wrapper;
    } else if constexpr (variant_like<Family>) {
      return make_variant<Family>(std::move(kind));
    } else {
      return kind;
    }
  }

  template <class Family>
  static constexpr auto& arena_of(auto& whole) {
    return whole.*nodes::template place_of<Family>().container;
  }

  template <class Family, class Object, class... Arguments>
  static constexpr auto allocate(root& whole, Arguments&&... arguments) {
    auto& items = arena_of<Family>(whole);
    if constexpr (smart_pointer<typename std::remove_reference_t<decltype(items)>::value_type>) {
      items.emplace_back(new Object(std::forward<Arguments>(arguments)...));
    } else {
      items.emplace_back(std::forward<Arguments>(arguments)...);
    }
    if constexpr (nodes::template is_indexed<Family>) {
      return handle<Family>(items.size());
    } else {
      return static_cast<Family*>(&unboxed(items.back()));
    }
  }

  template <class Family>
  static constexpr handle<Family> handle_of(auto id) {
    const bool is_null = number_of(id) == number_of(nodes::template place_of<Family>().null);
    return handle<Family>(is_null ? 0 : number_of(id) + 1);
  }

  template <class Family>
  static constexpr auto index_of(handle<Family> item) {
    using id = typename nodes::template id_of<Family>;
    return item ? id_from<id>(item.index() - 1) : nodes::template place_of<Family>().null;
  }

 private:
  template <class Kind>
  static constexpr void class_must_have_a_row() {
    static_assert(rows::template has<Kind, fact_name::slots>,
                  "heddle: the table has no row for this class");
  }

  template <class Visit, class Object, class Function, class Kinds>
  static constexpr void dispatch(const Visit& visit, Object& object, Function& function,
                                 Kinds /*kinds*/) {
    visit(object, [&]<class Actual>(Actual& actual) {
      class_must_have_a_row<std::remove_const_t<Actual>>();
      function(actual);
    });
  }

  template <class Visit, class Family, class Kinds>
  static constexpr std::size_t position_by(const Visit& visit, Family& family, Kinds kinds) {
    std::size_t position = 0;
    auto note = [&]<class Kind>(const Kind&) { position = mp11::mp_find<Kinds, Kind>::value; };
    dispatch(visit, family, note, kinds);
    return position;
  }

  template <class Family, class... Kinds>
  static constexpr auto positions_by_tag = [] {
    constexpr auto& tags = rows::template get<Family, fact_name::dispatch>;
    std::array<std::size_t, number_of(tags.last) + 1> positions{};
    std::size_t next = 0;
    ((positions[number_of(tags.of_class(std::type_identity<Kinds>{}))] = next++), ...);
    return positions;
  }();

  template <class OfNode, class OfClass, class Tag, class Family, class... Kinds>
  HEDDLE_INLINE static constexpr std::size_t position_by(
      const tag_dispatch<OfNode, OfClass, Tag>& tags, Family& family,
      kind_list<Kinds...> /*kinds*/) {
    const std::size_t tag = number_of(std::invoke(tags.of_node, family));
    if (tag > number_of(tags.last)) [[unlikely]] {
      std::abort();  // The table does not give the last tag.
    }
    return positions_by_tag<std::remove_const_t<Family>, Kinds...>[tag];
  }

  template <class OfNode, class OfClass, class Tag, class Object, class Function, class... Kinds>
  HEDDLE_INLINE static constexpr void dispatch(const tag_dispatch<OfNode, OfClass, Tag>& tags,
                                               Object& object, Function& function,
                                               kind_list<Kinds...> kinds) {
    const std::size_t position = position_by(tags, object, kinds);
    static_cast<void>(
        ((position == mp11::mp_find<kind_list<Kinds...>, Kinds>::value &&
          (function(static_cast<mp11::mp_if<std::is_const<Object>, const Kinds, Kinds>&>(object)),
           true)) ||
         ...));
  }
};

}  // namespace heddle::detail

// The Tree tier of a described tree. Its `Layout` comes from a table, or from reflection alone:
//
//   root, families, kinds_in<Family>, family_of<Held>, links
//   visit_kind(family, f)     calls f(kind)
//   position_of(family)       the position of its kind in kinds_in<Family>
//   variant_of(family)        the variant that it is or wraps
//   with_slots(kind, f)       calls f(slots...), one for each member that has children
//   make_family<Family>(kind)
//   has_arena<Family>, is_indexed<Family>, and the arena's own functions
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/families.hpp>
#include <heddle/adapters/described/detail/reach.hpp>
#include <heddle/adapters/described/detail/slots.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::detail {

template <class Layout, class Root>
class tree_reader {
 public:
  using layout = Layout;
  using families = typename Layout::families;

  template <class Type>
  using in_tree = std::conditional_t<std::is_const_v<Root>, const Type, Type>;

  template <class Family>
  using pointer_to =
      std::conditional_t<Layout::template is_indexed<Family>, handle<Family>, in_tree<Family>*>;

  template <class Family>
  using kinds_in = typename Layout::template kinds_in<Family>;

  template <class Link>
  using family_in = typename Layout::template family_of<held_by<Layout, Link>>;

  using node = handle_for<mp11::mp_transform<pointer_to, families>>;
  using kinds = mp11::mp_unique<mp11::mp_flatten<mp11::mp_transform<kinds_in, families>>>;

  constexpr explicit tree_reader(Root& root) : root_(&root) {}

  constexpr node root() const { return static_cast<pointer_to<family_in<Root>>>(root_); }

  template <class Function>
  HEDDLE_INLINE constexpr void visit(node item, Function&& function) const {
    visit_kind(item, [&](const auto& kind) { function(kind); });
  }

  // The node's struct, or the one that wraps it. It is null if the node is of another type.
  template <class Type>
  constexpr in_tree<Type>* get_if(node item) const {
    return find_in<Type>(item, mp11::mp_filter_q<may_have<Type>, families>{});
  }

  constexpr std::size_t child_count(node item) const {
    std::size_t count = 0;
    visit_kind(item, [&](auto& kind) { count = Layout::with_slots(kind, count_slots{}); });
    return count;
  }

  constexpr node child(node item, std::size_t slot) const {
    node found{};
    visit_kind(item, [&](auto& kind) { Layout::with_slots(kind, find_child{this, slot, &found}); });
    return found;
  }

  // The two members that core/pruning.hpp describes.
  using pruned_host = tree_reader;

  template <auto Wanted>
  HEDDLE_INLINE constexpr bool leads_to(node item) const {
    bool leads = false;
    visit_handle(item, [&]<class Pointer>([[maybe_unused]] Pointer pointer) {
      using family = std::remove_cvref_t<decltype(object_at(pointer))>;
      if constexpr (holds_way_to<Wanted, family>) {
        leads = ways_to<Wanted>[kind_indices<family>[Layout::position_of(object_at(pointer))]];
      }
    });
    return leads;
  }

  template <auto Wanted, class Visitor>
  constexpr bool recurse(node item, const Visitor& visitor, std::size_t depth) const {
    bool goes_on = true;
    visit_handle(item,
                 [&](auto pointer) { goes_on = recurse_at<Wanted>(pointer, visitor, depth); });
    return goes_on;
  }

 protected:
  constexpr Root& whole() const { return *root_; }

  template <class Family>
  constexpr Family& object_at(Family* pointer) const {
    return *pointer;
  }

  template <class Family>
  constexpr in_tree<Family>& object_at(handle<Family> index) const {
    return Layout::template arena_of<Family>(*root_)[index.index() - 1];
  }

  template <class Function>
  HEDDLE_INLINE constexpr void visit_family(node item, Function&& function) const {
    visit_handle(item, [&](auto pointer) { function(object_at(pointer)); });
  }

  template <class Function>
  HEDDLE_INLINE constexpr void visit_kind(node item, Function&& function) const {
    visit_family(item, [&](auto& family) { Layout::visit_kind(family, function); });
  }

  // The position of a node's kind in `kinds`.
  HEDDLE_INLINE constexpr std::size_t kind_index(node item) const {
    std::size_t index = 0;
    visit_family(item, [&]<class Family>(Family& family) {
      index = kind_indices<std::remove_const_t<Family>>[Layout::position_of(family)];
    });
    return index;
  }

  // Calls `function(slots, first)` on each member that has children, until it returns true. `first`
  // is the number of the member's first slot, before any of the calls.
  template <class Function>
  constexpr void find_member(node item, Function function) const {
    bool found = false;
    std::size_t next = 0;
    for (const any_slots& member : members_of(item)) {
      visit_variant(member, [&]<class Slots>([[maybe_unused]] Slots own) {
        if constexpr (!std::is_empty_v<Slots>) {
          found = found || function(own, std::exchange(next, next + own.size()));
        }
      });
    }
  }

  template <class Function>
  constexpr void with_link(node item, std::size_t slot, Function function) const {
    find_member(item, [&](auto member, std::size_t first) {
      return slot - first < member.size() && (member.with_link(slot - first, function), true);
    });
  }

  template <class Link>
  constexpr pointer_to<family_in<Link>> pointer_in(Link& link) const {
    using pointer = pointer_to<family_in<Link>>;
    if constexpr (optional_like<Link>) {
      return link ? pointer_in(*link) : pointer{};
    } else if constexpr (inline_link<Link, Layout>) {
      const pointer address = &link;
      return is_vacant(address) ? pointer{} : address;
    } else if constexpr (Layout::template is_indexed<family_in<Link>>) {
      return Layout::template handle_of<family_in<Link>>(link);
    } else if constexpr (smart_pointer<Link>) {
      return static_cast<pointer>(link.get());
    } else {
      return static_cast<pointer>(link);
    }
  }

  template <class Link>
  constexpr node node_in(Link& link) const {
    return pointer_in(link);
  }

  // A slot that holds its node by value cannot be null, so the adapter remembers when it is empty.
  constexpr bool is_vacant(node address) const { return has_vacancies() && vacant_.get(address); }
  constexpr bool has_vacancies() const { return vacancies_ != 0; }

  constexpr void set_vacant(node address, bool now) {
    if (is_vacant(address) != now) {
      vacant_[address] = now;
      now ? ++vacancies_ : --vacancies_;
    }
  }

 private:
  template <class Kind>
  using members_in = decltype(Layout::with_slots(std::declval<in_tree<Kind>&>(), list_slots{}));

  // Edits go through this, so that their code is compiled for each type of member and not for each
  // kind of node.
  using member_lists = mp11::mp_transform<members_in, kinds>;
  using any_slots =
      mp11::mp_rename<mp11::mp_unique<mp11::mp_push_front<mp11::mp_flatten<member_lists>,
                                                          boost::variant2::monostate>>,
                      boost::variant2::variant>;
  using member_array =
      std::array<any_slots, mp11::mp_max_element<mp11::mp_transform<mp11::mp_size, member_lists>,
                                                 mp11::mp_less>::value>;

  using type_reach = reach<Layout, kinds>;

  template <auto Wanted>
  static constexpr auto ways_to = type_reach::template leading_to<Wanted>;

  template <auto Wanted, class Held>
  static constexpr bool holds_way_to =
      type_reach::overlap(type_reach::template held_as<Held>, ways_to<Wanted>);

  template <auto Wanted, class Pointer, class Visitor>
  constexpr typename Visitor::verdict recurse_at(Pointer pointer, const Visitor& visitor,
                                                 std::size_t depth) const {
    bool goes_on = true;
    if (depth == 0) [[unlikely]] {
      goes_on = visitor.take_over(pointer);
    } else {
      auto visit = [&](auto& kind) HEDDLE_INLINE_LAMBDA {
        goes_on = recurse_in<Wanted>(pointer, kind, visitor, depth - 1);
      };
      Layout::visit_kind(object_at(pointer), visit);
    }
    if constexpr (std::is_same_v<typename Visitor::verdict, bool>) {
      return goes_on;
    } else {
      return {};
    }
  }

  template <auto Wanted, class Kind, class Visitor>
  HEDDLE_INLINE constexpr bool recurse_in(node item, Kind& kind, const Visitor& visitor,
                                          std::size_t depth) const {
    const step next = visitor.enter(item, std::as_const(kind));
    if (next != step::descend) {
      return next == step::skip;
    }
    const auto through_members = [&](auto... members) HEDDLE_INLINE_LAMBDA {
      return (this->template recurse_through<Wanted>(members, visitor, depth) && ...);
    };
    return Layout::with_slots(kind, through_members) &&
           visitor.leave(item, std::as_const(kind)) != step::stop;
  }

  template <auto Wanted, class Slots, class Visitor>
  HEDDLE_INLINE constexpr bool recurse_through([[maybe_unused]] Slots member,
                                               [[maybe_unused]] const Visitor& visitor,
                                               [[maybe_unused]] std::size_t depth) const {
    bool goes_on = true;
    if constexpr (type_reach::holds_any_of(ways_to<Wanted>, links_behind<Slots>{})) {
      auto visit = [&](auto& link) HEDDLE_INLINE_LAMBDA {
        if (const auto pointer = pointer_in(link)) {
          goes_on = recurse_at<Wanted>(pointer, visitor, depth);
        }
      };
      // A list is measured afresh, so that a hook which shortens it reads nothing that is gone.
      const std::size_t count = member.size();
      for (std::size_t slot = 0;
           goes_on && slot < (Slots::form == slot_form::list ? member.size() : count); ++slot) {
        member.with_link(slot, visit);
      }
    }
    return goes_on;
  }

  struct gather_members {
    template <class... Slots>
    constexpr member_array operator()(Slots... each) const {
      return {any_slots(each)...};
    }
  };

  struct read_link {
    const tree_reader* tree;
    node* found;

    template <class Link>
    HEDDLE_INLINE constexpr void operator()(Link& link) const {
      *found = tree->node_in(link);
    }
  };

  struct find_child {
    const tree_reader* tree;
    std::size_t slot;
    node* found;

    template <class... Slots>
    HEDDLE_INLINE constexpr void operator()(Slots... each) {
      [[maybe_unused]] read_link read{tree, found};
      static_cast<void>(((slot < each.size() ? (each.with_link(slot, read), true)
                                             : (slot -= each.size(), false)) ||
                         ...));
    }
  };

  template <class Type>
  struct may_have {
    template <class Family>
    using fn = std::bool_constant<std::is_same_v<Type, Family> || std::is_base_of_v<Type, Family> ||
                                  mp11::mp_any_of_q<kinds_in<Family>, is_or_base_of<Type>>::value>;
  };

  template <class Family>
  static constexpr auto kind_indices = []<class... Own>(kind_list<Own...>) {
    return std::array<std::size_t, sizeof...(Own)>{mp11::mp_find<kinds, Own>::value...};
  }(kinds_in<Family>{});

  template <class Type, class... Kinds>
  static constexpr std::array<bool, sizeof...(Kinds)> which_are(kind_list<Kinds...> /*kinds*/) {
    return {is_or_base_of<Type>::template fn<Kinds>::value...};
  }

  constexpr member_array members_of(node item) const {
    member_array all;
    visit_kind(item, [&](auto& kind) { all = Layout::with_slots(kind, gather_members{}); });
    return all;
  }

  template <class Type, class... Families>
  constexpr in_tree<Type>* find_in([[maybe_unused]] node item,
                                   kind_list<Families...> /*all*/) const {
    in_tree<Type>* found = nullptr;
    ((found = found != nullptr ? found : object_in<Type, Families>(item)), ...);
    return found;
  }

  template <class Type, class Family>
  constexpr in_tree<Type>* object_in(node item) const {
    const pointer_to<Family> pointer = narrow_handle<pointer_to<Family>>(item);
    if (!pointer) {
      return nullptr;
    }
    in_tree<Family>& family = object_at(pointer);
    if constexpr (is_or_base_of<Type>::template fn<Family>::value) {
      return &family;
    } else if constexpr (std::is_base_of_v<Family, Type>) {
      constexpr auto is_one = which_are<Type>(kinds_in<Family>{});
      return is_one[Layout::position_of(family)] ? static_cast<in_tree<Type>*>(&family) : nullptr;
    } else if constexpr (mp11::mp_contains<kinds_in<Family>, Type>::value) {
      return Layout::position_of(family) == mp11::mp_find<kinds_in<Family>, Type>::value
                 ? &alternative_in<Type>(Layout::variant_of(family))
                 : nullptr;
    } else {
      in_tree<Type>* found = nullptr;
      auto offer = [&]<class Kind>([[maybe_unused]] Kind& kind) {
        if constexpr (std::is_base_of_v<Type, Kind>) {
          found = &kind;
        }
      };
      Layout::visit_kind(family, offer);
      return found;
    }
  }

  Root* root_;
  side_table<node, bool> vacant_;
  std::size_t vacancies_ = 0;
};

}  // namespace heddle::detail

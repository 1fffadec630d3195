// A family is a type that handles point to, such as `Expr`. A kind is a type that hooks see, such
// as the alternatives of the variant in `Expr`. This file has the families that are variants.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>

#include <boost/container_hash/hash.hpp>
#include <boost/variant2/variant.hpp>

#include <heddle/adapters/described/detail/links.hpp>
#include <heddle/core/visit_variant.hpp>

namespace heddle::detail {

template <class Base>
struct is_or_base_of {
  template <class Derived>
  using fn = std::bool_constant<std::is_same_v<Base, Derived> || std::is_base_of_v<Base, Derived>>;
};

// An alternative may keep its struct in a smart pointer.
template <class Alternative>
constexpr auto& unboxed(Alternative& alternative) {
  if constexpr (!smart_pointer<Alternative>) {
    return alternative;
  } else if constexpr (std::is_const_v<Alternative>) {
    return std::as_const(*alternative);
  } else {
    return *alternative;
  }
}

template <class Alternative>
using unboxed_type = std::remove_reference_t<decltype(unboxed(std::declval<Alternative&>()))>;

template <class Variant>
using kinds_in_variant = mp11::mp_transform<unboxed_type, alternatives_of<Variant>>;

template <class Variant, class Function>
HEDDLE_INLINE constexpr void visit_unboxed(Variant& variant, Function& function) {
  if constexpr (std::is_same_v<kinds_in_variant<Variant>, alternatives_of<Variant>>) {
    visit_variant(variant, function);
  } else {
    visit_variant(variant, [&](auto& alternative) { function(unboxed(alternative)); });
  }
}

// The variant must hold this kind.
template <class Kind, class Variant>
constexpr auto& alternative_in(Variant& variant) {
  constexpr std::size_t index = mp11::mp_find<kinds_in_variant<Variant>, Kind>::value;
  return unboxed(*get_if<index>(&variant));
}

template <class Variant, class Kind>
constexpr Variant make_variant(Kind kind) {
  using alternative =
      mp11::mp_at<alternatives_of<Variant>, mp11::mp_find<kinds_in_variant<Variant>, Kind>>;
  if constexpr (smart_pointer<alternative>) {
    return Variant(alternative(new Kind(std::move(kind))));
  } else {
    return Variant(std::move(kind));
  }
}

// A handle that is one of several pointers or indices.
template <class... Handles>
class one_of {
 public:
  constexpr one_of() = default;

  template <class Handle>
    requires(std::is_same_v<Handle, Handles> || ...)
  constexpr one_of(Handle held) : held_(held ? variant(held) : variant()) {}

  // Null if it points to another type.
  template <class Target>
  constexpr Target* as() const {
    return get<Target*>();
  }

  // Null if it is another of the handles.
  template <class Handle>
  constexpr Handle get() const {
    const Handle* const found = boost::variant2::get_if<Handle>(&held_);
    return found != nullptr ? *found : Handle{};
  }

  template <class Function>
  HEDDLE_INLINE constexpr void visit(Function&& function) const {
    visit_variant(held_, function);
  }

  // Every null is the first alternative.
  constexpr explicit operator bool() const {
    return held_.index() != 0 || static_cast<bool>(boost::variant2::unsafe_get<0>(held_));
  }

  friend constexpr bool operator==(const one_of&, const one_of&) = default;

  friend std::size_t hash_value(const one_of& key) {
    std::size_t hash = key.held_.index();
    key.visit([&]<class Handle>(Handle held) {
      if constexpr (std::is_pointer_v<Handle>) {
        hash += boost::hash_value(held);
      } else {
        hash += std::size_t{held.index()} * sizeof...(Handles);
      }
    });
    return hash;
  }

 private:
  using variant = boost::variant2::variant<Handles...>;

  variant held_;
};

// The handle itself, if there is only one.
template <class Handles>
using handle_for = std::conditional_t<mp11::mp_size<Handles>::value == 1, mp11::mp_front<Handles>,
                                      mp11::mp_rename<Handles, one_of>>;

template <class Wanted, class Handle>
constexpr Wanted narrow_handle(Handle handle) {
  if constexpr (std::is_same_v<Wanted, Handle>) {
    return handle;
  } else {
    return handle.template get<Wanted>();
  }
}

template <class Handle, class Function>
HEDDLE_INLINE constexpr void visit_handle(Handle handle, Function&& function) {
  if constexpr (mp11::mp_similar<Handle, one_of<int*>>::value) {
    handle.visit(function);
  } else {
    function(handle);
  }
}

}  // namespace heddle::detail

// A set of the enumerators of a small enum.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include <heddle/core/enum_names.hpp>

namespace heddle {

template <named_enum Enum>
  requires(enum_names<Enum>.size() <= 16)
class enum_set {
 public:
  constexpr enum_set() = default;
  constexpr explicit enum_set(Enum member) : bits_(bit_of(member)) {}
  constexpr enum_set(std::initializer_list<Enum> members) {
    for (const Enum member : members) {
      bits_ |= bit_of(member);
    }
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(Enum member) const { return (bits_ & bit_of(member)) != 0; }

  // In the order of the enum. The set must not be empty.
  constexpr Enum first() const { return static_cast<Enum>(std::countr_zero(bits_)); }

  friend constexpr enum_set operator&(enum_set left, enum_set right) {
    left.bits_ &= right.bits_;
    return left;
  }

  friend constexpr enum_set operator|(enum_set left, enum_set right) {
    left.bits_ |= right.bits_;
    return left;
  }

 private:
  static constexpr std::uint16_t bit_of(Enum member) {
    return static_cast<std::uint16_t>(1U << static_cast<unsigned>(member));
  }

  std::uint16_t bits_ = 0;
};

}  // namespace heddle

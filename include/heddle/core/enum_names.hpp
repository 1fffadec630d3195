// Spellings of enumerators. An enum opts in with a function `names_of(Enum)` beside it, which
// returns one spelling for each enumerator, in order.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <type_traits>

namespace heddle {

template <class Enum>
concept named_enum = std::is_enum_v<Enum> && requires { names_of(Enum{}); };

template <named_enum Enum>
inline constexpr auto enum_names = names_of(Enum{});

template <named_enum Enum>
constexpr std::string_view name_of(Enum value) {
  return enum_names<Enum>[static_cast<std::size_t>(value)];
}

template <named_enum Enum>
constexpr std::optional<Enum> from_name(std::string_view name) {
  const auto& names = enum_names<Enum>;
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) {
    return std::nullopt;
  }
  return static_cast<Enum>(found - names.begin());
}

template <std::size_t Count>
constexpr auto spellings(std::string_view (&&names)[Count]) {
  return std::to_array(names);
}

}  // namespace heddle

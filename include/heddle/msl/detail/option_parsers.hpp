// Reads the values of options. Each reader returns an empty string, or else what is wrong.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include <heddle/core/diagnostics.hpp>
#include <heddle/msl/options.hpp>

namespace heddle::msl::detail {

// Stands for a message that shows how the value is written.
inline constexpr const char* malformed = "malformed";

inline constexpr std::array<std::pair<std::string_view, bool safety_measures::*>, 10>
    safety_switches{{{"clamp-indices", &safety_measures::clamp_indices},
                     {"clamp-texels", &safety_measures::clamp_texels},
                     {"bound-loops", &safety_measures::bound_loops},
                     {"guard-division", &safety_measures::guard_division},
                     {"mask-shifts", &safety_measures::mask_shifts},
                     {"wrap-signed", &safety_measures::wrap_signed},
                     {"clamp-float-to-int", &safety_measures::clamp_float_to_int},
                     {"zero-variables", &safety_measures::zero_variables},
                     {"zero-workgroup-memory", &safety_measures::zero_workgroup_memory},
                     {"preserve-padding", &safety_measures::preserve_padding}}};

// Removes the text up to and including `separator`, or all of it, and returns what came before.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

// Decimal, or hexadecimal after `0x`.
inline std::optional<std::uint32_t> whole_number(std::string_view text) {
  const bool is_hexadecimal = text.starts_with("0x");
  const char* const end = text.data() + text.size();
  std::uint32_t number = 0;
  const auto [stop, error] = std::from_chars(text.data() + (is_hexadecimal ? 2 : 0), end, number,
                                             is_hexadecimal ? 16 : 10);
  return error == std::errc{} && stop == end ? std::optional(number) : std::nullopt;
}

template <named_enum Enum>
std::string read_name(Enum& chosen, std::string_view text) {
  if (const std::optional<Enum> known = from_name<Enum>(text)) {
    chosen = *known;
    return {};
  }
  std::string problem = concat('\'', text, "' is not one of");
  for (const std::string_view name : enum_names<Enum>) {
    problem += concat(name == enum_names<Enum>[0] ? " " : ", ", name);
  }
  return problem;
}

template <auto Member, bool Value>
std::string set_flag(options& settings, std::string_view /*text*/) {
  settings.*Member = Value;
  return {};
}

template <auto Member>
std::string read_text(options& settings, std::string_view text) {
  settings.*Member = text;
  return text.empty() ? malformed : "";
}

template <auto Member>
std::string read_number(options& settings, std::string_view text) {
  const std::optional<std::uint32_t> number = whole_number(text);
  settings.*Member = number.value_or(0);
  return number ? "" : malformed;
}

template <auto Member>
std::string read_choice(options& settings, std::string_view text) {
  return read_name(settings.*Member, text);
}

inline std::string read_version(options& settings, std::string_view text) {
  const std::optional<std::uint32_t> major = whole_number(take_until(text, '.'));
  const std::optional<std::uint32_t> minor = whole_number(text);
  if (!major || !minor) {
    return malformed;
  }
  settings.metal_version = {*major, *minor};
  return {};
}

inline std::string read_binding(options& settings, std::string_view text) {
  const std::optional<std::uint32_t> group = whole_number(take_until(text, ':'));
  const std::optional<std::uint32_t> binding = whole_number(take_until(text, '='));
  const std::optional<std::uint32_t> slot = whole_number(text);
  if (!group || !binding || !slot) {
    return malformed;
  }
  for (const binding_slot& earlier : settings.bindings) {
    if (earlier.group == *group && earlier.binding == *binding) {
      return concat("--bind gives ", *group, ':', *binding, " a slot twice");
    }
  }
  settings.bindings.push_back({*group, *binding, *slot});
  return {};
}

inline std::string read_override(options& settings, std::string_view whole) {
  std::string_view text = whole;
  override_value given{.name = std::string(take_until(text, '=')),
                       .value = text == "true" ? 1. : 0.};
  bool is_sound = text == "true" || text == "false";
  if (!is_sound) {
    std::istringstream digits{std::string(text)};
    digits.imbue(std::locale::classic());
    const std::optional<std::uint32_t> integer = whole_number(text);
    given.value = integer.value_or(0);
    is_sound = integer || (digits >> given.value && digits.eof());
  }
  if (!is_sound || given.name.empty()) {
    return concat(
        "expected --override NAME=VALUE, where VALUE is a number such as 1.5, true or false, not '",
        whole, "'");
  }
  settings.overrides.push_back(std::move(given));
  return {};
}

inline std::string read_unsafe(options& settings, std::string_view text) {
  do {
    const std::string_view wanted = take_until(text, ',');
    std::string choices;
    bool is_known = false;
    for (const auto& [name, measure] : safety_switches) {
      choices += concat(name, ", ");
      if (wanted == name || wanted == "all") {
        settings.safety.*measure = false;
        is_known = true;
      }
    }
    if (!is_known) {
      return concat("there is no safety measure '", wanted, "'; choose ", choices, "or all");
    }
  } while (!text.empty());
  return {};
}

inline std::string read_layout_item(vertex_buffer_layout& layout, std::string_view item) {
  std::string_view value = item;
  const std::string_view key = take_until(value, '=');
  if (key == "step") {
    return read_name(layout.step, value);
  }
  const std::optional<std::uint32_t> location = whole_number(key);
  const std::string_view format = location ? take_until(value, '@') : "";
  const std::optional<std::uint32_t> number = whole_number(value);
  if (number && location) {
    layout.attributes.push_back({.location = *location, .offset = *number});
    return read_name(layout.attributes.back().format, format);
  }
  if (number && key == "stride") {
    layout.stride = *number;
  } else if (number && key == "slot") {
    layout.slot = number;
  } else {
    return concat("expected stride=BYTES, step=MODE, slot=NUMBER or LOCATION=FORMAT@OFFSET in ",
                  "--vertex-buffer, not '", item, "'");
  }
  return {};
}

inline std::string read_vertex_buffer(options& settings, std::string_view text) {
  if (text.find("stride=") == std::string_view::npos) {
    return concat("--vertex-buffer needs stride=BYTES, which '", text, "' lacks");
  }
  vertex_buffer_layout& layout = settings.vertex_buffers.emplace_back();
  std::string problem;
  while (!text.empty() && problem.empty()) {
    problem = read_layout_item(layout, take_until(text, ','));
  }
  return problem;
}

}  // namespace heddle::msl::detail

// Parses `enable`, `requires` and `diagnostic`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/core/spelling_guess.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>

namespace heddle::wgsl::detail::parsing {

// All are always available, so `requires` only checks the name.
enum class language_extension : std::uint8_t {};

constexpr auto names_of(language_extension /*tag*/) {
  return spellings({"readonly_and_readwrite_storage_textures", "packed_4x8_integer_dot_product",
                    "unrestricted_pointer_parameters", "pointer_composite_access",
                    "uniform_buffer_standard_layout", "subgroup_id", "subgroup_uniformity",
                    "texture_and_sampler_let", "texture_formats_tier1", "linear_indexing",
                    "immediate_address_space", "fragment_depth", "buffer_view",
                    "swizzle_assignment"});
}

inline constexpr std::string_view derivative_rule = "derivative_uniformity";
inline constexpr std::string_view subgroup_rule = "subgroup_uniformity";

// Reads `(severity, rule)` into `controls`.
inline bool parse_diagnostic_control(context& in) {
  using enum token_kind;
  diagnostic_control control;
  if (!in.expect(open_paren) || !parse_enumerator(in, control.level, "severity") ||
      !in.expect(comma)) {
    return false;
  }
  control.offset = in.offset();
  control.rule.first = in.peek().name();
  if (!in.expect(identifier)) {
    return false;
  }
  if (in.accept(period)) {
    control.rule.second = in.peek().name();
    if (!in.expect(identifier)) {
      return false;
    }
  }
  in.controls.push(control);
  return in.close_list(close_paren);
}

HEDDLE_COLD inline void warn_of_unknown_rule(context& in, const diagnostic_control& control) {
  const std::string_view rule = in.tree[control.rule.first];
  spelling_guess guess(rule);
  guess.consider(derivative_rule);
  guess.consider(subgroup_rule);
  in.messages.report(severity::warning, in.tree.locate(control.offset),
                     concat("unknown diagnostic rule '", rule, "'", guess.hint()));
}

// Directives may repeat a rule with the same severity. Attributes may not repeat it at all.
inline bool check_controls(context& in, bool may_repeat) {
  std::sort(in.controls.begin(), in.controls.end());
  const auto clash = std::adjacent_find(
      in.controls.begin(), in.controls.end(),
      [&](const diagnostic_control& left, const diagnostic_control& right) {
        return left.rule == right.rule && (!may_repeat || left.level != right.level);
      });
  if (clash == in.controls.end()) {
    return true;
  }
  in.fail(clash[1].offset, "this diagnostic rule already has a severity here");
  return in.note(clash->offset, "it is set to '", clash->level, "' here");
}

// What `controls` say together; null if they name no known rule. A rule with two parts belongs
// to some other compiler.
inline ast::filters_id gather_filters(context& in) {
  ast::diagnostic_filters filters;
  for (const diagnostic_control& control : in.controls) {
    if (control.rule.second) {
      continue;
    }
    if (in.tree[control.rule.first] == derivative_rule) {
      filters.derivative_uniformity = control.level;
    } else if (in.tree[control.rule.first] == subgroup_rule) {
      filters.subgroup_uniformity = control.level;
    } else {
      warn_of_unknown_rule(in, control);
    }
  }
  const bool sets_any = filters.derivative_uniformity || filters.subgroup_uniformity;
  return sets_any ? in.tree.filters.add(filters) : ast::filters_id{};
}

// The filters of a block that stands where `outer` apply, but that no block of theirs encloses.
inline ast::filters_id nest_filters(context& in, ast::filters_id outer, ast::filters_id inner) {
  if (!outer || !inner) {
    return outer ? outer : inner;
  }
  ast::diagnostic_filters merged = in.tree.filters[inner];
  if (!merged.derivative_uniformity) {
    merged.derivative_uniformity = in.tree.filters[outer].derivative_uniformity;
  }
  if (!merged.subgroup_uniformity) {
    merged.subgroup_uniformity = in.tree.filters[outer].subgroup_uniformity;
  }
  return in.tree.filters.add(merged);
}

inline bool parse_enable_list(context& in) {
  do {
    ast::extension enabled{};
    if (!parse_enumerator(in, enabled, "enable-extension")) {
      return false;
    }
    in.tree.enable(enabled);
    if (enabled == ast::extension::subgroup_size_control) {
      in.tree.enable(ast::extension::subgroups);
    }
  } while (in.list_continues(token_kind::semicolon));
  return true;
}

inline bool parse_requires_list(context& in) {
  do {
    language_extension required{};
    if (!parse_enumerator(in, required, "language extension")) {
      return false;
    }
  } while (in.list_continues(token_kind::semicolon));
  return true;
}

inline bool parse_directives(context& in, ast::filters_id& filters) {
  in.controls.clear();
  while (true) {
    bool is_valid = false;
    if (in.accept(token_kind::enable)) {
      is_valid = parse_enable_list(in);
    } else if (in.accept(token_kind::requires_)) {
      is_valid = parse_requires_list(in);
    } else if (in.accept(token_kind::diagnostic)) {
      is_valid = parse_diagnostic_control(in);
    } else {
      filters = gather_filters(in);
      return check_controls(in, true);
    }
    if (!is_valid || !in.expect(token_kind::semicolon)) {
      return false;
    }
  }
}

}  // namespace heddle::wgsl::detail::parsing

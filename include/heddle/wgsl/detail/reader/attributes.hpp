// Parses attributes, and checks each one's place and arguments.
#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/directives.hpp>
#include <heddle/wgsl/detail/reader/type_specifiers.hpp>

namespace heddle::wgsl::detail::parsing {

// The common ones come first, because a name is searched for in this order.
enum class attribute : std::uint8_t {
  group,
  binding,
  location,
  builtin,
  vertex,
  fragment,
  compute,
  workgroup_size,
  interpolate,
  invariant,
  blend_source,
  align,
  size,
  id,
  must_use,
  subgroup_size,
  diagnostic
};

constexpr auto names_of(attribute /*tag*/) {
  return spellings({"group", "binding", "location", "builtin", "vertex", "fragment", "compute",
                    "workgroup_size", "interpolate", "invariant", "blend_src", "align", "size",
                    "id", "must_use", "subgroup_size", "diagnostic"});
}

using attribute_set = std::uint32_t;

constexpr attribute_set set_of(std::same_as<attribute> auto... members) {
  return (0U | ... | (1U << static_cast<unsigned>(members)));
}

// A kind of thing, and the attributes that it takes.
struct attribute_site {
  std::string_view name;
  attribute_set takes = 0;
};

struct attribute_list {
  attribute_set present = 0;
  std::array<std::uint32_t, enum_names<attribute>.size()> offsets{};
  heddle::attributes values{};
  ast::signature signature{};  // What the attributes of a function say.

  bool has(attribute which) const { return (present & set_of(which)) != 0; }
  std::uint32_t offset_of(attribute which) const {
    return offsets[static_cast<std::size_t>(which)];
  }
};

inline ast::attributes_id keep_attributes(context& in, const attribute_list& list) {
  return list.present == 0 ? ast::attributes_id{} : in.tree.attributes.add(list.values);
}

inline bool parse_number(context& in, std::optional<std::uint32_t>& value) {
  value = parse_natural(in, "the value of this attribute");
  return value.has_value();
}

// Steps over a comma that another argument follows.
inline bool has_next_argument(context& in) {
  return in.at(token_kind::comma) && in.cursor[1].kind() != token_kind::close_paren &&
         in.accept(token_kind::comma);
}

inline bool parse_builtin(context& in, heddle::attributes& values) {
  if (!parse_enumerator(in, values.builtin, "built-in value")) {
    return false;
  }
  return values.builtin != builtin_value::frag_depth || !has_next_argument(in) ||
         parse_enumerator(in, values.depth, "depth mode");
}

inline bool parse_interpolation(context& in, heddle::attributes& values) {
  if (!parse_enumerator(in, values.interpolation, "interpolation type")) {
    return false;
  }
  if (!has_next_argument(in)) {
    return true;
  }
  const std::uint32_t offset = in.offset();
  if (!parse_enumerator(in, values.sampling, "interpolation sampling")) {
    return false;
  }
  const bool is_flat = values.interpolation == interpolation_type::flat;
  return is_flat == (values.sampling >= interpolation_sampling::first) ||
         in.fail(offset, "'", values.interpolation, "' interpolation cannot use '", values.sampling,
                 "' sampling");
}

inline bool parse_workgroup_size(context& in, std::array<ast::extent, 3>& sizes) {
  sizes.fill({.value = 1});
  ast::type_id common = ast::abstract_int_type;
  std::uint64_t invocations = 1;
  for (ast::extent& size : sizes) {
    const std::uint32_t offset = in.offset();
    const typed_extent written = parse_extent(in, "a workgroup size");
    if (!written.type) {
      return false;
    }
    common = common == ast::abstract_int_type ? written.type : common;
    if (written.type != common && written.type != ast::abstract_int_type) {
      return in.fail(offset, "the workgroup sizes must be all i32 or all u32");
    }
    size = written.size;
    invocations *= size.override_symbol ? 1 : size.value;
    if (invocations > std::numeric_limits<std::uint32_t>::max()) {
      return in.fail(offset, "a workgroup cannot have more than 4294967295 invocations");
    }
    if (&size == &sizes.back() || !has_next_argument(in)) {
      break;
    }
  }
  return true;
}

inline bool parse_subgroup_size(context& in, ast::extent& size) {
  const std::uint32_t offset = in.offset();
  if (!in.require(ast::extension::subgroup_size_control, offset, "@subgroup_size")) {
    return false;
  }
  const typed_extent written = parse_extent(in, "a subgroup size");
  size = written.size;
  return written.type && (size.override_symbol || std::has_single_bit(size.value) ||
                          in.fail(offset, "a subgroup size must be a power of 2"));
}

// Reads what is between the parentheses, but for a trailing comma.
inline bool parse_attribute_arguments(context& in, attribute which, attribute_list& list) {
  heddle::attributes& values = list.values;
  const std::uint32_t offset = in.offset();
  switch (which) {
    case attribute::group:
      return parse_number(in, values.group);
    case attribute::binding:
      return parse_number(in, values.binding);
    case attribute::location:
      return parse_number(in, values.location);
    case attribute::size:
      return parse_number(in, values.size);
    case attribute::align:
      return parse_number(in, values.align) &&
             (std::has_single_bit(*values.align) || in.fail(offset, "@align must be a power of 2"));
    case attribute::id:
      return parse_number(in, values.id) &&
             (*values.id <= 65535 || in.fail(offset, "@id must be between 0 and 65535"));
    case attribute::blend_source:
      return in.require(ast::extension::dual_source_blending, offset, "@blend_src") &&
             parse_number(in, values.blend_source) &&
             (*values.blend_source <= 1 || in.fail(offset, "@blend_src must be 0 or 1"));
    case attribute::builtin:
      return parse_builtin(in, values);
    case attribute::interpolate:
      return parse_interpolation(in, values);
    case attribute::workgroup_size:
      return parse_workgroup_size(in, list.signature.workgroup_size);
    default:
      return parse_subgroup_size(in, list.signature.subgroup_size);
  }
}

inline bool set_stage(context& in, attribute_list& list, shader_stage stage, std::uint32_t offset) {
  if (list.signature.stage != shader_stage::none) {
    return in.fail(offset, "this function is already a ", list.signature.stage, " shader");
  }
  list.signature.stage = stage;
  return true;
}

// Reads what follows the attribute's name.
inline bool finish_attribute(context& in, attribute which, attribute_list& list) {
  switch (which) {
    case attribute::vertex:
      return set_stage(in, list, shader_stage::vertex, list.offset_of(which));
    case attribute::fragment:
      return set_stage(in, list, shader_stage::fragment, list.offset_of(which));
    case attribute::compute:
      return set_stage(in, list, shader_stage::compute, list.offset_of(which));
    case attribute::invariant:
      list.values.invariant = true;
      return true;
    case attribute::must_use:
      list.signature.must_use = true;
      return true;
    case attribute::diagnostic:
      return parse_diagnostic_control(in);
    default:
      return in.expect(token_kind::open_paren) && parse_attribute_arguments(in, which, list) &&
             in.close_list(token_kind::close_paren);
  }
}

inline bool parse_attribute(context& in, const attribute_site& site, attribute_list& list) {
  const std::uint32_t offset = in.take().offset();
  attribute which{};
  if (!parse_enumerator(in, which, "attribute")) {
    return false;
  }
  if ((site.takes & set_of(which)) == 0) {
    return in.fail(offset, "@", which, " cannot be applied to ", site.name);
  }
  if (list.has(which) && which != attribute::diagnostic) {
    in.fail(offset, "@", which, " is given twice");
    return in.note(list.offset_of(which), "the first is here");
  }
  list.present |= set_of(which);
  list.offsets[static_cast<std::size_t>(which)] = offset;
  return finish_attribute(in, which, list);
}

inline bool parse_attributes(context& in, const attribute_site& site, attribute_list& list) {
  in.controls.clear();
  while (in.at(token_kind::at)) {
    if (!parse_attribute(in, site, list)) {
      return false;
    }
  }
  if (in.controls.empty()) {
    return true;
  }
  list.signature.filters = gather_filters(in);
  return check_controls(in, false);
}

// The attributes of a statement or a block.
HEDDLE_NOINLINE inline bool parse_filters(context& in, ast::filters_id& filters) {
  attribute_list list;
  const bool is_valid = parse_attributes(in, {"a statement", set_of(attribute::diagnostic)}, list);
  filters = list.signature.filters;
  return is_valid;
}

}  // namespace heddle::wgsl::detail::parsing

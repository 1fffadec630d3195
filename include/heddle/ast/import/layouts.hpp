// The types of values, and the types in which variables store them.
//
// The two differ where WGSL's memory cannot hold the host's type as it is: a boolean in a buffer is
// a `u32`, an atomic integer is an `atomic`, a row-major matrix is its transpose, and an element
// or a column with a wider stride sits in a padded struct. A vector that is aligned only as its
// scalars are is an array, and an array in immediate data is a struct.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include <heddle/ast/import/literals.hpp>
#include <heddle/ast/import/usage.hpp>

namespace heddle::ast::detail::importing {

using layout_id = handle<struct layout_tag>;

struct layout_rule {
  bool in_buffer = false;
  bool is_std140 = false;
  bool is_scalar = false;
  bool is_outermost = false;  // Of a scalar layout: offsets here are those in the buffer.
  bool has_no_arrays = false;
  bool row_major = false;
  bool has_atomics = false;  // Members that are atomic anywhere are so here.
  bool is_atomic = false;
  bool is_unbounded = false;      // Nothing says where the buffer ends.
  std::uint32_t base_align = 32;  // That of the buffer's address.

  friend auto operator<=>(const layout_rule&, const layout_rule&) = default;
};

constexpr layout_rule rule_for(memory_layout order, bool in_buffer) {
  return {.in_buffer = in_buffer,
          .is_std140 = order == memory_layout::std140,
          .is_scalar = order == memory_layout::scalar,
          .is_outermost = order == memory_layout::scalar};
}

enum class layout_form : std::uint8_t { plain, boolean, atomic, transposed, spread, composite };

struct layout {
  layout_form form{};
  type_id stored{};
  type_id numeric{};        // The value's type, or else
  source_type_id source{};  // what gives it. A struct is declared only if a value needs it.
  std::uint64_t align = 1;  // By the host's rule.
  std::uint64_t size = 0;
  bool is_padded = false;  // Each element is in a struct.
  std::vector<layout_id> parts{};
  std::vector<std::uint32_t> positions{};  // Of each member, in the stored struct.
};

// WGSL's limit on the members of a struct.
inline constexpr std::uint32_t max_spread_elements = 1023;

class layouts {
 public:
  layouts(const source_program& program, const usage& used, output& out)
      : program_(program), used_(used), out_(out), tree_(out.tree) {}

  const layout& operator[](layout_id id) const { return layouts_[id]; }

  // For a combined texture, that of its texture.
  type_id value_type(source_type_id id) {
    if (!value_types_.get(id)) {
      const type_id made = make_value_type(program_[id]);
      value_types_[id] = made;
    }
    return value_types_.get(id);
  }

  type_id sampler_type(const type_facts& combined) {
    const bool compares = combined.texture == texture_kind::depth;
    return tree_.types.intern(
        {.kind = compares ? type_kind::comparison_sampler : type_kind::sampler});
  }

  type_id texture_type(const type_facts& facts) {
    const bool is_storage = facts.texture == texture_kind::storage;
    const bool lacks_format = is_storage && facts.format == texel_format::none;
    if (lacks_format) {
      out_.require(extension::unformatted_textures, "an image without a format");
    }
    const bool is_sampled = facts.texture == texture_kind::sampled ||
                            facts.texture == texture_kind::multisampled || lacks_format;
    const scalar_kind other = is_storage ? channel_type(facts.format) : scalar_kind::f32;
    return tree_.types.intern({.kind = type_kind::texture,
                               .scalar = is_sampled ? facts.scalar : other,
                               .access = is_storage ? facts.access : access_mode::none,
                               .texture = facts.texture,
                               .dimension = facts.dimension,
                               .format = is_storage ? facts.format : texel_format::none});
  }

  // An element of an array of buffers: where one of them is, and its size in bytes.
  type_id buffer_descriptor() {
    if (!buffer_descriptor_) {
      const std::array members{member{.name = tree_.names.intern("address"), .type = u64_type},
                               member{.name = tree_.names.intern("size"), .type = u32_type}};
      buffer_descriptor_ = out_.structure("BufferDescriptor", members);
    }
    return buffer_descriptor_;
  }

  layout_id layout_of(source_type_id id, layout_rule rule) {
    layout_id& known = known_[{id, rule}];
    if (!known) {
      known = layouts_.add(make_layout(id, rule));
    }
    return known;
  }

 private:
  type_id make_value_type(const source_type& given) {
    switch (given.family) {
      case type_family::void_:
        return {};
      case type_family::numeric:
        if (given.scalar == scalar_kind::f16) {
          tree_.enable(extension::f16);
        } else if (!is_in_wgsl(given.scalar)) {
          out_.require(extension::sized_integers, "an integer of ", width_of(given.scalar),
                       " bits");
        }
        return shaped(given.scalar, given.rows, given.columns);
      case type_family::address:
        out_.require(extension::buffer_addresses, "a buffer reference");
        return u64_type;
      case type_family::array:
        return tree_.types.array(part_type(given.element), {given.count});
      case type_family::structure:
        return out_.structure(given.name, members_of(given, [&](std::uint32_t index) {
                                return part_type(given.members[index].type);
                              }));
      case type_family::pointer:
        return pointer_type(given);
      case type_family::sampler:
        return tree_.types.intern({.kind = type_kind::sampler});
      case type_family::comparison_sampler:
        return tree_.types.intern({.kind = type_kind::comparison_sampler});
      case type_family::unsupported:
        out_.refuse(given.name.empty() ? "this type" : given.name);
        return {};
      default:
        return texture_type(given);
    }
  }

  type_id part_type(source_type_id id) {
    const type_id type = value_type(id);
    if (tree_[type].is_handle()) {
      out_.refuse("a texture or a sampler in an array or a struct");
    }
    return type;
  }

  type_id pointer_type(const source_type& given) {
    const bool is_constant =
        given.space == address_space::uniform || given.space == address_space::immediate;
    const access_mode usual = is_constant ? access_mode::read : access_mode::read_write;
    return tree_.types.pointer(given.space, part_type(given.element),
                               given.access == access_mode::none ? usual : given.access);
  }

  template <class TypeOfMember>
  std::vector<member> members_of(const source_type& given, TypeOfMember type_of_member) {
    std::vector<member> members(given.count);
    out_.begin_structure();
    for (std::uint32_t index = 0; index < given.count; ++index) {
      members[index].name = out_.member_name(given.members[index].name);
    }
    // This may declare other structs.
    for (std::uint32_t index = 0; index < given.count; ++index) {
      members[index].type = type_of_member(index);
    }
    return members;
  }

  layout make_layout(source_type_id id, layout_rule rule) {
    const source_type& given = program_[id];
    if (given.family == type_family::structure) {
      return lay_out_structure(id, rule);
    }
    if (given.family != type_family::array) {
      return lay_out_leaf(value_type(id), rule);
    }
    rule.is_outermost = false;
    layout result = lay_out_array(layout_of(given.element, rule), given.count, rule);
    result.source = id;
    return result;
  }

  layout lay_out_leaf(type_id id, layout_rule rule) {
    const type shape = tree_[id];
    layout result{.stored = id, .numeric = id, .align = shape.align, .size = shape.size};
    const bool is_loose = rule.is_scalar || shape.align > rule.base_align;
    if (rule.in_buffer && !shape.is_numeric()) {
      out_.refuse("a buffer that holds a pointer, a texture or a sampler");
    } else if (rule.is_atomic && shape.kind == type_kind::scalar &&
               scalars::concrete_integers.contains(shape.scalar)) {
      result.form = layout_form::atomic;
      result.stored = tree_.types.atomic(shape.scalar);
    } else if (is_loose && shape.kind == type_kind::vector) {
      result = lay_out_components(shape, rule);
    } else if (rule.in_buffer && shape.scalar == scalar_kind::boolean) {
      result.form = layout_form::boolean;
      result.stored = shaped(scalar_kind::u32, shape.rows);
      if (shape.rows > 1) {
        result.parts = {layouts_.add(lay_out_leaf(bool_type, rule))};
      }
    } else if (shape.kind == type_kind::matrix && rule.row_major) {
      rule.row_major = false;
      const layout_id flipped =
          layouts_.add(lay_out_leaf(shaped(shape.scalar, shape.columns, shape.rows), rule));
      result = layouts_[flipped];
      result.form = layout_form::transposed;
      result.parts = {flipped};
    } else if (shape.kind == type_kind::matrix &&
               (is_loose || (rule.is_std140 && shape.align != 16))) {
      result = lay_out_array(layouts_.add(lay_out_leaf(shape.element, rule)), shape.columns, rule);
    }
    result.numeric = id;
    return result;
  }

  // Stores a vector as an array, which needs only the alignment of a scalar.
  layout lay_out_components(const type& vector, layout_rule rule) {
    rule.is_std140 = false;
    layout result =
        lay_out_array(layouts_.add(lay_out_leaf(vector.element, rule)), vector.rows, rule);
    result.form = rule.has_no_arrays ? result.form : layout_form::composite;
    result.align = rule.is_scalar ? result.align : vector.align;
    return result;
  }

  static std::uint64_t aggregate_align(std::uint64_t align, layout_rule rule) {
    return rule.is_std140 ? round_up(align, 16) : align;
  }

  layout lay_out_array(layout_id element_id, std::uint32_t count, layout_rule rule) {
    const layout element = layouts_[element_id];
    layout result{.align = aggregate_align(element.align, rule), .parts = {element_id}};
    const std::uint64_t stride = round_up(element.size, result.align);
    result.size = checked_size(stride * std::max(count, 1U));
    if (rule.has_no_arrays) {
      return spread(std::move(result), count, stride);
    }
    result.is_padded = rule.in_buffer && stride != stride_of(tree_[element.stored]);
    const bool is_unbounded = count == 0 && rule.is_unbounded;
    if (result.is_padded || is_unbounded || element.form != layout_form::plain) {
      result.form = layout_form::composite;
    }
    const type_id kept = result.is_padded ? padded(element.stored, stride) : element.stored;
    result.stored =
        is_unbounded ? tree_.types.unbounded_array(kept) : tree_.types.array(kept, {count});
    return result;
  }

  // Stores an array as a struct with a member for each element.
  layout spread(layout array, std::uint32_t count, std::uint64_t stride) {
    if (count == 0 || count > max_spread_elements) {
      out_.refuse("an array of no fixed size, or of more than ", max_spread_elements,
                  " elements, in immediate data");
      return array;
    }
    const layout_id element = array.parts[0];
    const type_id stored = layouts_[element].stored;
    std::vector<member> members;
    for (std::uint32_t index = 0; index < count; ++index) {
      const member field{.name = tree_.names.intern(concat("element_", index)), .type = stored};
      members.push_back(stride == stride_of(tree_[stored]) ? field : sized(field, stride));
      array.positions.push_back(index);
    }
    array.form = layout_form::spread;
    array.parts.assign(count, element);
    array.stored = out_.structure("Elements", members);
    return array;
  }

  std::uint64_t checked_size(std::uint64_t size) {
    if (size >= type::too_large) {
      out_.refuse("a type of 4 GiB or more");
    }
    return std::min<std::uint64_t>(size, type::too_large);
  }

  member sized(member field, std::uint64_t size) {
    field.size = static_cast<std::uint32_t>(size);
    field.attributes = out_.keep({.size = field.size});
    return field;
  }

  type_id padded(type_id type, std::uint64_t size) {
    type_id& wrapper = wrappers_[{type, size}];
    if (!wrapper) {
      const member only = sized({.name = tree_.names.intern("value"), .type = type}, size);
      wrapper = out_.structure("Padded", {&only, 1});
    }
    return wrapper;
  }

  layout lay_out_structure(source_type_id id, layout_rule rule) {
    const source_type& given = program_[id];
    layout result{.source = id};
    std::vector<std::uint64_t> offsets;
    offsets.reserve(given.count);
    result.parts.reserve(given.count);
    std::uint64_t end = 0;
    for (std::uint32_t index = 0; index < given.count; ++index) {
      const source_member& field = given.members[index];
      layout_rule inner = rule;
      inner.row_major = rule.in_buffer && (rule.row_major || field.row_major);
      inner.is_atomic = rule.has_atomics && used_.is_atomic(id, index);
      inner.is_outermost = false;
      const layout_id own = layout_of(field.type, inner);
      const std::uint64_t next = round_up(end, layouts_[own].align);
      offsets.push_back(rule.in_buffer && field.offset ? *field.offset : next);
      result.parts.push_back(
          rule.is_outermost ? aligned_if_it_can(field.type, inner, offsets.back()) : own);
      const layout& part = layouts_[result.parts.back()];
      end = checked_size(offsets.back() + part.size);
      result.size = std::max(result.size, end);
      result.align = std::max(result.align, part.align);
      result.form = part.form == layout_form::plain ? result.form : layout_form::composite;
    }
    result.align = aggregate_align(result.align, rule);
    result.size = rule.is_scalar ? result.size : round_up(result.size, result.align);
    std::vector<member> members = members_of(
        given, [&](std::uint32_t index) { return layouts_[result.parts[index]].stored; });
    result.positions.resize(members.size());
    std::iota(result.positions.begin(), result.positions.end(), 0U);
    if (rule.in_buffer) {
      const bool is_reordered = sort_members(members, offsets, result.positions);
      if (move_members(members, offsets) || is_reordered) {
        result.form = layout_form::composite;
      }
    }
    result.stored =
        result.form == layout_form::plain ? value_type(id) : out_.structure(given.name, members);
    return result;
  }

  // A member of a scalar layout keeps its vectors if they happen to lie where WGSL would put them.
  layout_id aligned_if_it_can(source_type_id id, layout_rule rule, std::uint64_t offset) {
    const layout_id loose = layout_of(id, rule);
    source_type_id leaf = id;
    while (program_[leaf].family == type_family::array) {
      leaf = program_[leaf].element;
    }
    if (program_[leaf].family != type_family::numeric) {
      return loose;
    }
    rule.is_scalar = false;
    const layout_id usual = layout_of(id, rule);
    const bool fits =
        layouts_[usual].size == layouts_[loose].size && offset % layouts_[usual].align == 0;
    return fits ? usual : loose;
  }

  // Puts the members in the order of their offsets, after a filler if none is at 0. Returns whether
  // that changed anything.
  bool sort_members(std::vector<member>& members, std::vector<std::uint64_t>& offsets,
                    std::vector<std::uint32_t>& positions) {
    if (offsets[0] == 0 && std::ranges::is_sorted(offsets)) {
      return false;
    }
    std::vector<std::uint32_t> order = positions;
    std::ranges::sort(order, {},
                      [&](std::uint32_t index) { return std::pair(offsets[index], index); });
    std::vector<member> sorted;
    std::ranges::sort(offsets);
    if (offsets[0] != 0) {
      sorted.push_back({.name = tree_.names.fresh("padding"), .type = u32_type});
      offsets.insert(offsets.begin(), 0);
    }
    for (const std::uint32_t index : order) {
      positions[index] = static_cast<std::uint32_t>(sorted.size());
      sorted.push_back(members[index]);
    }
    members = std::move(sorted);
    return true;
  }

  // Lengthens members until each is at its offset. Returns whether any had to move.
  bool move_members(std::vector<member>& members, const std::vector<std::uint64_t>& offsets) {
    bool moved = false;
    for (std::size_t index = 1; index < members.size(); ++index) {
      const std::uint64_t end = offsets[index - 1] + tree_[members[index - 1].type].size;
      const std::uint32_t align = tree_[members[index].type].align;
      if (offsets[index] < end || offsets[index] % align != 0) {
        out_.refuse("the offset ", offsets[index], " of the member '", tree_[members[index].name],
                    "'");
      } else if (offsets[index] != round_up(end, align)) {
        members[index - 1] = sized(members[index - 1], offsets[index] - offsets[index - 1]);
        moved = true;
      }
    }
    return moved;
  }

  const source_program& program_;
  const usage& used_;
  output& out_;
  module& tree_;
  side_table<source_type_id, type_id> value_types_;
  type_id buffer_descriptor_;
  arena<layout_id, layout> layouts_;
  std::map<std::pair<source_type_id, layout_rule>, layout_id> known_;
  std::map<std::pair<type_id, std::uint64_t>, type_id> wrappers_;
};

}  // namespace heddle::ast::detail::importing

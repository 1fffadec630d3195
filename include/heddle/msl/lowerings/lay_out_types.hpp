// Gives each struct in a buffer the layout that it has in WGSL.
//
//   struct S {                         struct S {
//     a: vec3f,                          packed_float3 a;
//     @size(8) b: f32,           =>      float b;  char padding[4];
//     c: f32,                            float c;  char padding_1[4];
//   }                                  };
//
// Metal's `float3` takes 16 bytes, so a member is packed where its neighbour needs the last four.
// Everything else has the same size and alignment in both languages. The tree does not change.
//
// Needs prepared, and establishes laid_out. Costs three scans of the types.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/msl/lowerings/prepare.hpp>

namespace heddle::msl {

struct lay_out_types : detail::lowering {
  static constexpr std::string_view name = "lay-out-types";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<laid_out>;

  static void run(target& host, diagnostics& /*messages*/) {
    detail::for_each_global(host, [&](symbol_id id) {
      if (is_buffer_space(host.tree()[id].space)) {
        host.layouts[host.symbol_type(id)].in_buffer = true;
      }
    });
    // One address can be that of several types.
    host.has_buffer_views = host.tree().enables(ast::extension::buffer_addresses);
    // A type comes after its parts.
    const std::size_t first = ast::detail::numeric_types.size();
    for (std::size_t index = first; index < host.tree().types.size(); ++index) {
      host.has_buffer_views |= host.tree()[type_id(index)].kind == type_kind::buffer;
    }
    for (std::size_t index = host.tree().types.size(); index-- > first;) {
      mark_parts(host, type_id(index));
    }
    lay_out_from(host, first);
    host.packs_all_pointers = host.has_packed_members && !walk(host, member_pointer_finder{});
  }

  // For a later pass that makes types which are in no buffer.
  static void lay_out_from(target& host, std::size_t first) {
    for (std::size_t index = first; index < host.tree().types.size(); ++index) {
      lay_out(host, type_id(index));
    }
  }

 private:
  // Stops at a pointer that may point to a packed member outside any buffer.
  struct member_pointer_finder {
    static step enter(const ast::address_of& /*node*/, const cursor<target>& at) {
      const ast::node& place = at.host().tree()[at.child(0)];
      return place.is<ast::member_access>() && is_packable(at.host().tree()[place.type]) &&
                     !is_buffer_space(place.space)
                 ? step::stop
                 : step::descend;
    }
  };

  static void mark_parts(target& host, type_id id) {
    const ast::type& whole = host.tree()[id];
    const bool in_buffer =
        whole.kind == type_kind::pointer
            ? host.has_visible_layout(whole.space) && host.tree()[whole.element].host_shareable
            : host.layouts.get(id).in_buffer;
    if (in_buffer && whole.structure) {
      for (const ast::member& field : host.tree().types.members(id)) {
        host.layouts[field.type].in_buffer = true;
      }
    } else if (in_buffer) {
      host.layouts[whole.element].in_buffer = true;
    }
  }

  static void lay_out(target& host, type_id id) {
    const ast::type& whole = host.tree()[id];
    host.has_unsized_types |= whole.has_runtime_size || whole.kind == type_kind::buffer;
    type_layout layout = host.layout_of(whole.element);
    if (whole.kind == type_kind::array) {
      layout.size =
          ast::detail::saturate_size(std::uint64_t{layout.size} * std::max(whole.count.value, 1U));
      layout.has_padding |= is_packable(host.tree()[whole.element]);
    } else if (whole.kind == type_kind::buffer) {
      layout = {.size = ast::detail::saturate_size(ast::round_up(whole.size, 16)), .align = 16};
    } else if (whole.is_handle()) {
      layout = {.size = 8, .align = 8};  // In an argument buffer.
    } else if (whole.structure) {
      layout = lay_out_members(host, id);
    }
    layout.in_buffer = host.layouts.get(id).in_buffer;
    host.layouts[id] = layout;
  }

  static type_layout lay_out_members(target& host, type_id id) {
    const std::span<const ast::member> members = host.tree().types.members(id);
    const bool in_buffer = host.layouts.get(id).in_buffer;
    const std::uint32_t wgsl_size = host.tree()[id].size;
    type_layout whole;
    std::uint64_t end = 0;
    // Puts padding after a member if Metal would not start the next thing at `offset` anyway.
    const auto advance_to = [&](std::size_t index, std::uint32_t offset, std::uint32_t align) {
      if (in_buffer && index != 0 && ast::round_up(end, align) != offset) {
        member_form& previous = host.form_of(id, index - 1);
        previous.padding_after = static_cast<std::uint32_t>(offset - end);
        previous.padding_name = host.tree().names.fresh("padding");
        end = offset;
      }
      end = ast::round_up(end, align);
    };
    for (std::size_t index = 0; index < members.size(); ++index) {
      const ast::type& held = host.tree()[members[index].type];
      const std::uint32_t next = index + 1 < members.size() ? members[index + 1].offset : wgsl_size;
      const std::uint32_t room = next - members[index].offset;
      type_layout part = host.layout_of(members[index].type);
      if (in_buffer && is_packable(held) && room < part.size) {
        host.form_of(id, index).is_packed = true;
        host.has_packed_members = true;
        part = {.size = held.size, .align = held.size / 3};
      }
      advance_to(index, members[index].offset, part.align);
      end += part.size;
      whole.align = std::max(whole.align, part.align);
      whole.has_padding |= part.has_padding || room != held.size;
      whole.has_matrix |= part.has_matrix;
    }
    // An unsized array must be the last member, or indexing it is undefined.
    if (!host.tree()[id].has_runtime_size) {
      advance_to(members.size(), wgsl_size, whole.align);
    }
    whole.size = ast::detail::saturate_size(end);
    return whole;
  }
};

}  // namespace heddle::msl

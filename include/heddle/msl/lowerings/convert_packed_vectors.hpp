// A local rewrite that converts between Metal's packed and ordinary three-component vectors, which
// are one type in the tree.
//
//   light.position = m * light.position;
//   =>   light.position = packed_float3(m * float3(light.position));
//
// Where a pointer may point to a packed vector, every pointer to such a vector does.
//
// Needs laid_out. Costs a step of a fused rebuild.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/msl/lowerings/lay_out_types.hpp>

namespace heddle::msl {

struct convert_packed_vectors : detail::lowering {
  static constexpr std::string_view name = "convert-packed-vectors";
  static constexpr auto needs = properties<laid_out>;

  static void rewrite(const ast::member_access& /*node*/, const detail::local_at& at) { load(at); }
  static void rewrite(const ast::dereference& /*node*/, const detail::local_at& at) { load(at); }

  static void rewrite(const ast::reference& /*node*/, const detail::local_at& at) {
    if (is_buffer_space(at.host().tree()[at.node()].space)) {
      load(at);
    }
  }

  static void rewrite(const ast::assignment& /*node*/, const detail::local_at& at) {
    if (at.host().is_packed(at.child(0))) {
      pack(at.host(), at.node(), 1);
    }
  }

  static void rewrite(const ast::construct& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const type_id whole = host.type_of(at.node());
    if (!host.tree()[whole].structure) {
      return;
    }
    for (std::size_t slot = 0; slot < host.child_count(at.node()); ++slot) {
      if (host.form(whole, slot).is_packed) {
        pack(host, at.node(), slot);
      }
    }
  }

  static void rewrite(const ast::address_of& /*node*/, const detail::local_at& at) {
    target& host = at.host();
    const ast::node place = host.tree()[at.child(0)];
    if (is_packable(host.tree()[place.type]) && host.packs_pointers(place.space) &&
        !host.is_packed(at.child(0))) {
      const node_id address = host.relocate(at.node());
      host.overwrite(at.node(), host.make_native({"reinterpret_cast<$T>($0)"},
                                                 host.type_of(address), {address}));
    }
  }

 private:
  static void pack(target& host, node_id parent, std::size_t slot) {
    const node_id value = host.child(parent, slot);
    const bool was_unpacked = host.tree()[value].is<ast::construct>() &&
                              host.child_count(value) == 1 &&
                              host.type_of(host.child(value, 0)) == host.type_of(value) &&
                              host.is_packed(host.child(value, 0));
    host.put(parent, slot,
             was_unpacked ? host.child(value, 0)
                          : host.make_native({"packed_$T($0)"}, host.type_of(value), {value}));
  }

  static void load(const detail::local_at& at) {
    if (at.host().tree().type_of(at.node()).rows == 3) {
      unpack(at);
    }
  }

  [[gnu::noinline]] static void unpack(const detail::local_at& at) {
    target& host = at.host();
    if (host.is_packed(at.node()) && !takes_packed(host, at.parent(), at.slot())) {
      const type_id plain = host.type_of(at.node());
      host.overwrite(at.node(),
                     host.build().value(ast::construct{plain}, plain, {host.relocate(at.node())}));
    }
  }

  static bool takes_packed(target& host, node_id parent, std::size_t slot) {
    const ast::node& user = host.tree()[parent];
    if (const auto* picked = user.try_as<ast::swizzle>()) {
      return picked->count == 1 || user.is_place();
    }
    return user.is<ast::index_access>() || takes_place(host, parent, slot);
  }
};

}  // namespace heddle::msl

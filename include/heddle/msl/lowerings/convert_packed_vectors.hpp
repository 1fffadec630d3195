// Converts between Metal's packed and ordinary three-component vectors, which
// are one type in the tree.
//
//   light.position = m * light.position;
//   =>   light.position = packed_float3(m * float3(light.position));
//
// Where a pointer may point to a packed vector, every pointer to such a vector does.
//
// Needs laid_out. Costs a rebuild, if anything is packed.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/msl/lowerings/lay_out_types.hpp>

namespace heddle::msl {

namespace detail {

class packing_converter {
 public:
  static edit<target> rewrite(const ast::member_access& /*node*/, const edit_at& at) {
    return load(at);
  }

  static edit<target> rewrite(const ast::dereference& /*node*/, const edit_at& at) {
    return load(at);
  }

  // A third of all nodes are references, so only a module with a packed variable looks at them.
  struct of_variables {
    static edit<target> rewrite(const ast::reference& /*node*/, const edit_at& at) {
      return load(at);
    }
  };

  static edit<target> rewrite(const ast::assignment& /*node*/, const edit_at& at) {
    if (!at.host().is_packed(at.child(0))) {
      return at.keep();
    }
    const node_id place = at.take(0);
    return at.replace(at.host().make_assignment(place, packed(at, at.take(1))));
  }

  static edit<target> rewrite(const ast::construct& node, const edit_at& at) {
    target& host = at.host();
    const type_id whole = host.type_of(at.node());
    if (!host.tree()[whole].structure || !host.layout_of(whole).in_buffer) {
      return at.keep();
    }
    small_stack<node_id> members;
    for (std::size_t slot = 0; slot < host.child_count(at.node()); ++slot) {
      members.push(host.form(whole, slot).is_packed ? packed(at, at.take(slot)) : at.take(slot));
    }
    return at.replace(host.build().value(node, whole, members.from(0)));
  }

  static edit<target> rewrite(const ast::address_of& /*node*/, const edit_at& at) {
    target& host = at.host();
    const ast::node& place = host.tree()[at.child(0)];
    if (!is_packable(host.tree()[place.type]) || !host.packs_pointers(place.space) ||
        host.is_packed(at.child(0))) {
      return at.keep();
    }
    return at.replace(
        host.make_native({"reinterpret_cast<$T>($0)"}, host.type_of(at.node()), {at.take_self()}));
  }

 private:
  static edit<target> load(const edit_at& at) {
    target& host = at.host();
    const type_id plain = host.type_of(at.node());
    if (host.tree()[plain].rows != 3 || !host.is_packed(at.node()) ||
        takes_packed(host, at.parent(), at.slot())) {
      return at.keep();
    }
    return at.replace(host.build().value(ast::construct{plain}, plain, {at.take_self()}));
  }

  static node_id packed(const edit_at& at, node_id value) {
    target& host = at.host();
    const bool was_unpacked = host.tree()[value].is<ast::construct>() &&
                              host.child_count(value) == 1 &&
                              host.type_of(host.child(value, 0)) == host.type_of(value) &&
                              host.is_packed(host.child(value, 0));
    return was_unpacked ? at.take(value, 0)
                        : host.make_native({"packed_$T($0)"}, host.type_of(value), {value});
  }

  static bool takes_packed(target& host, node_id parent, std::size_t slot) {
    const ast::node& user = host.tree()[parent];
    if (const auto* picked = user.try_as<ast::swizzle>()) {
      return picked->count == 1 || user.is_place();
    }
    return user.is<ast::index_access>() || takes_place(host, parent, slot);
  }
};

}  // namespace detail

struct convert_packed_vectors : detail::lowering {
  static constexpr std::string_view name = "convert-packed-vectors";
  static constexpr auto needs = properties<laid_out, metal_operations>;

  static void run(target& host, diagnostics& messages) {
    const ast::module& tree = host.tree();
    bool has_variable = false;
    detail::for_each_global(host, [&](symbol_id id) {
      has_variable |= host.packs_variables(tree[id].space) && is_packable(tree[tree[id].type]);
    });
    if (has_variable) {
      rebuild(host, host.root(), detail::packing_converter::of_variables{}, messages);
    }
    if (has_variable || host.has_packed_members || has_packed_pointer(host)) {
      rebuild(host, host.root(), detail::packing_converter{}, messages);
    }
  }

 private:
  static bool has_packed_pointer(const target& host) {
    const ast::module& tree = host.tree();
    for (std::size_t index = ast::detail::numeric_types.size(); index < tree.types.size();
         ++index) {
      const ast::type& held = tree[type_id(index)];
      if (held.kind == type_kind::pointer && host.packs_pointers(held.space) &&
          is_packable(tree[held.element])) {
        return true;
      }
    }
    return false;
  }
};

}  // namespace heddle::msl

// Lets two views of a buffer see each other's stores. C++ assumes that scalars
// of different types never share their bytes.
//
//   *p = 1.0;   =>   *reinterpret_cast<device wgsl::aliasing_float*>(p) = 1.0f;
//
// It covers scalars behind a pointer and in arrays. The emitter gives the same attribute to
// structs, and vectors always have it. Costs a rebuild, if the module has a buffer to
// view, or one at an address.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/type_names.hpp>

namespace heddle::msl {

struct allow_aliasing : detail::lowering {
  static constexpr std::string_view name = "allow-aliasing";

  static void run(target& host, diagnostics& messages) {
    if (host.has_buffer_views) {
      rebuild(host, host.root(), caster{}, messages);
    }
  }

 private:
  struct caster {
    static edit<target> rewrite(const ast::dereference& /*node*/, const detail::local_at& at) {
      return cast(at);
    }

    static edit<target> rewrite(const ast::index_access& /*node*/, const detail::local_at& at) {
      target& host = at.host();
      const bool may_be_viewed = host.tree().type_of(at.child(0)).kind == type_kind::array &&
                                 !host.tree()[access_root(host, at.node())].is<ast::reference>();
      return may_be_viewed ? cast(at) : at.keep();
    }
  };

  static edit<target> cast(const detail::local_at& at) {
    target& host = at.host();
    const ast::node place = host.tree()[at.node()];
    const ast::type& held = host.tree()[place.type];
    if (held.kind != type_kind::scalar || !held.host_shareable || held.size == 1 ||
        place.access == access_mode::read || !host.has_visible_layout(place.space) ||
        host.tree()[at.parent()].is<ast::address_of>()) {
      return at.keep();
    }
    const name_id pattern =
        host.intern("reinterpret_cast<", detail::space_name(host.tree(), place.space, place.access),
                    " wgsl::aliasing_", detail::numeric_names[place.type.index()].text(), "*>($0)");
    const node_id address = host.build().address(at.take_self());
    return at.replace(host.build().pointee(host.make_native(
        {host.tree()[pattern], is_in_wgsl(held.scalar) ? helper::aliasing : helper::sized_aliasing},
        host.type_of(address), {address})));
  }
};

}  // namespace heddle::msl

// Splits a store to a buffer into stores of the parts, so that it leaves padding alone.
//
//   out.lights[i] = light;   =>   store_Light(&out.lights[i], light);
//   out.normals[i] = n;      =>   *reinterpret_cast<device packed_float3*>(&out.normals[i]) = ...;
//
// Needs plain_updates and ordered_effects. Costs a rebuild of the assignments, and adds one
// function for each type that has padding.
#pragma once

#include <string_view>
#include <vector>

#include <heddle/msl/detail/type_functions.hpp>
#include <heddle/msl/lowerings/expand_updates.hpp>

namespace heddle::msl {

namespace detail {

class store_splitter {
 public:
  explicit store_splitter(target& host)
      : host_(host), tree_(host.tree()), build_(host.build()), stores_(host) {}

  edit<target> rewrite(const ast::assignment& /*node*/, const edit_at& at) {
    if (!host_.has_visible_layout(tree_[at.child(0)].space) || !would_touch_padding(at.child(0))) {
      return at.keep();
    }
    const node_id place = at.take(0);
    return at.replace(store(place, at.take(1)));
  }

  void define_functions() {
    stores_.define_all([&](type_id pointer, node_id function, small_stack<node_id>& statements) {
      const type_id stored = tree_[pointer].element;
      const symbol_id to = stores_.add_parameter(function, "destination", pointer);
      const symbol_id from = stores_.add_parameter(function, "value", stored);
      stores_.for_each_part(stored, statements, [&](auto part_of) {
        const node_id place = part_of(build_.pointee(build_.reference_to(to)));
        return store(place, part_of(build_.reference_to(from)));
      });
    });
  }

 private:
  bool would_touch_padding(node_id place) const {
    const ast::node& item = tree_[place];
    if (is_packable(tree_[item.type])) {
      return !host_.is_packed(place) && !item.is<ast::swizzle>();
    }
    return host_.layout_of(item.type).has_padding;
  }

  node_id store(node_id place, node_id value) {
    if (!would_touch_padding(place)) {
      return build_.assign(place, value);
    }
    const node_id address = build_.address(place);
    // Any pointer to such a vector here is a pointer to a packed one.
    if (is_packable(tree_.type_of(place))) {
      return build_.assign(build_.pointee(address), value);
    }
    const symbol_id function = stores_.function_for(host_.type_of(address), "store");
    return build_.statement(ast::call{function}, {address, value});
  }

  target& host_;
  ast::module& tree_;
  ast::builder build_;
  type_functions stores_;  // By the type of the pointer that they store through.
};

}  // namespace detail

struct preserve_padding : detail::ordered_lowering {
  static constexpr std::string_view name = "preserve-padding";
  static constexpr auto needs = properties<plain_updates, ordered_effects, laid_out>;

  static void run(target& host, diagnostics& messages) {
    if (host.census.composite_stores && host.safety().preserve_padding) {
      detail::store_splitter splitter(host);
      rebuild(host, host.root(), splitter, messages);
      splitter.define_functions();
    }
  }
};

}  // namespace heddle::msl

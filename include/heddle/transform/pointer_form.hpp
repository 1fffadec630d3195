// The property that ref_to_ptr establishes and that ptr_to_ref starts from.
#pragma once

#include <string_view>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/instructions.hpp>

namespace heddle {

// Nothing is a place, so there is no `&`, `*` or assignment.
struct pointer_form {
  static constexpr std::string_view name = "pointer form";

  // Reports only the first node that breaks it.
  template <converts_pointers Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    for_each_node(host, host.root(), [&](node_of<Host> item) {
      const category kind = host.category(item);
      if (!is_update(kind) && kind != category::address_of &&
          !(is_expression(kind) && host.is_place(item))) {
        return step::descend;
      }
      messages
          .error(location_of(host, item), concat("this ", name_of(kind), " is not in pointer form"))
          .add_note({}, "ref-to-ptr brings a tree into pointer form");
      return step::stop;
    });
  }
};

}  // namespace heddle

// A module's tree as text, a node to a line, for those who write and debug passes.
//
//   binary + : i32 = 3
//     reference a#1 : i32 = 1
//     literal : i32 = 2
//
// `#1` tells apart symbols that share a name. The form may change between versions.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/ast/adapter/semantics.hpp>
#include <heddle/ast/text/buffer.hpp>
#include <heddle/ast/text/real.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::ast {

namespace detail {

class dumper {
 public:
  explicit dumper(const module& tree) : tree_(tree) {}

  void enter(any_node /*node*/, const cursor<semantics_adapter>& at) {
    begin_line(at.depth());
    out_.write(name_of(at.host().category(at.node())));
    slot_name(at.host().category(at.parent()), at.slot());
    if (const symbol_id named = at.host().symbol_of(at.node())) {
      out_.write(' ');
      name(named);
      if (!is_expression(at.host().category(at.node()))) {
        describe(named);
      }
    }
    operation(at.node());
    result(tree_[at.node()]);
  }

  std::string take() {
    out_.write('\n');
    return out_.take();
  }

 private:
  // Past this depth a line states its depth, so that the text grows in step with the tree.
  static constexpr std::size_t deepest_indent = 40;

  // Through an alias, a few bytes of source can stand for a type of any length.
  static constexpr std::size_t longest_type_name = 200;

  void begin_line(std::size_t depth) {
    if (depth != 0) {
      out_.set_indentation(std::min(depth, deepest_indent));
      out_.new_line();
    }
    if (depth > deepest_indent) {
      out_.write(concat('(', depth, ") "));
    }
  }

  // Any slot of a loop may be empty, so the order of its children does not say which is which.
  void slot_name(category parent, std::size_t slot) {
    constexpr auto names = spellings({"initialiser", "condition", "body", "update"});
    if (parent == category::loop) {
      out_.write(" (", names[slot], ')');
    }
  }

  void name(symbol_id id) {
    out_.write(tree_[tree_[id].name], '#');
    out_.integer(id.index());
  }

  void typed(type_id id) {
    std::string& known = type_names_[id];
    if (known.empty()) {
      append_type_name(known, tree_, id, [&](symbol_id named) {
        known += spelled_name(tree_, named).substr(0, longest_type_name + 1);
      });
      clip(known);
    }
    out_.write(" : ", known);
  }

  static void clip(std::string& text) {
    if (text.size() > longest_type_name) {
      std::size_t kept = longest_type_name;
      while (!starts_code_point(text[kept])) {
        --kept;
      }
      text = concat(std::string_view(text).substr(0, kept), "...");
    }
  }

  void describe(symbol_id id) {
    constexpr auto kinds = spellings({" var", " let", "", " const", " override", "", ""});
    const symbol& named = tree_[id];
    out_.write(kinds[static_cast<std::size_t>(named.kind)]);
    if (named.kind == symbol_kind::structure) {
      for (const member& field : tree_.types.members(named.type)) {
        out_.write(concat(" [", field.offset, ": ", tree_[field.name]));
        typed(field.type);
        out_.write(']');
      }
      return;
    }
    if (named.kind == symbol_kind::function) {
      describe_function(id);
    }
    typed(named.type);
    place(named.space, named.access);
  }

  void describe_function(symbol_id id) {
    if (const shader_stage stage = tree_.signature_of(id).stage; stage != shader_stage::none) {
      out_.write(" @", name_of(stage));
    }
    for (const symbol_id parameter : tree_.parameters(id)) {
      out_.write(" [");
      name(parameter);
      typed(tree_[parameter].type);
      out_.write(']');
    }
  }

  void place(address_space space, access_mode access) {
    if (space != address_space::none) {
      out_.write(" in ", name_of(space), ' ', name_of(access));
    }
  }

  void operation(node_id id) {
    visit_variant(tree_[id].payload, [&]<class Payload>(const Payload& kind) {
      if constexpr (std::same_as<Payload, native>) {
        out_.write(" `", tree_[tree_.natives[kind.operation].pattern], '`');
      } else if constexpr (requires { kind.operation; }) {
        out_.write(' ', name_of(kind.operation));
      } else if constexpr (std::same_as<Payload, intrinsic>) {
        out_.write(' ', name_of(kind.function));
      } else if constexpr (std::same_as<Payload, case_clause>) {
        out_.write(std::string_view(kind.is_default ? " default" : ""));
      } else if constexpr (std::same_as<Payload, member_access>) {
        member_name(tree_[tree_.child(id, 0)].type, kind.member);
      } else if constexpr (std::same_as<Payload, swizzle>) {
        out_.write(" .");
        for (std::size_t index = 0; index < kind.count; ++index) {
          out_.write("xyzw"[kind.component(index)]);
        }
      }
    });
  }

  // In pointer form the object is a pointer.
  void member_name(type_id object, std::size_t index) {
    const type_id owner = tree_[object].kind == type_kind::pointer ? tree_[object].element : object;
    const auto members = tree_.types.members(owner);
    out_.write(" .", index < members.size() ? tree_[members[index].name] : "?");
  }

  void result(const node& item) {
    if (item.type) {
      typed(item.type);
      place(item.space, item.access);
    }
    const type& kind = tree_[item.type];
    if (!item.value) {
      return;
    }
    if (kind.kind != type_kind::scalar) {
      return out_.write(" constant");
    }
    const constant& value = tree_[item.value];
    out_.write(" = ");
    if (kind.scalar == scalar_kind::boolean) {
      out_.write(std::string_view(value.boolean() ? "true" : "false"));
    } else if (is_unsigned(kind.scalar)) {
      out_.integer(value.bits);
    } else if (is_integer(kind.scalar)) {
      out_.integer(value.integer());
    } else if (std::isfinite(value.real())) {
      text::write_real(out_, value.real(), kind.scalar);
    } else {
      out_.write("not finite");
    }
  }

  const module& tree_;
  text::buffer out_;
  side_table<type_id, std::string> type_names_;
};

}  // namespace detail

inline std::string dump(const module& tree) {
  // Nothing is edited through the adapter.
  semantics_adapter host(const_cast<module&>(tree));
  detail::dumper policy(tree);
  walk(host, policy);
  return policy.take();
}

}  // namespace heddle::ast

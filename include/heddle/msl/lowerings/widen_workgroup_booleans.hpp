// Keeps the booleans of workgroup memory in 32-bit words, for GPUs that misrun narrower stores.
//
//   var<workgroup> done: bool;          var<workgroup> done: u32;
//   done = !done;                 =>    done = u32(!bool(done));
//
// A struct that holds one gets a second declaration, and whole arrays and structs are converted by
// functions. Needs plain_updates. Costs a rebuild, if a workgroup variable holds a boolean.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/msl/detail/type_functions.hpp>
#include <heddle/msl/lowerings/expand_updates.hpp>

namespace heddle::msl {

namespace detail {

// Of all that a workgroup variable can hold, only a boolean cannot be shared with the host.
inline bool holds_workgroup_boolean(const ast::module& tree, address_space space, type_id held) {
  return space == address_space::workgroup && !tree[held].host_shareable;
}

class boolean_widener {
 public:
  explicit boolean_widener(target& host)
      : host_(host), tree_(host.tree()), build_(host.build()), conversions_(host) {}

  void run(diagnostics& messages) {
    const std::size_t old_count = tree_.types.size();
    make_wide_types();
    lay_out_types::lay_out_from(host_, old_count);
    for (ast::symbol& named : tree_.symbols) {
      named.type = retyped(named.type, named.space);
    }
    rebuild(host_, host_.root(), *this, messages);
    conversions_.define_all([&](type_id from, node_id function, small_stack<node_id>& statements) {
      define_conversion(from, function, statements);
    });
    host_.prepend(host_.root(), structures_);
  }

  edit<target> rewrite(any_node /*node*/, const edit_at& at) {
    const ast::node item = tree_[at.node()];
    if (item.is<ast::assignment>()) {
      host_.put(at.node(), 1, convert(at.child(1), host_.type_of(at.child(0))));
      return at.keep();
    }
    const auto* builtin = item.try_as<ast::intrinsic>();
    const bool loads =
        builtin != nullptr && builtin->function == builtin_function::workgroup_uniform_load;
    const type_id wide = retyped(item.type, loads ? address_space::workgroup : item.space);
    tree_[at.node()].type = wide;
    if (wide == item.type || tree_[wide].kind == type_kind::pointer || stays_in_memory(at)) {
      return at.keep();
    }
    return at.replace(convert(at.take_self(), item.type));
  }

 private:
  bool stays_in_memory(const edit_at& at) const {
    return !is_expression(host_.category(at.parent()))
               ? tree_[at.parent()].is<ast::block>()
               : takes_place(host_, at.parent(), at.slot()) ||
                     (at.slot() == 0 && tree_[at.parent()].space == address_space::workgroup);
  }

  type_id retyped(type_id id, address_space space) const {
    const bool changes = space == address_space::workgroup || tree_[id].kind == type_kind::pointer;
    return changes && wide_.get(id) ? wide_.get(id) : id;
  }

  // A type comes after its parts.
  void make_wide_types() {
    side_table<type_id, bool> is_in_workgroup;
    for (const ast::symbol& named : tree_.symbols) {
      is_in_workgroup[named.type] |= named.space == address_space::workgroup;
    }
    const std::size_t count = tree_.types.size();
    for (std::size_t index = count; index-- > 1;) {
      const type_id id(index);
      if (is_in_workgroup.get(id) || tree_[id].space == address_space::workgroup) {
        is_in_workgroup[tree_[id].element] = true;
        for (const ast::member& field : tree_.types.members(id)) {
          is_in_workgroup[field.type] = true;
        }
      }
    }
    for (std::size_t index = 1; index < count; ++index) {
      const type_id id(index);
      const ast::type held = tree_[id];
      if (held.space == address_space::workgroup && wide_.get(held.element)) {
        wide_[id] = tree_.types.pointer(held.space, wide_.get(held.element), held.access);
      } else if (is_in_workgroup.get(id) && !held.host_shareable) {
        const type_id wide = widen(id, held);
        wide_[id] = wide;
      }
    }
  }

  type_id widen(type_id id, const ast::type& held) {
    if (held.is_numeric()) {
      return ast::numeric_type(scalar_kind::u32, held.rows);
    }
    if (!held.structure) {
      return tree_.types.array(retyped(held.element, address_space::workgroup), held.count);
    }
    std::vector<ast::member> members;
    for (const ast::member& field : tree_.types.members(id)) {
      members.push_back(
          {.name = field.name, .type = retyped(field.type, address_space::workgroup)});
    }
    const std::string_view name = host_.name(tree_.types.structure_of(id).symbol);
    const type_id wide = build_.declare_structure(concat(name, "_shared"), members);
    structures_.push_back(tree_[tree_.types.structure_of(wide).symbol].declaration);
    return wide;
  }

  node_id convert(node_id value, type_id wanted) {
    const type_id from = host_.type_of(value);
    if (from == wanted || tree_[wanted].is_numeric()) {
      return host_.convert(value, wanted);
    }
    // Two arrays can have one wide form, as those of `bool` and `u32` do, so the key is the other.
    const bool widens = wide_.get(from) == wanted;
    const type_id key =
        widens ? from
               : tree_.types.pointer(address_space::function, wanted, access_mode::read_write);
    const symbol_id function = conversions_.function_for(key, widens ? "widen" : "narrow", wanted);
    return build_.value(ast::call{function}, wanted, {value});
  }

  void define_conversion(type_id key, node_id function, small_stack<node_id>& statements) {
    const type_id to = host_.symbol_type(host_.symbol_of(function));
    const type_id from = tree_[key].kind == type_kind::pointer ? wide_.get(to) : key;
    const symbol_id value = conversions_.add_parameter(function, "value", from);
    const symbol_id result =
        conversions_.named(build_.local(ast::symbol_kind::variable, "result", to), "result");
    statements.push(build_.declare(result, build_.zero(to)));
    conversions_.for_each_part(to, statements, [&](auto part_of) {
      const node_id place = part_of(build_.reference_to(result));
      const node_id part = part_of(build_.reference_to(value));
      return build_.assign(place, convert(part, host_.type_of(place)));
    });
    statements.push(build_.statement(ast::return_statement{}, {build_.reference_to(result)}));
  }

  target& host_;
  ast::module& tree_;
  ast::builder build_;
  type_functions conversions_;
  side_table<type_id, type_id> wide_;
  std::vector<node_id> structures_;
};

}  // namespace detail

struct widen_workgroup_booleans : detail::ordered_lowering {
  static constexpr std::string_view name = "widen-workgroup-booleans";
  static constexpr auto needs = properties<plain_updates, laid_out>;

  static void run(target& host, diagnostics& messages) {
    bool has_boolean = false;
    detail::for_each_global(host, [&](symbol_id id) {
      const ast::symbol& named = host.tree()[id];
      has_boolean |= detail::holds_workgroup_boolean(host.tree(), named.space, named.type);
    });
    if (has_boolean && host.needs(workaround::workgroup_booleans)) {
      detail::boolean_widener(host).run(messages);
    }
  }
};

}  // namespace heddle::msl

// Makes the expressions that host/sizes.hpp asks of the reference AST.
#pragma once

#include <cstdint>

#include <heddle/ast/adapter/factories.hpp>
#include <heddle/transform/clone.hpp>

namespace heddle::ast::detail {

class size_factory {
 public:
  explicit size_factory(module& tree) : tree_(tree), build_(tree) {}

  node_id length(type_id whole) const {
    if (const std::uint32_t count = tree_.types.part_count(whole)) {
      return build_.integer(u32_type, count);
    }
    const bool is_array = tree_[whole].kind == type_kind::array;
    const symbol_id size = tree_[whole].count.override_symbol;
    return is_array && size ? value_of(size) : node_id{};
  }

  // In pointer form, the place is a pointer already.
  node_id runtime_length(node_id place) const {
    node_id pointer = place;
    if (tree_[place].is<dereference>()) {
      pointer = tree_.child(place, 0);
    } else if (tree_.type_of(place).kind != type_kind::pointer) {
      pointer = build_.address(place);
    }
    return build_.value(intrinsic{builtin_function::array_length}, u32_type, {pointer});
  }

  node_id invocation_count(symbol_id entry_point) const {
    const auto sizes = tree_.signature_of(entry_point).workgroup_size;
    std::uint32_t known = 1;
    node_id product;
    for (const extent size : sizes) {
      if (size.override_symbol) {
        product = times(product, value_of(size.override_symbol));
      } else {
        known *= size.value;
      }
    }
    return product && known == 1 ? product : times(product, build_.integer(u32_type, known));
  }

 private:
  node_id times(node_id left, node_id right) const {
    return left ? build_.value(binary{binary_operator::multiply}, u32_type, {left, right}) : right;
  }

  // A size such as `n * 2` is an override with no name, so its expression is copied.
  node_id value_of(symbol_id size) const {
    factory_adapter host(tree_);
    const node_id value = tree_[size].name ? build_.reference_to(size)
                                           : clone(host, tree_.child(tree_[size].declaration, 0));
    for_each_node(host, value, [&](node_id item) {
      if (tree_[item].is<reference>()) {
        uncover(tree_[host.symbol_of(item)].name);
      }
    });
    return tree_[value].type == u32_type ? value
                                         : build_.value(construct{u32_type}, u32_type, {value});
  }

  // Renames each local that could hide a name of the module.
  void uncover(name_id name) const {
    for (symbol& other : tree_.symbols) {
      if (other.name == name && !other.at_module_scope) {
        other.name = tree_.names.fresh(tree_[name]);
      }
    }
  }

  module& tree_;
  builder build_;
};

}  // namespace heddle::ast::detail

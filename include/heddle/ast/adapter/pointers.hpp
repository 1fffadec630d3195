// The reference AST's answers to what ptr to ref and ref to ptr ask for.
#pragma once

#include <cstdint>
#include <span>

#include <heddle/ast/adapter/factories.hpp>
#include <heddle/host/instructions.hpp>

namespace heddle::ast {

template <class Adapter>
class pointer_members {
 public:
  bool is_variable(symbol_id id) const { return tree()[id].kind == symbol_kind::variable; }
  bool is_place(node_id id) const { return tree()[id].is_place(); }
  bool is_vector(node_id id) const { return tree()[stored_type(id)].kind == type_kind::vector; }

  // A symbol has the type that it stores in both forms, so a declaration does not change.
  void retype(node_id id, value_form form) const {
    if (tree()[id].template is<declaration>()) {
      return;
    }
    node item = tree()[id];
    if (form == value_form::pointer) {
      item.type = tree().types.pointer(item.space, item.type, item.access);
      item.space = address_space::none;
      item.access = access_mode::none;
    } else if (const auto* named = item.try_as<reference>()) {
      become_place(item, tree()[named->symbol], tree()[named->symbol].type);
    } else {
      const node& object = tree()[host().child(id, 0)];
      const auto* access = item.try_as<member_access>();
      become_place(item, object,
                   tree().types.part_type(object.type, access != nullptr ? access->member : 0));
    }
    tree().overwrite(id, item);
  }

  // A pointer to a buffer can be passed as one to a smaller or an unsized buffer.
  void convert_pointer(node_id id, type_id wanted) const {
    tree()[id].converted = tree()[id].converted || host().type_of(id) != wanted;
    tree()[id].type = wanted;
  }

  node_id make_conversion(category kind, node_id operand) const {
    return kind == category::address_of ? host().build().address(operand)
                                        : host().build().pointee(operand);
  }

  node_id make_memory_operation(category kind, std::span<const node_id> operands) const {
    const type_id stored = stored_type(operands[0]);
    switch (kind) {
      case category::load:
        return host().build().value(load{}, stored, operands);
      case category::load_element:
        return host().build().value(load_element{}, tree()[stored].element, operands);
      case category::store:
        return host().build().statement(store{}, operands);
      default:
        return host().build().statement(store_element{}, operands);
    }
  }

  node_id make_subscript(node_id component) const {
    return host().build().integer(i32_type, tree()[component].template as<swizzle>().component(0));
  }

  node_id make_element(node_id vector, node_id subscript) const {
    if (!tree()[subscript].template is<literal>()) {
      return host().build().element_of(vector, subscript);
    }
    return host().build().component_of(vector,
                                       static_cast<std::uint8_t>(*host().integer_value(subscript)));
  }

  node_id make_step(node_id like, node_id value) const {
    const binary operation{tree()[like].template as<increment>().operation};
    return host().build().value(operation, host().type_of(value),
                                {value, host().build().integer(host().type_of(value), 1)});
  }

 private:
  friend Adapter;
  pointer_members() = default;

  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }
  module& tree() const { return host().tree(); }

  type_id stored_type(node_id id) const {
    return host().is_pointer(id) ? tree().type_of(id).element : host().type_of(id);
  }

  // `memory` is the variable, or the place that this one is part of.
  static void become_place(node& item, const auto& memory, type_id stored) {
    item.type = stored;
    item.converted = false;
    item.space = memory.space;
    item.access = memory.access;
  }
};

}  // namespace heddle::ast

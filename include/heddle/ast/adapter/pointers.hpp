// The reference AST's answers to what ptr to ref and ref to ptr ask for.
#pragma once

#include <cstdint>
#include <span>

#include <heddle/ast/adapter/contexts.hpp>
#include <heddle/host/instructions.hpp>

namespace heddle::ast {

class pointer_adapter : public context_adapter {
 public:
  using context_adapter::context_adapter;

  bool is_variable(symbol id) const { return tree()[id].kind == symbol_kind::variable; }
  bool is_place(node id) const { return tree()[id].is_place(); }
  bool is_vector(node id) const { return tree()[stored_type(id)].kind == type_kind::vector; }

  // A symbol has the type that it stores in both forms, so a declaration does not change.
  void retype(node id, value_form form) const {
    if (tree()[id].is<declaration>()) {
      return;
    }
    ast::node item = tree()[id];
    if (form == value_form::pointer) {
      item.type = tree().types.pointer(item.space, item.type, item.access);
      item.space = address_space::none;
      item.access = access_mode::none;
    } else if (const auto* named = item.try_as<reference>()) {
      become_place(item, tree()[named->symbol], tree()[named->symbol].type);
    } else {
      const ast::node& object = tree()[child(id, 0)];
      const auto* access = item.try_as<member_access>();
      become_place(item, object,
                   tree().types.part_type(object.type, access != nullptr ? access->member : 0));
    }
    tree().overwrite(id, item);
  }

  // A pointer to a buffer can be passed as one to a smaller or an unsized buffer.
  void convert_pointer(node id, type wanted) const {
    tree()[id].converted = tree()[id].converted || type_of(id) != wanted;
    tree()[id].type = wanted;
  }

  node make_conversion(heddle::category kind, node operand) const {
    return kind == category::address_of ? build().address(operand) : build().pointee(operand);
  }

  node make_memory_operation(heddle::category kind, std::span<const node> operands) const {
    const type stored = stored_type(operands[0]);
    switch (kind) {
      case category::load:
        return build().value(load{}, stored, operands);
      case category::load_element:
        return build().value(load_element{}, tree()[stored].element, operands);
      case category::store:
        return build().statement(store{}, operands);
      default:
        return build().statement(store_element{}, operands);
    }
  }

  node make_subscript(node component) const {
    return build().integer(i32_type, tree()[component].as<swizzle>().component(0));
  }

  node make_element(node vector, node subscript) const {
    if (!tree()[subscript].is<literal>()) {
      return build().element_of(vector, subscript);
    }
    return build().component_of(vector, static_cast<std::uint8_t>(*integer_value(subscript)));
  }

  node make_step(node like, node value) const {
    const binary operation{tree()[like].as<increment>().operation};
    return build().value(operation, type_of(value), {value, build().integer(type_of(value), 1)});
  }

 private:
  type stored_type(node id) const {
    return is_pointer(id) ? tree().type_of(id).element : type_of(id);
  }

  // `memory` is the variable, or the place that this one is part of.
  static void become_place(ast::node& item, const auto& memory, type stored) {
    item.type = stored;
    item.converted = false;
    item.space = memory.space;
    item.access = memory.access;
  }
};

}  // namespace heddle::ast

// glslang's factories for threading a context, which holds plain global variables.
//
// GLSL has no pointers, so the holder is an `inout` parameter. It is the first one: glslang copies
// arguments back from left to right, and in `f(context, context.x)` a context that came last would
// undo the copy to its own field.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/building.hpp>

namespace heddle::glsl {

class context_adapter : public factory_adapter {
 public:
  using factory_adapter::factory_adapter;

  struct context {
    type structure = nullptr;
    std::string holder_name{};
  };

  context make_context(std::span<const symbol> variables) {
    std::vector<field_request<type>> fields;
    side_table<symbol, bool> moved;
    for (const symbol variable : variables) {
      moved[variable] = true;
      fields.push_back({name(variable), symbol_type(variable)});
    }
    std::erase_if(linker_objects(), [&](node object) { return moved.get(symbol_of(object)); });
    return {add_structure("Context", fields), fresh_name("context")};
  }

  symbol make_holder(const context& shared) {
    return add_variable(shared.holder_name, *shared.structure);
  }

  symbol add_holder_parameter(node function, const context& shared) {
    glslang::TType passed;
    passed.shallowCopy(*shared.structure);
    passed.getQualifier().storage = glslang::EvqInOut;
    const symbol holder = add_variable(shared.holder_name, passed);
    parameters(function).insert(parameters(function).begin(), &model(holder));
    return holder;
  }

  void pass_holder(node call, symbol holder) const {
    glslang::TIntermAggregate& list = *call->getAsAggregate();
    list.getSequence().insert(list.getSequence().begin(), make_reference(holder));
    list.getQualifierList().insert(list.getQualifierList().begin(), glslang::EvqInOut);
  }

  node make_field(symbol holder, const context& /*shared*/, std::size_t field) const {
    return make_member(make_reference(holder), field);
  }

 protected:
  type add_structure(std::string_view stem, std::span<const field_request<type>> fields) {
    const pool_scope scope(unit());
    auto* const members = new glslang::TTypeList;
    boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names;
    for (const auto& [own, stored] : fields) {
      auto* const member = new glslang::TType;
      copy_value_type(*stored, *member);
      member->setFieldName((names.insert(own).second ? std::string(own) : fresh_name(own)).c_str());
      members->push_back({member, root()->getLoc()});
    }
    return new glslang::TType(members, fresh_name(stem).c_str());
  }

  node make_member(node object, std::size_t field) const {
    const pool_scope scope(unit());
    const node number = unit().addConstantUnion(static_cast<int>(field), object->getLoc());
    glslang::TIntermBinary* const access =
        make_binary(glslang::EOpIndexDirectStruct, object, number);
    access->setType(*(*type_of(object)->getStruct())[field].type);
    return access;
  }
};

}  // namespace heddle::glsl

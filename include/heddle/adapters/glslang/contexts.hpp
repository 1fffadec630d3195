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

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::glsl {

class context_adapter : public factory_adapter {
 public:
  using factory_adapter::factory_adapter;

  struct context {
    type structure = nullptr;
    std::string holder_name{};
  };

  context make_context(std::span<const symbol> variables) {
    const pool_scope scope(unit());
    auto* const fields = new glslang::TTypeList;
    boost::unordered_flat_set<std::string_view, std::hash<std::string_view>> names;
    side_table<symbol, bool> moved;
    for (const symbol variable : variables) {
      moved[variable] = true;
      auto* const field = new glslang::TType;
      copy_value_type(*symbol_type(variable), *field);
      const std::string_view own = name(variable);
      field->setFieldName((names.insert(own).second ? std::string(own) : fresh_name(own)).c_str());
      fields->push_back({field, model(variable).getLoc()});
    }
    std::erase_if(linker_objects(), [&](node object) { return moved.get(symbol_of(object)); });
    return {new glslang::TType(fields, fresh_name("Context").c_str()), fresh_name("context")};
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

  node make_field(symbol holder, const context& shared, std::size_t field) const {
    const pool_scope scope(unit());
    const glslang::TTypeLoc& member = (*shared.structure->getStruct())[field];
    const node number = unit().addConstantUnion(static_cast<int>(field), member.loc);
    glslang::TIntermBinary* const access =
        make_binary(glslang::EOpIndexDirectStruct, make_reference(holder), number);
    access->setType(*member.type);
    return access;
  }
};

}  // namespace heddle::glsl

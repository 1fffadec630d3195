// glslang's factories for threading a context, which holds plain global variables.
//
// GLSL has no pointers, so the holder is an `inout` parameter. It is the first one: glslang copies
// arguments back from left to right, and in `f(context, context.x)` a context that came last would
// undo the copy to its own field.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/building.hpp>

namespace heddle::glsl {

template <class Adapter>
class context_members {
  using node = factory_adapter::node;
  using symbol = factory_adapter::symbol;
  using type = factory_adapter::type;

 public:
  struct context {
    type structure = nullptr;
    std::string holder_name{};
  };

  context make_context(std::span<const symbol> variables) {
    std::vector<field_request<type>> fields;
    side_table<symbol, bool> moved;
    for (const symbol variable : variables) {
      moved[variable] = true;
      fields.push_back({host().name(variable), host().symbol_type(variable)});
    }
    std::erase_if(host().linker_objects(),
                  [&](node object) { return moved.get(host().symbol_of(object)); });
    return {host().add_structure("Context", fields), host().fresh_name("context")};
  }

  symbol make_holder(const context& shared) {
    return host().add_variable(shared.holder_name, *shared.structure);
  }

  symbol add_holder_parameter(node function, const context& shared) {
    glslang::TType passed;
    passed.shallowCopy(*shared.structure);
    passed.getQualifier().storage = glslang::EvqInOut;
    const symbol holder = host().add_variable(shared.holder_name, passed);
    factory_adapter::parameters(function).insert(factory_adapter::parameters(function).begin(),
                                                 &host().model(holder));
    return holder;
  }

  void pass_holder(node call, symbol holder) const {
    glslang::TIntermAggregate& list = *call->getAsAggregate();
    list.getSequence().insert(list.getSequence().begin(), host().make_reference(holder));
    list.getQualifierList().insert(list.getQualifierList().begin(), glslang::EvqInOut);
  }

  node make_field(symbol holder, const context& /*shared*/, std::size_t field) const {
    return host().make_member(host().make_reference(holder), field);
  }

 private:
  friend Adapter;
  context_members() = default;

  factory_adapter& host() { return static_cast<Adapter&>(*this); }
  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }
};

}  // namespace heddle::glsl

// glslang's Symbols tier. glslang keeps no table after parsing: a variable is a number that its
// references repeat, and a function is a mangled name. This adapter numbers them as it meets them.
//
// Nothing is declared by a node, so every variable but a parameter is implicit.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/adapters/glslang/detail/globals.hpp>
#include <heddle/adapters/glslang/roles.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/host/symbols.hpp>

namespace heddle::glsl {

class symbol_adapter : public role_adapter {
 public:
  using symbol = handle<struct symbol_tag>;

  explicit symbol_adapter(glslang::TIntermediate& unit) : role_adapter(unit) {
    symbols_.reserve(linker_objects().size() + usual_local_count);
    variables_.reserve(linker_objects().size() + usual_local_count);
    for_each_function(*this, [&](node function) { add_function(function); });
  }

  symbol symbol_of(node item) {
    if (class_of(item) == detail::node_class::symbol) {
      auto* const variable = static_cast<glslang::TIntermSymbol*>(item);
      symbol& known = variables_[variable->TIntermSymbol::getId()];
      return known ? known : intern(known, variable, storage_of(variable->getType()));
    }
    if (is_a(*this, item, category::call) || is_a(*this, item, category::function)) {
      glslang::TIntermAggregate* const named = item->getAsAggregate();
      const std::string_view mangled = named->getName();
      const auto known = functions_.find(mangled);
      return known != functions_.end()
                 ? known->second
                 : intern(functions_[std::string(mangled)], named, storage::function);
    }
    return {};
  }

  std::string_view name(symbol id) const {
    if (storage(id) != storage::function) {
      // A block with no instance name goes by its own.
      const glslang::TIntermSymbol& variable = *model(id).getAsSymbolNode();
      return glslang::IsAnonymous(variable.getName()) ? variable.getType().getTypeName()
                                                      : variable.getName();
    }
    const std::string_view mangled = model(id).getAsAggregate()->getName();
    return mangled.substr(0, mangled.find('('));
  }

  heddle::storage storage(symbol id) const { return symbols_[id].where; }

  bool is_implicit(symbol id) const {
    // A function that another unit defines is known only by its calls.
    return storage(id) == storage::function ? category(&model(id)) == category::call
                                            : storage(id) != storage::parameter;
  }

  static std::size_t parameter_count(node function) { return parameters(function).size(); }

  symbol parameter(node function, std::size_t index) {
    return symbol_of(parameters(function)[index]);
  }

  heddle::passing passing(node item, std::size_t index) const {
    const glslang::TOperator operation = detail::operator_of(item);
    if (operation == glslang::EOpFunction) {
      return passing_for(parameters(item)[index]->getAsTyped()->getQualifier().storage);
    }
    if (index == 0 && (detail::is_atomic(operation) || detail::is_interpolation(operation))) {
      return passing::reference;
    }
    if (operation == glslang::EOpSpirvInst && child(item, index) != nullptr &&
        child(item, index)->getAsTyped()->getQualifier().spirvByReference) {
      return passing::reference;
    }
    const glslang::TIntermAggregate* const call = item->getAsAggregate();
    return call != nullptr && index < call->getQualifierList().size()
               ? passing_for(call->getQualifierList()[index])
               : passing::value;
  }

  // The variables that the source declares at module scope, used or not, in order. Of the
  // constants, only those with an id are among them.
  std::vector<symbol> module_variables() {
    std::vector<symbol> variables;
    for (const node object : linker_objects()) {
      const symbol named = symbol_of(object);
      if (storage(named) != storage::constant || model(named).getQualifier().hasSpecConstantId()) {
        variables.push_back(named);
      }
    }
    return variables;
  }

  // A node that has the symbol's name and type: a reference, or a function.
  glslang::TIntermTyped& model(symbol id) const { return *symbols_[id].model; }

  // A new variable with exactly this name. Its storage is that of the type's qualifier.
  symbol add_variable(std::string_view name, const glslang::TType& type) {
    const pool_scope scope(unit());
    return symbol_of(detail::new_symbol(unit(), fresh_id(), name, type));
  }

  // Makes an output a plain global, whose value goes nowhere.
  void make_private(symbol id) {
    model(id).getQualifier().clear();
    model(id).getQualifier().storage = glslang::EvqGlobal;
    symbols_[id].where = storage::invocation;
  }

  // The variable that is a built-in input, if the shader names it.
  symbol find_builtin(std::predicate<glslang::TBuiltInVariable> auto is_wanted) const {
    for (std::size_t index = 1; index <= symbols_.size(); ++index) {
      if (storage(symbol(index)) == storage::input &&
          is_wanted(model(symbol(index)).getQualifier().builtIn)) {
        return symbol(index);
      }
    }
    return {};
  }

  static glslang::TIntermSequence& parameters(node function) {
    return detail::sequence_of(detail::sequence_of(function).front());
  }

  glslang::TIntermSequence& linker_objects() const { return detail::linker_objects_of(unit()); }

  // Keeps a function's symbol when its name changes.
  void remangle(symbol id, const std::string& mangled) { functions_[mangled] = id; }

 private:
  static constexpr std::size_t usual_local_count = 32;

  struct entry {
    glslang::TIntermTyped* model;
    heddle::storage where;
  };

  struct text_hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  symbol intern(symbol& known, glslang::TIntermTyped* model, heddle::storage where) {
    if (!known) {
      known = symbols_.add({model, where});
    }
    return known;
  }

  // Only its place tells a `const` parameter from a `const` local. Unnamed ones all have id 0.
  void add_function(node function) {
    symbol_of(function);
    for (const node item : parameters(function)) {
      glslang::TIntermSymbol* const variable = item->getAsSymbolNode();
      if (variable->getId() == 0) {
        variable->changeId(fresh_id());
      }
      intern(variables_[variable->getId()], variable, storage::parameter);
    }
  }

  static heddle::passing passing_for(glslang::TStorageQualifier qualifier) {
    if (qualifier == glslang::EvqOut) {
      return passing::out;
    }
    return qualifier == glslang::EvqInOut ? passing::inout : passing::value;
  }

  static heddle::storage storage_of(const glslang::TType& type) {
    const glslang::TQualifier& qualifier = type.getQualifier();
    switch (qualifier.storage) {
      case glslang::EvqTemporary:
      case glslang::EvqConstReadOnly:
        return storage::local;
      case glslang::EvqIn:
      case glslang::EvqOut:
      case glslang::EvqInOut:
        return storage::parameter;
      case glslang::EvqGlobal:
        return storage::invocation;
      case glslang::EvqConst:
        return storage::constant;
      case glslang::EvqUniform:
        return type.containsOpaque() ? storage::handle : storage::uniform;
      case glslang::EvqBuffer:
        return qualifier.isReadOnly() ? storage::uniform : storage::device;
      case glslang::EvqShared:
        return storage::workgroup;
      default:
        if (qualifier.isPipeInput()) {
          return storage::input;
        }
        return qualifier.isPipeOutput() ? storage::output : storage::device;
    }
  }

  arena<symbol, entry> symbols_;
  boost::unordered_flat_map<long long, symbol> variables_;
  boost::unordered_flat_map<std::string, symbol, text_hash, std::equal_to<>> functions_;
};

}  // namespace heddle::glsl

#include <utility>

#include "battery/conversion/converter.hpp"
#include "battery/variant_conversion.hpp"

namespace battery::conversion {

namespace {

sl::Storage convert_storage(const node& item, const entity& named) {
  switch (named.kind) {
    case entity_kind::parameter:
      if (named.mode == parameter_mode::out) {
        refuse(item, "an out parameter");
      }
      return named.mode == parameter_mode::in ? sl::Storage::In : sl::Storage::InOut;
    case entity_kind::builtin:
      return sl::Storage::ThreadId;
    case entity_kind::shared:
      return sl::Storage::Shared;
    case entity_kind::buffer:
      return sl::Storage::Buffer;
    case entity_kind::uniform:
      return sl::Storage::Uniform;
    case entity_kind::global:
      return named.is_const ? sl::Storage::Const : sl::Storage::Private;
    default:
      return named.is_const ? sl::Storage::Const : sl::Storage::Local;
  }
}

}  // namespace

sl::Program converter::run(const program& source) {
  for (const statement_ptr& item : source.root->items) {
    if (item->is<function_definition>()) {
      add_function(item->as<function_definition>());
    } else if (item->is<type_definition>()) {
      add_type(item->as<type_definition>());
    } else {
      for (sl::Declarator& global : declarators(*item)) {
        result_.globals.push_back(std::move(global));
      }
    }
  }
  return std::move(result_);
}

sl::Type converter::type_of(const node& item, const data_type& type) {
  if (type.kind == type_kind::structure) {
    return structs_.at(type.definition);
  }
  if (type.element == nullptr) {
    return {type.kind == type_kind::integer   ? sl::Base::Int
            : type.kind == type_kind::boolean ? sl::Base::Bool
                                              : sl::Base::Void};
  }
  sl::Type made = type_of(item, *type.element);
  if (made.ptr || (made.array != 0 && type.kind == type_kind::array)) {
    refuse(item, "the type '" + print(type) + "'");
  }
  made.ptr = type.kind == type_kind::pointer;
  made.array = made.ptr ? made.array : static_cast<int>(type.count);
  return made;
}

// The field of an interface block shares the symbol of the block's instance.
sl::Symbol* converter::symbol_of(const node& item, const entity& named) {
  sl::Symbol*& known = symbols_[named.instance != nullptr ? named.instance : &named];
  if (known == nullptr) {
    known =
        sl::add_symbol(result_, {named.name, type_of(item, *named.type),
                                 convert_storage(item, named), static_cast<int>(named.binding)});
  }
  return known;
}

void converter::add_type(const type_definition& item) {
  std::vector<std::pair<std::string, sl::Type>> fields;
  fields.reserve(item.target->type->fields.size());
  for (const field& member : item.target->type->fields) {
    fields.emplace_back(member.name, type_of(item, *member.type));
  }
  const entity* const instance = item.target->instance;
  if (instance == nullptr) {
    structs_[item.target] = sl::add_struct(result_, item.target->name, std::move(fields));
    return;
  }
  if (fields.size() != 1) {
    refuse(item, "an interface block of several fields");
  }
  symbols_[instance] =
      sl::add_symbol(result_, {fields[0].first, fields[0].second, convert_storage(item, *instance),
                               static_cast<int>(instance->binding)});
  result_.globals.push_back({symbols_[instance], nullptr});
}

void converter::add_function(const function_definition& item) {
  if (!item.body) {
    refuse(item, "a native function");
  }
  const entity& named = *item.target;
  sl::Function* const made = sl::add_function(
      result_, {named.name, type_of(item, *named.type), {}, {}, named.workgroup_size != 0});
  functions_[&named] = made;
  for (const entity* parameter : named.parameters) {
    made->params.push_back(symbol_of(item, *parameter));
  }
  made->body = block_of(item.body->statements);
}

std::vector<sl::Declarator> converter::declarators(const statement& item) {
  std::vector<sl::Declarator> all;
  const auto add = [&](const variable_declaration& one) {
    all.push_back({symbol_of(one, *one.target), convert(one.initialiser)});
  };
  if (item.is<variable_declaration>()) {
    add(item.as<variable_declaration>());
    return all;
  }
  for (const auto& one : item.as<declaration_list>().declarations) {
    add(*one);
  }
  return all;
}

}  // namespace battery::conversion

sl::Program battery::parse_variant_tree(std::string_view source) {
  return conversion::converter().run(*class_tree::parse(source));
}

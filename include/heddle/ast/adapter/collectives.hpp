// The reference AST's answers to what the uniformity analysis asks.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include <heddle/ast/adapter/pointers.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::ast {

class collective_adapter : public pointer_adapter {
 public:
  using pointer_adapter::pointer_adapter;

  heddle::collective collective(node id) const {
    const auto* builtin = tree()[id].try_as<intrinsic>();
    if (builtin == nullptr) {
      return effect(id) == intrinsic_effect::none ? collective::none : collective::varying;
    }
    return builtin->function == builtin_function::texture_load
               ? collective_of(builtin->function, tree().type_of(child(id, 0)).access)
               : collective_of(builtin->function);
  }

  std::string_view operation_name(node id) const {
    const auto* builtin = tree()[id].try_as<intrinsic>();
    return builtin != nullptr ? name_of(builtin->function) : "native operation";
  }

  // A struct varies as much as any of its members.
  heddle::variation variation(symbol parameter, node entry_point) const {
    const shader_stage stage = tree().signature_of(symbol_of(entry_point)).stage;
    const ast::symbol& input = tree()[parameter];
    if (tree()[input.type].kind != type_kind::structure) {
      return variation_of(tree()[input.attributes].builtin, stage);
    }
    heddle::variation most = variation::none;
    for (const member& field : tree().types.members(input.type)) {
      most = std::max(most, variation_of(tree()[field.attributes].builtin, stage));
    }
    return most;
  }

  std::optional<heddle::storage> pointee(symbol parameter) const {
    const ast::type& own = tree()[symbol_type(parameter)];
    return own.kind == type_kind::pointer ? std::optional(storage_in(own.space, own.access))
                                          : std::nullopt;
  }

  diagnostic_filters filters(node id) const {
    const ast::node& item = tree()[id];
    if (const auto* own = item.try_as<function>()) {
      return tree().filters[tree().signature_of(own->symbol).filters];
    }
    return tree()
        .filters[item.is<block>() ? item.as<block>().filters : item.as<module_root>().filters];
  }

  bool may_have_collectives() const {
    return std::any_of(tree().nodes.begin(), tree().nodes.end(), [](const ast::node& item) {
      return item.is<intrinsic>() && needs_uniformity(collective_of(item.as<intrinsic>().function));
    });
  }
};

}  // namespace heddle::ast

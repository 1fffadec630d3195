// The reference AST's answers to what the uniformity analysis asks.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

#include <heddle/ast/adapter/semantics.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::ast {

template <class Adapter>
class collective_members {
 public:
  heddle::collective collective(node_id id) const {
    const auto* builtin = tree()[id].template try_as<intrinsic>();
    if (builtin == nullptr) {
      return host().effect(id) == intrinsic_effect::none ? collective::none : collective::varying;
    }
    return builtin->function == builtin_function::texture_load
               ? collective_of(builtin->function, tree().type_of(host().child(id, 0)).access)
               : collective_of(builtin->function);
  }

  std::string_view operation_name(node_id id) const {
    const auto* builtin = tree()[id].template try_as<intrinsic>();
    return builtin != nullptr ? name_of(builtin->function) : "native operation";
  }

  // A struct varies as much as any of its members.
  heddle::variation variation(symbol_id parameter, node_id entry_point) const {
    const shader_stage stage = tree().signature_of(host().symbol_of(entry_point)).stage;
    const symbol& input = tree()[parameter];
    if (tree()[input.type].kind != type_kind::structure) {
      return variation_of(tree()[input.attributes].builtin, stage);
    }
    heddle::variation most = variation::none;
    for (const member& field : tree().types.members(input.type)) {
      most = std::max(most, variation_of(tree()[field.attributes].builtin, stage));
    }
    return most;
  }

  std::optional<storage> pointee(symbol_id parameter) const {
    const type& own = tree()[host().symbol_type(parameter)];
    return own.kind == type_kind::pointer ? std::optional(storage_in(own.space, own.access))
                                          : std::nullopt;
  }

  diagnostic_filters filters(node_id id) const {
    const node& item = tree()[id];
    if (const auto* own = item.try_as<function>()) {
      return tree().filters[tree().signature_of(own->symbol).filters];
    }
    return tree()
        .filters[item.is<block>() ? item.as<block>().filters : item.as<module_root>().filters];
  }

  bool may_have_collectives() const {
    return std::any_of(tree().nodes.begin(), tree().nodes.end(), [](const node& item) {
      return item.is<intrinsic>() && needs_uniformity(collective_of(item.as<intrinsic>().function));
    });
  }

 private:
  friend Adapter;
  collective_members() = default;

  const semantics_adapter& host() const { return static_cast<const Adapter&>(*this); }
  module& tree() const { return host().tree(); }
};

}  // namespace heddle::ast

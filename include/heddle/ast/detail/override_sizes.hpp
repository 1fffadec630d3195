// Turns the sizes that overrides give into numbers, once those overrides are constants.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <heddle/ast/module.hpp>

namespace heddle::ast::detail {

class size_resolver {
 public:
  size_resolver(module& tree, diagnostics& messages) : tree_(&tree), messages_(&messages) {}

  // Whether any type changed.
  bool run() {
    bool changed = false;
    // A type comes after its parts, and those made here need no change.
    const std::size_t count = tree_->types.size();
    for (std::size_t index = 0; index < count; ++index) {
      resolved_.push_back(resolve_type(type_id(index)));
      changed = changed || resolved_.back() != type_id(index);
    }
    for (symbol& named : tree_->symbols) {
      named.type = resolved_[named.type.index()];
    }
    for (node& item : tree_->nodes) {
      item.type = resolved_[item.type.index()];
    }
    for (const node_id id : tree_->children(tree_->root)) {
      if (const auto* defined = (*tree_)[id].try_as<function>()) {
        resolve_signature((*tree_)[defined->symbol]);
      }
    }
    return changed;
  }

 private:
  void fail(const symbol& about, std::string_view message) const {
    messages_->error(tree_->locate(about.source_offset), std::string(message));
  }

  // Whether it became a number.
  bool resolve(extent& size, std::string_view what) const {
    const symbol& named = (*tree_)[size.override_symbol];
    if (named.kind != symbol_kind::constant) {
      return false;
    }
    const std::int64_t value = (*tree_)[named.value].integer();
    if (value <= 0) {
      fail(named, concat(what, " must be greater than 0, but is ", value));
      return false;
    }
    size = {.value = static_cast<std::uint32_t>(value)};
    return true;
  }

  type_id resolve_type(type_id id) const {
    type_description description = (*tree_)[id];
    const symbol_id sizer = description.count.override_symbol;
    if (description.kind == type_kind::pointer) {
      description.element = resolved_[description.element.index()];
      return tree_->types.intern(description);
    }
    const bool is_buffer = description.kind == type_kind::buffer;
    if (!resolve(description.count, is_buffer ? "the size of a buffer" : "the size of an array")) {
      return id;
    }
    const std::uint32_t unit = tree_->enables(extension::f16) ? 2 : 4;
    if (is_buffer && description.count.value % unit != 0) {
      fail((*tree_)[sizer], concat("the size of a buffer must be a multiple of ", unit, ", but is ",
                                   description.count.value));
    }
    const type_id result = tree_->types.intern(description);
    if ((*tree_)[result].size == type::too_large) {
      fail((*tree_)[sizer], concat("an array of ", description.count.value,
                                   " elements is too large: the limit is 4 GiB"));
    }
    return result;
  }

  void resolve_signature(const symbol& function) const {
    signature& header = tree_->signatures[function.signature];
    for (extent& size : header.workgroup_size) {
      resolve(size, "a workgroup size");
    }
    resolve(header.subgroup_size, "a subgroup size");
    const std::uint32_t subgroup = header.subgroup_size.value;
    const std::uint32_t width = header.workgroup_size[0].value;
    if (subgroup != 0 && !std::has_single_bit(subgroup)) {
      fail(function, concat("a subgroup size must be a power of two, but is ", subgroup));
    } else if (subgroup != 0 && width % subgroup != 0) {
      fail(function, concat("the first workgroup size, ", width,
                            ", must be a multiple of the subgroup size, ", subgroup));
    }
  }

  module* tree_;
  diagnostics* messages_;
  std::vector<type_id> resolved_;
};

}  // namespace heddle::ast::detail

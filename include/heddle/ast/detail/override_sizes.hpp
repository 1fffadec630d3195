// Turns the sizes that overrides give into numbers, once those overrides are constants.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/module.hpp>

namespace heddle::ast::detail {

// A method that fails reports a located error and returns false.
class size_resolver {
 public:
  size_resolver(module& tree, diagnostics& messages) : tree_(&tree), messages_(&messages) {}

  // Only the outermost array or buffer of a variable can have such a size.
  bool resolve_type(type_id& id) const {
    const type_description pointer = (*tree_)[id];
    if (pointer.kind != type_kind::pointer) {
      return resolve_stored_type(id);
    }
    type_id pointee = pointer.element;
    const bool is_sound = resolve_stored_type(pointee);
    id = tree_->types.pointer(pointer.space, pointee, pointer.access);
    return is_sound;
  }

  bool resolve_function(symbol_id id) const {
    for (const symbol_id parameter : tree_->parameters(id)) {
      if (!resolve_type((*tree_)[parameter].type)) {
        return false;
      }
    }
    signature& header = tree_->signatures[(*tree_)[id].signature];
    for (extent& size : header.workgroup_size) {
      if (!resolve(size, "a workgroup size")) {
        return false;
      }
    }
    return resolve(header.subgroup_size, "a subgroup size") && check_subgroup_size(id, header);
  }

 private:
  bool fail(symbol_id about, std::string_view message) const {
    messages_->error(tree_->locate((*tree_)[about].source_offset), message);
    return false;
  }

  bool resolve(extent& size, std::string_view what) const {
    const symbol& named = (*tree_)[size.override_symbol];
    if (named.kind != symbol_kind::constant) {
      return true;
    }
    const std::int64_t value = (*tree_)[named.value].integer();
    if (value <= 0) {
      return fail(size.override_symbol, concat(what, " must be greater than 0, but is ", value));
    }
    size = {.value = static_cast<std::uint32_t>(value)};
    return true;
  }

  bool resolve_stored_type(type_id& id) const {
    if (!(*tree_)[id].has_override_size) {
      return true;
    }
    type_description description = (*tree_)[id];
    const symbol_id sizer = description.count.override_symbol;
    const bool is_buffer = description.kind == type_kind::buffer;
    if (!resolve(description.count, is_buffer ? "the size of a buffer" : "the size of an array")) {
      return false;
    }
    const std::uint32_t count = description.count.value;
    const std::uint32_t unit = tree_->enables(extension::f16) ? 2 : 4;
    if (is_buffer && count % unit != 0) {
      return fail(sizer,
                  concat("the size of a buffer must be a multiple of ", unit, ", but is ", count));
    }
    id = count == 0 ? id : tree_->types.intern(description);
    return (*tree_)[id].size != type::too_large ||
           fail(sizer, concat("an array of ", count, " elements is too large: the limit is 4 GiB"));
  }

  bool check_subgroup_size(symbol_id function, const signature& header) const {
    const std::uint32_t subgroup = header.subgroup_size.value;
    const std::uint32_t width = header.workgroup_size[0].value;
    if (subgroup == 0) {
      return true;
    }
    if (!std::has_single_bit(subgroup)) {
      return fail(function, concat("a subgroup size must be a power of two, but is ", subgroup));
    }
    return width % subgroup == 0 ||
           fail(function, concat("the first workgroup size, ", width,
                                 ", must be a multiple of the subgroup size, ", subgroup));
  }

  module* tree_;
  diagnostics* messages_;
};

}  // namespace heddle::ast::detail

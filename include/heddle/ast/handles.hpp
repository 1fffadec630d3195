// The handles of the reference AST. Each is an index into one table of a module.
#pragma once

#include <heddle/core/handle.hpp>

namespace heddle::ast {

using node_id = handle<struct node_tag>;
using name_id = handle<struct name_tag>;
using type_id = handle<struct type_id_tag>;
using constant_id = handle<struct constant_tag>;
using symbol_id = handle<struct symbol_tag>;
using structure_id = handle<struct structure_tag>;
using signature_id = handle<struct signature_tag>;
using attributes_id = handle<struct attributes_tag>;
using filters_id = handle<struct filters_tag>;
using native_id = handle<struct native_tag>;

// The byte offset of something that is not in the source.
inline constexpr std::uint32_t no_offset = 0xFFFFFFFFU;

}  // namespace heddle::ast

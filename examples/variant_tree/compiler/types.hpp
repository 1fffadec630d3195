// What a `Type` means. Its parts apply from the inside out: `width` makes a vector of the base,
// `array` an array of that, and `ptr` a pointer to the whole.
#pragma once

#include <cstddef>

#include "variant_tree/compiler/ast.hpp"

namespace sl {

inline Type pointer_to(Type target) {
  target.ptr = true;
  return target;
}

// What a pointer points to, or the element of an array or a vector.
inline Type element_of(Type whole) {
  if (whole.ptr) {
    whole.ptr = false;
  } else if (whole.array != 0) {
    whole.array = 0;
  } else {
    whole.width = 1;
  }
  return whole;
}

// Whether it is a scalar or a vector.
inline bool is_numeric(const Type& type) {
  return !type.ptr && type.array == 0 && type.base != Base::Struct && type.base != Base::Void;
}

inline const Type& field_type(const Type& record, int field) {
  return record.def->fields[static_cast<std::size_t>(field)].second;
}

}  // namespace sl

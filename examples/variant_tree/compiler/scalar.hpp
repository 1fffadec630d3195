// The interpreter's numbers, and arithmetic on them.
#pragma once

#include <cstdint>
#include <string>

#include "variant_tree/compiler/ast.hpp"

namespace sl {

using scalar = decltype(Literal::value);

// A float that an integer type cannot hold gives the nearest value that it can, and NaN gives 0.
scalar convert(const scalar& number, Base base);

// Throws `error` if the types differ, or for a division that has no result.
scalar compute(BinOp operation, const scalar& left, const scalar& right, Loc where);
scalar negate(const scalar& number);

std::int32_t bits_of(const scalar& number);
std::string text_of(const scalar& number);

}  // namespace sl

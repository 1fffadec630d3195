// How to bind and dispatch the MSL, as JSON. Keys are the names of the fields of `msl::result`.
#pragma once

#include <string>

#include <heddle/msl/result.hpp>

namespace heddlec {

std::string msl_info(const heddle::msl::result& translated);

}  // namespace heddlec

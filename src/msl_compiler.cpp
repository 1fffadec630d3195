#include <heddle/msl/detail/compiler_definitions.hpp>

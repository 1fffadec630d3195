#include <heddle/ast/detail/set_overrides.hpp>

#include <heddle/ast/detail/reflect.hpp>

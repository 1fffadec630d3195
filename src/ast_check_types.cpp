#include <heddle/ast/typing/detail/type_checker.hpp>

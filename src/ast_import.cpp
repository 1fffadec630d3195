#include <heddle/ast/detail/import/translate.hpp>

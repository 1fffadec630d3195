#include <heddle/ast/import/translate.hpp>

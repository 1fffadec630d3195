#include <heddle/core/config.hpp>

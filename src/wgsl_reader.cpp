#include <heddle/wgsl/detail/reader/read_module.hpp>

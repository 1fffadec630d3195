#include <heddle/wgsl/detail/emitter/emit.hpp>

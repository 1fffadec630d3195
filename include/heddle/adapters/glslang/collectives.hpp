// glslang's answers to what the uniformity analysis asks for.
#pragma once

#include <heddle/adapters/glslang/contexts.hpp>

namespace heddle::glsl {

class collective_adapter : public context_adapter {
 public:
  using context_adapter::context_adapter;
};

}  // namespace heddle::glsl

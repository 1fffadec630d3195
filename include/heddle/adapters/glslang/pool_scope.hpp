// glslang takes every node, type and string from the thread's current pool, which is that of the
// last shader that the thread parsed or linked.
#pragma once

#include <glslang/MachineIndependent/localintermediate.h>

namespace heddle::glsl {

// Makes a pool current for a while. Given a tree, that is the tree's own pool, so that new nodes
// live as long as the old ones.
class pool_scope {
 public:
  explicit pool_scope(glslang::TPoolAllocator& pool)
      : previous_(&glslang::GetThreadPoolAllocator()) {
    glslang::SetThreadPoolAllocator(&pool);
  }

  explicit pool_scope(const glslang::TIntermediate& unit)
      : pool_scope(
            unit.getTreeRoot()->getAsAggregate()->getSequence().get_allocator().getAllocator()) {}

  pool_scope(const pool_scope&) = delete;
  pool_scope& operator=(const pool_scope&) = delete;
  ~pool_scope() { glslang::SetThreadPoolAllocator(previous_); }

 private:
  glslang::TPoolAllocator* previous_;
};

}  // namespace heddle::glsl

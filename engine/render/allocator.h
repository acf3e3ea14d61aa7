// Gives a scene its memory. As it is, that is plain device memory.
#pragma once

#include <functional>

#include "opencl/compute_context.h"

namespace ks {

class Allocator {
 public:
  explicit Allocator(ComputeContext& compute) : compute_(compute) {}
  virtual ~Allocator() = default;

  ComputeContext& compute() const { return compute_; }

  virtual DeviceArray allocate(const ElementType& type, const Shape& shape) {
    return compute_.allocate(type, shape);
  }
  // Memory that OpenGL can use. OpenCL may touch it only inside withVertexBuffers(), whose calls may nest.
  virtual DeviceArray allocateVertices(const ElementType& type, const Shape& shape) {
    return allocate(type, shape);
  }
  virtual void withVertexBuffers(const std::function<void()>& work) { work(); }

 private:
  ComputeContext& compute_;
};

}  // namespace ks

// Makes a scene's particle buffers GL vertex buffers. If a sharing call fails, the particles move to plain
// memory and work goes on, so that none is lost; requireSharing() then throws the SharingError.
#pragma once

#include "gl/shared_objects.h"
#include "render/allocator.h"

namespace ks {

class SharedAllocator final : public Allocator {
 public:
  explicit SharedAllocator(ComputeContext& compute);

  DeviceArray allocateVertices(ElementType type, const Shape& shape) override;
  void withVertexBuffers(const std::function<void()>& work) override;

  void requireSharing() const;
  GLuint vertexBufferOf(const DeviceArray& array) const;
  SyncMode syncMode() const { return syncMode_; }

 private:
  enum class Holder { Gl, OpenCl };

  void stopSharing(const SharingError& cause, Holder holder);

  SyncMode syncMode_;
  std::string failure_;
  std::vector<std::weak_ptr<SharedBuffer>> vertexBuffers_;
};

}  // namespace ks

// Makes the buffers that a scene shows GL's own. If a sharing call fails, their contents move to plain
// memory and work goes on, so that none is lost; requireSharing() then throws the SharingError.
#pragma once

#include <list>

#include "gl/shared_objects.h"
#include "render/allocator.h"

namespace ks {

class SharedAllocator final : public Allocator {
 public:
  explicit SharedAllocator(ComputeContext& compute);

  DeviceArray allocateVertices(const ElementType& type, const Shape& shape) override;
  void withVertexBuffers(const std::function<void()>& work) override;

  // The same, with a texture too. It throws a SharingError if that cannot be had.
  void withTexture(const SharedTexture& texture, const std::function<void()>& work);

  void requireSharing() const;
  GLuint vertexBufferOf(const DeviceArray& array) const;
  SyncMode syncMode() const { return syncMode_; }

 private:
  enum class Holder { Gl, OpenCl };
  // What OpenCL has acquired. No buffer is deleted before it is released.
  struct Held {
    std::vector<std::shared_ptr<SharedBuffer>> buffers;
    std::list<SharedScope> scopes;
  };

  void withObjects(const cl::Memory* texture, const std::function<void()>& work);
  void stopSharing(const SharingError& cause, Holder holder);

  SyncMode syncMode_;
  std::string failure_;
  std::vector<std::weak_ptr<SharedBuffer>> vertexBuffers_;
  Held* held_ = nullptr;  // inside the outermost withVertexBuffers()
};

}  // namespace ks

#include "gl/shared_allocator.h"

#include "platform/system.h"

namespace ks {

SharedAllocator::SharedAllocator(ComputeContext& compute) : Allocator(compute) {
  const bool usesEvents =
      compute.device().has("cl_khr_gl_event") && environmentVariable("KS_GL_EVENT") != "0";
  syncMode_ = usesEvents ? SyncMode::Events : SyncMode::Finish;
}

DeviceArray SharedAllocator::allocateVertices(const ElementType& type, const Shape& shape) {
  if (!failure_.empty()) return allocate(type, shape);
  try {
    DeviceArray array{type, shape};
    const auto shared =
        std::make_shared<SharedBuffer>(compute().context(), std::max(array.bytes(), type.bytes()));
    array.storage = std::shared_ptr<cl::Buffer>(shared, &shared->memory);
    if (held_) {
      held_->scopes.emplace_back(compute(), std::vector<cl::Memory>{shared->memory}, syncMode_);
      held_->buffers.push_back(shared);
    }
    vertexBuffers_.push_back(shared);
    return array;
  } catch (const SharingError& error) {
    stopSharing(error, held_ ? Holder::OpenCl : Holder::Gl);
    return allocate(type, shape);
  }
}

void SharedAllocator::withVertexBuffers(const std::function<void()>& work) {
  withObjects(nullptr, work);
}

void SharedAllocator::withTexture(const SharedTexture& texture, const std::function<void()>& work) {
  compute().queue().flush();  // the frame's kernels can run while we acquire
  withObjects(&texture.image, [&] {
    requireSharing();
    work();
  });
  requireSharing();
}

// All in one acquire, whose cost hardly depends on how many objects it takes.
void SharedAllocator::withObjects(const cl::Memory* texture, const std::function<void()>& work) {
  const bool isOutermost = held_ == nullptr;
  Held held;
  std::vector<cl::Memory> objects;
  if (texture) objects.push_back(*texture);
  if (isOutermost) {
    std::erase_if(vertexBuffers_, [](const auto& buffer) { return buffer.expired(); });
    for (const auto& buffer : vertexBuffers_)
      objects.push_back(held.buffers.emplace_back(buffer.lock())->memory);
  }
  try {
    held.scopes.emplace_back(compute(), std::move(objects), syncMode_);
  } catch (const SharingError& error) {
    stopSharing(error, isOutermost ? Holder::Gl : Holder::OpenCl);
  }
  Held* const outer = std::exchange(held_, isOutermost ? &held : held_);
  try {
    work();
  } catch (...) {
    held_ = outer;
    throw;
  }
  held_ = outer;
  try {
    for (SharedScope& scope : held.scopes) scope.release();
  } catch (const SharingError& error) {
    stopSharing(error, Holder::OpenCl);
  }
}

// Each DeviceArray points at its SharedBuffer's `memory`, and so follows it.
void SharedAllocator::stopSharing(const SharingError& cause, Holder holder) {
  failure_ = cause.what();
  for (; !vertexBuffers_.empty(); vertexBuffers_.pop_back()) {
    const auto shared = vertexBuffers_.back().lock();
    if (!shared) continue;
    const std::size_t bytes = shared->memory.getInfo<CL_MEM_SIZE>();
    cl::Buffer plain(compute().context(), CL_MEM_READ_WRITE, bytes);
    if (holder == Holder::OpenCl) {
      compute().queue().enqueueCopyBuffer(shared->memory, plain, 0, 0, bytes);
    } else {
      std::vector<std::byte> contents(bytes);
      glBindBuffer(GL_ARRAY_BUFFER, shared->vertices.id());
      glGetBufferSubData(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(bytes), contents.data());
      compute().queue().enqueueWriteBuffer(plain, CL_TRUE, 0, bytes, contents.data());
    }
    compute().finish();
    shared->memory = std::move(plain);
  }
}

void SharedAllocator::requireSharing() const {
  if (!failure_.empty()) throw SharingError(failure_);
}

GLuint SharedAllocator::vertexBufferOf(const DeviceArray& array) const {
  for (const auto& weak : vertexBuffers_) {
    if (const auto buffer = weak.lock(); buffer && &buffer->memory == array.storage.get())
      return buffer->vertices.id();
  }
  throw std::logic_error("the buffer was not made by allocateVertices");
}

}  // namespace ks

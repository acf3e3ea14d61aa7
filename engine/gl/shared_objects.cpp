#include "gl/shared_objects.h"

#include "base/text.h"
#include "opencl/driver_error.h"

namespace ks {
namespace {

template <typename Calls>
void asSharingCalls(Calls calls) {
  try {
    calls();
  } catch (const cl::Error& error) {
    throw SharingError(describeCall(error));
  }
}

}  // namespace

SharedBuffer::SharedBuffer(const cl::Context& context, std::size_t bytes) {
  // The buffer must have its storage before OpenCL wraps it.
  glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_DYNAMIC_COPY);
  glFinish();
  if (glGetError() == GL_OUT_OF_MEMORY)
    reject({}, "OpenGL has no memory for a buffer of {}; show less, or for points use --renderer splat",
           formatBytes(bytes));
  asSharingCalls([&] { memory = cl::BufferGL(context, CL_MEM_READ_WRITE, vertices.id()); });
}

SharedTexture::SharedTexture(const cl::Context& context, Size size)
    : texture(std::make_shared<GlTexture>(size)) {
  glFinish();
  asSharingCalls([&] { image = cl::ImageGL(context, CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture->id()); });
}

SharedScope::SharedScope(ComputeContext& compute, std::vector<cl::Memory> objects, SyncMode syncMode)
    : compute_(compute), objects_(std::move(objects)), syncMode_(syncMode) {
  if (objects_.empty()) return;
  compute_.timeline().timeOnHost({"acquire", Activity::Acquire}, [&] {
    if (syncMode_ == SyncMode::Finish) glFinish();
    asSharingCalls([&] { compute_.queue().enqueueAcquireGLObjects(&objects_); });
  });
}

SharedScope::~SharedScope() {
  try {
    release();
  } catch (const std::exception&) {
    // We are unwinding from an earlier error, which is the one worth reporting.
  }
}

void SharedScope::release() {
  if (objects_.empty()) return;
  const std::vector<cl::Memory> acquired = std::exchange(objects_, {});
  // Waiting here keeps the kernels' time out of the release's, in the profiler. The release is tried whatever
  // comes of it, and a failure of the device shows again there.
  if (syncMode_ == SyncMode::Finish) clFinish(compute_.queue()());
  compute_.timeline().timeOnHost({"release", Activity::Release}, [&] {
    asSharingCalls([&] { compute_.queue().enqueueReleaseGLObjects(&acquired); });
    if (syncMode_ == SyncMode::Finish) compute_.finish();
  });
}

}  // namespace ks

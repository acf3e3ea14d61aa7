#include "interop/gl/rig.h"

#include "gl/context_properties.h"

namespace ks {

InteropRig::InteropRig(const Device& device, SyncMode syncMode, const ProbeListener& tell)
    : tell_(tell), syncMode_(syncMode), compute_(device, sharingProperties(currentGlContext().value())) {
  warmUp();
}

// Drivers finish compiling at a kernel's first launch, which must not be taken for a hang in a sharing call.
void InteropRig::warmUp() {
  tell_(ProbeNews::SlowCall, "clBuildProgram");
  const cl::Buffer word(compute_.context(), CL_MEM_READ_WRITE, sizeof(cl_uint));
  compute_.launchGuarded("advance", kernel("advance_words").with(word, cl_uint{0}), {1});
  if (compute_.device().hasImages) {
    DeviceArray from;
    compute_.ensure(from, {.scalar = Scalar::Float, .lanes = 4, .image = true}, {1, 1});
    const DeviceArray to = compute_.allocate(from.type, from.shape);
    compute_.launchGuarded("invert", kernel("invert_pixels").with(from.image, to.image), to.shape);
  }
  compute_.finish();
}

void InteropRig::callGl(const char* call, const std::function<void()>& work) const {
  announce(call);
  work();
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw SharingError(fmt::format("{} failed with GL error {:#06x}", call, error));
}

cl::Buffer InteropRig::share(const GlBuffer& buffer, const Words& words) {
  callGl("glBufferData", [&] {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, words.size() * sizeof(cl_uint), words.data(), GL_DYNAMIC_COPY);
    glFinish();
  });
  announce("clCreateFromGLBuffer");
  return cl::BufferGL(compute_.context(), CL_MEM_READ_WRITE, buffer.id());
}

cl::Image2D InteropRig::share(const GlTexture& texture, Size size, const Words& words) {
  callGl("glTexImage2D", [&] {
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 words.data());
    glFinish();
  });
  announce("clCreateFromGLTexture");
  const cl::ImageGL image(compute_.context(), CL_MEM_READ_WRITE, GL_TEXTURE_2D, 0, texture.id());
  return cl::Image2D(image(), true);
}

void InteropRig::withAcquired(const std::vector<cl::Memory>& objects, const std::function<void()>& work) {
  announce("clEnqueueAcquireGLObjects");
  SharedScope scope(compute_, objects, syncMode_);
  work();
  announce("clEnqueueReleaseGLObjects");
  scope.release();
}

void InteropRig::advance(const cl::Buffer& buffer, std::size_t count) {
  announce("clEnqueueNDRangeKernel");
  compute_.launchGuarded("advance", kernel("advance_words").with(buffer, static_cast<cl_uint>(count)),
                         {static_cast<std::int64_t>(count)});
}

void InteropRig::invert(const cl::Image2D& from, const cl::Image2D& to, Size size) {
  announce("clEnqueueNDRangeKernel");
  compute_.launchGuarded("invert", kernel("invert_pixels").with(from, to), {size.width, size.height});
}

InteropRig::Words InteropRig::readByOpenCl(const cl::Buffer& buffer, std::size_t count) {
  announce("clEnqueueReadBuffer");
  Words words(count);
  compute_.queue().enqueueReadBuffer(buffer, CL_TRUE, 0, count * sizeof(cl_uint), words.data());
  return words;
}

InteropRig::Words InteropRig::readByOpenCl(const cl::Image2D& image, Size size) {
  announce("clEnqueueReadImage");
  Words words(size.pixels());
  const std::array<std::size_t, 3> extent{static_cast<std::size_t>(size.width),
                                          static_cast<std::size_t>(size.height), 1};
  compute_.queue().enqueueReadImage(image, CL_TRUE, {0, 0, 0}, extent, 0, 0, words.data());
  return words;
}

void InteropRig::copyByGl(const GlBuffer& from, const GlBuffer& to, std::size_t count) {
  callGl("glCopyBufferSubData", [&] {
    glBindBuffer(GL_COPY_READ_BUFFER, from.id());
    glBindBuffer(GL_COPY_WRITE_BUFFER, to.id());
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 0, 0, count * sizeof(cl_uint));
  });
}

void InteropRig::copyByGl(const GlTexture& from, const GlTexture& to) {
  callGl("glCopyTexSubImage2D", [&] {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, copySource_.id());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, from.id(), 0);
    glBindTexture(GL_TEXTURE_2D, to.id());
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, from.size().width, from.size().height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  });
}

InteropRig::Words InteropRig::readByGl(const GlBuffer& buffer, std::size_t count) {
  Words words(count);
  callGl("glGetBufferSubData", [&] {
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, count * sizeof(cl_uint), words.data());
  });
  return words;
}

InteropRig::Words InteropRig::readByGl(const GlTexture& texture, Size size) {
  Words words(size.pixels());
  callGl("glGetTexImage", [&] {
    glBindTexture(GL_TEXTURE_2D, texture.id());
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, words.data());
  });
  return words;
}

void InteropRig::unshare(cl::Memory& object) {
  announce("clFinish");
  compute_.finish();
  announce("clReleaseMemObject");
  object = cl::Memory();
}

}  // namespace ks

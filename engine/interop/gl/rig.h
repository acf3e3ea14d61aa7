// An OpenCL context that shares with the current GL one, and the calls that the steps of `check --interop`
// are made of. Each is announced first. Wrong data and GL errors are SharingErrors.
#pragma once

#include <vector>

#include "gl/shared_objects.h"
#include "interop/sharing_probe.h"

namespace ks {

class InteropRig {
 public:
  // A buffer's elements, or a texture's RGBA8 pixels.
  using Words = std::vector<cl_uint>;

  InteropRig(const Device& device, SyncMode syncMode, const ProbeListener& tell);

  // Each gives the GL object new storage that holds `words`, and wraps it.
  cl::Buffer share(const GlBuffer& buffer, const Words& words);
  cl::Image2D share(const GlTexture& texture, Size size, const Words& words);

  // Acquires the objects, runs `work`, and releases them.
  void withAcquired(const std::vector<cl::Memory>& objects, const std::function<void()>& work);

  // OpenCL's side.
  void advance(const cl::Buffer& buffer, std::size_t count);
  void invert(const cl::Image2D& from, const cl::Image2D& to, Size size);
  Words readByOpenCl(const cl::Buffer& buffer, std::size_t count);
  Words readByOpenCl(const cl::Image2D& image, Size size);

  // OpenGL's side. The copies are only queued.
  void copyByGl(const GlBuffer& from, const GlBuffer& to, std::size_t count);
  void copyByGl(const GlTexture& from, const GlTexture& to);
  Words readByGl(const GlBuffer& buffer, std::size_t count);
  Words readByGl(const GlTexture& texture, Size size);

  // Drops the OpenCL side of an object, as one must before GL resizes it.
  void unshare(cl::Memory& object);

 private:
  void announce(const char* call) const { tell_(ProbeNews::Call, call); }
  void callGl(const char* call, const std::function<void()>& work) const;
  void warmUp();
  Kernel& kernel(const char* name) { return compute_.standardKernel("interop.cl", name); }

  const ProbeListener& tell_;
  SyncMode syncMode_;
  ComputeContext compute_;
  GlFramebuffer copySource_;
};

}  // namespace ks

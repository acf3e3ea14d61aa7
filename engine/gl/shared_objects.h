// Memory that belongs to OpenGL and that OpenCL may use once it has acquired it: the heart of
// cl_khr_gl_sharing. Each object owns both its handles, and drops the OpenCL one first. Failures are
// SharingErrors.
#pragma once

#include <memory>
#include <vector>

#include "gl/gl_objects.h"
#include "render/display.h"

namespace ks {

struct SharedBuffer {
  SharedBuffer(const cl::Context& context, std::size_t bytes);

  GlBuffer vertices;
  cl::Buffer memory;
};

struct SharedTexture {
  SharedTexture(const cl::Context& context, Size size);

  std::shared_ptr<const GlTexture> texture;  // the window may go on showing it after we are gone
  cl::ImageGL image;
};

// How GL and CL wait for each other: by glFinish and clFinish, or implicitly, with cl_khr_gl_event.
enum class SyncMode { Finish, Events };

// Acquires GL objects for OpenCL for one scope. GL must not touch them until it ends.
class SharedScope {
 public:
  SharedScope(ComputeContext& compute, std::vector<cl::Memory> objects, SyncMode syncMode);
  ~SharedScope();
  SharedScope(const SharedScope&) = delete;
  SharedScope& operator=(const SharedScope&) = delete;

  // Releases them early, and unlike the destructor reports a failure.
  void release();

 private:
  ComputeContext& compute_;
  std::vector<cl::Memory> objects_;
  SyncMode syncMode_;
};

}  // namespace ks

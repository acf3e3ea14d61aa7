// OpenGL objects that delete themselves. Each needs a current context when it is made and destroyed.
#pragma once

#include <glad/gl.h>
#include <kernelscope/bitmap.h>

namespace ks {

template <PFNGLGENBUFFERSPROC& Generate, PFNGLDELETEBUFFERSPROC& Delete>
class GlName {
 public:
  GlName() { Generate(1, &id_); }
  ~GlName() { Delete(1, &id_); }
  GlName(const GlName&) = delete;
  GlName& operator=(const GlName&) = delete;

  GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
};

using GlFramebuffer = GlName<glad_glGenFramebuffers, glad_glDeleteFramebuffers>;
using GlRenderbuffer = GlName<glad_glGenRenderbuffers, glad_glDeleteRenderbuffers>;
using GlVertexArray = GlName<glad_glGenVertexArrays, glad_glDeleteVertexArrays>;
using GlBuffer = GlName<glad_glGenBuffers, glad_glDeleteBuffers>;

// Complete and of one level, as OpenCL demands of a texture that it shares. Row 0 is the picture's top.
class GlTexture : public GlName<glad_glGenTextures, glad_glDeleteTextures> {
 public:
  explicit GlTexture(Size size, GLint format = GL_RGBA8);

  Size size() const { return size_; }
  void upload(const void* rgbaBytes) const;

 private:
  Size size_;
};

}  // namespace ks

#include "gl/gl_objects.h"

#include <kernelscope/diagnostic.h>

namespace ks {

GlTexture::GlTexture(Size size, GLint format) : size_(size) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (size.width > largest || size.height > largest) {
    reject({},
           "a picture of {}x{} is past this window's limit of {} a side; 'kernelscope render' can draw it",
           size.width, size.height, largest);
  }
  glBindTexture(GL_TEXTURE_2D, id());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
}

void GlTexture::upload(const void* rgbaBytes) const {
  glBindTexture(GL_TEXTURE_2D, id());
  glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.width, size_.height, GL_RGBA, GL_UNSIGNED_BYTE, rgbaBytes);
}

}  // namespace ks

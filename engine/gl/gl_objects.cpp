#include "gl/gl_objects.h"

#include <kernelscope/diagnostic.h>

#include <array>

#include "base/embedded.h"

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

GlProgram::GlProgram(const std::string& vertexFile, const std::string& fragmentFile) {
  for (const auto& [stage, file] :
       {std::pair{GL_VERTEX_SHADER, vertexFile}, {GL_FRAGMENT_SHADER, fragmentFile}}) {
    const std::string text(findEmbedded("shaders/" + file).value());
    const char* source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(id_, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(id_);
  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked) return;
  std::array<char, 1024> log{};
  glGetProgramInfoLog(id_, log.size(), nullptr, log.data());
  glDeleteProgram(id_);
  throw DeviceError(
      fmt::format("OpenGL could not build {} and {}: {}", vertexFile, fragmentFile, log.data()));
}

}  // namespace ks

#include "layer/gl_access.h"

#include <dlfcn.h>

#include <csignal>
#include <mutex>

namespace ks::layer {
namespace {

constexpr const char* kGlxLibrary = "libGLX.so.0";
constexpr const char* kEglLibrary = "libEGL.so.1";

void* symbolIfLoaded(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
  if (!handle) return nullptr;
  void* symbol = dlsym(handle, name);
  dlclose(handle);
  return symbol;
}

void* callIfLoaded(const char* library, const char* getter) {
  void* symbol = symbolIfLoaded(library, getter);
  return symbol ? reinterpret_cast<void* (*)()>(symbol)() : nullptr;
}

// Binds an object for one scope.
class Bound {
 public:
  Bound(bool isTexture, GLuint name) : isTexture_(isTexture) {
    glGetIntegerv(isTexture ? GL_TEXTURE_BINDING_2D : GL_ARRAY_BUFFER_BINDING, &before_);
    bind(name);
  }
  ~Bound() { bind(before_); }

 private:
  void bind(GLuint name) const {
    isTexture_ ? glBindTexture(GL_TEXTURE_2D, name) : glBindBuffer(GL_ARRAY_BUFFER, name);
  }

  bool isTexture_;
  GLint before_ = 0;
};

GLint textureLevel(GLenum what) {
  GLint value = 0;
  glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, what, &value);
  return value;
}

}  // namespace

bool isGlLoaded() {
  return symbolIfLoaded(kGlxLibrary, "glXGetCurrentContext") ||
         symbolIfLoaded(kEglLibrary, "eglGetCurrentContext");
}

void demandGlobalGlSymbols() {
  for (const char* name : {"glXGetProcAddress", "eglGetProcAddress", "glGetString"}) {
    if (dlsym(RTLD_DEFAULT, name)) continue;
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
}

std::optional<CurrentGl> currentGl() {
  CurrentGl current{false, callIfLoaded(kGlxLibrary, "glXGetCurrentContext")};
  if (!current.context) current = {true, callIfLoaded(kEglLibrary, "eglGetCurrentContext")};
  if (!current.context) return std::nullopt;
  const char* library = current.isEgl ? kEglLibrary : kGlxLibrary;
  current.display = callIfLoaded(library, current.isEgl ? "eglGetCurrentDisplay" : "glXGetCurrentDisplay");

  // GLFW unloads GL with its last window, so the functions may have moved since we last looked.
  void* loader = symbolIfLoaded(library, current.isEgl ? "eglGetProcAddress" : "glXGetProcAddressARB");
  const auto find = reinterpret_cast<GLADloadfunc>(loader);
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (find("glIsBuffer") != reinterpret_cast<GLADapiproc>(glIsBuffer)) gladLoadGL(find);
  return current;
}

std::optional<GlObject> findGlObject(bool isTexture, GLuint name) {
  if (!(isTexture ? glIsTexture(name) : glIsBuffer(name))) return std::nullopt;
  const Bound bound(isTexture, name);
  GlObject object{isTexture, name};
  if (isTexture) {
    GLint filter = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, &filter);
    const bool lacksMipmaps = filter != GL_NEAREST && filter != GL_LINEAR;
    if (lacksMipmaps || textureLevel(GL_TEXTURE_INTERNAL_FORMAT) != GL_RGBA8) return std::nullopt;
    object.width = textureLevel(GL_TEXTURE_WIDTH);
    object.height = textureLevel(GL_TEXTURE_HEIGHT);
  } else {
    GLint64 size = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    object.width = size;
  }
  return object.bytes() > 0 ? std::optional(object) : std::nullopt;
}

std::vector<std::uint8_t> download(const GlObject& object) {
  const Bound bound(object.isTexture, object.name);
  std::vector<std::uint8_t> bytes(object.bytes());
  if (object.isTexture)
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, bytes.data());
  else
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(bytes), bytes.data());
  return bytes;
}

void upload(const GlObject& object, const std::vector<std::uint8_t>& bytes) {
  const Bound bound(object.isTexture, object.name);
  if (object.isTexture)
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, object.width, object.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    bytes.data());
  else
    glBufferSubData(GL_ARRAY_BUFFER, 0, std::ssize(bytes), bytes.data());
  glFinish();
}

}  // namespace ks::layer

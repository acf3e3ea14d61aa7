#include "platform/windowless_gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <kernelscope/diagnostic.h>

#include <array>
#include <vector>

#include "platform/system.h"

#define KS_EGL(function) reinterpret_cast<decltype(&(function))>(findLoadedSymbol(kEglLibrary, #function))

namespace ks {
namespace {

constexpr const char* kEglLibrary = "libEGL.so.1";

[[noreturn]] void refuseContext(std::string_view reason) {
  throw DeviceError(fmt::format("{}; on Debian and Ubuntu, install libegl1 and libgl1-mesa-dri", reason));
}

// Drivers list their GPUs before the software renderer. None of them needs a display server.
std::vector<EGLDeviceEXT> eglDevices() {
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(WindowlessContext::findFunction("eglQueryDevicesEXT"));
  std::vector<EGLDeviceEXT> devices(32);
  EGLint count = 0;
  if (query) query(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  return devices;
}

}  // namespace

// The display is never terminated, since other contexts of this process may be on it.
struct WindowlessContext::Handles {
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLContext context = EGL_NO_CONTEXT;

  ~Handles() {
    if (context == EGL_NO_CONTEXT) return;
    KS_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    KS_EGL(eglDestroyContext)(display, context);
    KS_EGL(eglReleaseThread)();
  }

  bool open(EGLDeviceEXT device) {
    constexpr std::array<EGLint, 7> kCore33{EGL_CONTEXT_MAJOR_VERSION,
                                            3,
                                            EGL_CONTEXT_MINOR_VERSION,
                                            3,
                                            EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                            EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                            EGL_NONE};
    display = KS_EGL(eglGetPlatformDisplay)(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (!KS_EGL(eglInitialize)(display, nullptr, nullptr) || !KS_EGL(eglBindAPI)(EGL_OPENGL_API))
      return false;
    context = KS_EGL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, kCore33.data());
    return context != EGL_NO_CONTEXT &&
           KS_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
  }
};

WindowlessContext::WindowlessContext() {
  loadLibraryGlobally(kEglLibrary);
  if (!KS_EGL(eglGetPlatformDisplay)) refuseContext("there is no libEGL.so.1");
  for (EGLDeviceEXT device : eglDevices()) {
    handles_.reset();
    handles_ = std::make_unique<Handles>();
    if (handles_->open(device)) return;
  }
  refuseContext("EGL has no device with OpenGL 3.3");
}

WindowlessContext::~WindowlessContext() = default;

WindowlessContext::Function WindowlessContext::findFunction(const char* name) {
  return KS_EGL(eglGetProcAddress)(name);
}

}  // namespace ks

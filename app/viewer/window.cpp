#include "viewer/window.h"

#include <kernelscope/diagnostic.h>

#include <algorithm>

#include "base/text.h"
#include "gl/context_properties.h"
#include "opencl/quirks.h"
#include "platform/system.h"

namespace ks {
namespace {

std::string lastGlfwError() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description ? description : "no reason given";
}

std::vector<ContextKind> preferredContextKinds() {
  if (kIsWindows) return {ContextKind::Native};
  if (lowercase(environmentVariable("KS_GL_API")) == "egl") return {ContextKind::Egl, ContextKind::Native};
  return {ContextKind::Native, ContextKind::Egl};
}

GLFWmonitor* monitorAt(glm::ivec2 point) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, count)) {
    glm::ivec2 corner;
    glfwGetMonitorPos(monitor, &corner.x, &corner.y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    const glm::ivec2 inside = point - corner;
    if (mode && inside.x >= 0 && inside.y >= 0 && inside.x < mode->width && inside.y < mode->height)
      return monitor;
  }
  return glfwGetPrimaryMonitor();
}

}  // namespace

std::optional<ContextKind> chooseContextKind(const std::vector<ContextKind>& preferred, bool sharingMatters,
                                             const std::function<ContextTrial(ContextKind)>& attempt) {
  std::optional<ContextKind> firstThatWorks;
  for (const ContextKind kind : preferred) {
    const ContextTrial result = attempt(kind);
    if (result == ContextTrial::Shares || (result == ContextTrial::Works && !sharingMatters)) return kind;
    if (result == ContextTrial::Works && !firstThatWorks) firstThatWorks = kind;
  }
  return firstThatWorks;
}

Window::Library::Library() {
  quirks::makeGlSymbolsGlobal();
#if defined(GLFW_PLATFORM_X11) && !defined(_WIN32)
  // GLFW 3.4 prefers Wayland, where there is only EGL. X11 offers both GLX and EGL.
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit()) return;
  glfwInitHint(GLFW_PLATFORM, GLFW_ANY_PLATFORM);
#endif
  if (!glfwInit())
    throw DeviceError(
        fmt::format("cannot open a window ({}); 'kernelscope render' needs none", lastGlfwError()));
}

Window::Window(Size size, bool exactPixels, const Device* sharingWith) {
  constexpr int kLargestSide = 16384;
  if (size.width > kLargestSide || size.height > kLargestSide)
    reject({}, "a window's limit is {} a side; 'kernelscope render' draws larger pictures", kLargestSide);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, exactPixels ? GLFW_FALSE : GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Kernelscope");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "kernelscope");  // finds kernelscope.desktop and its icon
#endif

  std::optional<ContextKind> opened;
  const auto chosen =
      chooseContextKind(preferredContextKinds(), sharingWith && sharingWith->isGpu(), [&](ContextKind kind) {
        opened = open(kind, size) ? std::optional(kind) : std::nullopt;
        if (!opened) return ContextTrial::Unavailable;
        return sharingWith && whyNotOffered(*sharingWith).empty() ? ContextTrial::Shares
                                                                  : ContextTrial::Works;
      });
  if (!chosen || (chosen != opened && !open(*chosen, size))) {
    throw DeviceError(fmt::format("cannot open a window with OpenGL 3.3 ({}); {}", lastGlfwError(),
                                  kIsWindows ? "install the newest driver for your graphics card"
                                             : "on Debian and Ubuntu, install libgl1 and libgl1-mesa-dri"));
  }
}

bool Window::open(ContextKind kind, Size size) {
  renderContext_.reset();
  window_.reset();
  glfwWindowHint(GLFW_CONTEXT_CREATION_API,
                 kind == ContextKind::Egl ? GLFW_EGL_CONTEXT_API : GLFW_NATIVE_CONTEXT_API);
  window_.reset(glfwCreateWindow(size.width, size.height, "Kernelscope", nullptr, nullptr));
  if (window_) renderContext_.reset(glfwCreateWindow(1, 1, "", nullptr, handle()));
  if (!renderContext_) return false;
  glfwMakeContextCurrent(handle());
  return gladLoadGL(glfwGetProcAddress) != 0;
}

Size Window::framebufferSize() const {
  Size pixels;
  glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
  return pixels;
}

Size Window::size() const {
  Size units;
  glfwGetWindowSize(handle(), &units.width, &units.height);
  return units;
}

float Window::contentScale() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), nullptr, &scale);
  return scale;
}

void Window::setFullScreen(bool wanted) {
  if (wanted == isFullScreen()) return;
  if (!wanted) {
    return glfwSetWindowMonitor(handle(), nullptr, windowedPosition_.x, windowedPosition_.y,
                                windowedSize_.width, windowedSize_.height, GLFW_DONT_CARE);
  }
  glfwGetWindowPos(handle(), &windowedPosition_.x, &windowedPosition_.y);
  windowedSize_ = size();
  GLFWmonitor* monitor =
      monitorAt(windowedPosition_ + glm::ivec2(windowedSize_.width, windowedSize_.height) / 2);
  if (const GLFWvidmode* mode = monitor ? glfwGetVideoMode(monitor) : nullptr) {
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

Bitmap Window::capture() const {
  const Size pixels = framebufferSize();
  Bitmap bitmap{pixels, std::vector<std::uint8_t>(4 * pixels.pixels())};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glReadPixels(0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.rgba.data());
  const auto row = [&](int y) { return bitmap.rgba.begin() + std::ptrdiff_t{4} * pixels.width * y; };
  for (int y = 0; y < pixels.height / 2; ++y)
    std::swap_ranges(row(y), row(y + 1), row(pixels.height - 1 - y));
  return bitmap;
}

}  // namespace ks

// The GLFW window, and a hidden second GL context in its share group for the render thread.
#pragma once

#include <glad/gl.h>
// glad first: it replaces the system's GL header.
#include <GLFW/glfw3.h>

#include <functional>
#include <glm/vec2.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <kernelscope/device.h>
#include "formats/png_writer.h"

namespace ks {

// The ways of getting a context. Native is GLX on X11 and WGL on Windows.
enum class ContextKind { Native, Egl };

enum class ContextTrial { Unavailable, Works, Shares };

// The first kind that shares, or else the first that works. Tries no more kinds than it must.
std::optional<ContextKind> chooseContextKind(const std::vector<ContextKind>& preferred, bool sharingMatters,
                                             const std::function<ContextTrial(ContextKind)>& attempt);

class Window {
 public:
  // Hidden at first, with its context current. Given a device, it prefers a context that can share with it.
  // `size` is in pixels if `exactPixels`, and otherwise grows with the monitor's scale.
  Window(Size size, bool exactPixels, const Device* sharingWith);

  GLFWwindow* handle() const { return window_.get(); }
  GLFWwindow* renderContext() const { return renderContext_.get(); }

  Size framebufferSize() const;
  Size size() const;
  float contentScale() const;
  bool isFullScreen() const { return glfwGetWindowMonitor(handle()) != nullptr; }
  void setFullScreen(bool wanted);

  // What has been drawn since the last swap.
  Bitmap capture() const;

 private:
  struct Library {
    Library();
    ~Library() { glfwTerminate(); }
  };
  using Handle = std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)>;

  bool open(ContextKind kind, Size size);

  Library library_;
  Handle window_{nullptr, glfwDestroyWindow};
  Handle renderContext_{nullptr, glfwDestroyWindow};
  glm::ivec2 windowedPosition_{0, 0};
  Size windowedSize_;
};

}  // namespace ks

// An OpenGL 3.3 context with no window on show: by EGL, or on Windows by a hidden one. OpenGL's libraries are
// loaded only when one is made.
#pragma once

#include <memory>

namespace ks {

// It is current on the thread that made it, which must also end it.
class WindowlessContext {
 public:
  using Function = void (*)();

  // Throws a DeviceError that says why there is none, and what to install.
  WindowlessContext();
  ~WindowlessContext();
  WindowlessContext(const WindowlessContext&) = delete;
  WindowlessContext& operator=(const WindowlessContext&) = delete;

  static Function findFunction(const char* name);

 private:
  struct Handles;
  std::unique_ptr<Handles> handles_;
};

}  // namespace ks

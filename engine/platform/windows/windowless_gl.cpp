#include "platform/windowless_gl.h"

#include <kernelscope/diagnostic.h>

#include <array>
#include <future>
#include <thread>
#include <utility>

#include "platform/windows/win32.h"

#define KS_WGL(function) reinterpret_cast<decltype(&(function))>(inOpenGlLibrary(#function))

namespace ks {
namespace {

WindowlessContext::Function inOpenGlLibrary(const char* name) {
  static const HMODULE library = LoadLibraryExW(L"opengl32.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return library ? reinterpret_cast<WindowlessContext::Function>(GetProcAddress(library, name)) : nullptr;
}

}  // namespace

// It has a thread of its own to answer the desktop's broadcasts, whose senders would wait for it otherwise.
class HiddenWindow {
 public:
  HiddenWindow() = default;
  HiddenWindow(const HiddenWindow&) = delete;
  HiddenWindow& operator=(const HiddenWindow&) = delete;
  ~HiddenWindow() {
    if (handle_) PostMessageW(handle_, WM_QUIT, 0, 0);
  }

  HWND handle() const { return handle_; }

 private:
  void serve() {
    const WNDCLASSW kind{.style = CS_OWNDC,
                         .lpfnWndProc = DefWindowProcW,
                         .hInstance = GetModuleHandleW(nullptr),
                         .lpszClassName = L"Kernelscope geometry"};
    RegisterClassW(&kind);
    HWND window = CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP | WS_CLIPSIBLINGS | WS_CLIPCHILDREN, 0,
                                  0, 1, 1, nullptr, nullptr, kind.hInstance, nullptr);
    opened_.set_value(window);
    if (!window) return;
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
    DestroyWindow(window);
  }

  std::promise<HWND> opened_;
  std::future<HWND> coming_ = opened_.get_future();
  std::jthread thread_{[this] { serve(); }};
  HWND handle_ = coming_.get();
};

struct WindowlessContext::Handles {
  HiddenWindow window;
  HGLRC context = nullptr;

  ~Handles() {
    if (context) KS_WGL(wglDeleteContext)(context);
  }

  bool open() {
    if (!window.handle() || !KS_WGL(wglCreateContext)) return false;
    HDC surface = GetDC(window.handle());
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .cColorBits = 32};
    if (!SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format)) return false;
    // Only an old context can be asked for the function that makes a modern one.
    context = KS_WGL(wglCreateContext)(surface);
    if (!context || !KS_WGL(wglMakeCurrent)(surface, context)) return false;
    const auto create =
        reinterpret_cast<HGLRC(WINAPI*)(HDC, HGLRC, const int*)>(findFunction("wglCreateContextAttribsARB"));
    if (!create) return false;
    constexpr int kMajorVersion = 0x2091;
    constexpr int kMinorVersion = 0x2092;
    constexpr std::array kCore33{kMajorVersion, 3, kMinorVersion, 3, 0};
    KS_WGL(wglDeleteContext)(std::exchange(context, create(surface, nullptr, kCore33.data())));
    return context && KS_WGL(wglMakeCurrent)(surface, context);
  }
};

WindowlessContext::WindowlessContext() : handles_(std::make_unique<Handles>()) {
  if (!handles_->open())
    throw DeviceError("there is no OpenGL 3.3; install the newest driver for your graphics card");
}

WindowlessContext::~WindowlessContext() = default;

// The library has OpenGL 1.1, and the driver all that came after.
WindowlessContext::Function WindowlessContext::findFunction(const char* name) {
  const Function found = inOpenGlLibrary(name);
  return found ? found : reinterpret_cast<Function>(KS_WGL(wglGetProcAddress)(name));
}

}  // namespace ks

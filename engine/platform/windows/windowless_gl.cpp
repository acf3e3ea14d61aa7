#include "platform/windowless_gl.h"

#include <kernelscope/diagnostic.h>

#include <array>

#include "platform/windows/win32.h"

#define KS_WGL(function) reinterpret_cast<decltype(&(function))>(inOpenGlLibrary(#function))

namespace ks {
namespace {

WindowlessContext::Function inOpenGlLibrary(const char* name) {
  static const HMODULE library = LoadLibraryExW(L"opengl32.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return library ? reinterpret_cast<WindowlessContext::Function>(GetProcAddress(library, name)) : nullptr;
}

HWND openHiddenWindow() {
  const WNDCLASSW kind{.style = CS_OWNDC,
                       .lpfnWndProc = DefWindowProcW,
                       .hInstance = GetModuleHandleW(nullptr),
                       .lpszClassName = L"Kernelscope geometry"};
  RegisterClassW(&kind);
  // One for messages only. Any other is sent the desktop's broadcasts, and would hold up their senders.
  return CreateWindowExW(0, kind.lpszClassName, L"", WS_POPUP, 0, 0, 1, 1, HWND_MESSAGE, nullptr,
                         kind.hInstance, nullptr);
}

}  // namespace

struct WindowlessContext::Handles {
  HWND window = openHiddenWindow();
  HGLRC context = nullptr;

  ~Handles() {
    if (context) KS_WGL(wglDeleteContext)(context);
    if (window) DestroyWindow(window);
  }

  bool open() {
    if (!window || !KS_WGL(wglCreateContext)) return false;
    HDC surface = GetDC(window);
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

// The driver has what came after OpenGL 1.1, and the library the rest.
WindowlessContext::Function WindowlessContext::findFunction(const char* name) {
  const auto found = reinterpret_cast<Function>(KS_WGL(wglGetProcAddress)(name));
  return found ? found : inOpenGlLibrary(name);
}

}  // namespace ks

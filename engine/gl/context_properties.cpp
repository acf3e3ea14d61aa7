#include "gl/context_properties.h"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>

#include "opencl/quirks.h"
#include "platform/system.h"

namespace ks {
namespace {

// Calls a getter in a library that the window has loaded already.
void* askLoadedLibrary(const char* library, const char* function) {
  const auto getter = reinterpret_cast<void* (*)()>(findLoadedSymbol(library, function));
  return getter ? getter() : nullptr;
}

}  // namespace

std::optional<GlContextHandles> currentGlContext() {
  if (void* context = askLoadedLibrary("opengl32.dll", "wglGetCurrentContext"))
    return GlContextHandles{GlApi::Wgl, context, askLoadedLibrary("opengl32.dll", "wglGetCurrentDC")};
  for (const char* library : {"libGLX.so.0", "libGL.so.1"}) {
    if (void* context = askLoadedLibrary(library, "glXGetCurrentContext")) {
      return GlContextHandles{GlApi::Glx, context, askLoadedLibrary(library, "glXGetCurrentDisplay")};
    }
  }
  if (void* context = askLoadedLibrary("libEGL.so.1", "eglGetCurrentContext")) {
    return GlContextHandles{GlApi::Egl, context, askLoadedLibrary("libEGL.so.1", "eglGetCurrentDisplay")};
  }
  return std::nullopt;
}

std::vector<cl_context_properties> sharingProperties(const GlContextHandles& handles) {
  constexpr std::array<cl_context_properties, 3> kDisplayKeys{CL_GLX_DISPLAY_KHR, CL_EGL_DISPLAY_KHR,
                                                              CL_WGL_HDC_KHR};
  return {CL_GL_CONTEXT_KHR, reinterpret_cast<cl_context_properties>(handles.context),
          kDisplayKeys.at(static_cast<std::size_t>(handles.api)),
          reinterpret_cast<cl_context_properties>(handles.display)};
}

std::string whyNotOffered(const Device& device) {
  const auto handles = currentGlContext();
  if (!handles) return "the window's OpenGL context is not GLX, EGL or WGL";
  if (const std::string library = quirks::glLibraryMissedBy(device); !library.empty())
    return fmt::format("{} needs {} to share, which is not installed", device.platform, library);
  using Query = cl_int(CL_API_CALL*)(const cl_context_properties*, cl_gl_context_info, std::size_t, void*,
                                     std::size_t*);
  const auto query = reinterpret_cast<Query>(
      clGetExtensionFunctionAddressForPlatform(device.platformHandle(), "clGetGLContextInfoKHR"));
  if (!query || quirks::leavesGlQueryNull(device))
    return fmt::format("{} does not implement cl_khr_gl_sharing", device.platform);

  std::vector<cl_context_properties> properties = sharingProperties(*handles);
  properties.insert(properties.end(), {CL_CONTEXT_PLATFORM,
                                       reinterpret_cast<cl_context_properties>(device.platformHandle()), 0});
  cl_int status = CL_SUCCESS;
  for (const cl_gl_context_info question :
       {CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR, CL_DEVICES_FOR_GL_CONTEXT_KHR}) {
    std::array<cl_device_id, 32> offered{};
    const std::size_t room =
        question == CL_DEVICES_FOR_GL_CONTEXT_KHR ? sizeof offered : sizeof(cl_device_id);
    std::size_t used = 0;
    status = query(properties.data(), question, room, offered.data(), &used);
    if (status == CL_SUCCESS && std::ranges::count(offered, device.handle()) > 0) return "";
  }
  return describeMismatch(device) + (status == CL_SUCCESS ? "" : ": " + describeStatus(status));
}

std::string describeMismatch(const Device& device) {
  return fmt::format("OpenGL runs on {}, which {} cannot share with",
                     reinterpret_cast<const char*>(glGetString(GL_RENDERER)), device.name);
}

}  // namespace ks

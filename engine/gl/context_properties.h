// What OpenCL must be told to share with an OpenGL context, and whether a device can.
#pragma once

#include <kernelscope/device.h>

#include <optional>
#include <string>
#include <vector>

namespace ks {

enum class GlApi { Glx, Egl, Wgl };

struct GlContextHandles {
  GlApi api = GlApi::Glx;
  void* context = nullptr;
  void* display = nullptr;  // for WGL, the device context
};

// Asked of the window system, so it describes the context that really is current on this thread.
std::optional<GlContextHandles> currentGlContext();

// Without CL_CONTEXT_PLATFORM and the closing zero.
std::vector<cl_context_properties> sharingProperties(const GlContextHandles& handles);

// Why the driver does not offer `device` for the current GL context, or "" if it does. The extension string
// decides nothing: NVIDIA shares without listing cl_khr_gl_sharing, and PoCL aborts if asked to try.
std::string whyNotOffered(const Device& device);

// "OpenGL runs on X, which Y cannot share with"
std::string describeMismatch(const Device& device);

}  // namespace ks

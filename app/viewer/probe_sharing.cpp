#include "viewer/probe_sharing.h"

#include <kernelscope/diagnostic.h>

#include "base/text.h"
#include "gl/context_properties.h"
#include "interop/gl/steps.h"
#include "platform/system.h"
#include "viewer/window.h"

namespace ks {

void probeSharing(const Device& device, int firstStep, const ProbeListener& tell) {
  tell(ProbeNews::SlowCall, "glfwCreateWindow");
  std::optional<Window> window;
  try {
    window.emplace(Size{64, 64}, true, nullptr);
  } catch (const DeviceError& error) {
    return tell(ProbeNews::Skipped, error.what());
  }
  // A window makes do with the other kind of context, which has a run of its own.
  const std::string wanted = environmentVariable("KS_GL_API");
  const auto context = currentGlContext();
  if (!wanted.empty() && context && (lowercase(wanted) == "egl") != (context->api == GlApi::Egl))
    return tell(ProbeNews::Skipped, "the display offers no such context");
  probeSharingHere(device, firstStep, tell);
  tell(ProbeNews::SlowCall, "glfwDestroyWindow");
}

}  // namespace ks
